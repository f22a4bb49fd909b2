//! The subgroup of prime order, as a type.

use quadrille_field::Bit;
use subtle::{Choice, ConditionallySelectable};

use super::{Error, Point, Result, Scalar};

/// A point of edwards25519 that is known to be torsion-free, as FROST and generic code over a group
/// of prime order need.
///
/// It has the operators of [`Point`], and `Point::from` leads to all else.
#[derive(Clone, Copy, Debug)]
pub struct SubgroupPoint(pub(super) Point);

impl SubgroupPoint {
    /// The neutral element.
    pub const IDENTITY: Self = Self(Point::IDENTITY);
    /// The base point of RFC 8032.
    pub const GENERATOR: Self = Self(Point::GENERATOR);

    /// Reads the canonical encoding, and checks the subgroup at the price of one product.
    ///
    /// # Errors
    ///
    /// Those of [`Point::from_bytes`], and [`Error::NotInSubgroup`].
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self> {
        Point::from_bytes(bytes)?.try_into()
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// As [`Point::mul_base`].
    pub fn mul_base(scalar: &Scalar) -> Self {
        Self(Point::mul_base(scalar))
    }

    /// Twice the point.
    #[must_use]
    pub fn double(&self) -> Self {
        Self(self.0.double())
    }

    fn plus(&self, other: &Self) -> Self {
        Self(self.0.plus(&other.0))
    }

    fn minus(&self, other: &Self) -> Self {
        Self(self.0.minus(&other.0))
    }

    fn negated(&self) -> Self {
        Self(self.0.negated())
    }

    fn times(&self, scalar: &Scalar) -> Self {
        Self(self.0.times(scalar))
    }

    fn equals(&self, other: &Self) -> Bit {
        self.0.equals(&other.0)
    }
}

additive_group!(SubgroupPoint, IDENTITY);
operator!(Mul mul, MulAssign mul_assign: SubgroupPoint, Scalar, SubgroupPoint::times);
operator!(Mul mul: Scalar, SubgroupPoint => SubgroupPoint, |k, point: &SubgroupPoint| point.times(k));
operator!(Add add, AddAssign add_assign: Point, SubgroupPoint, |p: &Point, q: &SubgroupPoint| p.plus(&q.0));
operator!(Sub sub, SubAssign sub_assign: Point, SubgroupPoint, |p: &Point, q: &SubgroupPoint| p.minus(&q.0));
group_traits!(prime SubgroupPoint, [u8; 32]);

impl From<SubgroupPoint> for Point {
    fn from(point: SubgroupPoint) -> Self {
        point.0
    }
}

impl TryFrom<Point> for SubgroupPoint {
    type Error = Error;

    fn try_from(point: Point) -> Result<Self> {
        point.is_torsion_free().then_some(Self(point)).ok_or(Error::NotInSubgroup)
    }
}

impl TryFrom<&[u8]> for SubgroupPoint {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self> {
        Point::try_from(bytes)?.try_into()
    }
}

impl ConditionallySelectable for SubgroupPoint {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Point::conditional_select(&a.0, &b.0, choice))
    }
}

#[cfg(feature = "serde")]
quadrille_keys::serde_as_bytes!(SubgroupPoint, to_bytes, 32);

#[cfg(feature = "group")]
impl group::cofactor::CofactorGroup for Point {
    type Subgroup = SubgroupPoint;

    fn clear_cofactor(&self) -> SubgroupPoint {
        Self::clear_cofactor(self)
    }

    fn into_subgroup(self) -> subtle::CtOption<SubgroupPoint> {
        subtle::CtOption::new(SubgroupPoint(self), crate::types::choice(self.lacks_torsion()))
    }

    fn is_torsion_free(&self) -> Choice {
        crate::types::choice(self.lacks_torsion())
    }
}
