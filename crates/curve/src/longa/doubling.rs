//! Doubling (section 2.2.4), and its first half, with which tripling and quintupling start too.

use quadrille_field::{Fe, FieldBackend, outlined};

use super::point::{Point, Powers};
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve, tangent_numerator};

/// What the tangent at a point gives.
pub(super) struct Tangent<B: FieldBackend> {
    /// 3X² + A·Z⁴, and its square.
    pub(super) slope: [Fe<B>; 2],
    pub(super) zz: Fe<B>,
    pub(super) yy: Fe<B>,
    /// X and Y of the same point, for a Z that is 2Y times as large: 4XY² and 8Y⁴.
    pub(super) scaled: [Fe<B>; 2],
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// 2M + 4S, or 5S if Z is 1.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn tangent(&self) -> Tangent<B> {
        let yy = self.y.square();
        let yyyy = yy.square();
        let (zz, slope, xyy2) = if matches!(self.powers, Powers::One) {
            let xx = self.x.square();
            let slope = xx.thrice().plus(&Fe::splat(xx.backend(), &C::A));
            (self.z, slope, Self::twice_product([&self.x, &xx], [&yy, &yyyy]))
        } else {
            let zz = if let Powers::Stored(zz, _) = self.powers { zz } else { self.z.square() };
            (zz, tangent_numerator::<C, B>(&self.x, &zz), (self.x + self.x) * yy)
        };
        let scaled = [xyy2.twice(), yyyy.twice().twice().twice()];
        Tangent { slope: [slope, slope.square()], zz, yy, scaled }
    }

    /// 2P, and P with the same Z: 3M + 5S, or 1M + 5S if Z is 1 (Equation 3.3).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn doubled_with_update(&self) -> [Self; 2] {
        outlined!(self.x.backend(), {
            let Tangent { slope: [slope, squared], zz, yy, scaled: [v, w] } = self.tangent();
            let (x, z) = (squared.minus_all([&v, &v]), self.twice_z_times(&zz, [&self.y, &yy]));
            [Self::new(x, (slope * (v - x)).minus(&w), z), Self::new(v, w, z)]
        })
    }

    /// 2P.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn doubled(&self) -> Self {
        self.doubled_with_update()[0]
    }
}
