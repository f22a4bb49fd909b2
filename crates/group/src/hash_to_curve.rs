//! RFC 9380's suites for the curves that have no point type here: curve25519, curve448 and
//! edwards448. Their results are bytes.
//!
//! The other suites are methods of each group's `Point`. As there, `dst` is the domain separation
//! tag, an empty one is an error, and the message may be a secret. The results of `encode_to_curve`
//! are not uniform, so use it only where a protocol names its suite.
//!
//! ```
//! # use quadrille_group::hash_to_curve;
//! let point = hash_to_curve::curve25519::hash_to_curve(b"message", b"example-V01-CS01")?;
//! let peer: [u8; 32] = point.u; // As X25519 takes it.
//! # assert_ne!(peer, point.v);
//! # Ok::<(), hash_to_curve::Error>(())
//! ```

use quadrille_curve::maps::Elligator2;
use quadrille_curve::{Curve, Curve448, Curve25519, Dispatch, Element, element};
use quadrille_field::{Task, Words};

use crate::BUILD;
pub use crate::GroupError as Error;
use crate::engine::{PointType, backend_for_chains};
pub use crate::error::Result;
use crate::formats::map_all;
use crate::hashing::{Expander, Suite, Xof, reduced, to_field};

/// An affine point of a curve of RFC 7748, with little-endian coordinates of `N` bytes.
///
/// The point at infinity, which no one can find a message for, would be all zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MontgomeryPoint<const N: usize> {
    /// u, as X25519 and X448 take it.
    pub u: [u8; N],
    /// v.
    pub v: [u8; N],
}

/// A module with both suites of one curve, from a function of the number of maps.
macro_rules! suites {
    ($(#[$doc:meta])* $module:ident: $name:literal -> $output:ty) => {
        $(#[$doc])*
        pub mod $module {
            #[doc = concat!("The suite `", $name, "RO_`.")]
            ///
            /// # Errors
            ///
            /// If `dst` is empty.
            #[inline]
            pub fn hash_to_curve(message: &[u8], dst: &[u8]) -> super::Result<$output> {
                super::$module(2, message, dst)
            }

            #[doc = concat!("The suite `", $name, "NU_`, whose results are not uniform.")]
            ///
            /// # Errors
            ///
            /// If `dst` is empty.
            #[inline]
            pub fn encode_to_curve(message: &[u8], dst: &[u8]) -> super::Result<$output> {
                super::$module(1, message, dst)
            }
        }
    };
}

suites! {
    /// Points of curve25519.
    curve25519: "curve25519_XMD:SHA-512_ELL2_" -> super::MontgomeryPoint<32>
}
suites! {
    /// Points of curve448.
    curve448: "curve448_XOF:SHAKE256_ELL2_" -> super::MontgomeryPoint<56>
}
suites! {
    /// Points of edwards448, encoded as in RFC 8032.
    edwards448: "edwards448_XOF:SHAKE256_ELL2_" -> [u8; 57]
}

/// The two suites on Curve25519 differ only by the birational map.
#[inline(never)]
fn curve25519(maps: usize, message: &[u8], dst: &[u8]) -> Result<MontgomeryPoint<32>> {
    use crate::edwards25519::Point;

    BUILD.guard(Task::Encoding(32), || {
        let point =
            if maps == 2 { Point::hash_to_curve } else { Point::encode_to_curve }(message, dst)?;
        let [x, y, z, _] = point.coordinates().each_ref().map(element::<Curve25519>);
        let quotient = (z + y) * ((z - y) * x).invert();
        let v = quotient * z * element::<Curve25519>(&Elligator2::SQRT_MINUS_486664);
        Ok(MontgomeryPoint {
            u: bytes::<Curve25519, _>(&(quotient * x)),
            v: bytes::<Curve25519, _>(&v),
        })
    })
}

/// The isogeny to edwards448 and its dual multiply by 4, which clears the cofactor.
#[inline(never)]
fn curve448(maps: usize, message: &[u8], dst: &[u8]) -> Result<MontgomeryPoint<56>> {
    on_edwards448(maps, message, dst, |[x, y, z]| {
        // u = y²/x² and v = (2 - x² - y²)·y/x³ (RFC 7748, section 4.2).
        let (xx, yy) = (x.square(), y.square());
        let inverse = (xx * x).invert();
        let v = ((z + z) * z - (xx + yy).reduce()) * y * inverse;
        MontgomeryPoint {
            u: bytes::<Curve448, _>(&(yy * x * inverse)),
            v: bytes::<Curve448, _>(&v),
        }
    })
}

#[inline(never)]
fn edwards448(maps: usize, message: &[u8], dst: &[u8]) -> Result<[u8; 57]> {
    on_edwards448(maps, message, dst, |point| {
        let twice = add(&point, &point);
        let [x, y, z] = add(&twice, &twice);
        let (inverse, mut encoding) = (z.invert(), [0; 57]);
        (y * inverse).store()[0].write_le_bytes(&mut encoding[..56]);
        encoding[56] = ((x * inverse).store()[0][0] as u8) << 7;
        encoding
    })
}

/// X, Y and Z on edwards448.
type Edwards448 = [Element<Curve448>; 3];

/// What both suites on Curve448 start with.
struct Elligator448;

impl Suite<Curve448> for Elligator448 {
    type Expander = Xof<224>;
    type Map = Elligator2;

    const ELEMENT_BYTES: usize = 84;

    fn element(bytes: &[u8]) -> [u64; 7] {
        reduced::<Curve448>(bytes)
    }
}

/// Calls `finish` with the sum of the maps.
#[inline(always)]
fn on_edwards448<T>(
    maps: usize,
    message: &[u8],
    dst: &[u8],
    finish: impl FnOnce(Edwards448) -> T,
) -> Result<T> {
    let dispatch = Dispatch::<Curve448>::FASTEST;
    let size = backend_for_chains(dispatch, maps).element_size::<quadrille_field::P448>();
    // These maps go deeper than decaf448's.
    BUILD.guard(Task::HashToCurveBatch(size), || {
        let mut elements = [Words::ZERO; 2];
        to_field::<Curve448, Elligator448>(message, &Xof::<224>::tag(dst)?, &mut elements[..maps]);
        // Where there is one map, the second point is the neutral one.
        let [p, q] = map_all::<Curve448, Elligator2, 2>(dispatch, maps, |i| elements[i])
            .map(|([x, y, z, _], _)| [x, y, z].each_ref().map(element::<Curve448>));
        Ok(finish(add(&p, &q)))
    })
}

/// The complete addition of RFC 8032, section 5.2.4.
#[inline(never)]
fn add(&[x1, y1, z1]: &Edwards448, &[x2, y2, z2]: &Edwards448) -> Edwards448 {
    let (a, c, d) = (z1 * z2, x1 * x2, y1 * y2);
    let (b, minus_e) = (a.square(), (c * d).mul_small([Curve448::MINUS_D; 4]));
    let (f, g) = (b + minus_e, b - minus_e);
    [a * f * ((x1 + y1) * (x2 + y2) - (c + d).reduce()), a * g * (d - c), f * g]
}

fn bytes<C: Curve, const N: usize>(coordinate: &Element<C>) -> [u8; N] {
    let mut bytes = [0; N];
    coordinate.store()[0].write_le_bytes(&mut bytes);
    bytes
}
