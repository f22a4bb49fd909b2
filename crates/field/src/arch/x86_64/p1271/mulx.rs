//! Two saturated words on MULX, with the bounds of the portable kernels. Rows this short leave
//! ADX's second chain nothing to do.

use core::arch::asm;

use quadrille_platform::Bit;

use crate::arch::x86_64::adx::AdxKernels;
use crate::arch::x86_64::assembly::op;
use crate::arch::x86_64::mulx::{Mulx, MulxKernels};
use crate::primes::p1271::modulus::{P1271, P1271Squared};
use crate::primes::p1271::portable::{Narrow, SemiReduced, Wide, partwise};

/// Takes bit 127 of c0 and c1 off, and adds it to their sum with two more words.
macro_rules! wrap {
    ($low:tt, $high:tt) => {
        concat!(op!(btr c1, 63), op!(adc c0, $low), op!(adc c1, $high))
    };
}

/// Reduces the product of two reduced elements, whose upper 127 bits are below p.
#[inline(always)]
fn fold_product([mut c0, mut c1, c2, c3]: Wide) -> Narrow {
    // SAFETY: only registers are used.
    unsafe {
        asm!(
            op!(btr c1, 63), op!(adc c2, c2), op!(adc c3, c3),
            op!(add c0, c2), op!(adc c1, c3),
            wrap!(0, 0),
            c0 = inout(reg) c0, c1 = inout(reg) c1, c2 = inout(reg) c2 => _, c3 = inout(reg) c3 => _,
            options(pure, nomem, nostack),
        );
    }
    [c0, c1]
}

impl SemiReduced for Mulx {
    #[inline(always)]
    fn add(self, a: &Narrow, b: &Narrow) -> Narrow {
        let [mut c0, mut c1] = *a;
        // SAFETY: only registers are used.
        unsafe {
            asm!(
                op!(add c0, b0), op!(adc c1, b1),
                wrap!(0, 0),
                c0 = inout(reg) c0, c1 = inout(reg) c1, b0 = in(reg) b[0], b1 = in(reg) b[1],
                options(pure, nomem, nostack),
            );
        }
        [c0, c1]
    }

    #[inline(always)]
    fn sub(self, a: &Narrow, b: &Narrow) -> Narrow {
        let [mut c0, mut c1] = *a;
        // SAFETY: only registers are used.
        unsafe {
            asm!(
                op!(sub c0, b0), op!(sbb c1, b1),
                op!(btr c1, 63), op!(sbb c0, 0), op!(sbb c1, 0),
                c0 = inout(reg) c0, c1 = inout(reg) c1, b0 = in(reg) b[0], b1 = in(reg) b[1],
                options(pure, nomem, nostack),
            );
        }
        [c0, c1]
    }

