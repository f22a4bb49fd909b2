//! Points the tests of `generic/` at X25519.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

#[path = "rfc7748.rs"]
mod rfc7748;

pub(crate) use quadrille_curve::Curve25519 as Curve;
pub(crate) use quadrille_xdh::x25519 as xdh;
pub(crate) use rfc7748::*;

use quadrille_testkit::model::Montgomery;
use xdh::{Backend, Engine};

pub(crate) const NAME: &str = "x25519";
pub(crate) const N: usize = 32;
/// The order of the base point.
pub(crate) const ORDER: &str =
    "7237005577332262213973186563042994240857116359379907606001950938285454250989";

pub(crate) fn model() -> Montgomery {
    Montgomery::curve25519()
}

/// Every backend that the CPU has, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    let pinned = quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned);
    pinned.chain([Engine::new()]).collect()
}

pub(crate) fn function(engine: Engine, k: [u8; N], u: [u8; N]) -> [u8; N] {
    engine.x25519(k, u)
}

pub(crate) fn batch(
    engine: Engine,
    k: &[[u8; N]],
    u: &[[u8; N]],
    out: &mut [[u8; N]],
) -> xdh::Result<()> {
    engine.x25519_batch(k, u, out)
}
