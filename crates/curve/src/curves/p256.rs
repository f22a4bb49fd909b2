//! NIST P-256 (its parameters are in RFC 5903, section 3.1).

use quadrille_field::constants::multiple;
use quadrille_field::words::from_hex;
use quadrille_field::{Field, Modulus, P256, stored};

use crate::curve::{Curve, Group};
use crate::law::GroupCurve;
use crate::maps::SswuCurve;
use crate::models::weierstrass::{
    Coefficient, Entry, PrimeCurve, WeierstrassCurve, WeierstrassLaw,
};
use crate::ops::dispatch::compile;
use crate::ops::{maps::*, products::*, serial::*, sums_vartime::*, weierstrass::*};
use crate::table::{Shape, Table, stored_table};

/// The curve P-256.
#[derive(Clone, Copy, Debug)]
pub struct NistP256;

impl NistP256 {
    /// The shape of `tables/p256.bin`.
    pub const SHAPE: Shape = Shape { bits: 256, window: 5, spacing: 1 };
    /// The shape of `tables/p256-small.bin`.
    pub const SMALL_SHAPE: Shape = Shape { bits: 256, window: 5, spacing: 17 };
    /// The shape of `tables/p256-odd.bin`: one long row.
    pub const ODD_SHAPE: Shape = Shape { bits: 0, window: 9, spacing: 1 };
}

impl Curve for NistP256 {
    type Field = P256;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
}

impl Group for NistP256 {
    type Order = Order;
}

impl WeierstrassCurve for NistP256 {
    const A: [u64; 4] = multiple(&P256::MODULUS, &P256::ONE, -3);
    const A_IS: Coefficient = Coefficient::Minus3;
    const B: [u64; 4] =
        stored::<P256, _>("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
    const B3: [u64; 4] = multiple(&P256::MODULUS, &Self::B, 3);
}

impl PrimeCurve for NistP256 {
    const BASE_TABLE: Table<'static, Entry<Self>> = cfg_select! {
        feature = "small-tables" => stored_table!("p256-small.bin", Entry<NistP256>, NistP256::SMALL_SHAPE),
        _ => stored_table!("p256.bin", Entry<NistP256>, NistP256::SHAPE),
    };
    const ODD_MULTIPLES: &'static [Entry<Self>] = cfg_select! {
        feature = "small-tables" => Self::BASE_TABLE.entries.split_at(Self::SMALL_SHAPE.row_len()).0,
        _ => stored_table!("p256-odd.bin", Entry<NistP256>, NistP256::ODD_SHAPE).entries,
    };
    const FITS_LADDER: bool = true;
}

impl GroupCurve for NistP256 {
    type Law = WeierstrassLaw;
}

impl SswuCurve for NistP256 {
    const Z: [u64; 4] = multiple(&P256::MODULUS, &P256::ONE, -10);
    const SQRT_MINUS_Z: [u64; 4] =
        stored::<P256, _>("25ac71c31e27646736870398ae7f554d8472e008b3aa2a49d332cbd81bcc3b80");
}

compile! {
    NistP256:
    FixedBase, VariableBase, VariableBaseEach, Straus, IsSum,
    Add, Double, Normalize, ShortSum, LongSum, ProductEach, RecoverYEach, SswuEach,
    #[cfg(feature = "alloc")] Pippenger,
    #[cfg(feature = "alloc")] FillTable,
}
