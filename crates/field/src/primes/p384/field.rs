//! The field's constants, its choice of kernels, and its square root.

use super::modulus::P384;
use crate::backend::FieldBackend;
use crate::dispatch::kernels::Kernels;
use crate::dispatch::tuning::{self, Tuning};
use crate::element::Fe;
use crate::field::Field;
use crate::job::Declined;
use crate::modulus::OddModulus;
use crate::sqrt::{SquareRoot, runs_of_ones};
use crate::vector::mul32::Paired;

impl Field for P384 {
    const BITS: usize = 384;
    const ONE: [u64; 6] = [1, 0, 0, 0, 0, 0];

    fn invert(element: &[u64; 6]) -> [u64; 6] {
        Self::inverse(element)
    }
}

impl Kernels for P384 {
    type Assembly = Self;
    type Mul32 = Self;
    type Mul32Paired = Paired<Self>;
    type Mul52 = Self;
    type Doubles = Declined;

    const TUNING: Tuning = tuning::P384;
}

impl SquareRoot for P384 {
    /// x^((p - 3) / 4), whose exponent is 255 ones, a zero, 32 ones, 64 zeros and 30 ones. `ones_n` is
    /// x^(2^n - 1), on the chain of Faz-Hernández 2022, Equation 3.5.9.
    #[inline(always)]
    fn power_p34<B: FieldBackend<Field = Self>>(x: &Fe<B>) -> Fe<B> {
        let [ones_15, ones_30, ones_32] = runs_of_ones(x);
        let ones_60 = ones_30.square_times(30) * ones_30;
        let ones_120 = ones_60.square_times(60) * ones_60;
        let ones_240 = ones_120.square_times(120) * ones_120;
        let ones_255 = ones_240.square_times(15) * ones_15;
        (ones_255.square_times(33) * ones_32).square_times(94) * ones_30
    }
}
