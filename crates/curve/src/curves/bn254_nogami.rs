//! The curve y² = x³ + 2 of Longa 2011, section 6.4.1. G1's generator is (-1, 1), and G2's is 2p - n
//! times (-i, 1).

use quadrille_field::pairing::Parts;
use quadrille_field::words::from_hex;
use quadrille_field::{Bn254Nogami, Modulus, stored};

use super::bn::{BnPrime, SHAPE, compile_groups, row};
use crate::mul::endomorphism::Lattice;
use crate::table::{Table, stored_table};

const U: i128 = -((1 << 62) + (1 << 55) + 1);

/// The order of each group.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("2523648240000001ba344d8000000007ff9f800000000010a10000000000000d");
}

impl BnPrime for Bn254Nogami {
    type Order = Order;

    const U: i64 = U as i64;
    const B: u32 = 2;
    const TWIST_B: Parts = [
        stored::<Self, _>("1"),
        stored::<Self, _>("2523648240000001ba344d80000000086121000000000013a700000000000012"),
    ];
    const GAMMA: Parts = [
        stored::<Self, _>("1b377619212e7c8cb6499b50a846953f850974924d3f77c2e17de6c06f2a6de9"),
        stored::<Self, _>("09ebee691ed1837503eab22f57b96ac8dc178b6db2c08850c582193f90d5922a"),
    ];
    const BETA: [u64; 4] =
        stored::<Self, _>("25236482400000017080eb4000000006181800000000000cd98000000000000b");

    const G1_TABLE: Table<'static, [[u64; 4]; 2]> =
        stored_table!("bn254-nogami-g1.bin", [[u64; 4]; 2], SHAPE);
    const G2_TABLE: Table<'static, [[u64; 8]; 2]> =
        stored_table!("bn254-nogami-g2.bin", [[u64; 8]; 2], SHAPE);
    const G1_LATTICE: &Lattice<[u64; 4]> = &Lattice {
        basis: &[&row([6 * U * U + 4 * U + 1, 2 * U + 1]), &row([-2 * U - 1, 6 * U * U + 2 * U])],
        quotients: &[from_hex("2a01fab7e04a017bd3a22fc67c12a7c5d"), from_hex("37937ca688a6b4905")],
        bits: 126,
    };
    const G2_LATTICE: &Lattice<[u64; 4]> = &Lattice {
        basis: &[
            &row([-2 * U - 1, U, U + 1, U]),
            &row([-U - 1, -U, -U, 2 * U]),
            &row([-U, U, -U, -2 * U - 1]),
            &row([-2 * U, -U - 1, U, -U]),
        ],
        quotients: &[
            from_hex("a957fab5402a55fc0d305f177b0b3c3e78cd599c2aa84979"),
            from_hex("a957fab5402a55fc0d305f177b0b3c43aea10938fa493704"),
            from_hex("a957fab5402a55fc0d305f177b0b3c4035693ed06fddedff"),
            from_hex("a957fab5402a55fead500a957fab53fbb2f05603ebd2c5d6"),
        ],
        bits: 64,
    };
}

compile_groups!(Bn254Nogami);
