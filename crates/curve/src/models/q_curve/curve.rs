//! A curve's constants, and the steps on its x-line.

use quadrille_field::{Bit, Fe, FieldBackend, Loose, P1271Squared};

use super::decomposition::Lattice;
use crate::curve::{BackendFor, Curve, element};
use crate::models::montgomery::XPoint;

/// y² = x³ + Ax² + x over GF((2^127 - 1)²), the reduction of a quadratic Q-curve of degree 2. A
/// bar is conjugation.
pub trait QCurve: Curve<Field = P1271Squared> {
    /// A.
    const A: [u64; 4];
    /// (A + 2) / 4.
    const A24: [u64; 4];
    /// c = -A / 2Ā.
    const C: [u64; 4];
    /// The square root of c³ that ψ multiplies y by.
    const KAPPA: [u64; 4];
    /// The pairs (a, b) for which a + b·λ is a multiple of the prime order.
    const LATTICE: Lattice;
}

/// X + Z and X - Z.
pub(super) type Sums<B> = [Loose<B>; 2];

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn sums<B: FieldBackend>(p: &XPoint<B>) -> Sums<B> {
    [p.x + p.z, p.x - p.z]
}

/// 2P: 3M + 2S.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn double<C: QCurve, B: BackendFor<C>>(p: &XPoint<B>) -> XPoint<B> {
    double_from(&sums(p), &Loose::splat(p.x.backend(), &C::A24))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn double_from<B: FieldBackend>([a, b]: &Sums<B>, a24: &Loose<B>) -> XPoint<B> {
    let (aa, bb) = (a.square(), b.square());
    let e = aa - bb;
    let scaled = &e * a24;
    XPoint { x: &aa * &bb, z: e * (bb + scaled) }
}

/// P + Q, but for the products of X by Z of P - Q, and of Z by its X: 2M + 2S.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn unscaled_sum<B: FieldBackend>([a, b]: &Sums<B>, [c, d]: &Sums<B>) -> XPoint<B> {
    let (da, cb) = (d * a, c * b);
    XPoint { x: (da + cb).square(), z: (da - cb).square() }
}

/// Whether `x` is 0, ±1 or a root of x² + Ax + 1. Those are the points whose order divides 4, on
/// the curve and on its twist.
pub fn has_small_order<C: QCurve>(x: &[u64; 4]) -> Bit {
    let (x, a) = (element::<C>(x), element::<C>(&C::A));
    let one = Fe::one(x.backend());
    (x * (x.square() - one) * (x * (x + a) + one)).is_zero()[0]
}
