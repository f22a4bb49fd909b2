//! The key exchanges on points up to sign, on each backend.

mod common;

use std::hint::black_box;

use quadrille::Backend;
use quadrille_testkit::random::TestRng;

macro_rules! scheme {
    ($criterion:expr, $module:ident) => {{
        use quadrille::$module::{Engine, StaticSecret};

        let mut rng = TestRng(7748);
        let secrets = [(); 16].map(|()| StaticSecret::from_rng(&mut rng));
        let peers = [(); 16].map(|()| StaticSecret::from_rng(&mut rng).public_key());
        for backend in Backend::available() {
            let engine = Engine::pinned(backend);
            let mut group =
                $criterion.benchmark_group(format!("{}/{backend}", stringify!($module)));
            group.bench_function("keygen", |b| b.iter(|| engine.public_key(&secrets[0])));
            group.bench_function("shared", |b| {
                b.iter(|| engine.diffie_hellman(&secrets[0], &peers[0]));
            });
            group.bench_function("keygen batch of 16", |b| {
                b.iter(|| engine.public_key_batch(&secrets).map(black_box).count());
            });
            group.bench_function("shared batch of 16", |b| {
                let pairs = || secrets.iter().zip(&peers);
                b.iter(|| engine.diffie_hellman_batch(pairs()).map(black_box).count());
            });
        }
    }};
}

fn main() {
    common::run(|criterion| {
        scheme!(criterion, x25519);
        scheme!(criterion, x448);
        scheme!(criterion, kummer);
        scheme!(criterion, xline);
    });
}
