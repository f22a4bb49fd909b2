//! Ed25519 keys as points and scalars of edwards25519.

use quadrille_curve::{Affine, element};
use quadrille_field::{Field, P25519, Task};
use quadrille_group::edwards25519::{Point, Scalar};
use quadrille_group::engine::{PointType, ScalarType};

use super::expanded::ExpandedSigningKey;
use super::parameters::{Curve, KEY_LENGTH};
use super::scheme::{Result, SigningKey, VerifyingKey};
use crate::BUILD;

impl From<&VerifyingKey> for Point {
    fn from(key: &VerifyingKey) -> Self {
        let Affine { x, y } = key.decoded.point;
        Self::new([x, y, P25519::ONE, (element::<Curve>(&x) * element::<Curve>(&y)).store()[0]])
    }
}

impl From<VerifyingKey> for Point {
    fn from(key: VerifyingKey) -> Self {
        Self::from(&key)
    }
}

impl From<&Point> for VerifyingKey {
    /// The key with the point's canonical encoding. If it has small order, verification refuses it.
    fn from(point: &Point) -> Self {
        let bytes = quadrille_field::declassify(point.to_bytes());
        Self::from_bytes(&bytes).expect("the encoding of a point")
    }
}

impl From<Point> for VerifyingKey {
    fn from(point: Point) -> Self {
        Self::from(&point)
    }
}

impl From<&SigningKey> for Scalar {
    /// The secret scalar, whose multiple of the generator is the public key.
    fn from(key: &SigningKey) -> Self {
        BUILD.guard(Task::Scalar, || Self::new(key.expanded.scalar()))
    }
}

impl From<&ExpandedSigningKey> for Scalar {
    /// The secret scalar, whose multiple of the generator is the public key.
    fn from(key: &ExpandedSigningKey) -> Self {
        Self::from(&key.0)
    }
}

impl ExpandedSigningKey {
    /// The key with this scalar and this prefix.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroScalar`](super::Error::ZeroScalar) if the scalar is 0.
    pub fn from_scalar(scalar: &Scalar, prefix: &[u8; KEY_LENGTH]) -> Result<Self> {
        BUILD.guard(Task::Scalar, || Self::from_parts(&scalar.to_bytes(), prefix))
    }
}
