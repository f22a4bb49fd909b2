//! One point on four lanes (Algorithms 4.3.7 and 4.3.8). `s7` is the printed ⟨e7, f7, g7, h7⟩.

use core::marker::PhantomData;

use quadrille_field::Sign::{Minus, Plus};
use quadrille_field::{Bit, Fe, FieldBackend, outlined};

use super::curve::WeierstrassCurve;
use super::formulas::Formulas;
use super::notation::Linear;
use super::point::{AffineLanes, Point};
use crate::curve::BackendFor;
use crate::mul::fixed_windows::{Choice, Lookup, Multiples};

// The lanes, named as the printed units, as the coordinates of a point, and as the curve's constants.
const E: usize = 0;
const F: usize = 1;
const G: usize = 2;
const H: usize = 3;
const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;
const B3: usize = 0;
const A: usize = 1;

/// ⟨X, Y, Z, Z⟩, on a backend with at least four lanes.
#[derive(Clone, Copy)]
pub struct FourWay<C, B: FieldBackend>(Fe<B>, PhantomData<C>);

impl<C: WeierstrassCurve, B: BackendFor<C>> FourWay<C, B> {
    /// ⟨3B, A, A, A⟩.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn constants(backend: B) -> Fe<B> {
        Fe::load(backend, &B::lanes(|lane| if lane % 4 == B3 { C::B3 } else { C::A }))
    }

    /// Algorithm 4.3.8: 4M. The printed step 8 exchanges f6 and g6.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double(Self(p, _): &Self, k: &Fe<B>) -> Self {
        let s0 = p.permute([X, Y, Z, Y]) * p;
        let s1 = lanes![p[X], p[X], k[A], k[B3]] * lanes![p[Z], p[Y], s0[G], s0[G]];
        let s2 = lanes![s1[E], s1[F], s0[E], s0[H]]
            .signed([Plus, Plus, Minus, Plus], &lanes![s1[E], s1[F], s1[G], s0[H]]);
        let s3 = lanes![k[B3], k[A], k[A], s0[F]] * s2.permute([E, E, G, H]);
        let s4 = lanes![s0[E], s0[E], s3[F], s3[H]].plus(&lanes![s0[E], s1[G], s1[H], s3[H]]);
        let s5 = lanes![s3[E], s4[E], s0[F], s0[F]]
            .add_signed(&lanes![s3[G], s4[F], s4[G], s4[G]], [Plus, Plus, Minus, Plus]);
        let s2 = s2.loose();
        let s6 = lanes![s2[F], s2[H], s5[E], s5[G]] * s5.permute([G, E, F, H]);
        let double = lanes![s6[E], s6[G], s4[H], s4[H]]
            .signed([Minus, Plus, Plus, Plus], &lanes![s6[F], s6[H], s4[H], s4[H]]);
        Self(double, PhantomData)
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Formulas for FourWay<C, B> {
    type On = C;
    type With = B;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn backend(&self) -> B {
        self.0.backend()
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
        let xy = x.blend(y, [false, true, false, true]);
        Self(xy.blend(z, [false, false, true, true]), PhantomData)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_projective(&self) -> Point<C, B> {
        Point::new(self.0.broadcast(X), self.0.broadcast(Y), self.0.broadcast(Z))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn negated_if(&self, negate: Bit) -> Self {
        let bits = B::lanes(|lane| if lane % 4 == Y { negate } else { Bit::ZERO });
        Self(self.0.negate_if(&bits).reduce(), PhantomData)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_in_place(&mut self, count: usize) {
        outlined!(self.0.backend(), move {
            let (mut p, constants) = (*self, Self::constants(self.0.backend()));
            for _ in 0..count {
                p = Self::double(&p, &constants);
            }
            *self = p;
        })
    }

    /// Algorithm 4.3.7: 5M. The printed step 1 takes X and Z of Q in e0 and f0.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_in_place(&mut self, other: &Self) {
        outlined!(self.0.backend(), move {
            let (p, q, k) = (&self.0, &other.0, Self::constants(self.0.backend()));
            let s0 = lanes![p[Y], p[Y], p[X], q[X]].plus(&lanes![p[X], p[Z], p[Z], q[Z]]);
            let s1 = lanes![p[X], p[Y], p[Z], s0[G]] * lanes![q[X], q[Y], q[Z], s0[H]];
            let s2 = lanes![q[Y], q[Y], s1[E], s1[E]].plus(&lanes![q[X], q[Z], s1[E], s1[G]]);
            let s3 = lanes![s1[F], s1[E], s2[G], s1[H]]
                .signed([Plus, Plus, Plus, Minus], &lanes![s1[G], s1[F], s1[E], s2[H]]);
            let s4 = lanes![s0[E], s0[F], k[A], k[B3]] * lanes![s2[E], s2[F], s1[G], s3[H]];
            let s5 = k * lanes![s1[G], s1[E], s4[G], s3[H]];
            let s6 = lanes![s4[E], s4[F], s5[E], s5[F]]
                .signed([Minus, Minus, Plus, Plus], &lanes![s3[F], s3[E], s5[H], s4[H]]);
            let s7 = lanes![s1[F], s1[F], s3[G], s6[H]]
                .add_signed(&lanes![s6[G], s6[G], s4[G], s5[G]], [Minus, Plus, Plus, Minus]);
            let s6 = s6.loose();
            let s8 = lanes![s6[E], s7[E], s6[E], s6[E]] * s7.permute([E, F, G, G]);
            let s9 = lanes![s6[F], s7[G], s6[F], s6[F]] * s7.permute([H, H, F, F]);
            self.0 = s8.signed([Minus, Plus, Plus, Plus], &s9);
        })
    }
}

impl<C: WeierstrassCurve, B: BackendFor<C>> Lookup for FourWay<C, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_multiple(&mut self, multiples: &Multiples<Self>, choice: &Choice<B>) {
        let multiple = Self(choice.pick(multiples, |it| &it.0), PhantomData);
        self.add_in_place(&multiple.negated_if(choice.negative[0]));
    }
}
