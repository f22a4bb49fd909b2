//! What the papers on 2^127 - 1 compare: the Kummer ladder's two orders of products on each
//! backend, and the x-line's four chains on words.

mod common;

use std::hint::black_box;

use common::{Cycles, chain};
use quadrille::Backend;
use quadrille::xline::{BASEPOINT, Engine};
use quadrille_curve::GaudrySchost;
use quadrille_curve::kummer::{Formulas, ladder};
use quadrille_field::{FieldBackend, Job, P1271, Work};
use quadrille_testkit::random::TestRng;

struct Ladders<'a>(&'a mut Cycles, String);

impl Job<P1271> for Ladders<'_> {
    type Output = ();

    const WORK: Work = Work::Ladder;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271>>(self, backend: B) {
        // The ladder runs in constant time, so its input need not be on the surface.
        let (mut group, k) = (self.0.benchmark_group(self.1), black_box([1; 4]));
        chain!(group, "10M + 9S + 6m", backend, w = [1, 0] => {
            ladder::<GaudrySchost, B>(backend, &[w; 3], &k, Formulas::Gaudry)[0]
        });
        chain!(group, "7M + 12S + 9m", backend, w = [1, 0] => {
            ladder::<GaudrySchost, B>(backend, &[w; 3], &k, Formulas::Bernstein)[0]
        });
    }
}

fn main() {
    common::run(|criterion| {
        // Eight lanes have one order of their own.
        for backend in common::backends::<P1271>().filter(|backend| backend.lanes() < 8) {
            backend.run(Ladders(criterion, format!("kummer ladder/{backend}")));
        }
        let chains = [
            Engine::xline_ladder,
            Engine::xline,
            Engine::xline_ak_vartime,
            Engine::xline_prac_vartime,
        ];
        for backend in Backend::available().filter(|backend| backend.lanes() == 1) {
            let mut group = criterion.benchmark_group(format!("xline chains/{backend}"));
            for (name, chain) in ["ladder", "uniform", "AK", "PRAC"].into_iter().zip(chains) {
                let (engine, mut rng) = (Engine::pinned(backend), TestRng(1271));
                group.bench_function(name, |b| b.iter(|| chain(engine, rng.bytes(), BASEPOINT)));
            }
        }
    });
}
