//! The merged doubling and addition (Longa and Miri, "New composite operations and precomputation
//! scheme for elliptic curve cryptosystems over prime fields").

use quadrille_field::outlined;

use super::co_z::Chord;
use super::point::Point;
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve};

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// 2P + Q as (P + Q) + P, where the first sum leaves P with its Z: 11M + 7S if Q has Z = 1, and
    /// 13M + 8S if its powers are stored.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn doubled_plus(&self, q: &Self) -> Self {
        outlined!(self.x.backend(), {
            let aligned = self.aligned(q);
            let [first, second] = &aligned.points;
            let (run, rise) = (second[0].minus(&first[0]), second[1].minus(&first[1]));
            let (run_squared, rise_squared) = (run.square(), rise.square());
            let chord = Chord::doubled(first, &run, &run_squared);

            // Y of P + Q is needed only for the rise from P to it.
            let [x, y] = &chord.first;
            let next_run = chord.x(&rise_squared.twice().twice()).minus(x);
            let next_squared = next_run.square();
            let fall = Self::twice_product([&rise, &rise_squared], [&next_run, &next_squared]);
            let next_rise = (-fall).reduce().minus_all([y, y]);
            let next = Chord::doubled(&chord.first, &next_run, &next_squared);
            let [x, y] = next.sum(&next_rise.twice());
            let runs = Self::twice_product([&run, &run_squared], [&next_run, &next_squared]);
            Self::new(x, y, self.twice_both_z(q, &aligned) * runs)
        })
    }
}
