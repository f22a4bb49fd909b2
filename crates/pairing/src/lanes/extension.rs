//! GF(p¹²) as a cubic extension of GF(p⁴): a0 + a1·w + a2·w² with w³ = s, in three vectors.
//!
//! The pair ⟨x, y⟩ is x + y·s. Its product by a is ⟨x, x⟩·a + ⟨ξy, y⟩·a', where a' is a swapped.

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::{Multiplier, Parts, PortableQuadratic, SignedLanes};

use super::pair::{Factor, Left, Pair, Right};
use crate::extension::{Coefficients, Extension, StoredLine};
use crate::tower::Tower;

/// One element in the four lanes of `L`.
#[derive(Clone, Copy)]
pub struct Within<L>(pub L);

/// A line a·y - b·x·w + c·w³.
#[derive(Clone, Copy)]
pub struct Line<L: SignedLanes> {
    /// ⟨a, b⟩.
    pub(super) slope: Pair<L>,
    /// ⟨c, c⟩.
    pub(super) constant: Pair<L>,
}

/// An element of GF(p⁴) as a right operand, and the same swapped.
#[cfg_attr(not(unoptimized), inline(always))]
fn rights<L: SignedLanes>(a: &Pair<L>) -> [Right<L>; 2] {
    apart!(a.lanes(), {
        let right = a.right();
        let swapped = right.swapped();
        [right, swapped]
    })
}

/// The left operands that multiply [`rights`] by `b`.
#[cfg_attr(not(unoptimized), inline(always))]
fn lefts<L: SignedLanes>(b: &Pair<L>) -> [Left<L>; 2] {
    apart!(b.lanes(), {
        let (b, xi_b) = (b.factor(), b.times_xi().factor());
        [b.first().left(), xi_b.second().join(&b).left()]
    })
}

/// Those that multiply by s·b, which is ⟨ξy, x⟩.
#[cfg_attr(not(unoptimized), inline(always))]
fn shifted_lefts<L: SignedLanes>(b: &Pair<L>) -> [Left<L>; 2] {
    apart!(b.lanes(), {
        let (b, xi_b) = (b.factor(), b.times_xi().factor());
        [xi_b.second().left(), xi_b.join(&b.first()).left()]
    })
}

/// Besides a product by `a`, or by `a` swapped, a square in GF(p⁴) needs only x²:
///
/// - a² is ⟨ξy, 2y⟩·⟨y, x⟩ + ⟨x², 0⟩;
/// - s·a² is ⟨2ξy, ξy⟩·⟨x, y⟩ + ⟨0, x²⟩.
///
/// These are the left operand and `k` times that square, of the second form if `SHIFTED` is set.
#[cfg_attr(not(unoptimized), inline(always))]
fn square_terms<L: SignedLanes, const SHIFTED: bool>(
    a: &Pair<L>,
    k: u32,
) -> (Left<L>, [Factor<L>; 2]) {
    let (y, zero) = (a.second(), Pair::zero(a.lanes()));
    let (xi_y, [first, second]) = (y.times_xi(), a.first().halves_of_squares());
    let (left, first) = match SHIFTED {
        false => (xi_y.join(&y.times(2)), first.join(&zero)),
        true => (xi_y.times(2).join(&xi_y), zero.join(&first)),
    };
    (left.left(), [first.times(k).factor(), second.factor()])
}

/// The part of a cyclotomic square that needs only A: 3A² - 2Ā, where the bar negates s.
#[cfg_attr(not(unoptimized), inline(always))]
fn first_part<L: SignedLanes>(a: &mut Pair<L>) {
    apart!(a.lanes(), {
        let ((left, square), twice) = (square_terms::<L, false>(a, 3), a.times(2));
        let (right, addend) = (a.swapped().times(3).right(), (-&twice).join(&twice));
        *a = sum!(a.lanes(); (left, right); square; plus addend);
    });
}

/// The compressed square, of B = g2 + g3·s and C = g4 + g5·s, in five products. `squares` is ⟨g4, g3⟩
/// and `mixed` is ⟨g5, g2⟩, so that both halves of each have the same formula.
#[cfg_attr(not(unoptimized), inline(always))]
fn compressed_part<L: SignedLanes>(squares: &mut Pair<L>, mixed: &mut Pair<L>) {
    apart!(squares.lanes(), {
        // ⟨g2, g4⟩ and ⟨g3, g5⟩.
        let (x, y) = (&squares.join(mixed).swapped(), &mixed.join(squares).swapped());
        let (xi_y, thrice_y, [x0, x1]) =
            (y.times_xi().left(), y.times(3).right(), x.halves_of_squares());
        let (twice_x, thrice_xx) =
            (x.join(&x.times_xi()).times(2).left(), [x0.times(3).factor(), x1.factor()]);
        let (less, more) = (-&squares.times(2), mixed.times(2));
        *squares = sum!(x.lanes(); (xi_y, thrice_y); thrice_xx; plus less);
        *mixed = sum!(x.lanes(); (twice_x, thrice_y); ; plus more);
    });
}

impl<L: SignedLanes> Multiplier for Within<L> {
    type Prime = L::Prime;

    const LANES: usize = 1;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }
}

