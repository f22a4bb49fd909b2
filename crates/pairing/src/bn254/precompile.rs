//! Ethereum's contracts 0x06, 0x07 and 0x08, as EIP-196 and EIP-197 define them. Gas is the caller's.
//!
//! A contract's input is public, so these take **variable time** and wipe nothing. For secrets use
//! [`G1`], [`G2`](super::G2) and [`multi_pairing`](super::multi_pairing).
//!
//! ```
//! # use quadrille_pairing::bn254;
//! use bn254::{G1, G2, precompile};
//!
//! let (p, q) = (G1::GENERATOR.to_bytes(), G2::GENERATOR.to_bytes());
//! let mut two = [0; 32];
//! two[31] = 2;
//! assert_eq!(precompile::add(&[p, p].concat())?, precompile::mul(&[&p[..], &two].concat())?);
//!
//! let minus_p = (-G1::GENERATOR).to_bytes();
//! assert_eq!(precompile::pairing(&[&p[..], &q, &minus_p, &q].concat())?[31], 1);
//! assert_eq!(precompile::pairing(&[&p[..], &q].concat())?[31], 0);
//! # Ok::<(), precompile::Error>(())
//! ```

use core::fmt;

use quadrille_curve::bn::{G1Curve, G2Curve};
use quadrille_curve::weierstrass::PrimeCurve;
use quadrille_curve::{Affine, Element, element};
use quadrille_field::{Field, Flat, OddModulus};
use quadrille_group::GroupError;
use quadrille_group::engine::{PointType, ScalarType};
use quadrille_group::formats::ByteOrder;

use super::scheme::pairing::arguments;
use super::{Engine, G1, G1Engine, Prime, Scalar};
use crate::encoding::{projective, read_point, write_point};
use crate::miller::{Arguments, Projective, subgroup};
use crate::plan::{CHUNK, Loops};
use crate::{extension, power};

type Curve = G1Curve<Prime>;

/// The bytes of a point of G1 and a point of G2.
const PAIR: usize = 192;

/// Why a contract fails. Each `offset` is that of the point's first byte in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input of [`pairing`] is not a whole number of pairs.
    #[non_exhaustive]
    Length {
        /// Its length in bytes.
        found: usize,
    },
    /// A coordinate is not below the prime.
    #[non_exhaustive]
    CoordinateOutOfRange {
        /// Where the point starts.
        offset: usize,
    },
    /// A point is not on its curve.
    #[non_exhaustive]
    NotOnCurve {
        /// Where it starts.
        offset: usize,
    },
    /// A point of the twist is not in G2.
    #[non_exhaustive]
    NotInSubgroup {
        /// Where it starts.
        offset: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, fault) = match *self {
            Self::Length { found } => {
                return write!(
                    f,
                    "the input's length must be a multiple of {PAIR} bytes, not {found}"
                );
            }
            Self::CoordinateOutOfRange { offset } => {
                (offset, "has a coordinate that is not below the prime")
            }
            Self::NotOnCurve { offset } => (offset, "is not on the curve"),
            Self::NotInSubgroup { offset } => (offset, "is outside the subgroup of prime order"),
        };
        write!(f, "the point at byte {offset} {fault}")
    }
}

impl core::error::Error for Error {}

/// A result with this module's error.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Contract 0x06: the sum of two points of G1.
///
/// It reads 128 bytes. A shorter input is padded with zeros, and the rest of a longer one is ignored.
///
/// # Errors
///
/// If a coordinate is not below the prime, or a point is not on the curve.
pub fn add(input: &[u8]) -> Result<[u8; 64]> {
    let input = padded::<128>(input);
    let sum = match (point::<Curve>(&input, 0)?, point::<Curve>(&input, 64)?) {
        (Some(p), Some(q)) => affine_sum(&p, &q),
        (p, q) => p.or(q),
    };
    Ok(encoded(sum))
}

/// Contract 0x07: a point of G1 times any integer below 2^256.
///
/// It reads 96 bytes. A shorter input is padded with zeros, and the rest of a longer one is ignored.
///
/// # Errors
///
/// If a coordinate is not below the prime, or the point is not on the curve.
pub fn mul(input: &[u8]) -> Result<[u8; 64]> {
    G1Engine::new().precompile_mul(input)
}

/// Contract 0x08: 1 as 32 big-endian bytes if the product of the pairings is 1, and otherwise 0.
///
/// The input is any number of pairs of 192 bytes, each a point of G1 and then one of G2. No pairs
/// give 1. Time is linear in their number, and memory constant.
///
/// # Errors
///
/// If the length is no multiple of 192, a coordinate is not below the prime, a point is not on its
/// curve, or a point of the twist is not in G2, even beside the identity.
pub fn pairing(input: &[u8]) -> Result<[u8; 32]> {
    Engine::new().precompile_pairing(input)
}

