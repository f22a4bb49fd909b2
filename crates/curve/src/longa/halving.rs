//! Doubling with a halving (section 5.4): X, Y and Z shrink by 4, 8 and 2, which leaves one
//! halving in place of most small multiples.

use quadrille_field::outlined;

use super::point::Point;
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve, tangent_numerator};

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// 2P, `count` times over, at 4M + 4S each.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn doubled_with_halving(&self, count: usize) -> Self {
        outlined!(self.x.backend(), {
            let mut p = *self;
            for _ in 0..count {
                let (yy, slope) = (p.y.square(), tangent_numerator::<C, B>(&p.x, &p.z.square()));
                let (v, z, slope) = (p.x * yy, p.y * p.z, slope.half());
                let x = slope.square().minus_all([&v, &v]);
                p = Self::new(x, (slope * (v - x)).minus(&yy.square()), z);
            }
            p
        })
    }
}
