//! Four saturated words on MULX, with the bounds of the portable kernels.

use core::arch::asm;

use quadrille_platform::Bit;

use crate::arch::x86_64::assembly::{op, products};
use crate::arch::x86_64::four_words::select;
use crate::arch::x86_64::mulx::{Mulx, MulxKernels};
use crate::primes::p25519::modulus::P25519;

/// Reduces c0..c3 and `$top`, which is at most 2^20: what is above bit 254 by 2^255 ≡ 19.
macro_rules! fold {
    ($top:tt) => {
        concat!(
            op!(btr c3, 63),
            op!(adc $top, $top),
            op!(imul $top, $top, 19),
            op!(add c0, $top),
            op!(adc c1, 0),
            op!(adc c2, 0),
            op!(adc c3, 0),
        )
    };
}
pub(super) use fold;

impl MulxKernels for P25519 {
    #[inline(always)]
    fn add(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear!(a, b, add adc, [], op!(sbb c4, c4), op!(and c4, 38), op!(add c0, c4))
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
        multiply!(Mulx, a, b, fold_upper_half!(Mulx, 38, fold))
    }

    #[inline(always)]
    fn square(_: Mulx, a: &[u64; 4]) -> [u64; 4] {
        square!(Mulx, a, fold_upper_half!(Mulx, 38, fold))
    }

    #[inline(always)]
    fn mul_small_add(_: Mulx, a: &[u64; 4], k: u32, b: &[u64; 4]) -> [u64; 4] {
        let mut c = [0; 4];
        // SAFETY: the `Mulx` proves BMI2. Only the four words of `a` and `b` are read.
        unsafe {
            asm!(
                first_row!(),
                op!(add c0, [b + 0]), op!(adc c1, [b + 1]), op!(adc c2, [b + 2]), op!(adc c3, [b + 3]),
                op!(adc c4, 0),
                fold!(c4),
                a = in(reg) a, b = in(reg) b, in("rdx") u64::from(k),
                c0 = out(reg) c[0], c1 = out(reg) c[1], c2 = out(reg) c[2], c3 = out(reg) c[3],
                c4 = out(reg) _, lo = out(reg) _,
                options(pure, readonly, nostack),
            );
        }
        c
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
        select(bit, yes, no)
    }
}
