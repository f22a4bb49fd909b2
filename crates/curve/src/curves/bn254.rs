//! Ethereum's curve alt_bn128, y² = x³ + 3, with the generators of EIP-197.

use quadrille_field::pairing::Parts;
use quadrille_field::words::from_hex;
use quadrille_field::{Bn254, Modulus, stored};

use super::bn::{BnPrime, SHAPE, compile_groups, row};
use crate::mul::endomorphism::Lattice;
use crate::table::{Table, stored_table};

const U: i128 = 4965661367192848881;

/// The order of each group.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
}

impl BnPrime for Bn254 {
    type Order = Order;

    const U: i64 = U as i64;
    const B: u32 = 3;
    const TWIST_B: Parts = [
        stored::<Self, _>("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5"),
        stored::<Self, _>("009713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"),
    ];
    const GAMMA: Parts = [
        stored::<Self, _>("1284b71c2865a7dfe8b99fdd76e68b605c521e08292f2176d60b35dadcc9e470"),
        stored::<Self, _>("246996f3b4fae7e6a6327cfe12150b8e747992778eeec7e5ca5cf05f80f362ac"),
    ];
    const BETA: [u64; 4] = stored::<Self, _>("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe");

    const G1_TABLE: Table<'static, [[u64; 4]; 2]> =
        stored_table!("bn254-g1.bin", [[u64; 4]; 2], SHAPE);
    const G2_TABLE: Table<'static, [[u64; 8]; 2]> =
        stored_table!("bn254-g2.bin", [[u64; 8]; 2], SHAPE);
    const G1_LATTICE: &Lattice<[u64; 4]> = &Lattice {
        basis: &[&row([6 * U * U + 4 * U + 1, 2 * U + 1]), &row([2 * U + 1, -6 * U * U - 2 * U])],
        quotients: &[from_hex("24ccef014a773d2cf7a7bd9d4391eb18e"), from_hex("2d91d232ec7e0b3d7")],
        bits: 127,
    };
    const G2_LATTICE: &Lattice<[u64; 4]> = &Lattice {
        basis: &[
            &row([2 * U, U + 1, -U, U]),
            &row([U, -U, U, 2 * U + 1]),
            &row([U + 1, U, U, -2 * U]),
            &row([2 * U + 1, -U, -U - 1, -U]),
        ],
        quotients: &[
            from_hex("9e80318ab0d92b9308e5da66fc7184ae46f4bda995d51bb1"),
            from_hex("9e80318ab0d92b9555b4ca7ba3e5577f2dff291532e42728"),
            from_hex("9e80318ab0d92b9555b4ca7ba3e55782071c4c43fac4db00"),
            from_hex("9e80318ab0d92b9555b4ca7ba3e5577dc170977dcef3cd3f"),
        ],
        bits: 64,
    };
}

compile_groups!(Bn254);
