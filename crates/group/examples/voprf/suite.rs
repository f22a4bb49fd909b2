//! A ciphersuite of `voprf`, from the group and the hash that the parent module names.

use digest010::generic_array::GenericArray;
use rand_core06::{CryptoRng, RngCore};
use subtle::{Choice, ConstantTimeEq};
use voprf::{CipherSuite, Error, Group, InternalError};

use super::{Hash, ID, Point, PointLength, Scalar, ScalarLength};

pub(crate) struct Suite;

impl CipherSuite for Suite {
    type Group = Self;
    type Hash = Hash;

    const ID: &'static str = ID;
}

/// Each group hashes with its own suite's function, which is the `H` of RFC 9497. That RFC refuses
/// the identity and 0 when it reads them.
impl Group for Suite {
    type Elem = Point;
    type ElemLen = PointLength;
    type Scalar = Scalar;
    type ScalarLen = ScalarLength;

    fn hash_to_curve<H>(input: &[&[u8]], dst: &[&[u8]]) -> Result<Point, InternalError> {
        let input = zeroize::Zeroizing::new(input.concat());
        Point::hash_to_curve(&input, &dst.concat()).map_err(|_| InternalError::Input)
    }

    fn hash_to_scalar<H>(input: &[&[u8]], dst: &[&[u8]]) -> Result<Scalar, InternalError> {
        let input = zeroize::Zeroizing::new(input.concat());
        Scalar::hash_to_scalar(&input, &dst.concat()).map_err(|_| InternalError::Input)
    }

    fn base_elem() -> Point {
        Point::GENERATOR
    }

    fn identity_elem() -> Point {
        Point::IDENTITY
    }

    fn serialize_elem(point: Point) -> GenericArray<u8, PointLength> {
        GenericArray::clone_from_slice(&point.to_bytes())
    }

    fn deserialize_elem(bytes: &[u8]) -> Result<Point, Error> {
        Point::try_from(bytes)
            .ok()
            .filter(|point| !point.is_identity())
            .ok_or(Error::Deserialization)
    }

    /// `voprf` has an older `rand_core` than `Scalar::from_rng` takes, so this draws bytes.
    fn random_scalar<R: RngCore + CryptoRng>(rng: &mut R) -> Scalar {
        let mut bytes = zeroize::Zeroizing::new([0; _]);
        rng.fill_bytes(&mut *bytes);
        Scalar::from_bytes_wide(&bytes)
    }

    fn invert_scalar(scalar: Scalar) -> Scalar {
        scalar.invert().unwrap_or(Scalar::ZERO)
    }

    fn is_zero_scalar(scalar: Scalar) -> Choice {
        scalar.ct_eq(&Scalar::ZERO)
    }

    fn serialize_scalar(scalar: Scalar) -> GenericArray<u8, ScalarLength> {
        GenericArray::clone_from_slice(&scalar.to_bytes())
    }

    fn deserialize_scalar(bytes: &[u8]) -> Result<Scalar, Error> {
        Scalar::try_from(bytes)
            .ok()
            .filter(|&scalar| scalar != Scalar::ZERO)
            .ok_or(Error::Deserialization)
    }
}
