//! -x² + y² = 1 + 358·x²·y² over GF(2^256 - 189), with cofactor 4.

use quadrille_field::constants::half;
use quadrille_field::words::from_hex;
use quadrille_field::{Modulus, P256189};

use super::EDWARDS_SHAPE;
use crate::curve::{Curve, Group};
use crate::law::GroupCurve;
use crate::models::edwards::{EdwardsCurve, EdwardsLaw, Entry};
use crate::table::{Table, stored_entries, stored_table};

/// The curve ted256189.
#[derive(Clone, Copy, Debug)]
pub struct Ted256189;

impl Curve for Ted256189 {
    type Field = P256189;
}

/// The order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("40000000000000000000000000000000304447e4b9c528a59da0c73c6565e08d");
}

impl Group for Ted256189 {
    type Order = Order;
}

impl Ted256189 {
    /// X, Y, Z and T of the base point.
    pub const BASE: [[u64; 4]; 4] = [
        from_hex("fb63bccd3786b408af50b4946f243c70c467cfa16122265c2ddad48217a7db4d"),
        from_hex("429244592535d467d44bc6062885d2fdac933a47240cfaf56af5d0de46689b0f"),
        [1, 0, 0, 0],
        from_hex("f002c87773c74fa1d95fc945dd11a36a0e18143ea2efb487722ae7c23a07b110"),
    ];
}

impl EdwardsCurve for Ted256189 {
    const D2: [u64; 4] = [2 * 358, 0, 0, 0];
    const HALF: [u64; 4] = half(&P256189::MODULUS);
    const BASE_TABLE: Table<'static, Entry<Self>> =
        stored_table!("ted256189.bin", [[u64; 4]; 3], EDWARDS_SHAPE);
    const ODD_MULTIPLES: &'static [Entry<Self>] =
        stored_entries!("ted256189-odd.bin", [[u64; 4]; 3], 32);
}

impl GroupCurve for Ted256189 {
    type Law = EdwardsLaw;
}

compile_group!(Ted256189);
