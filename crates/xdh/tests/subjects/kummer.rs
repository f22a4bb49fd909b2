//! Points the tests of `generic/` at the Kummer surface.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

pub(crate) use quadrille_xdh::kummer as xdh;

use std::hint::black_box;

use quadrille_curve::ops::kummer::SurfaceLadder;
use quadrille_curve::{Dispatch, GaudrySchost};
use quadrille_field::Words;
use quadrille_testkit::kummer as model;
use quadrille_testkit::random::TestRng;
use xdh::{Backend, Engine, StaticSecret};

pub(crate) const K: usize = 32;
pub(crate) const N: usize = 48;
pub(crate) const POINTS: &str = "points";

/// Every backend that the CPU has, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    let pinned = quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned);
    pinned.chain([Engine::new()]).collect()
}

pub(crate) fn function(engine: Engine, k: [u8; K], u: [u8; N]) -> [u8; N] {
    engine.kummer(k, u)
}

pub(crate) fn batch(
    engine: Engine,
    k: &[[u8; K]],
    u: &[[u8; N]],
    out: &mut [[u8; N]],
) -> xdh::Result<()> {
    engine.kummer_batch(k, u, out)
}

pub(crate) fn peer(rng: &mut TestRng) -> [u8; N] {
    StaticSecret::from_rng(rng).public_key().to_bytes()
}

/// Points of small order, and then one key for each other error.
pub(crate) fn bad_peers() -> Vec<[u8; N]> {
    let nodes = model::translates(&model::neutral()).map(|node| model::encode(&node));
    nodes.into_iter().chain([[0; N], [1; N], [0xff; N]]).collect()
}

pub(crate) fn derived(k: &[u8; K]) -> Vec<Vec<u8>> {
    vec![model::clamp(*k).to_vec()]
}

/// The code that an exchange wraps in the guard.
pub(crate) fn unguarded(backend: Backend, k: &[u8; K], _: &[u8; N]) {
    let input = (Words::from_le_bytes(&model::clamp(*k)), [[1, 0]; 3]);
    black_box(Dispatch::<GaudrySchost>::pinned(backend).run(SurfaceLadder(&input)));
}
