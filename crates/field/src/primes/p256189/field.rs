//! The field's constants and its choice of kernels.

use super::modulus::P256189;
use crate::dispatch::kernels::Kernels;
use crate::dispatch::tuning::{self, Tuning};
use crate::field::Field;
use crate::job::Declined;
use crate::modulus::OddModulus;
use crate::montgomery::vectors::Montgomery32;
use crate::sqrt::SquareRoot;

impl Field for P256189 {
    const BITS: usize = 256;
    const ONE: [u64; 4] = [1, 0, 0, 0];

    fn invert(element: &[u64; 4]) -> [u64; 4] {
        Self::inverse(element)
    }
}

impl Kernels for P256189 {
    type Assembly = Self;
    type Mul32 = Montgomery32<Self, 10>;
    type Mul32Paired = Declined;
    type Mul52 = Self;
    type Doubles = Self;

    const TUNING: Tuning = tuning::P256189;
}

impl SquareRoot for P256189 {}
