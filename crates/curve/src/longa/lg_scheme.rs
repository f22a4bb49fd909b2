//! The LG scheme (section 3.3), which takes points in pairs by conjugate additions. A table is then
//! made [projective](Table::projective) or [affine](Table::affine).

use quadrille_field::outlined;

use super::point::Point;
use super::table::Table;
use crate::curve::BackendFor;
use crate::models::weierstrass::{AffineLanes, WeierstrassCurve};

/// `count` odd multiples P, 3P, 5P and so on, around the strategic points 6P, 12P, 24P and so on
/// (Algorithm 3.1). Eight take 40M + 32S with their powers of Z.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn odd_multiples<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
    point: &AffineLanes<B>,
    count: usize,
) -> Table<C, B, TRADES> {
    outlined!(point.x.backend(), {
        let (p, largest) = (Point::from_affine(point), 2 * count - 1);
        let mut table = Table::new(&p, count);
        if count == 3 {
            table.set_twins([2, 1], p.doubled().doubled().plus_and_minus(&p));
        } else if count > 1 {
            table.points[1] = p.tripled();
            // `strategic` is `centre` times P, and the multiples up to `done` are there.
            let (mut strategic, mut centre, mut done) = (table.points[1], 3, 3);
            while done < largest {
                if largest > 2 * centre {
                    (strategic, centre) = (strategic.doubled(), 2 * centre);
                    strategic.store_powers();
                    let reach = centre - done - 2;
                    for offset in (1..=reach).step_by(2) {
                        let (near, below) = (table.with_powers(offset / 2), (centre - offset) / 2);
                        if centre + offset <= largest {
                            table.set_twins(
                                [below + offset, below],
                                strategic.plus_and_minus(&near),
                            );
                        } else {
                            table.points[below] = strategic.plus(&near.negated());
                        }
                    }
                    done = centre + reach;
                } else {
                    done += 2;
                    table.points[done / 2] =
                        strategic.plus(&table.with_powers((done - centre) / 2));
                }
            }
        }
        table
    })
}

/// cP and dQ for the first `count` odd c and d, and then cP + dQ and cP - dQ for each c and each d
/// (section 3.3.3). No such cP may be ±dQ.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sums_and_differences<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
    points: [&AffineLanes<B>; 2],
    count: usize,
) -> Table<C, B, TRADES> {
    outlined!(points[0].x.backend(), {
        let mut table = Table::new(&Point::from_affine(points[0]), 2 * count * (count + 1));
        for (i, point) in points.into_iter().enumerate() {
            let multiples = odd_multiples::<C, B, TRADES>(point, count).projective();
            table.points[i * count..][..count].copy_from_slice(&multiples.points);
        }
        for pair in 0..count * count {
            let (p, q) = (&table.points[pair / count], &table.points[count + pair % count]);
            let first = 2 * (count + pair);
            table.set_twins([first, first + 1], p.plus_and_minus(q));
        }
        table
    })
}
