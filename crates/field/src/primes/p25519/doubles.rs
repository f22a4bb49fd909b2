//! Six floating-point limbs of 43 bits.

use super::modulus::P25519;
use super::portable::fold;
use crate::field::PortableKernels;
use crate::multiprecision::Baseline;
use crate::vector::fractions::Fractions;
use crate::vector::six_fractions::SixFractions;

impl Fractions<6> for P25519 {
    /// 8p = 2^258 - 152.
    const WRAP: f64 = 152.0;
    /// Loose limbs are about ±1, so a column's terms sum to less than 1024.
    const MIDDLE: f64 = 3.0 * 1024.0;
}

impl SixFractions for P25519 {
    const LOOSE_TERMS: u32 = 2;

    #[inline(always)]
    fn least_residue(words: &[u64; 4], top: u64) -> [u64; 4] {
        Self::canonical(&fold(Baseline, (*words, top)), 0)
    }
}
