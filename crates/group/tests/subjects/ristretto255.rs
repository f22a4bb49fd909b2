//! Points the tests of `generic/` at ristretto255.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoPoint};
pub(crate) use quadrille::ristretto255::{Engine, Error, Operation, Point, PreparedBase, Scalar};

/// The bytes of a point, of a scalar, and of a wide scalar.
pub(crate) const N: usize = 32;
pub(crate) const S: usize = 32;
pub(crate) const W: usize = 64;
pub(crate) const IS_BIG_ENDIAN: bool = false;
pub(crate) const ORDER: &str = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";

/// The peer's product of an encoded point and scalar, or nothing if it refuses the point.
pub(crate) fn peer_product(point: &[u8; N], k: &[u8; S]) -> Option<[u8; N]> {
    let k = curve25519_dalek::Scalar::from_canonical_bytes(*k).unwrap();
    Some((CompressedRistretto(*point).decompress()? * k).compress().0)
}

/// The peer's image of uniform bytes, and ours.
pub(crate) fn images(engine: Engine, bytes: &[u8; W]) -> [[u8; N]; 2] {
    [RistrettoPoint::from_uniform_bytes(bytes).compress().0, engine.point_from_uniform_bytes(bytes).to_bytes()]
}
