//! The uniform chain on bytes.
//!
//! Off the subgroup, the chain's result depends on the low bits of its two scalars, which no
//! clamping of k can fix. So a key's scalar is 4m: the chain multiplies by m, and two doublings
//! then clear the cofactor.

use quadrille_curve::Dispatch;
use quadrille_curve::montgomery::XPoint;
use quadrille_curve::ops::q_curve::{
    BaseMultiple, BaseMultipleEach, Endomorphism, UniformChain, UniformChainEach,
};
use quadrille_curve::q_curve::{QCurve, double, has_small_order};
use quadrille_field::{Backend, Bit, Modulus, P1271, P1271Squared, Words, Work};
use quadrille_keys::chunked::CHUNK;

use super::super::parameters::Curve;
use super::super::scheme::{Error, Point, Result, Scalar};
use crate::fractions::{Fraction, encode, encode_all};
use crate::{Purpose, is_equal};

/// a and b of the scalar, and x.
pub(crate) type Input = ([u128; 2], [u64; 4]);

/// Any x lies on the curve or on its twist, and each has a large prime in its order.
pub(crate) fn check_peer(peer: &Point) -> Result<()> {
    let parts = P1271Squared::parts(&Words::from_le_bytes(peer));
    if has_small_order::<Curve>(&decode_x(peer)).declassify() {
        Err(Error::SmallOrderPeer)
    } else if !parts.iter().all(|part| part.is_below(&P1271::MODULUS).declassify()) {
        Err(Error::NonCanonicalPeer)
    } else {
        Ok(())
    }
}

pub(crate) fn is_neutral(x: &Point) -> Bit {
    is_equal(x, &[0; _])
}

pub(crate) fn multiply(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    purpose: Purpose,
    k: &Scalar,
    x: &Point,
) -> Point {
    let input = decode(purpose, k, x);
    encode::<Curve, _>(&finish(purpose, &input, &chain(dispatch, backend, &input)))
}

pub(crate) fn multiply_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    purpose: Purpose,
    pairs: &[(&Scalar, &Point)],
    out: &mut [Point],
) {
    let (mut inputs, mut results) = ([Input::default(); CHUNK], [[[0; 4]; 2]; CHUNK]);
    inputs.iter_mut().zip(pairs).for_each(|(input, (k, x))| *input = decode(purpose, k, x));
    for (across, run) in across.runs::<P1271Squared>(pairs.len(), Work::Ladder) {
        match across {
            Some(across) => {
                dispatch
                    .run_on(across, UniformChainEach::new(&inputs[run.clone()], &mut results[run]));
            }
            None => run.for_each(|i| results[i] = chain(dispatch, single, &inputs[i])),
        }
    }
    for (result, input) in results.iter_mut().zip(&inputs[..pairs.len()]) {
        *result = finish(purpose, input, result);
    }
    encode_all::<Curve, _>(&results, out);
}

pub(crate) fn multiply_base(dispatch: Dispatch<Curve>, backend: Backend, k: &Scalar) -> Point {
    encode::<Curve, _>(&dispatch.run_on(backend, BaseMultiple::new(&clamp(k))))
}

pub(crate) fn multiply_base_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    k: &[&Scalar],
    out: &mut [Point],
) {
    let (mut scalars, mut results) = ([[0; 4]; CHUNK], [[[0; 4]; 2]; CHUNK]);
    scalars.iter_mut().zip(k).for_each(|(scalar, k)| *scalar = clamp(k));
    for (across, run) in across.runs::<P1271Squared>(k.len(), Work::FixedBase) {
        match across {
            Some(across) => {
                dispatch.run_on(
                    across,
                    BaseMultipleEach::new(&scalars[run.clone()], &mut results[run]),
                );
            }
            None => run
                .for_each(|i| results[i] = dispatch.run_on(single, BaseMultiple::new(&scalars[i]))),
        }
    }
    encode_all::<Curve, _>(&results, out);
}

/// A key's scalar: a multiple of 4 with exactly 253 bits.
fn clamp(k: &Scalar) -> [u64; 4] {
    let [k0, k1, k2, k3] = <[u64; 4]>::from_le_bytes(k);
    [k0 & !3, k1, k2, k3 & u64::MAX >> 3 | 1 << 60]
}

/// Each part loses its top bit.
pub(crate) fn decode_x(x: &Point) -> [u64; 4] {
    let words = <[u64; 4]>::from_le_bytes(x);
    core::array::from_fn(|i| words[i] & P1271Squared::MODULUS[i])
}

pub(crate) fn decode(purpose: Purpose, k: &Scalar, x: &Point) -> Input {
    let m = match purpose {
        Purpose::Function => Words::from_le_bytes(k),
        Purpose::Exchange => clamp(k).shifted_right(2),
    };
    (Curve::LATTICE.split(&m), decode_x(x))
}

pub(crate) fn chain(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    (scalars, x): &Input,
) -> Fraction<Curve> {
    let differences = dispatch.run(Endomorphism::new(x));
    dispatch.run_on(backend, UniformChain::new(&differences, scalars))
}

/// Clears the cofactor for an exchange. For the function, a point of small order gives 0.
pub(crate) fn finish(
    purpose: Purpose,
    (_, x): &Input,
    result: &Fraction<Curve>,
) -> Fraction<Curve> {
    match purpose {
        Purpose::Function => {
            [Words::select(has_small_order::<Curve>(x), &[0; 4], &result[0]), result[1]]
        }
        Purpose::Exchange => double::<Curve, _>(&double::<Curve, _>(&XPoint::load(result))).store(),
    }
}
