//! The plain complete formulas (Equation 4.3.1), on a projective point in each lane.

use quadrille_field::{Bit, Fe, outlined};

use super::curve::WeierstrassCurve;
use super::formulas::{Formulas, LanewiseFormulas};
use super::jacobian::Jacobian;
use super::notation::Linear;
use super::point::{AffineLanes, Point, times_a};
use crate::curve::BackendFor;
use crate::mul::fixed_windows::{Choice, Lookup, Multiples};

impl<C: WeierstrassCurve, B: BackendFor<C>> Point<C, B> {
    /// The sum of P and Q from xx = X_P·X_Q, xy = X_P·Y_Q + X_Q·Y_P and their like: 6M + 2M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn finish([xx, yy, zz]: [&Fe<B>; 3], [xy, xz, yz]: [&Fe<B>; 3]) -> Self {
        outlined!(xx.backend(), {
            let (b3, a_zz) = (&Fe::splat(xx.backend(), &C::B3), times_a::<C, B>(zz));
            let offset = times_a::<C, B>(xz).plus(&(b3 * zz));
            let (below, above) = (&(*yy - offset), &(*yy + offset));
            let r6 = &(xx.thrice() + a_zz);
            let r7 = &(times_a::<C, B>(&xx.minus(&a_zz)) + b3 * xz);
            let xy = &xy.loose();
            Self::new(
                Fe::sum_of_products([[xy, below], [&-*yz, r7]]),
                Fe::sum_of_products([[above, below], [r6, r7]]),
                Fe::sum_of_products([[&yz.loose(), above], [xy, r6]]),
            )
        })
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Formulas for Point<C, B> {
    type On = C;
    type With = B;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn backend(&self) -> B {
        self.x.backend()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn infinity(backend: B) -> Self {
        Self::new(Fe::zero(backend), Fe::one(backend), Fe::zero(backend))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_affine(point: &AffineLanes<B>) -> Self {
        Self::new(point.x, point.y, Fe::one(point.x.backend()))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_projective(point: &Self) -> Self {
        *point
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_projective(&self) -> Self {
        *self
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn negated_if(&self, negate: Bit) -> Self {
        Self::new(self.x, self.y.negate_if(&B::lanes(|_| negate)).reduce(), self.z)
    }

    /// 9M + 3S + 2M_B each.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_in_place(&mut self, count: usize) {
        outlined!(self.x.backend(), move {
            let mut p = *self;
            for _ in 0..count {
                let (x2, y2) = (&(p.x + p.x), &(p.y + p.y));
                p = Self::finish(
                    [&p.x.square(), &p.y.square(), &p.z.square()],
                    [&(x2 * &p.y), &(x2 * &p.z), &(y2 * &p.z)],
                );
            }
            *self = p;
        })
    }

    /// 12M + 2M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_in_place(&mut self, q: &Self) {
        outlined!(self.x.backend(), move {
            let p = &*self;
            let (xx, yy, zz) = (&(&p.x * &q.x), &(&p.y * &q.y), &(&p.z * &q.z));
            let xy = ((p.x + p.y) * (q.x + q.y)).minus_all([xx, yy]);
            let xz = ((p.x + p.z) * (q.x + q.z)).minus_all([xx, zz]);
            let yz = ((p.y + p.z) * (q.y + q.z)).minus_all([yy, zz]);
            *self = Self::finish([xx, yy, zz], [&xy, &xz, &yz]);
        })
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> LanewiseFormulas for Point<C, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn copy_lane(&mut self, lane: usize, other: &Self) {
        self.x.set_lane(lane, &other.x);
        self.y.set_lane(lane, &other.y);
        self.z.set_lane(lane, &other.z);
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Lookup for Point<C, B> {
    const IS_LANEWISE: bool = true;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_multiple(&mut self, multiples: &Multiples<Self>, choice: &Choice<B>) {
        let (x, z) = (choice.pick(multiples, |it| &it.x), choice.pick(multiples, |it| &it.z));
        let y = choice.pick(multiples, |it| &it.y).negate_if(&choice.negative).reduce();
        self.add_in_place(&Self::new(x, y, z));
    }

    /// Jacobian doublings have no exceptions either, and repay the six products there and back.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shift(&mut self, count: usize) {
        outlined!(self.x.backend(), move {
            let mut p = Jacobian::from_projective(self);
            p.double_in_place(count);
            *self = p.to_projective();
        });
    }
}
