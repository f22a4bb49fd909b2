//! Quintupling, from the division polynomials of [`tripling`](super::tripling) and three more:
//! ψ5 = N = TU - E³, ψ6 = 2Y·E·V with V = N - U², and ψ7 = N·E³ - T·U³.

use quadrille_field::outlined;

use super::point::Point;
use super::tripling::Division;
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve};

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// 5P: 10M + 12S.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn quintupled(&self) -> Self {
        outlined!(self.x.backend(), {
            let Division { e: [e, ee, eee], u, t, yy, zz } = self.division_polynomials();
            let (tu, uu) = (t * u, u.square());
            let n = tu.minus(&eee);
            let (nn, v, uuuu) = (n.square(), n.minus(&uu), uu.square());
            let ue2 = Self::twice_product([&u, &uu], [&e, &ee]);
            let x = (self.x * nn).minus(&((yy + yy) * ue2 * v)).twice().twice();
            // Y·(ψ7·U² - E³·V²), where 2N·U² = N² + U⁴ - V².
            let y = eee * (nn.plus(&uuuu) - v.square().thrice()) - (tu + tu) * uuuu;
            Self::new(x, self.y.twice().twice() * y, self.twice_z_times(&zz, [&n, &nn]))
        })
    }
}
