//! Points the tests of `generic/` at the x-line with endomorphisms.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

pub(crate) use quadrille_xdh::xline as xdh;

use std::hint::black_box;

use num_bigint::BigUint;
use quadrille_curve::ops::q_curve::{Endomorphism, UniformChain};
use quadrille_curve::q_curve::QCurve;
use quadrille_curve::{CostelloHisilSmith as Curve, Dispatch};
use quadrille_field::Words;
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::random::TestRng;
use quadrille_testkit::xline as model;
use xdh::{Backend, Engine};

pub(crate) const K: usize = 32;
pub(crate) const N: usize = 32;
pub(crate) const POINTS: &str = "x-coordinates";

/// Every backend that the CPU has, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    let pinned = quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned);
    pinned.chain([Engine::new()]).collect()
}

pub(crate) fn function(engine: Engine, k: [u8; K], u: [u8; N]) -> [u8; N] {
    engine.xline(k, u)
}

pub(crate) fn batch(
    engine: Engine,
    k: &[[u8; K]],
    u: &[[u8; N]],
    out: &mut [[u8; N]],
) -> xdh::Result<()> {
    engine.xline_batch(k, u, out)
}

/// A point of the curve or of its twist.
pub(crate) fn peer(rng: &mut TestRng) -> [u8; N] {
    model::encode(model::decode(&rng.bytes()))
}

/// Points of small order, and one that is not canonical.
pub(crate) fn bad_peers() -> Vec<[u8; N]> {
    model::small_order().map(model::encode).into_iter().chain([[0x81; N]]).collect()
}

/// The clamped scalar, a quarter of it, and the halves of that and of the bare scalar.
pub(crate) fn derived(k: &[u8; K]) -> Vec<Vec<u8>> {
    let quarter = BigUint::from_bytes_le(&model::clamp(*k)) / 4u8;
    let halves = [&quarter, &BigUint::from_bytes_le(k)].map(model::split);
    let halves = halves.as_flattened().iter().map(|half| half.to_le_bytes().to_vec());
    halves.chain([model::clamp(*k).to_vec(), le_bytes::<K>(&quarter).to_vec()]).collect()
}

/// The code that the function wraps in the guard.
pub(crate) fn unguarded(backend: Backend, k: &[u8; K], x: &[u8; N]) {
    let dispatch = Dispatch::<Curve>::pinned(backend);
    let differences = dispatch.run(Endomorphism::new(&Words::from_le_bytes(x)));
    let scalars = Curve::LATTICE.split(&Words::from_le_bytes(k));
    black_box(dispatch.run(UniformChain::new(&differences, &scalars)));
}
