//! Tripling, from the division polynomials: nP = (X·ψn² - ψ(n-1)·ψ(n+1) : … : Z·ψn).

use quadrille_field::{Fe, FieldBackend, outlined};

use super::doubling::Tangent;
use super::point::{Point, Powers};
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve};

/// The first division polynomials, at a point: ψ2 = 2Y, ψ3 = E and ψ4 = 2Y·U.
pub(super) struct Division<B: FieldBackend> {
    /// E, E² and E³.
    pub(super) e: [Fe<B>; 3],
    pub(super) u: Fe<B>,
    /// 16Y⁴.
    pub(super) t: Fe<B>,
    pub(super) yy: Fe<B>,
    pub(super) zz: Fe<B>,
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// 3M + 6S.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn division_polynomials(&self) -> Division<B> {
        outlined!(self.x.backend(), {
            let Tangent { slope, zz, yy, scaled: [v, w] } = self.tangent();
            let (e, t) = (v.thrice().minus(&slope[1]), w.twice());
            let ee = e.square();
            let u = Self::twice_product(slope.each_ref(), [&e, &ee]).minus(&t);
            Division { e: [e, ee, e * ee], u, t, yy, zz }
        })
    }

    /// 3P: 7M + 7S. If Z is 1 it is 5M + 7S, and the powers of the new Z come free.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn tripled(&self) -> Self {
        outlined!(self.x.backend(), {
            let Division { e: [e, ee, eee], u, t, yy, zz } = self.division_polynomials();
            let (ee4, eee8) = (ee.twice().twice(), eee.twice().twice().twice());
            let x = (self.x * ee).minus(&(yy.twice().twice() * u)).twice().twice();
            let y = self.y.twice().twice().twice() * ((u * (t - u)) - eee);
            let triple = Self::new(x, y, self.twice_z_times(&zz, [&e, &ee]));
            match self.powers {
                Powers::One => triple.with_powers(Powers::Stored(ee4, eee8)),
                _ => triple,
            }
        })
    }
}