    #[inline(always)]
    fn product(self, a: &Narrow, b: &Narrow) -> Wide {
        let mut c = [0; 4];
        // SAFETY: `self` proves BMI2. Only registers are used.
        unsafe {
            asm!(
                op!(mulx c1, c0, b0), op!(mulx c2, lo, b1), op!(add c1, lo),
                op!(mov rdx, c3),
                op!(mulx c3, lo, b1), op!(adc c2, lo), op!(adc c3, 0),
                op!(mulx rdx, lo, b0), op!(add c1, lo), op!(adc c2, rdx), op!(adc c3, 0),
                inout("rdx") a[0] => _, c3 = inout(reg) a[1] => c[3], b0 = in(reg) b[0], b1 = in(reg) b[1],
                c0 = out(reg) c[0], c1 = out(reg) c[1], c2 = out(reg) c[2], lo = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        c
    }

    #[inline(always)]
    fn add_product(self, sum: &Wide, a: &Narrow, b: &Narrow) -> Wide {
        let mut c = *sum;
        // SAFETY: `self` proves BMI2. Only registers are used.
        unsafe {
            asm!(
                op!(mulx hi, lo, b1), op!(add c1, lo), op!(adc c2, hi), op!(adc c3, 0),
                op!(mulx hi, lo, b0), op!(add c0, lo), op!(adc c1, hi),
                op!(mov rdx, a1),
                op!(mulx hi, lo, b1), op!(adc c2, lo), op!(adc c3, hi),
                op!(mulx hi, lo, b0), op!(add c1, lo), op!(adc c2, hi), op!(adc c3, 0),
                inout("rdx") a[0] => _, a1 = in(reg) a[1], b0 = in(reg) b[0], b1 = in(reg) b[1],
                c0 = inout(reg) c[0], c1 = inout(reg) c[1], c2 = inout(reg) c[2], c3 = inout(reg) c[3],
                lo = out(reg) _, hi = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        c
    }

    #[inline(always)]
    fn fold(self, &[mut c0, mut c1, c2, c3]: &Wide) -> Narrow {
        // SAFETY: only registers are used.
        unsafe {
            asm!(
                wrap!(c2, c3), wrap!(c2, c3), wrap!(0, 0),
                c0 = inout(reg) c0, c1 = inout(reg) c1, c2 = in(reg) c2, c3 = in(reg) c3,
                options(pure, nomem, nostack),
            );
        }
        [c0, c1]
    }

    #[inline(always)]
    fn mul_small_add(self, a: &Narrow, k: u32, b: &Narrow) -> Narrow {
        let [mut c0, mut c1] = *a;
        // SAFETY: `self` proves BMI2. Only registers are used.
        unsafe {
            asm!(
                op!(mulx hi, c0, c0), op!(mulx c2, c1, c1), op!(add c1, hi), op!(adc c2, 0),
                // Bit 127 and all above it: at most 2^20.
                op!(btr c1, 63), op!(adc c2, c2),
                op!(add c0, b0), op!(adc c1, b1),
                wrap!(c2, 0),
                // If that set bit 127 again, the rest is too small to carry.
                op!(btr c1, 63), op!(adc c0, 0),
                in("rdx") u64::from(k), b0 = in(reg) b[0], b1 = in(reg) b[1],
                c0 = inout(reg) c0, c1 = inout(reg) c1, c2 = out(reg) _, hi = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        [c0, c1]
    }
}

/// Left to the compiler, this goes through vector registers and stalls on the words' stores.
#[inline(always)]
fn select(bit: Bit, yes: &Narrow, no: &Narrow) -> Narrow {
    let [mut c0, mut c1] = *no;
    // SAFETY: only registers are used.
    unsafe {
        asm!(
            op!(test mask, mask), op!(cmovnz c0, y0), op!(cmovnz c1, y1),
            mask = in(reg) bit.mask(), y0 = in(reg) yes[0], y1 = in(reg) yes[1],
            c0 = inout(reg) c0, c1 = inout(reg) c1,
            options(pure, nomem, nostack),
        );
    }
    [c0, c1]
}

impl MulxKernels for P1271 {
    #[inline(always)]
    fn add(cpu: Mulx, a: &Narrow, b: &Narrow) -> Narrow {
        cpu.add(a, b)
    }

    #[inline(always)]
    fn sub(cpu: Mulx, a: &Narrow, b: &Narrow) -> Narrow {
        cpu.sub(a, b)
    }

    #[inline(always)]
    fn mul(cpu: Mulx, a: &Narrow, b: &Narrow) -> Narrow {
        fold_product(cpu.product(a, b))
    }

    #[inline(always)]
    fn square(_: Mulx, a: &Narrow) -> Narrow {
        let mut c = [0; 4];
        // SAFETY: the `Mulx` proves BMI2. Only registers are used.
        unsafe {
            asm!(
                // The upper word has 63 bits, so it can be doubled before the mixed product.
                "lea {hi}, [{c3} + {c3}]",
                op!(mulx c1, c0, rdx), op!(mulx hi, lo, hi),
                op!(mov rdx, c3), op!(mulx c3, c2, rdx),
                op!(add c1, lo), op!(adc c2, hi), op!(adc c3, 0),
                inout("rdx") a[0] => _, c3 = inout(reg) a[1] => c[3],
                c0 = out(reg) c[0], c1 = out(reg) c[1], c2 = out(reg) c[2], lo = out(reg) _, hi = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        fold_product(c)
    }

    #[inline(always)]
    fn mul_small_add(cpu: Mulx, a: &Narrow, k: u32, b: &Narrow) -> Narrow {
        cpu.mul_small_add(a, k, b)
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &Narrow, no: &Narrow) -> Narrow {
        select(bit, yes, no)
    }
}

impl MulxKernels for P1271Squared {
    #[inline(always)]
    fn add(cpu: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        partwise!(|a, b| cpu.add(a, b))
    }

    #[inline(always)]
    fn sub(cpu: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        partwise!(|a, b| cpu.sub(a, b))
    }

    #[inline(always)]
    fn mul(cpu: Mulx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        cpu.complex_mul(a, b)
    }

    #[inline(always)]
    fn square(cpu: Mulx, a: &[u64; 4]) -> [u64; 4] {
        cpu.complex_square(a)
    }

    #[inline(always)]
    fn mul_small_add(cpu: Mulx, a: &[u64; 4], k: u32, b: &[u64; 4]) -> [u64; 4] {
        partwise!(|a, b| cpu.mul_small_add(a, k, b))
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
        partwise!(|yes, no| select(bit, yes, no))
    }
}

impl AdxKernels for P1271 {}

impl AdxKernels for P1271Squared {}
