//! The ladder on bytes. It holds points with x negated, and so their ratios too.

use quadrille_curve::kummer::{Ratios, SCALAR_BITS, is_on_surface};
use quadrille_curve::ops::kummer::{SurfaceLadder, SurfaceLadderEach};
use quadrille_curve::{Dispatch, Element, element};
use quadrille_field::{Backend, Bit, Modulus, P1271, Words, Work, invert_all};
use quadrille_keys::chunked::CHUNK;

use super::super::parameters::{BASEPOINT, Curve, NEUTRAL};
use super::super::scheme::{Error, Point, Result, Scalar};
use crate::{Purpose, is_equal};

/// -x, y, z and t of a result.
type Coordinates = [[u64; 2]; 4];

/// Small order shows in the result, as every point of small order has order 2.
pub(crate) fn check_peer(peer: &Point) -> Result<()> {
    let ratios = parts(peer);
    if !ratios.iter().all(|ratio| ratio.is_below(&P1271::MODULUS).declassify()) {
        Err(Error::NonCanonicalPeer)
    } else if ratios.contains(&[0; 2]) {
        Err(Error::ZeroCoordinate)
    } else if !is_on_surface::<Curve>(&ratios).declassify() {
        Err(Error::NotOnSurface)
    } else {
        Ok(())
    }
}

/// A result with a zero coordinate, as about one in 2^125 has, is all zeros and no secret either.
pub(crate) fn is_neutral(point: &Point) -> Bit {
    is_equal(point, &NEUTRAL) | is_equal(point, &[0; _])
}

pub(crate) fn multiply(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    purpose: Purpose,
    k: &Scalar,
    point: &Point,
) -> Point {
    let result = dispatch.run_on(backend, SurfaceLadder(&decode(purpose, k, point)));
    encode(&result, &denominator(&result).invert())
}

pub(crate) fn multiply_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    purpose: Purpose,
    pairs: &[(&Scalar, &Point)],
    out: &mut [Point],
) {
    let (mut inputs, mut results) = ([Default::default(); CHUNK], [Coordinates::default(); CHUNK]);
    inputs.iter_mut().zip(pairs).for_each(|(input, (k, point))| *input = decode(purpose, k, point));
    for (across, run) in across.runs::<P1271>(pairs.len(), Work::Ladder) {
        match across {
            Some(across) => {
                dispatch.run_on(across, SurfaceLadderEach(&inputs[run.clone()], &mut results[run]));
            }
            None => {
                run.for_each(|i| results[i] = dispatch.run_on(single, SurfaceLadder(&inputs[i])))
            }
        }
    }
    let mut inverses = results.each_ref().map(denominator);
    let mut scratch = inverses;
    invert_all(&mut inverses[..out.len()], &mut scratch);
    for (out, (result, inverse)) in out.iter_mut().zip(results.iter().zip(&inverses)) {
        *out = encode(result, inverse);
    }
}

pub(crate) fn multiply_base(dispatch: Dispatch<Curve>, backend: Backend, k: &Scalar) -> Point {
    multiply(dispatch, backend, Purpose::Exchange, k, &BASEPOINT)
}

pub(crate) fn multiply_base_each(
    dispatch: Dispatch<Curve>,
    backends: [Backend; 2],
    k: &[&Scalar],
    out: &mut [Point],
) {
    let pairs: [_; CHUNK] = core::array::from_fn(|i| (k[i.min(k.len() - 1)], &BASEPOINT));
    multiply_each(dispatch, backends, Purpose::Exchange, &pairs[..k.len()], out);
}

fn parts(point: &Point) -> [[u64; 2]; 3] {
    core::array::from_fn(|i| Words::from_le_bytes(&point[16 * i..][..16]))
}

/// A key's scalar is even, which clears the cofactor, and has its top bit set.
fn decode(purpose: Purpose, k: &Scalar, point: &Point) -> ([u64; 4], Ratios<Curve>) {
    let mut k = <[u64; 4]>::from_le_bytes(k);
    k[3] &= (1 << (SCALAR_BITS % 64)) - 1;
    if purpose == Purpose::Exchange {
        k[0] &= !1;
        k[3] |= 1 << (SCALAR_BITS % 64 - 1);
    }
    // p less the low 127 bits.
    (k, parts(point).map(|[low, high]| [!low, !high & P1271::MODULUS[1]]))
}

/// yzt.
fn denominator([_, y, z, t]: &Coordinates) -> Element<Curve> {
    element::<Curve>(y) * element::<Curve>(z) * element::<Curve>(t)
}

/// x/y, x/z and x/t, from the inverse of yzt.
fn encode(result: &Coordinates, inverse: &Element<Curve>) -> Point {
    let [minus_x, y, z, t] = result.each_ref().map(|it| element::<Curve>(it).hot::<7>());
    let (scale, mut bytes) = (-minus_x * inverse.hot(), [0; 48]);
    for (others, bytes) in [z * t, y * t, y * z].iter().zip(bytes.chunks_mut(16)) {
        (scale * others).store()[0].write_le_bytes(bytes);
    }
    bytes
}
