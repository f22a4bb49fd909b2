//! The multiple of a point by the group's order, which tells whether it lies in the group.

use quadrille_field::{Modulus, outlined};

use super::point_ops::PointOps;
use crate::curve::Group;
use crate::scalars::Windows;

/// The odd multiples of the point that its windows read.
const MULTIPLES: usize = 4;

/// The order times a `point` that is the same in every lane, in constant time.
///
/// The formulas `S` must be complete in the group. Outside it they may meet an exception, and then
/// every coordinate is 0 from there on.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn times_order<S: PointOps<Curve: Group>>(
    backend: S::Backend,
    point: &S::Lanewise,
) -> S::Lanewise {
    outlined!(backend, {
        let mut total = S::from_lane(point, 0);
        let (mut multiples, mut twice) = ([total.addend(); MULTIPLES], total);
        twice.double_assign(1);
        let twice = twice.addend();
        for multiple in &mut multiples[1..] {
            total.add_assign(&twice, false);
            *multiple = total.addend();
        }
        let (mut total, mut position) = (S::identity(backend), None);
        for window in Windows::new_vartime(&<S::Curve as Group>::Order::MODULUS, MULTIPLES) {
            if let Some(above) = position.replace(window.position) {
                total.double_assign(above - window.position);
            }
            total.add_assign(&multiples[window.index], window.negative);
        }
        // The order is odd, so its last window stands at position 0.
        total.to_point()
    })
}
