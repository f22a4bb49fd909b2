//! Precomputed points, and the last step of a scheme: storing their powers of Z, or making it 1.

use alloc::vec::Vec;

use quadrille_field::{FieldBackend, outlined};

use super::point::{Point, Powers};
use crate::curve::BackendFor;
use crate::models::weierstrass::{AffineLanes, WeierstrassCurve};

/// Points, of which conjugate ones share their Z.
pub struct Table<C, B: FieldBackend, const TRADES: bool> {
    /// The points, in the order that their scheme gives.
    pub points: Vec<Point<C, B, TRADES>>,
    /// For each, the number of its conjugate, or its own.
    twins: Vec<usize>,
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Table<C, B, TRADES> {
    /// `count` copies of a point.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(point: &Point<C, B, TRADES>, count: usize) -> Self {
        Self { points: alloc::vec![*point; count], twins: (0..count).collect() }
    }

    /// Writes two points with one Z.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn set_twins(&mut self, [i, j]: [usize; 2], twins: [Point<C, B, TRADES>; 2]) {
        [self.points[i], self.points[j]] = twins;
        (self.twins[i], self.twins[j]) = (j, i);
    }

    /// Point `i`, after storing the powers of its Z.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn with_powers(&mut self, i: usize) -> Point<C, B, TRADES> {
        self.points[i].store_powers();
        self.points[self.twins[i]].powers = self.points[i].powers;
        self.points[i]
    }

    /// Case 1 of section 3.2: the table stays projective, at 1M + 1S for each Z.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn projective(mut self) -> Self {
        for i in 0..self.points.len() {
            self.with_powers(i);
        }
        self
    }

    /// Case 2: one inversion by Montgomery's trick, 4M + 1S for each Z, and 2M for each point.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn affine(mut self) -> Self {
        outlined!(self.points[0].x.backend(), move {
            // Each Z once, with the product of those up to it.
            let mut products = Vec::with_capacity(self.points.len());
            for (i, point) in self.points.iter().enumerate() {
                if self.twins[i] >= i && !matches!(point.powers, Powers::One) {
                    let product = match products.last() {
                        Some((_, earlier)) => point.z * earlier,
                        None => point.z,
                    };
                    products.push((i, product));
                }
            }
            let Some(mut rest) = products.last().map(|(_, all)| all.invert()) else { return self };
            while let Some((i, _)) = products.pop() {
                let mut inverse = rest;
                if let Some((_, earlier)) = products.last() {
                    (inverse, rest) = (rest * earlier, rest * self.points[i].z);
                }
                let squared = inverse.square();
                let cubed = squared * inverse;
                for &i in &[i, self.twins[i]][usize::from(self.twins[i] == i)..] {
                    let Point { x, y, .. } = &self.points[i];
                    self.points[i] = Point::from_affine(&AffineLanes { x: x * squared, y: y * cubed });
                }
            }
            self
        })
    }
}
