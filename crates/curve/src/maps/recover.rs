//! A point from one of its coordinates. The other comes out even.

use quadrille_field::{Bit, Fe, SquareRoot};

use super::ToCurve;
use crate::curve::BackendFor;
use crate::law::{GroupCurve, Stored, by_lane};
use crate::models::weierstrass::{PrimeCurve, WeierstrassLaw, cubic};
#[cfg(feature = "curve25519")]
use crate::{Curve25519, models::edwards::StandardCurve};

/// From x, on a short Weierstrass curve (SEC 1, section 2.3.4).
pub struct RecoverY;

impl<C: PrimeCurve + GroupCurve<Law = WeierstrassLaw>> ToCurve<C> for RecoverY {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn point<B: BackendFor<C>>(x: &Fe<B>) -> (B::Lanes<Stored<C>>, B::Lanes<Bit>) {
        let one = Fe::one(x.backend());
        let (y, exists) = C::Field::sqrt_ratio(&cubic::<C, B>(x), &one);
        (by_lane::<B, _, _>(&[x.store(), y.abs().store(), one.store()]), exists)
    }
}

/// From y, on edwards25519 (RFC 8032, section 5.1.3).
#[cfg(feature = "curve25519")]
pub struct RecoverX;

#[cfg(feature = "curve25519")]
impl ToCurve<Curve25519> for RecoverX {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn point<B: BackendFor<Curve25519>>(y: &Fe<B>) -> (B::Lanes<[[u64; 4]; 4]>, B::Lanes<Bit>) {
        let lifted = Curve25519::lift(y);
        let (x, one) = (lifted.x.abs(), Fe::one(y.backend()));
        (by_lane::<B, _, _>(&[x.store(), y.store(), one.store(), (x * y).store()]), lifted.is_point)
    }
}
