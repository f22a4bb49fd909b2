//! y² = x³ - 3x + B over GF(2^256 - 189), with cofactor 10.

use quadrille_field::constants::multiple;
use quadrille_field::words::from_hex;
use quadrille_field::{Field, Modulus, P256189};

use super::WEIERSTRASS_SHAPE;
use crate::curve::{Curve, Group};
use crate::law::GroupCurve;
use crate::models::weierstrass::{
    Coefficient, Entry, PrimeCurve, WeierstrassCurve, WeierstrassLaw,
};
use crate::table::{Table, stored_table};

/// The curve jac256189.
#[derive(Clone, Copy, Debug)]
pub struct Jac256189;

impl Curve for Jac256189 {
    type Field = P256189;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("19999999999999999999999999999999cc6bd10647eac1cb50d2ffe01b869d35");
}

impl Group for Jac256189 {
    type Order = Order;
}

impl WeierstrassCurve for Jac256189 {
    const A: [u64; 4] = multiple(&P256189::MODULUS, &P256189::ONE, -3);
    const A_IS: Coefficient = Coefficient::Minus3;
    const B: [u64; 4] =
        from_hex("fd63c3319814da55e88e9328e96273c483dca6cc84df53ec8d91b1b3e0237064");
    const B3: [u64; 4] = multiple(&P256189::MODULUS, &Self::B, 3);
}

impl PrimeCurve for Jac256189 {
    const BASE_TABLE: Table<'static, Entry<Self>> =
        stored_table!("jac256189.bin", [[u64; 4]; 2], WEIERSTRASS_SHAPE);
    const ODD_MULTIPLES: &'static [Entry<Self>] = Self::BASE_TABLE.entries.split_at(16).0;
    const FITS_LADDER: bool = true;
}

impl GroupCurve for Jac256189 {
    type Law = WeierstrassLaw;
}

compile_group!(Jac256189);
