//! Four saturated words on MULX. Reduced means below 2^255 + 2^213, and any 256 bits are loose.

use core::arch::asm;

use quadrille_platform::Bit;

use crate::arch::x86_64::assembly::{op, products};
use crate::arch::x86_64::four_words::select;
use crate::arch::x86_64::mulx::{Mulx, MulxKernels};
use crate::primes::p25519::modulus::P25519;

/// Adds `$top` · 2^256, and `rdx` times a number of three words, to c0..c3. `$top` is at most 2^20, and
/// `rdx` is below that.
///
/// What lies above bit 254 is folded first, by 2^255 ≡ 19. Then c3 is below 2^63 and gains at most `rdx`,
/// so neither chain carries out, and nothing is left to fold after them.
macro_rules! fold {
    ($top:tt, $first:tt, $second:tt, $third:tt) => {
        concat!(
            op!(btr c3, 63), op!(adc $top, $top), op!(imul $top, $top, 19),
            op!(mulx hi, lo, $first), op!(add c0, lo), op!(adc c1, hi),
            op!(mulx hi, lo, $third), op!(adc c2, lo), op!(adc c3, hi),
            op!(mulx hi, lo, $second), op!(add c0, $top), op!(adc c1, lo), op!(adc c2, hi), op!(adc c3, 0),
        )
    };
}
pub(super) use fold;

/// Reduces a product, by 2^256 ≡ 38.
macro_rules! reduce {
    () => {
        concat!("mov edx, 38\n", products!(add: c7 => c3, new c7), fold!(c7, c4, c5, c6))
    };
}
pub(super) use reduce;

impl MulxKernels for P25519 {
    #[inline(always)]
    fn add(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        // After a carry less than 2^214 is left, so there is no second one.
        linear! { a, b, add adc, [],
            op!(sbb c4, c4), op!(and c4, 38),
            op!(add c0, c4), op!(adc c1, 0), op!(adc c2, 0), op!(adc c3, 0)
        }
    }

    #[inline(always)]
    fn sub(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear! { a, b, sub sbb, [],
            op!(sbb c4, c4), op!(and c4, 38),
            op!(sub c0, c4), op!(sbb c1, 0), op!(sbb c2, 0), op!(sbb c3, 0)
        }
    }

    #[inline(always)]
    fn mul(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        multiply!(Mulx, a, b, reduce!())
    }

    #[inline(always)]
    fn square(_: Mulx, a: &[u64; 4]) -> [u64; 4] {
        square!(Mulx, a, reduce!())
    }

    #[inline(always)]
    fn mul_small_add(_: Mulx, a: &[u64; 4], k: u32, b: &[u64; 4]) -> [u64; 4] {
        let mut c = *b;
        // SAFETY: the `Mulx` proves BMI2. Only registers are used.
        unsafe {
            asm!(
                products!(add: a3 => c3, new a3),
                fold!(a3, a0, a1, a2),
                a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = inout(reg) a[3] => _,
                c0 = inout(reg) c[0], c1 = inout(reg) c[1], c2 = inout(reg) c[2], c3 = inout(reg) c[3],
                in("rdx") u64::from(k), lo = out(reg) _, hi = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        c
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
        select(bit, yes, no)
    }
}
