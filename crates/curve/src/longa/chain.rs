//! A chain of doublings, triplings, quintuplings and additions, and the multiple that it gives.

use alloc::vec::Vec;

use quadrille_field::outlined;

use super::point::Point;
use super::table::Table;
use crate::curve::BackendFor;
use crate::models::weierstrass::WeierstrassCurve;

/// Multiplies what the later links give by its powers of 2, 3 and 5, and adds its digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Link {
    pub digit: i16,
    pub doublings: u16,
    pub triplings: u16,
    pub quintuplings: u16,
}

/// A scalar, from its lowest digit up.
#[derive(Clone, Debug)]
pub struct Chain {
    /// Only the first has the digit 0, and the last has nothing but a digit. Those between double.
    pub links: Vec<Link>,
}

impl Chain {
    /// The multiple of the point whose odd multiples these are. Its Z is 0 if the scalar is, or if
    /// an addition meets an exception.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn multiple_vartime<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool>(
        &self,
        table: &Table<C, B, TRADES>,
    ) -> Point<C, B, TRADES> {
        outlined!(table.points[0].x.backend(), {
            let entry = {
                #[inline(always)]
                |link: &Link| {
                    let point = table.points[usize::from(link.digit.unsigned_abs() / 2)];
                    if link.digit < 0 { point.negated() } else { point }
                }
            };
            let Some((top, rest @ [_, ..])) = self.links.split_last() else {
                let zero = quadrille_field::Fe::zero(table.points[0].x.backend());
                return Point::new(zero, zero, zero);
            };
            let mut total = entry(top);
            for link in rest.iter().rev() {
                for _ in 0..link.quintuplings {
                    total = total.quintupled();
                }
                for _ in 0..link.triplings {
                    total = total.tripled();
                }
                let doublings = usize::from(link.doublings) - usize::from(link.digit != 0);
                if const { TRADES } {
                    for _ in 0..doublings {
                        total = total.doubled();
                    }
                } else {
                    total = total.doubled_with_halving(doublings);
                }
                if link.digit != 0 {
                    total = total.doubled_plus(&entry(link));
                }
            }
            total
        })
    }
}
