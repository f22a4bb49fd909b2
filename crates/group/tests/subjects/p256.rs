//! Points the tests of `generic/` at p256.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

use p256::elliptic_curve::{PrimeField, group::GroupEncoding};
use p256::hash2curve::GroupDigest;
pub(crate) use quadrille::p256::{Engine, Error, Operation, Point, PreparedBase, Scalar};

/// The bytes of a point, of a scalar, and of a wide scalar.
pub(crate) const N: usize = 33;
pub(crate) const S: usize = 32;
pub(crate) const W: usize = 64;
pub(crate) const IS_BIG_ENDIAN: bool = true;
pub(crate) const ORDER: &str = "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551";

/// The peer's product of an encoded point and scalar, or nothing if it refuses the point. Its
/// compact form, which starts with 5, is not SEC 1's.
pub(crate) fn peer_product(point: &[u8; N], k: &[u8; S]) -> Option<[u8; N]> {
    let decoded = p256::ProjectivePoint::from_bytes(&(*point).into()).into_option().filter(|_| point[0] != 5)?;
    Some((decoded * p256::Scalar::from_repr((*k).into()).unwrap()).to_bytes().into())
}

/// The peer's hash of some bytes, and ours.
pub(crate) fn images(engine: Engine, bytes: &[u8; W]) -> [[u8; N]; 2] {
    let theirs = p256::NistP256::hash_from_bytes(&[bytes], &[b"tag"]).unwrap();
    [theirs.to_bytes().into(), engine.hash_to_curve(bytes, b"tag").unwrap().to_bytes()]
}
