//! The constants of a short Weierstrass curve.

use crate::curve::{Curve, Group, Integer};
use crate::table::Table;

/// An affine point as tables hold it: x and y.
pub type Entry<C> = [Integer<C>; 2];

/// The values of A that save products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coefficient {
    /// -3, as on NIST's curves.
    Minus3,
    /// -3μ², as on a twist of such a curve by the field's [μ](quadrille_field::Field::TWIST).
    Minus3Twisted,
    /// 0, as on pairing curves.
    Zero,
    /// Any other.
    General,
}

/// A curve y² = x³ + A·x + B whose points in use have odd order. Its constants are in their stored
/// form.
pub trait WeierstrassCurve: Curve {
    /// A.
    const A: Integer<Self>;
    /// Which formulas A allows.
    const A_IS: Coefficient;
    /// B.
    const B: Integer<Self>;
    /// 3B.
    const B3: Integer<Self>;
}

/// A curve with a base point G of prime order n, and multiples of G.
pub trait PrimeCurve: WeierstrassCurve + Group {
    /// For secret scalars. A row holds the odd multiples 2v - 1 in place of v.
    const BASE_TABLE: Table<'static, Entry<Self>>;
    /// G, 3G, 5G and so on, for public scalars. Their number is a power of two.
    const ODD_MULTIPLES: &'static [Entry<Self>];
    /// Whether Hamburg's ladder serves. It needs A = -3 or -3μ², and both top bits of n set.
    const FITS_LADDER: bool = false;
}
