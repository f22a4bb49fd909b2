//! Eight slots in safe Rust. They run the 512-bit kernels on any target, and under Valgrind.

use core::array::from_fn;
use core::ops::{Add, Sub};

use crate::vector::instructions::{Slots, Vector, Vector52};

#[derive(Clone, Copy)]
pub(crate) struct Software(Slots<u64>);

const LOW_52: u64 = (1 << 52) - 1;

impl Software {
    /// A loop, since `from_fn` stays a call for each slot in the tests' profile.
    #[inline(always)]
    fn each(slot: impl Fn(usize) -> u64) -> Self {
        let mut slots = [0; 8];
        for (s, word) in slots.iter_mut().enumerate() {
            *word = slot(s);
        }
        Self(slots)
    }

    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self::each(|s| operation(self.0[s], other.0[s]))
    }

    fn counts(bits: [u32; 4]) -> Self {
        Self::each(|s| bits[s % 4].into())
    }
}

// Each instruction is one call, or tests would take minutes longer to compile.

impl Add for Software {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }
}

impl Sub for Software {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_sub)
    }
}

impl Vector for Software {
    type Cpu = ();

    const SLOTS: usize = 8;

    #[inline(never)]
    fn outlined<Unit, T>((): (), code: impl FnOnce() -> T) -> T {
        code()
    }

    fn cpu(self) {}

    #[inline(never)]
    fn from_slots((): (), slots: Slots<u64>) -> Self {
        Self(slots)
    }

    #[inline(never)]
    fn load((): (), words: &[u64]) -> Self {
        Self::each(|s| words[s])
    }

    #[inline(never)]
    fn store(self) -> Slots<u64> {
        self.0
    }

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| u64::from(a as u32).wrapping_mul((b as u32).into()))
    }

    #[inline(never)]
    fn shl(self, bits: u32) -> Self {
        self.shl_each([bits; 4])
    }

    #[inline(never)]
    fn shr(self, bits: u32) -> Self {
        self.shr_each([bits; 4])
    }

    #[inline(never)]
    fn low(self, bits: u32) -> Self {
        self.low_each([bits; 4])
    }

    #[inline(never)]
    fn splat((): (), word: u64) -> Self {
        Self::from_slots((), [word; 8])
    }

    #[inline(never)]
    fn shl_each(self, bits: [u32; 4]) -> Self {
        self.zip(Self::counts(bits), |a, bits| a.unbounded_shl(bits as u32))
    }

    #[inline(never)]
    fn shr_each(self, bits: [u32; 4]) -> Self {
        self.zip(Self::counts(bits), |a, bits| a.unbounded_shr(bits as u32))
    }

    #[inline(never)]
    fn low_each(self, bits: [u32; 4]) -> Self {
        self.zip(Self::counts(bits), |a, bits| a & ((1 << bits) - 1))
    }

    #[inline(never)]
    fn funnel(self, high: Self, from: u32) -> Self {
        self.shr(from) + high.shl(64 - from)
    }

    #[inline(never)]
    fn permute_slots(self, pattern: Slots<u8>) -> Self {
        Self::each(|s| self.0[usize::from(pattern[s])])
    }

    #[inline(never)]
    fn permute_secret(self, mask: Self, yes: Slots<u8>, no: Slots<u8>) -> Self {
        Self::select(mask, self.permute_slots(yes), self.permute_slots(no))
    }

    #[inline(never)]
    fn blend_slots(pattern: Slots<bool>, yes: Self, no: Self) -> Self {
        Self::each(|s| if pattern[s] { yes.0[s] } else { no.0[s] })
    }

    #[inline(never)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        no + (yes - no).zip(mask, |difference, mask| difference & mask)
    }

    #[inline(never)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| quadrille_platform::Bit::zero(a ^ b).mask())
    }

    #[inline(never)]
    fn transpose(rows: [Self; 4]) -> [Self; 4] {
        from_fn(|column| Self::each(|s| rows[s % 4].0[(s & 4) + column]))
    }
}

impl Vector52 for Software {
    #[inline(never)]
    fn add_low(self, a: Self, b: Self) -> Self {
        self + a.zip(b, |a, b| a.wrapping_mul(b) & LOW_52)
    }

    #[inline(never)]
    fn add_high(self, a: Self, b: Self) -> Self {
        self + a.zip(b, |a, b| ((a & LOW_52) << 12).carrying_mul(b & LOW_52, 0).1)
    }
}
