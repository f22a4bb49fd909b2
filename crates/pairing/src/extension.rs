//! GF(p¹²), as the Miller loop and the final exponentiation see it.

use quadrille_curve::bn::BnPrime;
use quadrille_field::pairing::{Multiplier, Parts};

/// An element of GF(p¹²) as words: the coefficients of w⁰ to w⁵.
pub type Coefficients = [Parts; 6];

/// A line as words: a, b and c of a·y - b·x·w + c·w³. It counts only up to a factor in GF(p²).
pub type StoredLine = [Parts; 3];

/// The [`Coefficients`] of 1.
pub(crate) const fn one<F: BnPrime>() -> Coefficients {
    let mut one = [[[0; 4]; 2]; 6];
    one[0][0] = F::R;
    one
}

/// One way to lay GF(p¹²) out, and to compute in it. All is constant time.
pub trait Extension: Multiplier<Prime: BnPrime> {
    /// An element in each lane.
    type Element: Copy;
    /// A line through points of the twist, in each lane.
    type Line: Copy;
    /// The point of G1 at which a line is evaluated, in each lane.
    type Argument: Copy;

    /// The same element in every lane.
    fn load(self, a: &Coefficients) -> Self::Element;
    /// The elements of the first lanes.
    fn store(self, a: &Self::Element, lanes: &mut [Coefficients]);
    /// The element of the first lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn stored(self, a: &Self::Element) -> Coefficients {
        let mut lanes = [[[[0; 4]; 2]; 6]];
        self.store(a, &mut lanes);
        lanes[0]
    }
    /// The same line in every lane.
    fn load_line(self, line: &StoredLine) -> Self::Line;
    /// The line of the first lane.
    fn store_line(self, line: &Self::Line) -> StoredLine;
    /// Each lane's point, from y and -x.
    fn load_argument(self, point: &dyn Fn(usize) -> Parts) -> Self::Argument;

    /// Multiplies `a` by `b`.
    fn mul_assign(self, a: &mut Self::Element, b: &Self::Element);
    /// Squares `a`.
    fn square_assign(self, a: &mut Self::Element);
    /// Multiplies `a` by the value of a line, which has only three coefficients.
    fn mul_line(self, a: &mut Self::Element, line: &Self::Line, at: &Self::Argument);
    /// `a · b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        let mut product = *a;
        self.mul_assign(&mut product, b);
        product
    }
    /// `a` to the power p⁶. In the cyclotomic subgroup, of order p⁴ - p² + 1, that is its inverse.
    fn conjugate(self, a: &Self::Element) -> Self::Element;
    /// `a` to the power p^k, for k from 1 to 3.
    fn frobenius(self, a: &Self::Element, k: usize) -> Self::Element;

    /// Squares a member of the cyclotomic subgroup `count` times. If `compressed` is set, that ignores
    /// the coefficients of w⁰ and w³, and leaves them meaningless.
    fn cyclotomic_squares(self, a: &mut Self::Element, count: usize, compressed: bool);
    /// Restores those two coefficients of two elements.
    fn decompress(self, elements: &mut [Self::Element; 2]);
}
