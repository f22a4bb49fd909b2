//! GF(p¹²) over GF(p⁶). Each product takes twelve reductions in GF(p), one for each coefficient.

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::{LazyQuadratic, Multiplier, Parts};

use super::cyclotomic;
use super::quadratic::{Fp2, Wide};
use super::sextic::{self, Fp6};
use crate::extension::{Coefficients, Extension, StoredLine};

/// The coefficients of w⁰ to w⁵.
pub(super) type Fp12<A> = [Fp2<A>; 6];

/// The tower over the arithmetic `A`.
#[derive(Clone, Copy)]
pub struct Tower<A>(pub A);

/// The two coefficients over GF(p⁶).
#[cfg_attr(not(unoptimized), inline(always))]
fn halves<A: LazyQuadratic>(a: &Fp12<A>) -> [Fp6<'_, A>; 2] {
    [[&a[0], &a[2], &a[4]], [&a[1], &a[3], &a[5]]]
}

/// Ends Karatsuba's product of a0 + a1·w and b0 + b1·w, from a0·b0, a1·b1 and (a0 + a1)(b0 + b1).
#[cfg_attr(not(unoptimized), inline(always))]
fn combine<A: LazyQuadratic>(
    out: &mut Fp12<A>,
    [low, high]: [[&Wide<A>; 3]; 2],
    all: &[Wide<A>; 3],
) {
    low[0].plus_xi_times(high[2]).reduce_into(&mut out[0]);
    all[0].minus_both(low[0], high[0]).reduce_into(&mut out[1]);
    (low[1] + high[0]).reduce_into(&mut out[2]);
    all[1].minus_both(low[1], high[1]).reduce_into(&mut out[3]);
    (low[2] + high[1]).reduce_into(&mut out[4]);
    all[2].minus_both(low[2], high[2]).reduce_into(&mut out[5]);
}

impl<A: LazyQuadratic> Multiplier for Tower<A> {
    type Prime = A::Prime;

    const LANES: usize = A::LANES;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }
}

impl<A: LazyQuadratic<Prime: BnPrime>> Extension for Tower<A> {
    type Element = Fp12<A>;
    type Line = [Fp2<A>; 3];
    type Argument = Fp2<A>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, a: &Coefficients) -> Fp12<A> {
        apart!(self, a.each_ref().map(|parts| Fp2::splat(self.0, parts)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Fp12<A>, lanes: &mut [Coefficients]) {
        for (j, coefficient) in a.iter().enumerate() {
            coefficient.store(|lane, parts| {
                if let Some(lane) = lanes.get_mut(lane) {
                    lane[j] = parts;
                }
            });
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_line(self, line: &StoredLine) -> Self::Line {
        line.each_ref().map(|parts| Fp2::splat(self.0, parts))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_line(self, line: &Self::Line) -> StoredLine {
        line.each_ref().map(Fp2::parts)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_argument(self, point: &dyn Fn(usize) -> Parts) -> Fp2<A> {
        Fp2::load(self.0, point)
    }

    /// Eighteen products in GF(p²) (Longa 2011, Algorithm 6.3).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_assign(self, a: &mut Fp12<A>, b: &Fp12<A>) {
        apart!(self, {
            let ([a0, a1], [b0, b1]) = (halves(a), halves(b));
            let all = sextic::mul(&sextic::add(a0, a1).each_ref(), &sextic::add(b0, b1).each_ref());
            let (low, high) = (&sextic::mul(&a0, &b0), &sextic::mul(&a1, &b1));
            combine(a, [low.each_ref(), high.each_ref()], &all);
        });
    }

    /// Twelve, by the complex method (Algorithm 6.4). With m = a0·a1 the square is
    /// (a0 + a1)(a0 + a1·v) - m - m·v + 2m·w.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_assign(self, a: &mut Fp12<A>) {
        apart!(self, {
            let [a0, a1] = halves(a);
            let all = sextic::mul(
                &sextic::add(a0, a1).each_ref(),
                &sextic::add(a0, [&a1[2].times_xi(), a1[0], a1[1]]).each_ref(),
            );
            let m = sextic::mul(&a0, &a1);
            (&all[0] - &m[0].plus_xi_times(&m[2])).reduce_into(&mut a[0]);
            (&m[0] + &m[0]).reduce_into(&mut a[1]);
            all[1].minus_both(&m[1], &m[0]).reduce_into(&mut a[2]);
            (&m[1] + &m[1]).reduce_into(&mut a[3]);
            all[2].minus_both(&m[2], &m[1]).reduce_into(&mut a[4]);
            (&m[2] + &m[2]).reduce_into(&mut a[5]);
        });
    }

    /// Thirteen. The value of the line is l0 + (l1 + l3·v)·w.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_line(self, a: &mut Fp12<A>, [of_y, of_x, l3]: &Self::Line, at: &Fp2<A>) {
        apart!(self, {
            let l0 = of_y.scale(at, 0).reduce();
            let l1 = of_x.scale(at, 1).reduce();
            let [a0, a1] = halves(a);
            let all = sextic::mul_sparse(&sextic::add(a0, a1).each_ref(), &[&(&l0 + &l1), l3]);
            let high = sextic::mul_sparse(&a1, &[&l1, l3]);
            let low = [&(a0[0] * &l0), &(a0[1] * &l0), &(a0[2] * &l0)];
            combine(a, [low, high.each_ref()], &all);
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn conjugate(self, a: &Fp12<A>) -> Fp12<A> {
        apart!(self, [a[0], -&a[1], a[2], -&a[3], a[4], -&a[5]])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn frobenius(self, a: &Fp12<A>, k: usize) -> Fp12<A> {
        apart!(self, {
            let mut image = *a;
            for (j, coefficient) in image.iter_mut().enumerate() {
                if k % 2 == 1 {
                    *coefficient = coefficient.conjugate();
                }
                // The factors of p² are real.
                let factor = &Fp2::splat(self.0, &A::Prime::FROBENIUS[k - 1][j]);
                match (j, k) {
                    (0, _) => {}
                    (_, 2) => *coefficient = coefficient.scale(factor, 0).reduce(),
                    _ => *coefficient = (&*coefficient * factor).reduce(),
                }
            }
            image
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn cyclotomic_squares(self, a: &mut Fp12<A>, count: usize, compressed: bool) {
        apart!(self, cyclotomic::squares(a, count, compressed));
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn decompress(self, elements: &mut [Fp12<A>; 2]) {
        apart!(self, cyclotomic::decompress(elements));
    }
}
