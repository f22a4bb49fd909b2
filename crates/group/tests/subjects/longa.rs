//! Points the tests of `generic/` at the one of Longa's curves that the enclosing module names.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

use std::sync::LazyLock;

use num_bigint::BigUint;
use quadrille_testkit::longa::Curve;

use super::NAME;
pub(crate) use super::ORDER;
pub(crate) use super::module::{Engine, Error, Operation, Point, PreparedBase, Scalar};

/// The bytes of a point, of a scalar, and of a wide scalar.
pub(crate) const N: usize = 64;
pub(crate) const S: usize = 32;
pub(crate) const W: usize = 64;
pub(crate) const IS_BIG_ENDIAN: bool = false;

pub(crate) static MODEL: LazyLock<Curve> = LazyLock::new(|| Curve::named(NAME));

/// No other crate has these curves, so the model is the peer.
pub(crate) fn peer_product(point: &[u8; N], k: &[u8; S]) -> Option<[u8; N]> {
    Some(MODEL.encode(&MODEL.multiply(&BigUint::from_bytes_le(k), &MODEL.decode(point)?)))
}
