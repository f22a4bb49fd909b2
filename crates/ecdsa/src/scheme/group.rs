//! The curve's points and scalars, for the authors of protocols, and how they relate to keys.

use quadrille_curve::maps::Sswu;
use quadrille_field::{Field, Task, Words};
use quadrille_group::engine::PointType;
use quadrille_group::formats::{Sec1, affine};
use quadrille_group::hashing::{Suite, Xmd, reduced};

use super::super::parameters::{Curve, Hasher, LENGTH};
use super::ecdh::SecretKey;
use super::engine::Engine;
use super::error::{Error, Result};
use super::integer::{Integer, Prime, encode, scalar};
use super::public::{PublicKey, VerifyingKey};
use super::signing::SigningKey;
use crate::BUILD;

quadrille_group::scalar_type! {
    /// An integer modulo the curve's order, encoded big-endian.
    Scalar of Curve, Big endian, LENGTH, wide 2 * LENGTH
}

quadrille_group::point_type! {
    /// Any point of the curve, encoded in the compressed form of SEC 1. The identity is all zeros.
    ///
    /// For the uncompressed form, go through [`PublicKey`].
    Point on Curve, Sec1<{ LENGTH + 1 }>, LENGTH + 1, Engine, PreparedBase
}

/// The suites of RFC 9380, sections 8.2 and 8.3.
struct Suites;

impl Suite<Curve> for Suites {
    type Expander = Xmd<Hasher>;
    type Map = Sswu;

    const ELEMENT_BYTES: usize = LENGTH * 3 / 2;

    fn element(bytes: &[u8]) -> Integer {
        reduced::<Curve>(bytes)
    }
}

quadrille_group::point_hash!(hash Suites, super::super::parameters::suite!(), "RO_");
quadrille_group::point_hash!(encode Suites, super::super::parameters::suite!(), "NU_");
quadrille_group::scalar_hash!(Xmd<Hasher>, Suites::ELEMENT_BYTES);
quadrille_group::group_traits!(prime Point, quadrille_group::Repr<{ LENGTH + 1 }>);
super::super::parameters::scalar_field_traits!();

impl From<&PublicKey> for Point {
    fn from(key: &PublicKey) -> Self {
        let [x, y] = key.coordinates().each_ref().map(Prime::from_integer);
        Self([x, y, Prime::ONE])
    }
}

impl TryFrom<&Point> for PublicKey {
    type Error = Error;

    /// Fails with [`Error::PointAtInfinity`] for the identity.
    fn try_from(point: &Point) -> Result<Self> {
        BUILD.guard(Task::Encoding(LENGTH), || {
            let [point] = affine::<Curve, 1>(1, &|_| point.coordinates());
            // A key is public, however it was computed.
            let coordinates =
                quadrille_field::declassify([point.x, point.y].each_ref().map(Prime::to_integer));
            (coordinates[1] != Integer::ZERO)
                .then(|| Self::new(&coordinates))
                .ok_or(Error::PointAtInfinity)
        })
    }
}

impl From<&VerifyingKey> for Point {
    fn from(key: &VerifyingKey) -> Self {
        Self::from(&key.0)
    }
}

impl TryFrom<&Point> for VerifyingKey {
    type Error = Error;

    /// Fails with [`Error::PointAtInfinity`] for the identity.
    fn try_from(point: &Point) -> Result<Self> {
        PublicKey::try_from(point).map(Self)
    }
}

/// Between a secret key and its scalar, and the public conversions by value.
macro_rules! conversions {
    ($($secret:ident $public:ident),*) => {$(
        impl From<&$secret> for Scalar {
            fn from(key: &$secret) -> Self {
                BUILD.guard(Task::Copy, || Self(scalar(key.as_bytes())))
            }
        }

        impl TryFrom<&Scalar> for $secret {
            type Error = Error;

            /// Fails with [`Error::SecretOutOfRange`] for 0.
            fn try_from(scalar: &Scalar) -> Result<Self> {
                BUILD.guard(Task::Copy, || Self::from_bytes(&encode(scalar.0.words())))
            }
        }

        impl From<$public> for Point {
            fn from(key: $public) -> Self {
                Self::from(&key)
            }
        }

        impl TryFrom<Point> for $public {
            type Error = Error;

            fn try_from(point: Point) -> Result<Self> {
                Self::try_from(&point)
            }
        }
    )*};
}
conversions!(SecretKey PublicKey, SigningKey VerifyingKey);
