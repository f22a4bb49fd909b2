//! Field operations on each backend. A figure is for one call, which computes every lane.

mod common;

use common::{Cycles, chain};
use quadrille_field::{BUILD, Bit, Fe, FieldBackend, Job, Kernels, Task, Work};

struct Operations<'a>(&'a mut Cycles, String);

impl<P: Kernels> Job<P> for Operations<'_> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P>>(self, backend: B) {
        let mut group = self.0.benchmark_group(self.1);
        let x = Fe::one(backend).mul_small([3, 5, 7, 11]).invert();
        let bits = std::hint::black_box(B::lanes(|lane| Bit::low(lane as u64)));
        chain!(group, "add", backend, a = x => (a + x).reduce());
        chain!(group, "subtract", backend, a = x => (a - x).reduce());
        chain!(group, "select", backend, a = x => Fe::select(&bits, &a, &x));
        chain!(group, "small constant", backend, a = x => a.mul_small([121_666; 4]));
        // Inline, as in a hot loop. A call would add the copy of its result.
        let hot = x.hot::<1>();
        chain!(group, "multiply", backend, a = hot => a * hot);
        chain!(group, "square", backend, a = hot => a.square());
        chain!(group, "store and load", backend, a = x => Fe::load(backend, &a.store()));
        chain!(group, "invert", backend, a = x => a.invert());
        chain!(group, "square root", backend, a = x => P::sqrt_ratio(&a, &x).0);
    }
}

fn field<P: Kernels>(criterion: &mut Cycles, name: &str) {
    for backend in common::backends::<P>() {
        backend.run::<P, _>(Operations(criterion, format!("{name}/{backend}")));
    }
}

fn main() {
    common::run(|criterion| {
        criterion.bench_function("guard/X25519", |b| b.iter(|| BUILD.guard(Task::Xdh(320), || ())));
        field::<quadrille_field::P1271>(criterion, "p1271");
        field::<quadrille_field::P1271Squared>(criterion, "p1271²");
        field::<quadrille_field::P25519>(criterion, "p25519");
        field::<quadrille_field::P256>(criterion, "p256");
        field::<quadrille_field::P384>(criterion, "p384");
        field::<quadrille_field::P448>(criterion, "p448");
        field::<quadrille_field::P751>(criterion, "p751");
        field::<quadrille_field::P751Squared>(criterion, "p751²");
    });
}
