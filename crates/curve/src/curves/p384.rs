//! NIST P-384 (its parameters are in RFC 5903, section 3.2).

use quadrille_field::constants::multiple;
use quadrille_field::words::from_hex;
use quadrille_field::{Field, Modulus, P384, stored};

use crate::curve::{Curve, Group};
use crate::law::GroupCurve;
use crate::maps::SswuCurve;
use crate::models::weierstrass::{
    Coefficient, Entry, PrimeCurve, WeierstrassCurve, WeierstrassLaw,
};
use crate::ops::dispatch::compile;
use crate::ops::{maps::*, products::*, serial::*, sums_vartime::*, weierstrass::*};
use crate::table::{Shape, Table, stored_table};

/// The curve P-384.
#[derive(Clone, Copy, Debug)]
pub struct NistP384;

impl NistP384 {
    /// The shape of `tables/p384.bin`.
    pub const SHAPE: Shape = Shape { bits: 384, window: 5, spacing: 1 };
    /// The shape of `tables/p384-small.bin`.
    pub const SMALL_SHAPE: Shape = Shape { bits: 384, window: 5, spacing: 19 };
    /// The shape of `tables/p384-odd.bin`: one long row.
    pub const ODD_SHAPE: Shape = Shape { bits: 0, window: 9, spacing: 1 };
}

impl Curve for NistP384 {
    type Field = P384;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 6];

    const MODULUS: [u64; 6] = from_hex(
        "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973",
    );
}

impl Group for NistP384 {
    type Order = Order;
}

impl WeierstrassCurve for NistP384 {
    const A: [u64; 6] = multiple(&P384::MODULUS, &P384::ONE, -3);
    const A_IS: Coefficient = Coefficient::Minus3;
    const B: [u64; 6] = stored::<P384, _>(
        "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
    );
    const B3: [u64; 6] = multiple(&P384::MODULUS, &Self::B, 3);
}

impl PrimeCurve for NistP384 {
    const BASE_TABLE: Table<'static, Entry<Self>> = cfg_select! {
        feature = "small-tables" => stored_table!("p384-small.bin", Entry<NistP384>, NistP384::SMALL_SHAPE),
        _ => stored_table!("p384.bin", Entry<NistP384>, NistP384::SHAPE),
    };
    const ODD_MULTIPLES: &'static [Entry<Self>] = cfg_select! {
        feature = "small-tables" => Self::BASE_TABLE.entries.split_at(Self::SMALL_SHAPE.row_len()).0,
        _ => stored_table!("p384-odd.bin", Entry<NistP384>, NistP384::ODD_SHAPE).entries,
    };
    const FITS_LADDER: bool = true;
}

impl GroupCurve for NistP384 {
    type Law = WeierstrassLaw;
}

impl SswuCurve for NistP384 {
    const Z: [u64; 6] = multiple(&P384::MODULUS, &P384::ONE, -12);
    const SQRT_MINUS_Z: [u64; 6] = stored::<P384, _>(
        "d5334b59a94fdb638e0faff17c25d02280671c7c2974ac78e078d03463347f39c3f21e0657f081e6eb1d13970a59d94c",
    );
}

compile! {
    NistP384:
    FixedBase, VariableBase, VariableBaseEach, Straus, IsSum,
    Add, Double, Normalize, ShortSum, LongSum, ProductEach, RecoverYEach, SswuEach,
    #[cfg(feature = "alloc")] Pippenger,
    #[cfg(feature = "alloc")] FillTable,
}
