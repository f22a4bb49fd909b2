//! Jacobian coordinates (Cohen, Miyaji and Ono, "Efficient elliptic curve exponentiation using mixed
//! coordinates").
//!
//! Doubling takes 7 to 10 products, against 13 or more by the complete formulas, and is right for
//! every point. Addition has exceptions, and each caller shows that it meets none.

use core::marker::PhantomData;

use quadrille_field::Sign::{Minus, Plus};
use quadrille_field::{Bit, Fe, FieldBackend, Hot, Loose, Words, outlined};

use super::curve::{Coefficient, WeierstrassCurve};
use super::formulas::{Formulas, LanewiseFormulas};
use super::notation::Linear;
use super::point::{AffineLanes, Point, times_a};
use super::rows::{self, ROW_LEN};
use crate::curve::BackendFor;

/// (X : W : Z) in each lane, where x = X/Z² and 2y = W/Z³. Keeping 2y saves a doubling three sums, as
/// the halving of Longa 2011, section 5.4, does.
/// Infinity is (t² : 2t³ : 0).
#[derive(Clone, Copy)]
pub struct Jacobian<C, B: FieldBackend> {
    pub(super) x: Fe<B>,
    pub(super) w: Fe<B>,
    pub(super) z: Fe<B>,
    /// Whether the point was made with Z = 1, which no secret decides.
    is_affine: bool,
    curve: PhantomData<C>,
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Jacobian<C, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(x: Fe<B>, w: Fe<B>, z: Fe<B>) -> Self {
        Self { x, w, z, is_affine: false, curve: PhantomData }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn hot<const PRODUCTS: usize>(&self) -> Jacobian<C, Hot<B, PRODUCTS>> {
        Jacobian::new(self.x.hot(), self.w.hot(), self.z.hot())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn doublings(&self, count: usize) -> Self {
        let mut p = *self;
        for _ in 0..count {
            // No product waits for the one before it. For A = 0 the slope reads no Z².
            let zz =
                if const { matches!(C::A_IS, Coefficient::Zero) } { p.z } else { p.z.square() };
            let ww = p.w.square();
            let slope = tangent_numerator::<C, B>(&p.x, &zz);
            let (z, v) = (&p.w * &p.z, &p.x * &ww);
            let (slope_squared, wwww) = (slope.square(), ww.square());
            let x = slope_squared.minus_all([&v, &v]);
            p = Self::new(x, ((slope + slope) * (v - x)).minus(&wwww), z);
        }
        p
    }

    /// Adds the point (x, w), whose Z is 1: 8M + 3S, or 4M + 2S if `self` was made affine too.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_mixed(&mut self, x: &Fe<B>, w: &Loose<B>) {
        outlined!(x.backend(), move {
            let z = &self.z.loose();
            // On one lane that saves a fixed base too little to pay for the code.
            let is_affine = const { B::LANES > 1 } && self.is_affine;
            let (run, rise) = if is_affine {
                (x.minus(&self.x), w.reduce() - self.w)
            } else {
                let (zz, wz) = (z.square().loose(), w * z);
                let (x, w) = (x * &zz, wz * &zz);
                (x.minus(&self.x), w - self.w)
            };
            let run2 = run + run;
            let (scale, rise_squared) = (run2.square().loose(), rise.square());
            let (v, cube) = (&self.x * &scale, run * &scale);
            if is_affine {
                self.z = run2.reduce();
            } else {
                self.z.set_product(z, &run2);
            }
            let w_cube = &self.w * &cube;
            if const { B::LANES == 1 } {
                self.x = rise_squared.minus_all([&cube, &v, &v]);
                self.w = (rise * (v - self.x)).minus(&w_cube).twice();
            } else {
                let (plus, minus) = (|it| (it, [Plus; 4]), |it| (it, [Minus; 4]));
                set_reduced!(self.x, rise_squared.add_all([minus(&cube), minus(&v), minus(&v)]));
                // One more sum costs less than a second carry.
                let half = &(rise * (v - self.x));
                set_reduced!(self.w, half.add_all([plus(half), minus(&w_cube), minus(&w_cube)]));
            }
            self.is_affine = false;
        })
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const PRODUCTS: usize> Jacobian<C, Hot<B, PRODUCTS>> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cold(&self) -> Jacobian<C, B> {
        Jacobian::new(self.x.cold(), self.w.cold(), self.z.cold())
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Formulas for Jacobian<C, B> {
    type On = C;
    type With = B;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn backend(&self) -> B {
        self.x.backend()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn infinity(backend: B) -> Self {
        let one = Fe::one(backend);
        Self::new(one, one.twice(), Fe::zero(backend))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_affine(AffineLanes { x, y }: &AffineLanes<B>) -> Self {
        Self { is_affine: true, ..Self::new(*x, y.twice(), Fe::one(x.backend())) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_projective(Point { x, y, z, .. }: &Point<C, B>) -> Self {
        let (infinite, infinity) = (z.is_zero(), Self::infinity(z.backend()));
        let x = Fe::select(&infinite, &infinity.x, &(x * z));
        Self::new(x, Fe::select(&infinite, &infinity.w, &((*y + *y) * z.square())), *z)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_projective(&self) -> Point<C, B> {
        let z2 = &(self.z + self.z);
        Point::new(&self.x * z2, self.w, self.z.square() * z2)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn negated_if(&self, negate: Bit) -> Self {
        Self { w: self.w.negate_if(&B::lanes(|_| negate)).reduce(), ..*self }
    }

    /// 4M + 4S each if A = -3, and 3M + 4S if A = 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_in_place(&mut self, count: usize) {
        outlined!(self.x.backend(), move {
            *self = if const { B::LANES == 1 && B::INLINE_BUDGET >= 8 } {
                self.hot::<8>().doublings(count).cold()
            } else {
                self.doublings(count)
            };
        })
    }

    /// 12M + 4S, or 8M + 3S if `q` was made affine.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_in_place(&mut self, q: &Self) {
        outlined!(self.x.backend(), move {
            if !q.is_affine {
                let zz = q.z.square();
                *self = Self::new(&self.x * &zz, &self.w * &q.z * &zz, self.z);
            }
            self.add_mixed(&q.x, &q.w.loose());
            if !q.is_affine {
                self.z = &self.z * &q.z;
            }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_affine(&mut self, AffineLanes { x, y }: &AffineLanes<B>) {
        self.add_mixed(x, &(*y + *y));
    }

    /// Every exception gives Z = 0. For opposite points that is the right sum.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_in_place_vartime(&mut self, q: &Self) {
        outlined!(self.x.backend(), move {
            let p = *self;
            self.add_in_place(q);
            if !is_zero_vartime(&self.z) {
                return;
            }
            if is_zero_vartime(&p.z) {
                *self = *q;
            } else if is_zero_vartime(&q.z) {
                *self = p;
            } else if is_zero_vartime(&self.x) {
                *self = p;
                self.double_in_place(1);
            }
        })
    }

    /// Affine multiples take one inversion, and save each later addition five products.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fill_odd_multiples(point: &AffineLanes<B>, multiples: &mut [Self]) {
        let mut table = B::lanes(|_| [[Words::ZERO; 2]; ROW_LEN]);
        rows::odd_multiples::<C, B>(point, multiples.len(), &mut table);
        for (multiple, entry) in multiples.iter_mut().zip(&table[0]) {
            *multiple = Self::from_affine(&AffineLanes::splat(point.x.backend(), entry));
        }
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> LanewiseFormulas for Jacobian<C, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn copy_lane(&mut self, lane: usize, other: &Self) {
        self.x.set_lane(lane, &other.x);
        self.w.set_lane(lane, &other.w);
        self.z.set_lane(lane, &other.z);
        self.is_affine &= other.is_affine;
    }
}

/// 3X² + A·Z⁴, the numerator of the tangent's slope, from X and Z².
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn tangent_numerator<C: WeierstrassCurve, B: BackendFor<C>>(
    x: &Fe<B>,
    zz: &Fe<B>,
) -> Fe<B> {
    if const { matches!(C::A_IS, Coefficient::Minus3) } {
        ((*x - *zz) * (*x + *zz)).thrice()
    } else if const { matches!(C::A_IS, Coefficient::Minus3Twisted) } {
        let zz = zz.twisted();
        ((*x - zz) * (*x + zz)).thrice()
    } else if const { matches!(C::A_IS, Coefficient::Zero) } {
        x.square().thrice()
    } else {
        x.square().thrice().plus(&times_a::<C, B>(&zz.square()))
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn is_zero_vartime<B: FieldBackend>(value: &Fe<B>) -> bool {
    value.is_zero()[0].mask() != 0
}
