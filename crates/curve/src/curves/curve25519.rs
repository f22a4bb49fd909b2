//! Curve25519 and its birational twin edwards25519 (RFC 7748, section 4.1).

use quadrille_field::words::from_hex;
use quadrille_field::{Fe, Modulus, P25519, Portable, SquareRoot};

use crate::curve::{BackendFor, Curve, Element, Group};
use crate::law::GroupCurve;
use crate::models::edwards::{EdwardsCurve, EdwardsLaw, Entry, Lifted, StandardCurve};
use crate::models::montgomery::right_to_left::BaseTable;
use crate::models::montgomery::{MontgomeryCurve, XPoint, XdhCurve};
use crate::ops::dispatch::compile;
#[allow(unused_imports, reason = "each scheme's feature takes some")]
use crate::ops::{
    Root, edwards::*, edwards_vartime::*, maps::*, montgomery::*, products::*, serial::*,
    sums_vartime::*,
};
use crate::table::{Shape, Table, stored_entries, stored_table};

/// Curve25519.
#[derive(Clone, Copy, Debug)]
pub struct Curve25519;

impl Curve25519 {
    /// The shape of `tables/edwards25519.bin`.
    pub const SHAPE: Shape = Shape { bits: 255, window: 5, spacing: 1 };
    /// The shape of `tables/edwards25519-small.bin`.
    pub const SMALL_SHAPE: Shape = Shape { bits: 255, window: 4, spacing: 4 };
    /// X, Y, Z and T of the base point of edwards25519.
    pub const BASE: [[u64; 4]; 4] = [
        from_hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
        from_hex("6666666666666666666666666666666666666666666666666666666666666658"),
        [1, 0, 0, 0],
        from_hex("67875f0fd78b766566ea4e8e64abe37d20f09f80775152f56dde8ab3a5b7dda3"),
    ];
    /// The base point of RFC 7748, for the right-to-left ladder.
    pub const LADDER_TABLE: BaseTable<'static, [u64; 4]> = BaseTable {
        x: [9, 0, 0, 0],
        mu: stored_entries!("curve25519-ladder.bin", [[u64; 4]; 1], 252).as_flattened(),
        end: [
            from_hex("587ec23abfdcb5773c9e8f6179ced466a128798cc59f484001a24bf1793a46b1"),
            from_hex("6430307687afab9fb24a80d4b2151d89b54ebfad9096fbb0e20e0f4f9c2cb458"),
        ],
    };
}

impl Curve for Curve25519 {
    type Field = P25519;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
}

impl Group for Curve25519 {
    type Order = Order;
}

impl GroupCurve for Curve25519 {
    type Law = EdwardsLaw;
}

impl MontgomeryCurve for Curve25519 {
    const A24: u32 = 121_666;
}

impl EdwardsCurve for Curve25519 {
    const D2: [u64; 4] =
        from_hex("2406d9dc56dffce7198e80f2eef3d13000e0149a8283b156ebd69b9426b2f159");
    const HALF: [u64; 4] = [u64::MAX - 8, u64::MAX, u64::MAX, u64::MAX >> 2];
    const BASE_TABLE: Table<'static, Entry<Self>> = cfg_select! {
        feature = "small-tables" => {
            stored_table!("edwards25519-small.bin", [[u64; 4]; 3], Curve25519::SMALL_SHAPE)
        }
        _ => stored_table!("edwards25519.bin", [[u64; 4]; 3], Curve25519::SHAPE),
    };
    const ODD_MULTIPLES: &'static [Entry<Self>] = cfg_select! {
        feature = "small-tables" => stored_entries!("edwards25519-odd-small.bin", [[u64; 4]; 3], 16),
        _ => stored_entries!("edwards25519-odd.bin", [[u64; 4]; 3], 128),
    };
}

impl StandardCurve for Curve25519 {
    /// x² = (y² - 1) / (d·y² + 1), with d = -121665/121666.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lift<B: BackendFor<Self>>(y: &Fe<B>) -> Lifted<B> {
        let (yy, one) = (y.square(), Fe::one(y.backend()));
        let u = (one - yy).mul_small([121_666; 4]);
        let (x, is_point) = P25519::sqrt_ratio(&u, &(yy - one).mul_small_add([121_665; 4], &-one));
        Lifted { x, is_point, imported: [x, *y] }
    }
}

impl XdhCurve for Curve25519 {
    const COFACTOR_BITS: u32 = 3;

    /// u = (1 + y) / (1 - y).
    #[inline]
    fn from_edwards(&[_, y, z]: &[Element<Self>; 3]) -> XPoint<Portable<P25519>> {
        XPoint { x: (z + y).reduce(), z: (z - y).reduce() }
    }
}

compile! {
    Curve25519:
    FixedBase,
    #[cfg(any(feature = "x25519", feature = "ed25519"))] FixedBaseEach,
    #[cfg(any(feature = "x25519", feature = "qdsa"))] Ladder,
    #[cfg(feature = "x25519")] LadderEach,
    #[cfg(feature = "qdsa")] Root,
    #[cfg(any(feature = "ed25519", feature = "qdsa"))] TabledSum,
    #[cfg(feature = "ed25519")] Decompress,
    #[cfg(feature = "ed25519")] Prepare,
    #[cfg(all(feature = "ed25519", feature = "alloc"))] SumEach,
    #[cfg(any(feature = "ed25519", feature = "group25519"))] Straus,
    #[cfg(all(any(feature = "ed25519", feature = "group25519"), feature = "alloc"))] Pippenger,
    #[cfg(feature = "group25519")] Add,
    #[cfg(feature = "group25519")] Double,
    #[cfg(feature = "group25519")] Normalize,
    #[cfg(feature = "group25519")] ShortSum,
    #[cfg(feature = "group25519")] LongSum,
    #[cfg(feature = "group25519")] ProductEach,
    #[cfg(all(feature = "group25519", feature = "alloc"))] FillTable,
    #[cfg(feature = "edwards25519")] RecoverXEach,
    #[cfg(feature = "edwards25519")] Elligator2Each,
    #[cfg(feature = "ristretto255")] DecodeRistretto,
    #[cfg(feature = "ristretto255")] EncodeRistretto,
    #[cfg(feature = "ristretto255")] MapToRistretto,
}
