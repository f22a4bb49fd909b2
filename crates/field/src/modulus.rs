//! A modulus, and what follows from it alone.

use crate::constants::{bit_length, negated_inverse, power_of_two};
use crate::safegcd::Inverter;
use crate::words::Words;

/// The prime of a field, or the order of a group. An extension field repeats its prime for each
/// coefficient.
pub trait Modulus: Copy + 'static {
    /// An integer or an element, as saturated words.
    type Words: Words;

    /// The modulus. Its top word is not 0.
    const MODULUS: Self::Words;
}

/// The constants of Montgomery's arithmetic with R = 2^(64 · words), and inversion. Every odd
/// [`Modulus`] of two to twelve words has them.
pub trait OddModulus: Modulus {
    /// The length of the modulus in bits.
    const BIT_LENGTH: usize;
    /// R, reduced.
    const R: Self::Words;
    /// R², reduced.
    const R_SQUARED: Self::Words;
    /// -1 / modulus, modulo 2^64.
    const NEGATED_INVERSE: u64;

    /// The inverse of an integer below the modulus and prime to it, or 0 for 0.
    fn inverse(integer: &Self::Words) -> Self::Words;
    /// The same for a public integer.
    fn inverse_vartime(integer: &Self::Words) -> Self::Words;
    /// [`inverse`](Self::inverse), and one modulo `M` of the same length, in less time than apart.
    fn inverse_with<M: Modulus<Words = Self::Words>>(
        integers: [&Self::Words; 2],
    ) -> [Self::Words; 2];
}

impl<const N: usize, M: Modulus<Words = [u64; N]>> OddModulus for M
where
    [u64; N]: Invertible,
{
    const BIT_LENGTH: usize = bit_length(&M::MODULUS);
    const R: [u64; N] = power_of_two(&M::MODULUS, 64 * N);
    const R_SQUARED: [u64; N] = power_of_two(&M::MODULUS, 128 * N);
    const NEGATED_INVERSE: u64 = negated_inverse(M::MODULUS[0]);

    #[inline(never)]
    fn inverse(integer: &[u64; N]) -> [u64; N] {
        integer.invert::<M, true>()
    }

    #[inline(never)]
    fn inverse_vartime(integer: &[u64; N]) -> [u64; N] {
        integer.invert::<M, false>()
    }

    #[inline(never)]
    fn inverse_with<Other: Modulus<Words = [u64; N]>>(integers: [&[u64; N]; 2]) -> [[u64; N]; 2] {
        // Where flash is scarce, a third copy of the code is not worth it.
        if cfg!(x86_backends) {
            Invertible::invert_both::<M, Other>(integers)
        } else {
            [M::inverse(integers[0]), Other::inverse(integers[1])]
        }
    }
}

/// A length of words for which the number of [`Inverter`]'s limbs is known.
pub trait Invertible: Words {
    fn invert<M: Modulus<Words = Self>, const SECRET: bool>(&self) -> Self;
    fn invert_both<A: Modulus<Words = Self>, B: Modulus<Words = Self>>(x: [&Self; 2]) -> [Self; 2];
}

macro_rules! invertible {
    ($($words:literal)*) => {$(
        impl Invertible for [u64; $words] {
            #[inline(always)]
            fn invert<M: Modulus<Words = Self>, const SECRET: bool>(&self) -> Self {
                let inverter = &const { Inverter::<$words, { $words + 1 }>::new(M::MODULUS) };
                if const { SECRET } { inverter.invert(self) } else { inverter.invert_vartime(self) }
            }

            #[inline(always)]
            fn invert_both<A: Modulus<Words = Self>, B: Modulus<Words = Self>>(x: [&Self; 2]) -> [Self; 2] {
                let first = &const { Inverter::<$words, { $words + 1 }>::new(A::MODULUS) };
                Inverter::invert_each([first, &const { Inverter::new(B::MODULUS) }], x)
            }
        }
    )*};
}

invertible!(2 3 4 5 6 7 8 9 10 11 12);
