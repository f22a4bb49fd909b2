//! The constants of a twisted Edwards curve.

use quadrille_field::Words;

use crate::curve::{Group, Integer};
use crate::table::Table;

/// An affine point as tables hold it: (y - x)/2, (y + x)/2 and dxy.
pub type Entry<C> = [Integer<C>; 3];

/// A curve with the model a·x² + y² = 1 + d·x²·y², and multiples of its base point B.
pub trait EdwardsCurve: Group {
    /// Whether a is -μ, for the field's [μ](quadrille_field::Field::TWIST), rather than -1. Then an
    /// addition takes one more product, and there is no schedule for two lanes.
    const A_IS_MINUS_MU: bool = false;
    /// 2d.
    const D2: Integer<Self>;
    /// 1/2.
    const HALF: Integer<Self>;
    /// The neutral point.
    const NEUTRAL_ENTRY: Entry<Self> = [Self::HALF, Self::HALF, Words::ZERO];
    /// For fixed-base multiplication.
    const BASE_TABLE: Table<'static, Entry<Self>>;
    /// B, 3B, 5B and so on; and then as many odd multiples of 2^h · B, where h is
    /// [half the order's length](crate::scalars::half_bits).
    const ODD_MULTIPLES: &'static [Entry<Self>];
}
