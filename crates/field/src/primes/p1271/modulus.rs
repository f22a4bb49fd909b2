//! The prime, and the stored form of the extension.

use crate::modulus::Modulus;

/// GF(2^127 - 1).
#[derive(Clone, Copy, Debug)]
pub struct P1271;

/// GF((2^127 - 1)²). An element is stored as its real part and then its imaginary part.
#[derive(Clone, Copy, Debug)]
pub struct P1271Squared;

impl Modulus for P1271 {
    type Words = [u64; 2];

    const MODULUS: [u64; 2] = [u64::MAX, u64::MAX >> 1];
}

impl Modulus for P1271Squared {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] = Self::from_parts([P1271::MODULUS; 2]);
}

impl P1271Squared {
    /// The element with this real and this imaginary part.
    #[inline(always)]
    pub const fn from_parts([real, imaginary]: [[u64; 2]; 2]) -> [u64; 4] {
        [real[0], real[1], imaginary[0], imaginary[1]]
    }

    /// The real and the imaginary part.
    #[inline(always)]
    pub const fn parts(element: &[u64; 4]) -> [[u64; 2]; 2] {
        [[element[0], element[1]], [element[2], element[3]]]
    }
}
