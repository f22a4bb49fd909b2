//! One point on two lanes (Algorithms 4.3.3 to 4.3.6). `s7` is the printed ⟨l7, r7⟩.

use core::marker::PhantomData;

use quadrille_field::Sign::{self, Minus, Plus, Zero};
use quadrille_field::{Bit, Fe, FieldBackend, outlined};

use super::curve::{Coefficient, WeierstrassCurve};
use super::formulas::Formulas;
use super::notation::Linear;
use super::point::{AffineLanes, Point};
use crate::curve::BackendFor;

const L: usize = 0;
const R: usize = 1;
const MINUS_PLUS: [Sign; 4] = [Minus, Plus, Minus, Plus];
const PLUS_MINUS: [Sign; 4] = [Plus, Minus, Plus, Minus];

/// ⟨X, Y⟩ and ⟨Z, Z⟩, on a backend with at least two lanes.
#[derive(Clone, Copy)]
pub struct TwoWay<C, B: FieldBackend> {
    xy: Fe<B>,
    z: Fe<B>,
    curve: PhantomData<C>,
}

impl<C: WeierstrassCurve, B: BackendFor<C>> TwoWay<C, B> {
    const A_IS_MINUS_3: bool = matches!(C::A_IS, Coefficient::Minus3);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(xy: Fe<B>, z: Fe<B>) -> Self {
        Self { xy, z, curve: PhantomData }
    }

