//! The equation of ECDSA with half the doublings, on eight lanes (after Antipa, Brown, Gallant, Lambert,
//! Struik and Vanstone, "Accelerated verification of ECDSA signatures").
//!
//! With b = ±w/v for short v and w, R = aG + bQ becomes v·R = va·G ± w·Q. A signature gives R only up
//! to its sign, so the two sides cannot share their doublings. But each can have four lanes, and
//! their xs are then compared.

use quadrille_field::{Words, outlined};

use super::curve::{Entry, PrimeCurve};
use super::formulas::Formulas;
use super::point::AffineLanes;
use super::xyzz::Xyzz;
use crate::curve::{BackendFor, Scalar, element};
use crate::scalars::{Fraction, Window, Windows, half_bits, split};

/// The odd multiples of R and of Q.
const MULTIPLES: usize = 8;

/// Whether aG + bQ is R or -R, for a `b` that is not 0. There is no answer if an addition meets an
/// exception, or if the sum is infinite. Every row of the curve's table must serve one digit.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn is_sum_vartime<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    [a, b]: &[Scalar<C>; 2],
    points: [&Entry<C>; 2],
) -> Option<bool> {
    let (table, Fraction::<C> { numerator, denominator, negative }) =
        (C::BASE_TABLE, Fraction::of_vartime(b));
    assert!(B::LANES == 8 && table.shape.spacing == 1);
    let row = half_bits::<C>().div_ceil(table.shape.window);
    let [low, high] =
        split((*a * Scalar::<C>::from_reduced(denominator)).words(), row * table.shape.window);
    let tables = [C::ODD_MULTIPLES, table.row(row)];

    outlined!(backend, {
        let points = AffineLanes::load(backend, &B::lanes(|lane| points[lane / 4]));
        let mut multiples = [Xyzz::<C, B>::infinity(backend); MULTIPLES];
        Xyzz::fill_odd_multiples(&points, &mut multiples);

        // The digits of R, and of Q and both halves of G's multiple.
        let mut rest = [
            (denominator, MULTIPLES),
            (numerator, MULTIPLES),
            (low, tables[0].len()),
            (high, tables[1].len()),
        ]
        .map(|(scalar, entries)| Windows::new_vartime(&scalar, entries));
        let mut next = rest.each_mut().map(advance);
        let (mut total, mut started, mut above) = (multiples[0], [false; 2], None);
        while let Some(position) = next.iter().flatten().map(|it| it.position).max() {
            if let Some(gap @ 1..) = above.replace(position).map(|above| above - position) {
                total.double_in_place(gap);
            }
            let mut take = |i: usize| {
                let window = next[i].filter(|it| it.position == position)?;
                next[i] = advance(&mut rest[i]);
                Some((i, window))
            };
            let (left, right) = (take(0), (1..4).find_map(take));
            let multiple =
                |it: Option<(_, Window)>| &multiples[it.map_or(0, |(_, window)| window.index)];
            let (right_addend, right_negative) = match right {
                Some((i @ 2.., window)) => (
                    &Xyzz::from_entry_vartime(
                        backend,
                        &tables[i - 2][window.index],
                        window.negative,
                    ),
                    false,
                ),
                _ => (multiple(right), right.is_some_and(|(_, it)| it.negative != negative)),
            };
            let addend = Xyzz::select_groups([false, true], right_addend, multiple(left))
                .negated_groups([left.is_some_and(|(_, it)| it.negative), right_negative]);
            let adds = [left.is_some(), right.is_some()];
            let mut sum = total;
            sum.add_in_place(&addend);
            let sum = Xyzz::select_groups(started, &sum, &addend);
            total = Xyzz::select_groups(adds, &sum, &total);
            started = [started[0] | adds[0], started[1] | adds[1]];
        }
        total.double_in_place(above?);
        let [[x0, zz0], [x1, zz1]] = total.x_fractions();
        let agree = (element::<C>(&x0) * element::<C>(&zz1))
            .equals(&(element::<C>(&x1) * element::<C>(&zz0)));
        (started == [true; 2] && zz0 != Words::ZERO && zz1 != Words::ZERO)
            .then(|| agree[0].mask() != 0)
    })
}

#[inline(never)]
fn advance<W: Words>(windows: &mut Windows<W>) -> Option<Window> {
    windows.next()
}
