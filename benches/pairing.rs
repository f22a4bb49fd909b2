//! Pairings on each backend, and the comparisons of Longa's thesis, Tables 6.3 and 6.4.

mod common;

use quadrille::Backend;
use quadrille_field::Work;
use quadrille_pairing::testing::{
    Arguments, Basic, FinalExponentiation, InJacobian, MillerLoop, MillerLoops, OnFourLanes, Single,
};
use quadrille_testkit::random::TestRng;

macro_rules! curve {
    ($criterion:expr, $module:ident, $prime:ident) => {{
        use quadrille::$module::{Engine, G1, G2, Operation, PreparedG2, Scalar};
        use quadrille_field::$prime as Prime;

        let rng = &mut TestRng(254);
        let scalars = [(); 64].map(|()| [Scalar::from_rng(rng), Scalar::from_rng(rng)]);
        let pairs = scalars.map(|[a, b]| (G1::mul_base(&a), G2::mul_base(&b)));
        let ((p, q), lines) = (&pairs[0], PreparedG2::new(&pairs[0].1));
        // The formulas take the same time on any elements.
        let (pair, f) = (&[Arguments { p: [[3; 4]; 2], q: [[[5; 4]; 2]; 2] }], &[[[7; 4]; 2]; 6]);
        let miller_loop = || MillerLoop(pair, &[], &mut []);
        for backend in Backend::available() {
            let engine = Engine::pinned(backend);
            if engine.backend(Operation::MultiPairing) != backend {
                continue;
            }
            let mut group =
                $criterion.benchmark_group(format!("{}/{backend}", stringify!($module)));
            group
                .bench_function("multi_pairing of 64", |b| b.iter(|| engine.multi_pairing(&pairs)));
            if engine.backend(Operation::Pairing) != backend {
                continue;
            }
            let value = engine.pairing(p, q);
            group.bench_function("pairing", |b| b.iter(|| engine.pairing(p, q)));
            group.bench_function("prepared pairing", |b| {
                b.iter(|| engine.multi_pairing_prepared(&[(*p, &lines)], &[]))
            });
            group.bench_function("pow", |b| b.iter(|| engine.pow(&value, &scalars[0][0])));
            macro_rules! job {
                ($name:literal, $job:expr) => {
                    group.bench_function($name, |b| b.iter(|| backend.run_tower::<Prime, _>($job)))
                };
            }
            job!("Miller loop", Single(miller_loop()));
            job!("final exponentiation", Single(FinalExponentiation(f)));
            if backend.lanes() == 4 {
                let (eight, products) = (&[pair[0]; 8], &mut [*f; 4]);
                job!("8 Miller loops, within", Single(MillerLoop(eight, &[], &mut [])));
                job!("8 Miller loops, across", OnFourLanes(MillerLoops(eight, &mut [], products)));
            }
            if backend == Backend::for_tower(None, Work::Serial) {
                job!("Miller loop, Jacobian", InJacobian(miller_loop()));
                job!("Miller loop, basic reduction", Basic(miller_loop()));
                job!("final exponentiation, basic reduction", Basic(FinalExponentiation(f)));
            }
        }
    }};
}

fn main() {
    common::run(|criterion| {
        curve!(criterion, bn254, Bn254);
        curve!(criterion, bn254_nogami, Bn254Nogami);
    });
}
