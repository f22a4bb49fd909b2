//! Engines, and seeded pairs whose pairings are known.

#![allow(dead_code, reason = "each test binary uses a part")]

use num_bigint::BigUint;
use quadrille_testkit::bn::Point;
use quadrille_testkit::random::TestRng;

use super::subject::*;

/// The backends of this CPU that have kernels of their own for a pairing.
pub(crate) fn backends() -> Vec<Backend> {
    let mut backends = quadrille_testkit::available(Backend::all());
    let stands_in = backends.len() == 1;
    backends.retain(|it| stands_in || !["Avx2x2", "Fma", "Avx512x8"].contains(&it.name()));
    backends
}

/// Each of those, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    backends().into_iter().map(Engine::pinned).chain([Engine::new()]).collect()
}

/// Pairs, and the logarithm of each one's pairing. Some hold the identity, on either side or on both.
pub(crate) fn pairs(count: usize, seed: u64) -> (Vec<(G1, G2)>, Vec<Scalar>) {
    let mut rng = TestRng(seed);
    let pair = |i: usize| {
        let [a, b] = [[2, 9], [5, 9]].map(|zeros| match zeros.contains(&(i % 11)) {
            true => Scalar::ZERO,
            false => Scalar::from_rng(&mut rng),
        });
        ((G1::mul_base(&a), G2::mul_base(&b)), a * b)
    };
    (0..count).map(pair).unzip()
}

/// The pairing of the generators, to the sum of the logarithms.
pub(crate) fn expected(logarithms: &[Scalar]) -> Gt {
    pairing(&G1::GENERATOR, &G2::GENERATOR).pow(&logarithms.iter().sum())
}

/// Points of the twist outside G2: one of any order, one of small order, and that plus the generator.
pub(crate) fn outsiders() -> [Point; 3] {
    let (bn, generator) = (&*MODEL, MODEL.point(&G2::GENERATOR.to_bytes()));
    let cofactor: BigUint = &bn.n * (bn.p * 2u8 - &bn.n) / SMALL_ORDER;
    let small = bn.twist_points().find_map(|point| bn.multiply(&cofactor, &point));
    assert_eq!(bn.multiply(&SMALL_ORDER.into(), &small), None);
    [bn.twist_points().next().unwrap(), bn.add(&small, &generator), small]
}
