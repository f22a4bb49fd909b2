//! Points the tests of `generic/` at decaf448.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

use crrl::decaf448 as peer;
pub(crate) use quadrille::decaf448::{Engine, Error, Operation, Point, PreparedBase, Scalar};

/// The bytes of a point, of a scalar, and of a wide scalar.
pub(crate) const N: usize = 56;
pub(crate) const S: usize = 56;
pub(crate) const W: usize = 112;
pub(crate) const IS_BIG_ENDIAN: bool = false;
pub(crate) const ORDER: &str = concat!("3fffffffffffffffffffffffffffffffffffffffffffffffffffffff", "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3");

/// The peer's product of an encoded point and scalar, or nothing if it refuses the point.
pub(crate) fn peer_product(point: &[u8; N], k: &[u8; S]) -> Option<[u8; N]> {
    Some((peer::Point::decode(point)? * peer::Scalar::decode(k).unwrap()).encode())
}

/// The peer's image of uniform bytes, and ours.
pub(crate) fn images(engine: Engine, bytes: &[u8; W]) -> [[u8; N]; 2] {
    [peer::Point::one_way_map(bytes).encode(), engine.point_from_uniform_bytes(bytes).to_bytes()]
}
