//! The groups of protocol authors, on each backend.

mod common;

use quadrille::longa::{jac1271gls, jac256189, ted1271gls, ted256189};
use quadrille::{Backend, decaf448, edwards25519, p256, p384, ristretto255};
use quadrille_testkit::random::TestRng;

macro_rules! group {
    ($criterion:expr, $module:ident $(, $hash:ident)?) => {{
        use $module::{Engine, Point, Scalar};

        let mut rng = TestRng(9496);
        let scalars: Vec<_> = (0..1024).map(|_| Scalar::from_rng(&mut rng)).collect();
        let points: Vec<_> =
            (0..1024).map(|_| Point::mul_base(&Scalar::from_rng(&mut rng))).collect();
        let (encoding, mut out) = (points[0].to_bytes(), [Point::IDENTITY; 16]);
        $criterion.bench_function(concat!(stringify!($module), "/add"), |b| {
            b.iter(|| points[0] + points[1])
        });
        for backend in Backend::available() {
            let engine = Engine::pinned(backend);
            let mut group =
                $criterion.benchmark_group(format!("{}/{backend}", stringify!($module)));
            group.bench_function("mul", |b| b.iter(|| engine.mul(&points[0], &scalars[0])));
            group.bench_function("mul_vartime", |b| {
                b.iter(|| engine.mul_vartime(&points[0], &scalars[0]))
            });
            group.bench_function("mul_base", |b| b.iter(|| engine.mul_base(&scalars[0])));
            group.bench_function("mul_batch of 16", |b| {
                b.iter(|| engine.mul_batch(&scalars[..16], &points[..16], &mut out))
            });
            group.bench_function("sum of 64", |b| {
                b.iter(|| engine.multiscalar_mul(&scalars[..64], &points[..64]))
            });
            group.bench_function("vartime sum of 1024", |b| {
                b.iter(|| engine.multiscalar_mul_vartime(&scalars, &points))
            });
            group.bench_function("to_bytes", |b| b.iter(|| engine.point_to_bytes(&points[0])));
            group.bench_function("from_bytes", |b| b.iter(|| engine.point_from_bytes(&encoding)));
            $(group.bench_function(stringify!($hash), |b| b.iter(|| engine.$hash(&encoding, b"tag")));)?
        }
    }};
}

fn main() {
    common::run(|criterion| {
        group!(criterion, ristretto255, hash_to_curve);
        group!(criterion, edwards25519, hash_to_curve);
        group!(criterion, decaf448, hash_to_curve);
        group!(criterion, p256, hash_to_curve);
        group!(criterion, p384, hash_to_curve);
        group!(criterion, jac256189);
        group!(criterion, ted256189);
        group!(criterion, jac1271gls);
        group!(criterion, ted1271gls);
    });
}
