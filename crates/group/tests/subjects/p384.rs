//! Points the tests of `generic/` at p384.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

use p384::elliptic_curve::{PrimeField, group::GroupEncoding};
use p384::hash2curve::GroupDigest;
pub(crate) use quadrille::p384::{Engine, Error, Operation, Point, PreparedBase, Scalar};

/// The bytes of a point, of a scalar, and of a wide scalar.
pub(crate) const N: usize = 49;
pub(crate) const S: usize = 48;
pub(crate) const W: usize = 96;
pub(crate) const IS_BIG_ENDIAN: bool = true;
pub(crate) const ORDER: &str = concat!("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81", "f4372ddf581a0db248b0a77aecec196accc52973");

/// The peer's product of an encoded point and scalar, or nothing if it refuses the point. Its
/// compact form, which starts with 5, is not SEC 1's.
pub(crate) fn peer_product(point: &[u8; N], k: &[u8; S]) -> Option<[u8; N]> {
    let decoded = p384::ProjectivePoint::from_bytes(&(*point).into()).into_option().filter(|_| point[0] != 5)?;
    Some((decoded * p384::Scalar::from_repr((*k).into()).unwrap()).to_bytes().into())
}

/// The peer's hash of some bytes, and ours.
pub(crate) fn images(engine: Engine, bytes: &[u8; W]) -> [[u8; N]; 2] {
    let theirs = p384::NistP384::hash_from_bytes(&[bytes], &[b"tag"]).unwrap();
    [theirs.to_bytes().into(), engine.hash_to_curve(bytes, b"tag").unwrap().to_bytes()]
}
