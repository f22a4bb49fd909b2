//! A prime on the generic kernels, added from outside by its constants alone.

use quadrille_field::tuning::{self, Tuning};
use quadrille_field::{
    Declined, Kernels, Modulus, Montgomery32, Montgomery52, MontgomeryPrime, MontgomeryWords,
    SquareRoot,
};

/// 2^127 - 1.
#[derive(Clone, Copy)]
pub(crate) struct P127;

impl Modulus for P127 {
    type Words = [u64; 2];

    const MODULUS: [u64; 2] = [u64::MAX, u64::MAX >> 1];
}

impl MontgomeryPrime for P127 {}

impl SquareRoot for P127 {}

impl Kernels for P127 {
    type Assembly = MontgomeryWords;
    type Mul32 = Montgomery32<Self, 5>;
    type Mul32Paired = Declined;
    type Mul52 = Montgomery52<Self, 3>;
    type Doubles = Declined;

    const TUNING: Tuning = tuning::GENERIC;
}
