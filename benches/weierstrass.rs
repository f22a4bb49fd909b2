//! P-256 and P-384 on each backend: their point formulas and their protocols. "Across" rows compute
//! a point in every lane.

mod common;

use std::hint::black_box;
use std::marker::PhantomData;

use common::{Cycles, chain};
use criterion::BenchmarkGroup;
use criterion_cycles_per_byte::CyclesPerByte;
use quadrille_curve::weierstrass::{
    AffineLanes, Formulas, FourWay, Jacobian, Point, PrimeCurve, TwoWay, Xyzz,
};
use quadrille_curve::{Curve, NistP256, NistP384};
use quadrille_field::{FieldBackend, Job, Work};
use quadrille_testkit::random::TestRng;

type Group<'a> = BenchmarkGroup<'a, CyclesPerByte>;

struct Rows<'a, 'g, C>(&'a mut Group<'g>, PhantomData<C>);

impl<C: PrimeCurve> Job<C::Field> for Rows<'_, '_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        let base = &AffineLanes::splat(backend, &C::ODD_MULTIPLES[0]);
        let across = if B::LANES > 1 { " across" } else { "" };
        formulas::<Jacobian<C, B>>(self.0, base, &format!("Jacobian{across}"));
        formulas::<Point<C, B>>(self.0, base, &format!("complete{across}"));
        if const { B::LANES == 2 } {
            formulas::<TwoWay<C, B>>(self.0, base, "two-way");
        }
        if const { B::LANES == 4 } {
            formulas::<FourWay<C, B>>(self.0, base, "four-way");
            formulas::<Xyzz<C, B>>(self.0, base, "four-way XYZZ");
        }
    }
}

#[inline(always)]
fn formulas<S: Formulas>(group: &mut Group<'_>, base: &AffineLanes<S::With>, name: &str) {
    let (backend, mut start) = (base.x.backend(), S::from_affine(base));
    start.double_in_place(1);
    chain!(group, format!("add, {name}"), backend, p = start => { let mut sum = p; sum.add_affine(base); sum });
    chain!(group, format!("double, {name}"), backend, p = start => { let mut twice = p; twice.double_in_place(1); twice });
}

macro_rules! benchmarks {
    ($module:ident, $curve:ty) => {
        fn $module(criterion: &mut Cycles) {
            use quadrille::$module::{Engine, PublicKey, SecretKey, SigningKey};

            let (name, mut rng) = (stringify!($module), TestRng(384));
            let secrets = [(); 16].map(|()| SecretKey::from_rng(&mut rng));
            let peers = [(); 16].map(|()| SecretKey::from_rng(&mut rng).public_key());
            let (key, message) = (SigningKey::from_rng(&mut rng), rng.bytes::<32>());
            let (public, signature) = (key.verifying_key(), key.sign(&message));
            for backend in common::backends::<<$curve as Curve>::Field>() {
                let engine = Engine::pinned(backend);
                let batch = || engine.diffie_hellman_batch(secrets.iter().zip(&peers));
                let verify = || engine.verify(&public, &message, &signature);
                let exchange = || engine.diffie_hellman(&secrets[0], &peers[0]);
                let mut group = criterion.benchmark_group(format!("{name}/{backend}"));
                backend.run(Rows::<$curve>(&mut group, PhantomData));
                group.bench_function("keygen", |b| b.iter(|| engine.public_key(&secrets[0])));
                group.bench_function("ecdh", |b| b.iter(exchange));
                group.bench_function("ecdh batch of 16", |b| {
                    b.iter(|| batch().map(black_box).count())
                });
                group.bench_function("sign", |b| b.iter(|| engine.sign(&key, &message)));
                group.bench_function("verify", |b| b.iter(verify));
            }
            let compressed = public.to_compressed();
            criterion.bench_function(&format!("{name}/decompress"), |b| {
                b.iter(|| PublicKey::from_sec1_bytes(black_box(&compressed)));
            });
        }
    };
}

benchmarks!(p256, NistP256);
benchmarks!(p384, NistP384);

fn main() {
    common::run(|criterion| {
        p256(criterion);
        p384(criterion);
    });
}
