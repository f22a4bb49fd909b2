//! The primes of two BN curves: 36u⁴ + 36u³ + 24u² + 6u + 1.

use crate::dispatch::kernels::Kernels;
use crate::dispatch::tuning::{self, Tuning};
use crate::job::Declined;
use crate::modulus::Modulus;
use crate::montgomery::vectors::{Montgomery32, Montgomery52};
use crate::montgomery::words::MontgomeryPrime;
use crate::sqrt::SquareRoot;
use crate::tower::pairing::{TowerPrime, squared::TowerWords};
use crate::words::from_hex;

macro_rules! prime {
    ($(#[$doc:meta])* $name:ident = $modulus:literal, with xi = $xi:literal + i) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Modulus for $name {
            type Words = [u64; 4];

            const MODULUS: [u64; 4] = from_hex($modulus);
        }

        impl MontgomeryPrime for $name {}

        impl SquareRoot for $name {}

        impl TowerPrime for $name {
            const XI: u32 = $xi;
        }

        impl Kernels for $name {
            type Assembly = TowerWords;
            type Mul32 = Montgomery32<Self, 10>;
            type Mul32Paired = Declined;
            type Mul52 = Montgomery52<Self, 6>;
            type Doubles = Declined;

            const TUNING: Tuning = tuning::BN;
        }
    };
}

prime! {
    /// The field of Ethereum's curve, with u = 4965661367192848881.
    Bn254 = "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", with xi = 9 + i
}

prime! {
    /// The field of the curve of Nogami and others, with u = -(2^62 + 2^55 + 1).
    Bn254Nogami = "2523648240000001ba344d80000000086121000000000013a700000000000013", with xi = 1 + i
}
