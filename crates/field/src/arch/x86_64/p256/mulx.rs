//! Montgomery's arithmetic modulo the prime of P-256, on MULX. Every result is below the prime.

use quadrille_platform::Bit;

use crate::arch::x86_64::adx::{Adx, AdxKernels};
use crate::arch::x86_64::assembly::{clear_flags, mul_add, op, products};
use crate::arch::x86_64::four_words::select;
use crate::arch::x86_64::mulx::{Mulx, MulxKernels};
use crate::primes::p256::modulus::P256;

/// Adds the multiple of p that clears `$q`, which then holds the new top word. Since p ≡ -1, that
/// is `$q` times p + 1 = 2^96 + 2^192·rdx.
macro_rules! clear {
    ($q:ident, $c1:ident, $c2:ident, $c3:ident) => {
        concat!(
            op!(mov lo, $q), op!(shl lo, 32), op!(mov hi, $q), op!(shr hi, 32),
            op!(add $c1, lo), op!(adc $c2, hi),
            op!(mulx $q, lo, $q), op!(adc $c3, lo), op!(adc $q, 0),
        )
    };
}

/// Subtracts p from c0..c3 and the carry flag, unless they are below it. `$p3` is its top word.
macro_rules! below_twice {
    ($p3:tt) => {
        concat!(
            op!(sbb hi, hi),
            op!(mov c4, c0), op!(mov c5, c1), op!(mov c6, c2), op!(mov c7, c3),
            "mov {lo:e}, 0xffffffff\n",
            op!(sub c4, "-1"), op!(sbb c5, lo), op!(sbb c6, 0), op!(sbb c7, $p3), op!(sbb hi, 0),
            op!(cmovnc c0, c4), op!(cmovnc c1, c5), op!(cmovnc c2, c6), op!(cmovnc c3, c7),
        )
    };
}

/// Four rounds leave at most p of the lower half. The upper half is below p.
macro_rules! reduce {
    () => {
        concat!(
            "mov rdx, 0xffffffff00000001\n",
            clear!(c0, c1, c2, c3), clear!(c1, c2, c3, c0), clear!(c2, c3, c0, c1), clear!(c3, c0, c1, c2),
            op!(add c0, c4), op!(adc c1, c5), op!(adc c2, c6), op!(adc c3, c7),
            below_twice!(rdx),
        )
    };
}

impl MulxKernels for P256 {
    #[inline(always)]
    fn add(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear!(a, b, add adc, [lo hi p3], "mov {p3}, 0xffffffff00000001", below_twice!(p3))
    }

    /// After a borrow it adds p, whose words follow from the mask.
    #[inline(always)]
    fn sub(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        linear! { a, b, sub sbb, [p3],
            op!(sbb c4, c4), "mov {c5:e}, {c4:e}", op!(mov p3, c5), "neg {p3}",
            op!(add c0, c4), op!(adc c1, c5), op!(adc c2, 0), op!(adc c3, p3)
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
    fn select(_: Mulx, bit: Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
        select(bit, yes, no)
    }
}

impl AdxKernels for P256 {
    #[inline(always)]
    fn mul(_: Adx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        multiply!(Adx, a, b, reduce!())
    }

    #[inline(always)]
    fn square(_: Adx, a: &[u64; 4]) -> [u64; 4] {
        square!(Adx, a, reduce!())
    }
}
