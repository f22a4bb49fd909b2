//! Products of four saturated words on two carry chains.

use core::arch::asm;

use super::mulx::{fold, reduce};
use crate::arch::x86_64::adx::{Adx, AdxKernels};
use crate::arch::x86_64::assembly::{clear_flags, mul_add, op, products};
use crate::primes::p25519::modulus::P25519;

impl AdxKernels for P25519 {
    /// `a` goes in registers, since formulas tend to write the newer factor first.
    #[inline(always)]
    fn mul(_: Adx, a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
        multiply!(Adx, b, a, reduce!())
    }

    #[inline(always)]
    fn square(_: Adx, a: &[u64; 4]) -> [u64; 4] {
        square!(Adx, a, reduce!())
    }

    /// Each square waits for the one before, so this is ordered for latency. The high half of the top
    /// word's square is folded while the chains of carries still run, and their last two carries stay
    /// above bit 191.
    ///
    /// On Zen 3 a square takes 26 cycles, and up to 34 in a neighbouring order or at another alignment.
    #[inline(always)]
    fn square_times(_: Adx, a: &[u64; 4], count: usize) -> Option<[u64; 4]> {
        let mut power = *a;
        // SAFETY: the `Adx` proves BMI2 and ADX. Only registers are used, and one word of stack for the count.
        unsafe {
            asm!(
                op!(test c1, c1),
                "jz 3f",
                op!(push c1),
                ".p2align 6",
                "2:",
                // c1..c6 become the sum of the mixed products of c0, a1, a2 and c7.
                op!(mov rdx, c0), op!(mulx c3, lo, a2), op!(mulx c2, c1, a1), op!(add c2, lo),
                op!(mov rdx, a1), op!(mulx c4, lo, a2),
                op!(mov rdx, c7), op!(adc c3, lo), op!(mulx c5, lo, a1), op!(adc c4, lo),
                op!(mulx hi, lo, c0), op!(adc c5, 0), op!(add c3, lo), op!(adc c4, hi),
                op!(mulx c6, lo, a2), op!(adc c5, lo), op!(mov rdx, a1), op!(adc c6, 0),
                // They double on the carry flag's chain, and gain the squares on the overflow flag's.
                clear_flags!(),
                op!(mulx a1, lo, rdx), op!(mov rdx, c0), op!(adcx c1, c1), op!(adcx c2, c2),
                op!(mulx hi, c0, rdx), op!(mov rdx, a2), op!(adox c1, hi),
                op!(adcx c3, c3), op!(adcx c4, c4), op!(adox c2, lo), op!(adcx c5, c5), op!(adox c3, a1),
                op!(mulx hi, lo, rdx), op!(mov rdx, c7), op!(adcx c6, c6), op!(adox c4, lo), op!(adox c5, hi),
                op!(mulx hi, lo, rdx), "mov {a1:e}, 0", "mov edx, 38", "mov {c7:e}, 0",
                op!(adox c6, lo), op!(adcx c7, c7), op!(adox c7, a1),
                // The top word is `hi` + c7. After this c3 is below 2^63, and `hi` counts units of 2^255.
                products!(add: hi => c3, new hi), op!(btr c3, 63), op!(adc hi, hi),
                // c3 gains less than 2^7, so neither chain carries out.
                op!(mulx a1, lo, c4), op!(imul c7, c7, 38), op!(add c0, lo),
                op!(mulx a2, lo, c5), op!(adc c1, lo),
                op!(mulx c6, lo, c6), op!(adc c2, lo), op!(adc c3, c6),
                "lea {lo}, [{hi} + 8 * {hi}]", "lea {hi}, [{hi} + 2 * {lo}]",
                op!(add c0, hi), op!(adc a1, c1), op!(adc a2, c2), op!(adc c7, c3),
                "dec qword ptr [rsp]",
                "jnz 2b",
                op!(pop c1),
                "3:",
                c0 = inout(reg) power[0], a1 = inout(reg) power[1], a2 = inout(reg) power[2],
                c7 = inout(reg) power[3], c1 = inout(reg) count => _,
                c2 = out(reg) _, c3 = out(reg) _, c4 = out(reg) _, c5 = out(reg) _, c6 = out(reg) _,
                lo = out(reg) _, hi = out(reg) _, out("rdx") _,
                options(pure, nomem),
            );
        }
        Some(power)
    }
}