impl G1Engine {
    /// As [`mul`].
    pub fn precompile_mul(self, input: &[u8]) -> Result<[u8; 64]> {
        let input = padded::<96>(input);
        let Some(p) = point::<Curve>(&input, 0)? else { return Ok([0; 64]) };
        let (p, k) = (projective((p, false.into())), ByteOrder::Big.reduce(&input[64..]));
        let [x, y, z] = *self.mul_vartime(&G1::new(p), &Scalar::new(k)).coordinates();
        // The inverse of 0 is 0, which gives the identity's encoding.
        let scale = inverse_vartime(&element::<Curve>(&z));
        let [x, y] = [x, y].map(|coordinate| (element::<Curve>(&coordinate) * scale).store()[0]);
        Ok(encoded(Some(Affine { x, y })))
    }
}

impl Engine {
    /// As [`pairing`].
    pub fn precompile_pairing(self, input: &[u8]) -> Result<[u8; 32]> {
        if !input.len().is_multiple_of(PAIR) {
            return Err(Error::Length { found: input.len() });
        }
        let (mut loops, mut starts) = (Loops::new(self.plan()), (0..input.len()).step_by(PAIR));
        while starts.len() > 0 {
            absorb_chunk(&mut loops, input, &mut starts)?;
        }
        let mut output = [0; 32];
        output[31] = power::equal(&loops.finish(), &extension::one::<Prime>()).declassify().into();
        Ok(output)
    }
}

/// Takes the loops of the next pairs, which test their points of G2 on the way.
#[inline(never)]
fn absorb_chunk(
    loops: &mut Loops<Prime>,
    input: &[u8],
    starts: &mut impl Iterator<Item = usize>,
) -> Result<()> {
    let mut pairs = [Arguments { p: Flat::CLEARED, q: Flat::CLEARED }; CHUNK];
    let (mut offsets, mut ends, mut count) = ([0; CHUNK], [Projective::CLEARED; CHUNK], 0);
    while count < CHUNK
        && let Some(start) = starts.next()
    {
        let p = point::<Curve>(input, start)?.unwrap_or(IDENTITY);
        if let Some(q) = point::<G2Curve<Prime>>(input, start + 64)? {
            (pairs[count], offsets[count]) = (arguments(&p, &q), start + 64);
            count += 1;
        }
    }
    loops.absorb(&pairs[..count], &[], &mut ends[..count]);
    match (0..count).find(|&i| !subgroup::contains::<Prime>(&pairs[i].q, &ends[i]).declassify()) {
        Some(i) => Err(Error::NotInSubgroup { offset: offsets[i] }),
        None => Ok(()),
    }
}

const IDENTITY: Affine<Curve> = Affine { x: [0; 4], y: [0; 4] };

fn padded<const N: usize>(input: &[u8]) -> [u8; N] {
    let (mut bytes, length) = ([0; N], input.len().min(N));
    bytes[..length].copy_from_slice(&input[..length]);
    bytes
}

/// The point of the curve `C` at `offset`, unless it is the identity.
fn point<C: PrimeCurve>(input: &[u8], offset: usize) -> Result<Option<Affine<C>>> {
    match read_point::<C>(&input[offset..][..size_of::<Affine<C>>()]) {
        Ok((point, is_identity)) => Ok((!is_identity.declassify()).then_some(point)),
        Err(GroupError::NonCanonicalPoint) => Err(Error::CoordinateOutOfRange { offset }),
        Err(_) => Err(Error::NotOnCurve { offset }),
    }
}

fn encoded(point: Option<Affine<Curve>>) -> [u8; 64] {
    let mut bytes = [0; 64];
    write_point(&point.unwrap_or(IDENTITY), &mut bytes);
    bytes
}

fn inverse_vartime(a: &Element<Curve>) -> Element<Curve> {
    let inverse = Prime::inverse_vartime(&Prime::to_integer(&a.store()[0]));
    element::<Curve>(&Prime::from_integer(&inverse))
}

/// The sum of two finite points, unless it is the identity.
fn affine_sum(p: &Affine<Curve>, q: &Affine<Curve>) -> Option<Affine<Curve>> {
    let [x1, y1, x2, y2] = [&p.x, &p.y, &q.x, &q.y].map(element::<Curve>);
    let (rise, run) = match (p.x == q.x, p.y == q.y) {
        (true, false) => return None,
        (true, true) => (((x1 + x1).reduce() + x1) * x1, y1 + y1),
        (false, _) => ((y2 - y1).reduce(), x2 - x1),
    };
    let slope = rise * inverse_vartime(&run.reduce());
    let x = (slope.square() - (x1 + x2).reduce()).reduce();
    Some(Affine { x: x.store()[0], y: (slope * (x1 - x) - y1).reduce().store()[0] })
}
