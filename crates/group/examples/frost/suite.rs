//! A ciphersuite of `frost-core`, from the group and the hashes that the parent module names.

use frost_core::{Ciphersuite, Field, FieldError, Group, GroupError};
use rand_core06::{CryptoRng, RngCore};

use super::{CONTEXT, IS_BIG_ENDIAN, POINT_LENGTH, Point, Scalar, hash, hash_to_scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Suite;

impl Field for Suite {
    type Scalar = Scalar;
    type Serialization = [u8; 32];

    fn zero() -> Scalar {
        Scalar::ZERO
    }

    fn one() -> Scalar {
        Scalar::ONE
    }

    fn invert(scalar: &Scalar) -> Result<Scalar, FieldError> {
        scalar.invert().map_err(|_| FieldError::InvalidZeroScalar)
    }

    /// `frost-core` has an older `rand_core` than `Scalar::from_rng` takes, so this draws bytes.
    fn random<R: RngCore + CryptoRng>(rng: &mut R) -> Scalar {
        let mut bytes = zeroize::Zeroizing::new([0; 64]);
        rng.fill_bytes(&mut *bytes);
        Scalar::from_bytes_wide(&bytes)
    }

    fn serialize(scalar: &Scalar) -> [u8; 32] {
        scalar.to_bytes()
    }

    fn little_endian_serialize(scalar: &Scalar) -> [u8; 32] {
        let mut bytes = scalar.to_bytes();
        if IS_BIG_ENDIAN {
            bytes.reverse();
        }
        bytes
    }

    fn deserialize(bytes: &[u8; 32]) -> Result<Scalar, FieldError> {
        Scalar::from_bytes(bytes).map_err(|_| FieldError::MalformedScalar)
    }
}

/// RFC 9591 refuses the identity, in both directions.
impl Group for Suite {
    type Field = Self;
    type Element = Point;
    type Serialization = [u8; POINT_LENGTH];

    fn cofactor() -> Scalar {
        Scalar::ONE
    }

    fn identity() -> Point {
        Point::IDENTITY
    }

    fn generator() -> Point {
        Point::GENERATOR
    }

    fn serialize(point: &Point) -> Result<[u8; POINT_LENGTH], GroupError> {
        (*point != Point::IDENTITY)
            .then(|| point.to_bytes())
            .ok_or(GroupError::InvalidIdentityElement)
    }

    fn deserialize(bytes: &[u8; POINT_LENGTH]) -> Result<Point, GroupError> {
        let point = Point::from_bytes(bytes).map_err(|_| GroupError::MalformedElement)?;
        (point != Point::IDENTITY).then_some(point).ok_or(GroupError::InvalidIdentityElement)
    }
}

impl Ciphersuite for Suite {
    type Group = Self;
    type HashOutput = Vec<u8>;
    type SignatureSerialization = [u8; POINT_LENGTH + 32];

    const ID: &'static str = CONTEXT;

    fn H1(message: &[u8]) -> Scalar {
        hash_to_scalar("rho", message)
    }

    fn H2(message: &[u8]) -> Scalar {
        hash_to_scalar("chal", message)
    }

    fn H3(message: &[u8]) -> Scalar {
        hash_to_scalar("nonce", message)
    }

    fn H4(message: &[u8]) -> Vec<u8> {
        hash(&[CONTEXT.as_bytes(), b"msg", message].concat()).into()
    }

    fn H5(message: &[u8]) -> Vec<u8> {
        hash(&[CONTEXT.as_bytes(), b"com", message].concat()).into()
    }
}
