//! The function of RFC 7748, section 5, on bytes. It clamps `k` for every purpose.

use quadrille_curve::edwards::StandardCurve;
use quadrille_curve::montgomery::{XdhCurve, clamp, decode_u};
use quadrille_curve::ops::edwards::FixedBaseEach;
use quadrille_curve::ops::montgomery::{Ladder, LadderEach};
use quadrille_curve::ops::products::FixedBase;
use quadrille_curve::{Dispatch, FieldOf, Integer, element};
use quadrille_field::{Backend, Bit, Field, Words, Work};
use quadrille_keys::chunked::CHUNK;

use super::super::parameters::Curve;
use super::super::scheme::{Point, Result, Scalar};
use crate::fractions::{Fraction, encode, encode_all};
use crate::{Purpose, is_equal};

/// Every u-coordinate is a key.
pub(crate) fn check_peer(_: &Point) -> Result<()> {
    Ok(())
}

/// RFC 7748, section 6.
pub(crate) fn is_neutral(u: &Point) -> Bit {
    is_equal(u, &[0; _])
}

pub(crate) fn multiply(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    _: Purpose,
    k: &Scalar,
    u: &Point,
) -> Point {
    encode::<Curve, _>(&ladder(dispatch, backend, &[clamp::<Curve>(k), decode_u::<Curve>(u)]))
}

pub(crate) fn multiply_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    _: Purpose,
    pairs: &[(&Scalar, &Point)],
    out: &mut [Point],
) {
    // Each pair of k and u becomes a fraction.
    let mut values = [[Words::ZERO; 2]; CHUNK];
    for (value, (k, u)) in values.iter_mut().zip(pairs) {
        *value = [clamp::<Curve>(*k), decode_u::<Curve>(*u)];
    }
    for (across, run) in across.runs::<FieldOf<Curve>>(pairs.len(), Work::Ladder) {
        match across {
            Some(across) => dispatch.run_on(across, LadderEach(&mut values[run])),
            None => run.for_each(|i| values[i] = ladder(dispatch, single, &values[i])),
        }
    }
    encode_all::<Curve, _>(&values, out);
}

/// The function at the base point, through the Edwards tables.
pub(crate) fn multiply_base(dispatch: Dispatch<Curve>, backend: Backend, k: &Scalar) -> Point {
    encode::<Curve, _>(&from_edwards(&times_base(dispatch, backend, &clamp::<Curve>(k))))
}

pub(crate) fn multiply_base_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    k: &[&Scalar],
    out: &mut [Point],
) {
    let (mut scalars, mut points) = ([Words::ZERO; CHUNK], [[Words::ZERO; 3]; CHUNK]);
    scalars.iter_mut().zip(k).for_each(|(scalar, k)| *scalar = clamp::<Curve>(*k));
    for (across, run) in across.runs::<FieldOf<Curve>>(k.len(), Work::FixedBase) {
        match across {
            Some(across) => {
                dispatch.run_on(across, FixedBaseEach(&scalars[run.clone()], &mut points[run]));
            }
            None => run.for_each(|i| points[i] = times_base(dispatch, single, &scalars[i])),
        }
    }
    let mut fractions = [[Words::ZERO; 2]; CHUNK];
    for (fraction, point) in fractions.iter_mut().zip(&points[..k.len()]) {
        *fraction = from_edwards(point);
    }
    encode_all::<Curve, _>(&fractions, out);
}

fn ladder(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    [k, x]: &[Integer<Curve>; 2],
) -> Fraction<Curve> {
    dispatch.run_on(backend, Ladder { x, k, bits: FieldOf::<Curve>::BITS })[0]
}

/// X, Y and Z of k·B, on the Edwards curve of RFC 8032.
fn times_base(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    k: &Integer<Curve>,
) -> [Integer<Curve>; 3] {
    Curve::export_stored(&dispatch.run_on(backend, FixedBase::of_generator(k)))
}

fn from_edwards(point: &[Integer<Curve>; 3]) -> Fraction<Curve> {
    Curve::from_edwards(&point.each_ref().map(element::<Curve>)).store()
}
