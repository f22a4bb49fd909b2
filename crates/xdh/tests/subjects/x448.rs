//! Points the tests of `generic/` at X448.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

#[path = "rfc7748.rs"]
mod rfc7748;

pub(crate) use quadrille_curve::Curve448 as Curve;
pub(crate) use quadrille_xdh::x448 as xdh;
pub(crate) use rfc7748::*;

use quadrille_testkit::model::Montgomery;
use xdh::{Backend, Engine};

pub(crate) const NAME: &str = "x448";
pub(crate) const N: usize = 56;
/// The order of the base point.
pub(crate) const ORDER: &str = "181709681073901722637330951972001133588410340171829515070372549795\
    146003961539585716195755291692375963310293709091662304773755859649779";

pub(crate) fn model() -> Montgomery {
    Montgomery::curve448()
}

/// Every backend that the CPU has, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    let pinned = quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned);
    pinned.chain([Engine::new()]).collect()
}

pub(crate) fn function(engine: Engine, k: [u8; N], u: [u8; N]) -> [u8; N] {
    engine.x448(k, u)
}

pub(crate) fn batch(
    engine: Engine,
    k: &[[u8; N]],
    u: &[[u8; N]],
    out: &mut [[u8; N]],
) -> xdh::Result<()> {
    engine.x448_batch(k, u, out)
}