    /// Algorithm 4.3.3, for any A: 6M + 2M_A + 1M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_any_a(&self, other: &Self) -> Self {
        let (Self { xy: p, z: pz, .. }, Self { xy: q, z: qz, .. }) = (self, other);
        let (a, b3) = (Fe::splat(p.backend(), &C::A), Fe::splat(p.backend(), &C::B3));
        let (p_yz, q_yz) = (lanes![p[R], pz[R]], lanes![q[R], qz[R]]);
        let s2 = (lanes![p[L], p[L]] + p_yz) * (lanes![q[L], q[L]] + q_yz);
        let s3 = p_yz * q_yz;
        let (s4, s5) = (p_yz.plus(pz), q_yz.plus(qz));
        let s6 = lanes![s4[L], p[L]] * lanes![s5[L], q[L]];
        let s8 = s2.minus(&s3.plus(&lanes![s6[R], s6[R]]));
        let (s9, s10) = (b3 * lanes![s3[R], s8[R]], a * lanes![s3[R], s8[R]]);
        let s11 = a * lanes![s10[L], s6[R]];
        let s12 = s9.plus(&lanes![s10[R], s11[R]]);
        // ⟨l13, r4⟩
        let s13 = s3.plus(&lanes![s12[L], s3[L]]);
        let s14 = lanes![s3[L], s6[L]] - lanes![s12[L], s13[R]];
        let s15 = s6.thrice();
        let s16 = lanes![s15[R], s12[R]].signed(PLUS_MINUS, &lanes![s10[L], s11[L]]);
        let s17 = s14 * lanes![s8[L], s16[R]];
        let s18 = lanes![s16[L], s16[L]] * lanes![s16[R], s8[L]];
        let yz = (s14 * lanes![s13[L], s13[L]]).plus(&s18);
        let x = s17.minus(&lanes![s17[R], s17[R]]);
        Self::new(lanes![x[L], yz[L]], lanes![yz[R], yz[R]])
    }

    /// Algorithm 4.3.4, for A = -3: 6M + 1M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_minus_3(&self, other: &Self) -> Self {
        let (Self { xy: p, z: pz, .. }, Self { xy: q, z: qz, .. }) = (self, other);
        let s0 = lanes![p[L], q[L]].plus(&lanes![p[R], q[R]]);
        let s3 = p * q;
        let s4 = lanes![s0[L], pz[R]] * lanes![s0[R], qz[R]];
        let s5 = (*p + *pz) * (*q + *qz);
        let s6 = lanes![s3[L], s4[R]].thrice();
        // ⟨l8, r16⟩
        let s8 = s5.minus(&s3.plus(&lanes![s4[R], s4[R]]));
        let s9 = Fe::splat(p.backend(), &C::B) * lanes![s8[L], s4[R]];
        let s10 = lanes![s9[L], s8[L]].minus(&lanes![s3[L], s9[R]]);
        let s12 = s10.signed([Minus, Zero, Minus, Zero], &lanes![s6[R], s6[R]]).thrice();
        let s13 = lanes![s6[L], s3[R]] - lanes![s6[R], s12[R]];
        // ⟨l15, r14⟩
        let s14 = s3.plus(&lanes![s3[R], s12[R]]);
        let s16 = s4.minus(&s14);
        let (s16, factors) = (lanes![s16[L], s8[R]], lanes![s14[R], s12[L]]);
        let (s17, s18, s19) = (s16 * factors, factors * lanes![s13[R], s13[L]], s16 * s13);
        let xy = lanes![s17[L], s18[L]].signed(MINUS_PLUS, &lanes![s17[R], s18[R]]);
        Self::new(xy, s19.plus(&lanes![s19[R], s19[L]]))
    }

    /// Algorithm 4.3.5, for any A: 5M + 1S + 1M_A + 1M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_any_a(&self) -> Self {
        let Self { xy: p, z, .. } = self;
        let (a, b3) = (Fe::splat(p.backend(), &C::A), Fe::splat(p.backend(), &C::B3));
        let (s0, s1) = (lanes![z[L], p[L]].twice(), lanes![z[L], p[L]].square());
        let s2 = lanes![p[R], a[R]] * lanes![s0[L], s1[L]];
        let s3 = lanes![s2[L], s1[R]].plus(&s2);
        let s4 = lanes![s3[L], s1[R]].signed(PLUS_MINUS, &lanes![s3[L], s2[R]]);
        let s5 = lanes![p[R], p[R]] * lanes![p[R], s0[R]];
        let s6 = lanes![s4[L], p[L]] * lanes![s5[L], s0[L]];
        let s9 = (a * lanes![s6[R], s4[R]]).plus(&(b3 * lanes![s1[L], s6[R]]));
        let s10 = lanes![s5[L], s1[R]].plus(&lanes![s9[L], s1[R]]);
        let s11 = lanes![s5[L], s3[R]].signed(MINUS_PLUS, &lanes![s9[L], s10[R]]);
        let s12 = lanes![s5[R], s9[R]] * s11;
        let s13 = lanes![s10[L], s9[R]] * lanes![s11[L], s2[L]];
        Self::new(s12.signed(MINUS_PLUS, &lanes![s13[R], s13[L]]), lanes![s6[L], s6[L]])
    }

    /// Algorithm 4.3.6, for A = -3: 4M + 2S + 1M_B.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_minus_3(&self) -> Self {
        let Self { xy: p, z, .. } = self;
        let (s0, s1) = (p.square(), p.twice());
        let s2 = s1 * lanes![p[R], z[R]];
        let s3 = lanes![s1[L], s2[R]] * lanes![z[L], s0[R]];
        let s4 = lanes![p[L], z[R]].square();
        let s5 = lanes![s3[L], s4[R]].thrice();
        let s6 = Fe::splat(p.backend(), &C::B) * s5;
        let s7 = lanes![s4[L], s5[R]].thrice();
        let s8 = lanes![s5[R], s6[R]].minus(&lanes![s7[L], s5[L]]);
        let s9 = lanes![s7[L], s0[R]].minus(&lanes![s6[L], s8[R]]);
        let s10 = lanes![s9[L], s0[R]].plus(&lanes![s7[R], s8[R]]);
        let s11 = lanes![s2[R], s8[L]] * lanes![s10[L], s10[L]];
        let s12 = lanes![s9[R], s9[R]] * lanes![s2[L], s10[R]];
        Self::new(s11.plus(&s12), lanes![s3[R], s3[R]].twice().twice())
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Formulas for TwoWay<C, B> {
    type On = C;
    type With = B;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn backend(&self) -> B {
        self.z.backend()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn infinity(backend: B) -> Self {
        Self::from_projective(&Point::infinity(backend))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_affine(point: &AffineLanes<B>) -> Self {
        Self::from_projective(&Point::from_affine(point))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_projective(Point { x, y, z, .. }: &Point<C, B>) -> Self {
        Self::new(x.blend(y, [false, true, false, true]), *z)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_projective(&self) -> Point<C, B> {
        Point::new(self.xy.broadcast(L), self.xy.broadcast(R), self.z)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn negated_if(&self, negate: Bit) -> Self {
        let bits = B::lanes(|lane| if lane % 2 == R { negate } else { Bit::ZERO });
        Self::new(self.xy.negate_if(&bits).reduce(), self.z)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_in_place(&mut self, count: usize) {
        outlined!(self.z.backend(), move {
            let mut p = *self;
            for _ in 0..count {
                p = if const { Self::A_IS_MINUS_3 } {
                    p.double_minus_3()
                } else {
                    p.double_any_a()
                };
            }
            *self = p;
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_in_place(&mut self, other: &Self) {
        outlined!(self.z.backend(), move {
            *self = if const { Self::A_IS_MINUS_3 } {
                self.add_minus_3(other)
            } else {
                self.add_any_a(other)
            };
        })
    }
}
