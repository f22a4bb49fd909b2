//! Curve448 (RFC 7748, section 4.2), and a twisted Edwards curve that is 4-isogenous to edwards448.
//!
//! The fast and parallel additions need a = -1, but edwards448, x² + y² = 1 + d·x²·y², has a = 1.
//! So every [`Point`] here lies on -x² + y² = 1 + (d - 1)·x²·y², after Hamburg, "Twisting Edwards
//! curves with isogenies". [`Curve448::twist`] leads there and [`Curve448::untwist`] back, and
//! together they multiply by 4. The addition law of that curve has exceptions, but none in the
//! subgroup of twice the odd order. `twist` and the maps of decaf448 give no other points.

use quadrille_field::words::from_hex;
use quadrille_field::{Fe, Modulus, P448, Portable, SquareRoot, outlined};

use crate::curve::{BackendFor, Curve, Element, Group, Integer, Scalar};
use crate::law::GroupCurve;
use crate::models::edwards::{EdwardsCurve, EdwardsLaw, Entry, Lifted, Point, StandardCurve};
use crate::models::montgomery::{MontgomeryCurve, XPoint, XdhCurve};
use crate::ops::dispatch::compile;
#[allow(unused_imports, reason = "each scheme's feature takes some")]
use crate::ops::{
    edwards::*, edwards_vartime::*, maps::*, montgomery::*, products::*, serial::*, sums_vartime::*,
};
use crate::table::{Shape, Table, stored_entries, stored_table};

/// Curve448. The base point of its tables is the one that untwists to that of edwards448.
#[derive(Clone, Copy, Debug)]
pub struct Curve448;

impl Curve448 {
    /// The shape of `tables/twisted448.bin`.
    pub const SHAPE: Shape = Shape { bits: 448, window: 5, spacing: 2 };
    /// The shape of `tables/twisted448-small.bin`.
    pub const SMALL_SHAPE: Shape = Shape { bits: 448, window: 4, spacing: 8 };
    /// -d of edwards448.
    pub const MINUS_D: u32 = 39_081;

    /// From a point of edwards448 to (2xy / (y² - x²), (y² + x²) / (2 - y² - x²)). The four points
    /// of small order, and only they, become the neutral one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn twist<B: BackendFor<Self>>(x: &Fe<B>, y: &Fe<B>) -> Point<Self, B> {
        outlined!(x.backend(), {
            let (xx, yy, one) = (x.square(), y.square(), Fe::one(x.backend()));
            let (e, g, h) = (x * (*y + *y), yy - xx, (yy + xx).reduce());
            let f = (one + one).reduce() - h;
            Point::new(e * f, g * h, e * h, f * g)
        })
    }

    /// The dual map, to (2xy / (y² + x²), (y² - x²) / (2 - y² + x²)) on edwards448, as X, Y and Z.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn untwist<B: BackendFor<Self>>(point: &Point<Self, B>) -> [Fe<B>; 3] {
        outlined!(point.x.backend(), {
            let (xx, yy, z2) = (point.x.square(), point.y.square(), point.z + point.z);
            let (g, h) = ((yy - xx).reduce(), yy + xx);
            let f = point.z * z2 - g;
            [point.t * z2 * f, g * h, f * h]
        })
    }
}

impl Curve for Curve448 {
    type Field = P448;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 7];

    const MODULUS: [u64; 7] = from_hex(concat!(
        "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff",
        "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3",
    ));
}

impl Group for Curve448 {
    type Order = Order;
}

impl GroupCurve for Curve448 {
    type Law = EdwardsLaw;
}

impl MontgomeryCurve for Curve448 {
    const A24: u32 = Self::MINUS_D + 1;
}

impl EdwardsCurve for Curve448 {
    const D2: [u64; 7] = [!(2 * (Self::MINUS_D as u64 + 1)), !0, !0, !(1 << 32), !0, !0, !0];
    const HALF: [u64; 7] = [0, 0, 0, !0 << 31, !0, !0, !0 >> 1];
    const BASE_TABLE: Table<'static, Entry<Self>> = cfg_select! {
        feature = "small-tables" => {
            stored_table!("twisted448-small.bin", [[u64; 7]; 3], Curve448::SMALL_SHAPE)
        }
        _ => stored_table!("twisted448.bin", [[u64; 7]; 3], Curve448::SHAPE),
    };
    const ODD_MULTIPLES: &'static [Entry<Self>] = cfg_select! {
        feature = "small-tables" => stored_entries!("twisted448-odd-small.bin", [[u64; 7]; 3], 16),
        _ => stored_entries!("twisted448-odd.bin", [[u64; 7]; 3], 128),
    };
}

