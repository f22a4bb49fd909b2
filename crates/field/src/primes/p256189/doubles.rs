//! Six floating-point limbs of 43 bits.

use super::modulus::P256189;
use crate::field::PortableKernels;
use crate::vector::fractions::Fractions;
use crate::vector::six_fractions::SixFractions;

impl Fractions<6> for P256189 {
    /// 4p = 2^258 - 756.
    const WRAP: f64 = 756.0;
    /// Loose limbs are about ±2, so a column's terms sum to less than 16384.
    const MIDDLE: f64 = 3.0 * 16384.0;
}

impl SixFractions for P256189 {
    /// Columns would be wide even with short sums.
    const LOOSE_TERMS: u32 = 4;

    #[inline(always)]
    fn least_residue(words: &[u64; 4], top: u64) -> [u64; 4] {
        Self::canonical(words, top)
    }
}
