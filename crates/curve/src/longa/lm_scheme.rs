//! The LM scheme (section 3.2): P, 3P, 5P and so on, by adding 2P while it shares its Z with the last
//! sum. L is the number of points besides P.

use alloc::vec::Vec;

use quadrille_field::{Fe, outlined};

use super::point::Point;
use super::table::Table;
use crate::curve::BackendFor;
use crate::models::weierstrass::{AffineLanes, WeierstrassCurve};

/// The multiples, at (5L + 1)M + (2L + 5)S. `scaled` takes the square and the cube of the ratio of
/// each Z to the one before.
#[cfg_attr(not(unoptimized), inline(always))]
fn multiples<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
    point: &AffineLanes<B>,
    count: usize,
    mut scaled: impl FnMut([Fe<B>; 2]),
) -> Table<C, B, TRADES> {
    let mut table = Table::new(&Point::from_affine(point), count);
    if count > 1 {
        let [mut step, mut last] = table.points[0].doubled_with_update();
        for multiple in &mut table.points[1..] {
            let (sum, chord) = step.plus_co_z(&last);
            scaled(chord.run_powers);
            (step, last, *multiple) = (Point::new(chord.first[0], chord.first[1], sum.z), sum, sum);
        }
    }
    table
}

/// `count` odd multiples with their powers of Z, and no inversion: (6L + 1)M + (3L + 5)S.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn projective<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
    point: &AffineLanes<B>,
    count: usize,
) -> Table<C, B, TRADES> {
    outlined!(point.x.backend(), multiples(point, count, |_| ()).projective())
}

/// `count` affine odd multiples: one inversion and 9L·M + (2L + 6)S (case 2b).
///
/// Each Z divides the next, so only the last is inverted.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn affine<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
    point: &AffineLanes<B>,
    count: usize,
) -> Table<C, B, TRADES> {
    outlined!(point.x.backend(), {
        let mut ratios = Vec::with_capacity(count);
        let mut table = multiples::<C, B, TRADES>(point, count, |powers| ratios.push(powers));
        let inverse = table.points[count - 1].z.invert();
        let mut squared = inverse.square();
        let mut cubed = squared * inverse;
        for i in (1..count).rev() {
            let Point { x, y, .. } = &table.points[i];
            table.points[i] = Point::from_affine(&AffineLanes { x: x * squared, y: y * cubed });
            if i > 1 {
                (squared, cubed) = (squared * ratios[i - 1][0], cubed * ratios[i - 1][1]);
            }
        }
        table
    })
}