impl StandardCurve for Curve448 {
    /// Here x² = u/v with u = 1 - y² and v = 1 - d·y². The isogeny divides by D/v², where D depends
    /// on y alone. So the one power r = 1/(D·√(uv)) gives both x = r·uD and 1/D = r²·uvD.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lift<B: BackendFor<Self>>(y: &Fe<B>) -> Lifted<B> {
        outlined!(y.backend(), {
            let (yy, one) = (y.square(), Fe::one(y.backend()));
            let (u, v) = ((one - yy).reduce(), yy.mul_small_add([Self::MINUS_D; 4], &one));
            let yyv = yy * v;
            let d = (yyv - u) * ((v - u).reduce() + (v - yyv).reduce());
            let ud = u * d;
            let uvd = ud * v;
            let (r, is_square) = P448::sqrt_ratio(&one, &(uvd * d));

            let (x, z_inverse) = (r * ud, (r * v).square() * uvd);
            let image = Self::twist(&x, y);
            // Where y = ±1 there is no r, but x is 0 and the image is the neutral point.
            let on_axis = u.is_zero();
            Lifted {
                x,
                is_point: B::lanes(|lane| is_square[lane] | on_axis[lane]),
                imported: [image.x * z_inverse, Fe::select(&on_axis, &one, &(image.y * z_inverse))],
            }
        })
    }

    fn import([x, y]: &[Element<Self>; 2]) -> [Element<Self>; 2] {
        let Point { x, y, z, .. } = Self::twist(x, y);
        let inverse = z.invert();
        [x * inverse, y * inverse]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn export<B: BackendFor<Self>>(point: &Point<Self, B>) -> [Fe<B>; 3] {
        Self::untwist(point)
    }

    fn export_stored(point: &[Integer<Self>; 4]) -> [Integer<Self>; 3] {
        let point = Point::load_stored(Portable::default(), &[point]);
        Self::untwist(&point).map(|coordinate| coordinate.store()[0])
    }

    fn import_scalar(k: Scalar<Self>) -> Scalar<Self> {
        let twice = k + k;
        twice + twice
    }
}

impl XdhCurve for Curve448 {
    const COFACTOR_BITS: u32 = 2;

    /// u = y²/x².
    #[inline]
    fn from_edwards([x, y, _]: &[Element<Self>; 3]) -> XPoint<Portable<P448>> {
        XPoint { x: y.square(), z: x.square() }
    }
}

compile! {
    Curve448:
    FixedBase,
    #[cfg(any(feature = "x448", feature = "ed448"))] FixedBaseEach,
    #[cfg(feature = "x448")] Ladder,
    #[cfg(feature = "x448")] LadderEach,
    #[cfg(feature = "ed448")] Decompress,
    #[cfg(all(feature = "ed448", feature = "alloc"))] SumEach,
    #[cfg(all(feature = "ed448", feature = "alloc"))] TabledSum,
    #[cfg(any(feature = "ed448", feature = "decaf448"))] Straus,
    #[cfg(all(any(feature = "ed448", feature = "decaf448"), feature = "alloc"))] Pippenger,
    #[cfg(feature = "decaf448")] Add,
    #[cfg(feature = "decaf448")] Double,
    #[cfg(feature = "decaf448")] Normalize,
    #[cfg(feature = "decaf448")] ShortSum,
    #[cfg(feature = "decaf448")] LongSum,
    #[cfg(feature = "decaf448")] ProductEach,
    #[cfg(all(feature = "decaf448", feature = "alloc"))] FillTable,
    #[cfg(feature = "decaf448")] DecodeDecaf,
    #[cfg(feature = "decaf448")] EncodeDecaf,
    #[cfg(feature = "decaf448")] MapToDecaf,
    #[cfg(feature = "elligator448")] Elligator2Each,
}
