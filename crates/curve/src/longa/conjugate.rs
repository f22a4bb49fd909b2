//! Conjugate addition (section 3.3.1): P - Q shares all but the rise with P + Q.

use super::point::Point;
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve};

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// P + Q and P - Q, with one Z, for 1M + 1S more than the sum alone (Equation 3.8).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn plus_and_minus(&self, q: &Self) -> [Self; 2] {
        let (chord, [first, second], mut sum) = self.chord(q);
        let mut difference = sum;
        [sum.x, sum.y] = chord.sum(&second.minus(&first).twice());
        [difference.x, difference.y] = chord.sum(&(-second).reduce().minus(&first).twice());
        [sum, difference]
    }
}
