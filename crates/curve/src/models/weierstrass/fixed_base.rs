//! Constant-time multiples of a fixed point, by odd digits (Faz-Hernández 2022, section 5.1.2).

use quadrille_field::{Words, outlined};

use super::curve::{Entry, PrimeCurve};
use super::formulas::Formulas;
use super::four_way::FourWay;
use super::jacobian::Jacobian;
use super::point::{AffineLanes, Point};
use super::two_way::TwoWay;
use super::xyzz::Xyzz;
use crate::curve::{BackendFor, Scalar};
use crate::mul::PointOps;
use crate::mul::fixed_base::{Sharing, scan, shares};
use crate::on_widest;
use crate::scalars::OddScalar;
use crate::table::Table;

/// k·P in every lane, for the point of `table`, whose last row serves the top digit alone.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn multiply<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    table: &Table<'_, Entry<C>>,
    k: &Scalar<C>,
) -> Point<C, B> {
    let (k, top, spacing) = (OddScalar::<C>::new(k), OddScalar::<C>::TOP, table.shape.spacing);
    assert!(table.shape.window == OddScalar::<C>::WINDOW && top.is_multiple_of(spacing));
    // With fewer rows than lanes, some lanes repeat the work of others.
    let rows = top / spacing;
    let lanes = B::LANES.min(1 << rows.ilog2());

    // A share and its next term are sums of odd digits at distinct places below the top one. So the
    // share, their sum and their difference are not 0, and are less than n in size: no exceptions.
    // The same holds for two sums of shares.
    let sharing = Sharing { rows, lanes_per_scalar: lanes, lanes_per_row: 1 };
    let shares: Jacobian<C, B> = shares(backend, table, sharing, |_, index| k.digit(index));

    let (digit, mut entry) = (k.digit(top), [Words::ZERO; 2]);
    scan(backend, table.row(rows), [digit.magnitude], [&mut entry]);
    outlined!(backend, {
        let mut top = AffineLanes::splat(backend, &entry);
        top.negate_if(&B::lanes(|_| digit.negative));
        let (shares, count) = if const { B::LANES >= 4 } && lanes >= 4 {
            (add_lanes(&shares, lanes), 1)
        } else {
            (shares.to_projective(), lanes)
        };
        on_widest!(B: Point<C, B>, TwoWay<C, B>, FourWay<C, B> => add_top(&top, &shares, count))
    })
}

/// The sum of the first four or eight lanes, in every lane.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_lanes<C: PrimeCurve, B: BackendFor<C>>(
    shares: &Jacobian<C, B>,
    lanes: usize,
) -> Point<C, B> {
    let [mut total, others @ ..] = Xyzz::from_lanes(shares);
    for share in &others {
        total.add_in_place(share);
    }
    if lanes == 8 {
        total.add_in_place(&total.swap_groups());
    }
    total.to_projective()
}

/// The top term plus the first `count` lanes, by the complete formulas `S`.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_top<S: Formulas>(
    top: &AffineLanes<S::With>,
    shares: &Point<S::On, S::With>,
    count: usize,
) -> Point<S::On, S::With> {
    let mut total = S::from_affine(top);
    for lane in 0..count {
        total.add_in_place(&S::from_lane(shares, lane));
    }
    total.to_projective()
}
