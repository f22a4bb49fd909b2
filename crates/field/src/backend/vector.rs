//! The instructions that vector kernels are written in.

use core::ops::{Add, Sub};

/// Four 64-bit slots. A value proves that the CPU can compute with it.
///
/// Sums, differences and left shifts may wrap, if the slot is back within 64 bits when anything
/// else reads it. Nothing else drops a set bit unless it says so. The CPU does not check that; the
/// same kernels on intervals do, for all inputs. Constant arguments become immediates.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + 'static {
    /// The proof from which the first vector is made.
    type Cpu: Copy + 'static;

    /// Whether [`bounded_by`](Self::bounded_by) does anything.
    const TRACKS_BOUNDS: bool = true;

    /// Runs `code` as a function of its own, compiled for these instructions. Functions are
    /// compiled in parallel if their `Unit` types come from different modules.
    fn outlined<Unit, T>(cpu: Self::Cpu, code: impl FnOnce() -> T) -> T;
    /// The proof that `self` carries.
    fn cpu(self) -> Self::Cpu;

    /// Public constants.
    fn new(cpu: Self::Cpu, slots: [u64; 4]) -> Self;
    /// Data, of which nothing is known.
    fn load(cpu: Self::Cpu, slots: &[u64; 4]) -> Self;
    /// The slots.
    fn store(self) -> [u64; 4];

    /// The products of slots that are below 2^32.
    fn mul(self, other: Self) -> Self;
    /// Shifts each slot left.
    fn shl(self, bits: [u32; 4]) -> Self;
    /// Shifts each slot right, dropping bits.
    fn shr(self, bits: [u32; 4]) -> Self;
    /// Keeps the low bits of each slot, dropping the rest.
    fn low(self, bits: [u32; 4]) -> Self;
    /// The 64 bits of `high · 2^64 + self` from bit `from` upwards.
    fn funnel(self, high: Self, from: [u32; 4]) -> Self;

    /// Slot `i` takes slot `pattern[i]`.
    fn permute(self, pattern: [usize; 4]) -> Self;
    /// `permute(yes)` if the secret `mask` is all ones, or `permute(no)` if it is zero.
    fn permute_secret(self, mask: Self, yes: [usize; 4], no: [usize; 4]) -> Self;
    /// `yes` in the slots that the pattern names, and `no` in the others.
    fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self;
    /// `yes` in the slots where the secret `mask` is all ones, and `no` where it is zero.
    fn select(mask: Self, yes: Self, no: Self) -> Self;
    /// All ones in the slots that are equal, and zero in the others.
    fn equals(self, other: Self) -> Self;
    /// Exchanges rows and columns.
    fn transpose(rows: [Self; 4]) -> [Self; 4];

    /// The same value, hidden from the optimiser, which would otherwise regroup a kernel's sums
    /// and products into slower ones.
    fn pin(self) -> Self;

    /// [`pin`](Self::pin), which also holds the value's place among others marked so, and among
    /// reads and writes of memory. It is computed even if it is never used.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_order(self) -> Self {
        self.pin()
    }

    /// The same reference. The value must then be in memory, and is read from there afresh.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_memory<T>(value: &T) -> &T {
        value
    }

    /// On intervals, fails unless `self` is at most `max`, and returns the whole range up to `max`.
    /// So a kernel is proved for its stated bounds, whatever it was given.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded_by(self, _max: [u64; 4]) -> Self {
        self
    }

    /// Public constants, with the proof taken from `self`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn constant(self, slots: [u64; 4]) -> Self {
        Self::new(self.cpu(), slots)
    }

    /// Multiplies slots below 2^32 by constants.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn times(self, factors: [u64; 4]) -> Self {
        self.mul(self.constant(factors).pin())
    }
}
