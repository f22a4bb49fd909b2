//! X25519 keys as points and scalars of edwards25519, by the birational map of RFC 7748, section 4.1.

use quadrille_curve::montgomery::{XdhCurve, clamp, decode_u};
use quadrille_curve::{Element, element};
use quadrille_field::{Bit, Field, P25519, Residue, Task, Words, declassify};
use quadrille_group::edwards25519::{Error, Point, Result, Scalar};
use quadrille_group::engine::{PointType, ScalarType};

use super::parameters::Curve;
use super::scheme::{PublicKey, StaticSecret};
use crate::BUILD;

impl PublicKey {
    /// The point of edwards25519 with this u-coordinate. Of the two that have it, `odd` chooses the
    /// one whose x is odd: whose encoding has its top bit set.
    ///
    /// # Errors
    ///
    /// [`Error::OnTwist`] if u lies on the twist.
    pub fn to_edwards25519(&self, odd: bool) -> Result<Point> {
        let (u, one) =
            (element::<Curve>(&decode_u::<Curve>(self.as_bytes())), element::<Curve>(&P25519::ONE));
        let denominator = (u + one).reduce();
        if denominator.is_zero()[0].declassify() {
            return Err(Error::OnTwist);
        }
        let point = Point::from_bytes(&bytes(&((u - one) * denominator.invert())))
            .or(Err(Error::OnTwist))?;
        Ok(if odd { -point } else { point })
    }
}

impl From<&Point> for PublicKey {
    /// u = (1 + y) / (1 - y). The identity becomes 0, as in the function X25519.
    fn from(point: &Point) -> Self {
        BUILD.guard(Task::Encoding(32), || {
            let [x, y, z, _] = point.coordinates();
            let u = Curve::from_edwards(&[x, y, z].map(element::<Curve>));
            declassify(bytes(&(u.x * u.z.invert()))).into()
        })
    }
}

impl From<Point> for PublicKey {
    fn from(point: Point) -> Self {
        Self::from(&point)
    }
}

impl From<&StaticSecret> for Scalar {
    /// The clamped key, reduced. Unlike the key, it does not clear a point's cofactor.
    fn from(secret: &StaticSecret) -> Self {
        BUILD.guard(Task::Scalar, || Self::new(Residue::reduce(&clamp::<Curve>(secret.as_bytes()))))
    }
}

impl TryFrom<&Scalar> for StaticSecret {
    type Error = Error;

    /// The clamped key that equals the scalar or its negative, and so has the same public key.
    ///
    /// Fails with [`Error::NoClampedScalar`] for one scalar in 2^126, among them 0 and the small
    /// multiples of 8.
    fn try_from(scalar: &Scalar) -> Result<Self> {
        BUILD.guard(Task::Scalars(32), || {
            // A clamped key is 8m, where m has exactly 252 bits.
            let m = *scalar.residue() * Residue::from_reduced(Words::from_word(8)).invert();
            let fits = |m: &[u64; 4]| Bit::zero(m[3] >> 59 ^ 1);
            let m = Words::select(fits(m.words()), m.words(), (-m).words());
            let mut key = [0; 32];
            m.mul_word_add(8, &Words::ZERO).0.write_le_bytes(&mut key);
            fits(&m).declassify().then(|| Self::from(key)).ok_or(Error::NoClampedScalar)
        })
    }
}

fn bytes(element: &Element<Curve>) -> [u8; 32] {
    let mut bytes = [0; 32];
    element.store()[0].write_le_bytes(&mut bytes);
    bytes
}
