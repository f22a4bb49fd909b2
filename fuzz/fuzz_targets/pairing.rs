//! Ethereum's contracts against arkworks, and both curves' pairings on every backend against
//! bilinearity.

#![no_main]

#[path = "../../crates/pairing/tests/peer/arkworks.rs"]
mod arkworks;

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use quadrille::bn254::precompile;
use quadrille::{Backend, bn254, bn254_nogami};
use quadrille_testkit::bn::Bn;

/// A point of Ethereum's twist that is not in G2.
static OUTSIDER: LazyLock<[u8; 128]> = LazyLock::new(|| {
    let bn = Bn::ethereum();
    bn.point_bytes(&bn.twist_points().next().unwrap())
});

/// Checks the product of the pairs with these logarithms, and returns them with one that cancels it.
macro_rules! balanced {
    ($module:ident, $backend:ident, $logarithms:ident, $prepared:ident) => {{
        use $module::{Engine, G1, G1Engine, G2, G2Engine, Scalar, pairing};

        let (engine, mut sum) = (Engine::pinned($backend), Scalar::ZERO);
        let pair = |both: &[[u8; 32]; 2]| {
            let [a, b] =
                both.map(|it| Scalar::from_bytes_wide(&[[0; 32], it].concat().try_into().unwrap()));
            sum += a * b;
            let q = G2Engine::pinned($backend).mul(&G2::GENERATOR, &b);
            (G1Engine::pinned($backend).mul(&G1::GENERATOR, &a), q)
        };
        let mut pairs: Vec<_> = $logarithms.iter().take(18).map(pair).collect();
        let (first, rest) = pairs.split_at(usize::from($prepared) % (pairs.len() + 1));
        let lines: Vec<_> = first.iter().map(|(_, q)| engine.prepare(q)).collect();
        let first: Vec<_> = first.iter().zip(&lines).map(|((p, _), q)| (*p, q)).collect();
        let product = engine.multi_pairing_prepared(&first, rest);
        assert_eq!(product, engine.pow(&pairing(&G1::GENERATOR, &G2::GENERATOR), &sum));
        assert_eq!(engine.gt_from_bytes(&product.to_bytes()), Ok(product));
        pairs.push((-G1::mul_base(&sum), G2::GENERATOR));
        pairs
    }};
}

/// Which backend and curve, how many pairs are prepared, their logarithms, and damage to their bytes.
type Input<'a> = (u8, u8, u16, Vec<[[u8; 32]; 2]>, &'a [u8]);

fuzz_target!(|input: Input<'_>| {
    let (choice, prepared, at, logarithms, mask) = input;
    let backends: Vec<_> = Backend::available().collect();
    let backend = backends[usize::from(choice / 4) % backends.len()];
    if choice % 4 == 0 {
        balanced!(bn254_nogami, backend, logarithms, prepared);
        return;
    }
    let pairs = balanced!(bn254, backend, logarithms, prepared);
    let mut bytes: Vec<_> =
        pairs.iter().flat_map(|(p, q)| [&p.to_bytes()[..], &q.to_bytes()].concat()).collect();
    let (at, engine) = (usize::from(at) % bytes.len(), bn254::Engine::pinned(backend));
    assert_eq!(engine.precompile_pairing(&bytes).unwrap()[31], 1);
    match choice % 4 {
        1 => bytes[at..].iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask),
        2 => bytes[at / 192 * 192 + 64..][..128].copy_from_slice(&*OUTSIDER),
        _ => bytes.truncate(at),
    }
    assert_eq!(engine.precompile_pairing(&bytes).ok(), arkworks::pairing(&bytes));

    let [p, q] = [0, at % pairs.len()].map(|i| pairs[i].0.to_bytes());
    for input in [mask, &bytes, &[p, q].concat(), &[&p, mask].concat()] {
        assert_eq!(precompile::add(input).ok(), arkworks::add(input));
        assert_eq!(precompile::mul(input).ok(), arkworks::mul(input));
    }
});