impl<L: SignedLanes<Prime: BnPrime>> Extension for Within<L> {
    type Element = [Pair<L>; 3];
    type Line = Line<L>;
    /// ⟨y, y, -x, -x⟩.
    type Argument = Factor<L>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, a: &Coefficients) -> Self::Element {
        apart!(self, {
            let l = self.0;
            [Pair::load(l, &a[0], &a[3]), Pair::load(l, &a[1], &a[4]), Pair::load(l, &a[2], &a[5])]
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Element, lanes: &mut [Coefficients]) {
        for (j, pair) in a.iter().enumerate() {
            [lanes[0][j], lanes[0][j + 3]] = pair.store();
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_line(self, [a, b, c]: &StoredLine) -> Line<L> {
        Line {
            slope: Pair::load_multiple(self.0, a, b),
            constant: Pair::load_multiple(self.0, c, c),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_line(self, line: &Line<L>) -> StoredLine {
        let [a, b] = line.slope.store();
        [a, b, line.constant.store()[0]]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_argument(self, point: &dyn Fn(usize) -> Parts) -> Factor<L> {
        let [y, minus_x] = point(0);
        apart!(self, Pair::load(self.0, &[y; 2], &[minus_x; 2]).factor())
    }

    /// Twelve products for each of three reductions.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_assign(self, a: &mut Self::Element, b: &Self::Element) {
        apart!(self, {
            let (a0, a1, a2) = (rights(&a[0]), rights(&a[1]), rights(&a[2]));
            let (b0, b1, b2) = (lefts(&b[0]), lefts(&b[1]), lefts(&b[2]));
            let (s_b1, s_b2) = (shifted_lefts(&b[1]), shifted_lefts(&b[2]));
            macro_rules! row {
                ($($b:ident * $a:ident),*) => {
                    sum!(self.0; $(($b[0], $a[0]), ($b[1], $a[1])),*;)
                };
            }
            a[0] = row!(b0 * a0, s_b2 * a1, s_b1 * a2);
            a[1] = row!(b1 * a0, b0 * a1, s_b2 * a2);
            a[2] = row!(b2 * a0, b1 * a1, b0 * a2);
        });
    }

    /// Seven for each: (a0² + 2s·a1·a2) + (2a0·a1 + s·a2²)·w + (a1² + 2a0·a2)·w².
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_assign(self, a: &mut Self::Element) {
        apart!(self, {
            let (a0, a1, a2) = (rights(&a[0]), rights(&a[1]), a[2].right());
            let (twice_a1, twice_a2) = (&a[1].times(2), &a[2].times(2));
            let (d1, d2, s_d2) = (lefts(twice_a1), lefts(twice_a2), shifted_lefts(twice_a2));
            let (y0, xx0) = &square_terms::<L, false>(&a[0], 1);
            let (y1, xx1) = &square_terms::<L, false>(&a[1], 1);
            let (y2, xx2) = &square_terms::<L, true>(&a[2], 1);
            a[0] = sum!(self.0; (y0, a0[1]), (s_d2[0], a1[0]), (s_d2[1], a1[1]); xx0);
            a[1] = sum!(self.0; (y2, a2), (d1[0], a0[0]), (d1[1], a0[1]); xx2);
            a[2] = sum!(self.0; (y1, a1[1]), (d2[0], a0[0]), (d2[1], a0[1]); xx1);
        });
    }

    /// Six for each. The value of the line is ⟨l0, l3⟩ + l1·w.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_line(self, a: &mut Self::Element, line: &Line<L>, at: &Factor<L>) {
        apart!(self, {
            let slope = &line.slope.factor();
            let value = sum!(self.0; ; [slope, at]);
            let (a0, a1, a2) = (rights(&a[0]), rights(&a[1]), rights(&a[2]));
            let (l1, l) = (value.second(), lefts(&value.join(&line.constant)));
            let (l1, s_l1) = (l1.left(), l1.times_xi().join(&l1).left());
            a[0] = sum!(self.0; (l[0], a0[0]), (l[1], a0[1]), (s_l1, a2[1]););
            a[1] = sum!(self.0; (l[0], a1[0]), (l[1], a1[1]), (l1, a0[0]););
            a[2] = sum!(self.0; (l[0], a2[0]), (l[1], a2[1]), (l1, a1[0]););
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn conjugate(self, [a0, a1, a2]: &Self::Element) -> Self::Element {
        apart!(self, [a0.join(&-a0), (-a1).join(a1), a2.join(&-a2)])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn frobenius(self, a: &Self::Element, k: usize) -> Self::Element {
        apart!(self, {
            let mut image = self.load(&L::Prime::FROBENIUS[k - 1]);
            for (factors, a) in image.iter_mut().zip(a) {
                let a = if k % 2 == 1 { a.conjugate() } else { *a };
                let (factors_left, a) = (factors.left(), a.right());
                *factors = sum!(self.0; (factors_left, a););
            }
            image
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn cyclotomic_squares(self, g: &mut Self::Element, count: usize, compressed: bool) {
        apart!(self, {
            let [a, b, c] = g;
            let (mut squares, mut mixed) = (c.join(b), b.join(c).swapped());
            for _ in 0..count {
                compressed_part(&mut squares, &mut mixed);
                if !compressed {
                    first_part(a);
                }
            }
            (*b, *c) = (mixed.swapped().join(&squares), squares.join(&mixed.swapped()));
        });
    }

    /// Most of this is an inversion, so it is left to words.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn decompress(self, elements: &mut [Self::Element; 2]) {
        let words = Tower(PortableQuadratic::<L::Prime>::default());
        let mut whole = elements.each_ref().map(|element| words.load(&self.stored(element)));
        words.decompress(&mut whole);
        for (element, whole) in elements.iter_mut().zip(&whole) {
            element[0] = Pair::load(self.0, &whole[0].parts(), &whole[3].parts());
        }
    }
}
