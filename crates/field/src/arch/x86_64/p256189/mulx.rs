//! Four saturated words modulo 2^256 - 189 on MULX, with the incomplete reduction of the portable
//! kernels.

use quadrille_platform::Bit;

use crate::arch::x86_64::adx::{Adx, AdxKernels};
use crate::arch::x86_64::assembly::{clear_flags, mul_add, mul_add_last, op, products};
use crate::arch::x86_64::four_words::select;
use crate::arch::x86_64::mulx::{Mulx, MulxKernels};
use crate::primes::p256189::modulus::P256189;

/// Adds or subtracts a small word, and then 189 if that wrapped, which stays within the low word.
macro_rules! wrap {
    ($first:ident $rest:ident, $word:tt) => {
        concat!(
            op!($first c0, $word), op!($rest c1, 0), op!($rest c2, 0), op!($rest c3, 0),
            op!(sbb $word, $word), op!(and $word, 189), op!($first c0, $word),
        )
    };
}

/// Reduces c0..c3 and a small `$top`.
macro_rules! fold {
    ($top:tt) => { concat!(op!(imul $top, $top, 189), wrap!(add adc, $top)) };
}

/// Reduces a product, by 2^256 ≡ 189.
macro_rules! reduce {
    (Mulx) => {
        concat!(
            "mov edx, 189\n",
            products!(add: c5 => c1 c2, c7 => c3, new c5),
            products!(add: c4 => c0 c1, c6 => c2 c3, c5),
            fold!(c5),
        )
    };
    (Adx) => {
        concat!(
            "mov edx, 189\n",
            clear_flags!(),
            mul_add!(c4 => c0, c1), mul_add!(c5 => c1, c2), mul_add!(c6 => c2, c3),
            mul_add_last!(c7 => c3, c4),
            fold!(c4),
        )
    };
}

impl MulxKernels for P256189 {
    #[inline(always)]
    fn add(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear!(a, b, add adc, [], op!(sbb c4, c4), op!(and c4, 189), wrap!(add adc, c4))
    }

    #[inline(always)]
    fn sub(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear!(a, b, sub sbb, [], op!(sbb c4, c4), op!(and c4, 189), wrap!(sub sbb, c4))
    }

    #[inline(always)]
    fn mul(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        multiply!(Mulx, a, b, reduce!(Mulx))
    }

    #[inline(always)]
    fn square(_: Mulx, a: &[u64; 4]) -> [u64; 4] {
        square!(Mulx, a, reduce!(Mulx))
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
        select(bit, yes, no)
    }
}

impl AdxKernels for P256189 {
    #[inline(always)]
    fn mul(_: Adx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        multiply!(Adx, a, b, reduce!(Adx))
    }

    #[inline(always)]
    fn square(_: Adx, a: &[u64; 4]) -> [u64; 4] {
        square!(Adx, a, reduce!(Adx))
    }
}
