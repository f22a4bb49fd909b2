//! The instructions that vector kernels are written in.

use core::ops::{Add, IndexMut, Sub};

use quadrille_platform::Bit;

/// An entry for each slot of the widest vector. A narrower one uses the first.
pub(crate) type Slots<T> = [T; 8];

/// The [`Slots`] of an expression's values. Closures would not inherit the CPU's features.
macro_rules! slots {
    ($slot:ident => $value:expr) => {
        $crate::vector::instructions::slots!($slot in 0 1 2 3 4 5 6 7 => $value)
    };
    ($slot:ident in $($index:literal)* => $value:expr) => {
        [$({
            let $slot: usize = $index;
            $value
        }),*]
    };
}

/// An expression's values for one group of four slots.
macro_rules! group {
    ($slot:ident => $value:expr) => {
        $crate::vector::instructions::slots!($slot in 0 1 2 3 => $value)
    };
}
pub(crate) use {group, slots};

/// Slots of 64 bits, in one or two groups of four. A value proves that the CPU can compute with it.
///
/// Kernels treat every group alike, so an argument with four entries holds for each group.
///
/// Sums, differences and left shifts may wrap, if the slot is back within 64 bits when anything
/// else reads it. Nothing else drops a set bit unless it says so. The CPU does not check that; the
/// same kernels on intervals do, for all inputs. Constant arguments become immediates.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + 'static {
    /// The proof from which the first vector is made.
    type Cpu: Copy + 'static;

    /// Four or eight; or fewer, for the kernels of a [packed](super::packed) backend alone.
    const SLOTS: usize;
    /// Whether these are a CPU's registers. Nothing else gains by inlining.
    const IS_NATIVE: bool = false;
    /// Whether [`bounded_by`](Self::bounded_by) does anything.
    const TRACKS_BOUNDS: bool = false;

    /// Runs `code` as a function of its own, compiled for these instructions. Functions are
    /// compiled in parallel if their `Unit` types come from different modules.
    fn outlined<Unit, T>(cpu: Self::Cpu, code: impl FnOnce() -> T) -> T;
    /// The proof that `self` carries.
    fn cpu(self) -> Self::Cpu;

    /// A public constant for each slot.
    fn from_slots(cpu: Self::Cpu, slots: Slots<u64>) -> Self;
    /// Data, of which nothing is known: the first [`SLOTS`](Self::SLOTS) of `words`.
    fn load(cpu: Self::Cpu, words: &[u64]) -> Self;
    /// The slots.
    fn store(self) -> Slots<u64>;

    /// The products of slots that are below 2^32.
    fn mul(self, other: Self) -> Self;
    /// Shifts each slot left by its own count.
    fn shl_each(self, bits: [u32; 4]) -> Self;
    /// Shifts each slot right by its own count, dropping bits.
    fn shr_each(self, bits: [u32; 4]) -> Self;
    /// Keeps so many low bits of each slot, dropping the rest.
    fn low_each(self, bits: [u32; 4]) -> Self;
    /// The 64 bits of `high · 2^64 + self` from bit `from` upwards.
    fn funnel(self, high: Self, from: u32) -> Self;

    /// Slot `i` takes slot `pattern[i]`.
    fn permute_slots(self, pattern: Slots<u8>) -> Self;
    /// `permute_slots(yes)` if the secret `mask` is all ones, or `permute_slots(no)` if it is zero.
    fn permute_secret(self, mask: Self, yes: Slots<u8>, no: Slots<u8>) -> Self;
    /// `yes` in the slots that the pattern names, and `no` in the others.
    fn blend_slots(pattern: Slots<bool>, yes: Self, no: Self) -> Self;
    /// `yes` in the slots where the secret `mask` is all ones, and `no` where it is zero.
    fn select(mask: Self, yes: Self, no: Self) -> Self;
    /// All ones in the slots that are equal, and zero in the others.
    fn equals(self, other: Self) -> Self;
    /// Exchanges rows and columns, in each group.
    fn transpose(rows: [Self; 4]) -> [Self; 4];

    /// [`FieldBackend::simplified`](crate::FieldBackend::simplified), for these instructions.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(_: Self::Cpu, code: impl FnOnce() -> T) -> T {
        code()
    }

    /// [`FieldBackend::start_on_page`](crate::FieldBackend::start_on_page).
    #[inline(always)]
    fn start_on_page() {}

    /// A public constant in every slot.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(cpu: Self::Cpu, word: u64) -> Self {
        Self::from_slots(cpu, [word; 8])
    }

    /// One word of data in every slot.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn broadcast(cpu: Self::Cpu, word: u64) -> Self {
        Self::load(cpu, &[word; 8])
    }

    /// Data for each group, from two places.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load_groups(cpu: Self::Cpu, groups: [&[u64; 4]; 2]) -> Self {
        Self::load(cpu, slots!(s => groups[s / 4][s % 4]).as_slice())
    }

    /// All ones in the slots whose secret bit is set, and zero in the others.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mask(cpu: Self::Cpu, bits: Slots<Bit>) -> Self {
        Self::load(cpu, &slots!(s => bits[s].mask()))
    }

    /// Shifts every slot left.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shl(self, bits: u32) -> Self {
        self.shl_each([bits; 4])
    }

    /// Shifts every slot right, dropping bits.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shr(self, bits: u32) -> Self {
        self.shr_each([bits; 4])
    }

    /// Keeps the low bits of every slot, dropping the rest.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn low(self, bits: u32) -> Self {
        self.low_each([bits; 4])
    }

    /// Clears the low bits of every slot.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn without_low(self, bits: u32) -> Self {
        self.shr(bits).shl(bits)
    }

    /// Slot `i` takes slot `pattern[i]` of its group.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn permute(self, pattern: [usize; 4]) -> Self {
        self.permute_slots(within_groups(pattern))
    }

    /// Exchanges the two pairs of slots in each group.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn swap_pairs(self) -> Self {
        self.permute([2, 3, 0, 1])
    }

    /// In each group, `bias` plus the sum of the other three slots, less each.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn hadamard(self, bias: Self) -> Self {
        let near = self.permute([1, 0, 3, 2]);
        (near + (bias - self).pin()).pin() + (near + self).swap_pairs()
    }

    /// [`blend_slots`](Self::blend_slots) with one pattern for every group.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self {
        Self::blend_slots(in_each_group(pattern), yes, no)
    }

    /// [`blend_slots`](Self::blend_slots) by a mask register, where there is one, so that it becomes
    /// part of the instruction that computes `yes`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn merge(pattern: Slots<bool>, yes: Self, no: Self) -> Self {
        Self::blend_slots(pattern, yes, no)
    }

    /// The same value, hidden from the optimiser, which would otherwise regroup a kernel's sums
    /// and products into slower ones.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pin(self) -> Self {
        self
    }

    /// [`pin`](Self::pin), which also holds the value's place among others marked so, and among
    /// reads and writes of memory. It is computed even if it is never used.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_order(self) -> Self {
        self
    }

    /// The same reference. The value must then be in memory, and is read from there afresh.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_memory<T>(value: &T) -> &T {
        value
    }

    /// On intervals, fails unless each slot is at most its `max`, and returns the whole range up to
    /// that. So a kernel is proved for its stated bounds, whatever it was given.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded_by_each(self, _max: [u64; 4]) -> Self {
        self
    }

    /// [`bounded_by_each`](Self::bounded_by_each) with one bound for every slot.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded_by(self, max: u64) -> Self {
        if const { Self::TRACKS_BOUNDS } { self.bounded_by_each([max; 4]) } else { self }
    }

    /// A public constant in every slot, with the proof taken from `self`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn constant(self, word: u64) -> Self {
        Self::splat(self.cpu(), word)
    }

    /// A public constant for each slot of a group, with the proof taken from `self`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn constants(self, words: [u64; 4]) -> Self {
        Self::from_slots(self.cpu(), in_each_group(words))
    }

    /// Multiplies slots below 2^32 by a constant.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn times(self, factor: u64) -> Self {
        self.mul(self.constant(factor).pin())
    }

    /// [`times`](Self::times), for a product that is itself a factor, and so below 2^32.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn times_short(self, factor: u32) -> Self {
        self.times(factor.into())
    }

    /// [`times_short`](Self::times_short) on two vectors of factors. A CPU that packs factors holds
    /// the results in one register, and multiplies firsts by firsts and seconds by seconds for free.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pack([first, second]: [Self; 2], [j, k]: [u32; 2]) -> [Self; 2] {
        [first.times_short(j), second.times_short(k)]
    }

    /// [`low`](Self::low) on two vectors, whose results are [packed](Self::pack).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pack_low([first, second]: [Self; 2], [j, k]: [u32; 2]) -> [Self; 2] {
        [first.low(j), second.low(k)]
    }

    /// Multiplies each slot below 2^32 by its own constant.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn times_each(self, factors: [u64; 4]) -> Self {
        self.mul(self.constants(factors).pin())
    }
}

/// A vector with IFMA's products of slots that are below 2^52.
pub trait Vector52: Vector {
    /// `self` plus the low 52 bits of `a · b`, dropping the rest.
    fn add_low(self, a: Self, b: Self) -> Self;
    /// `self` plus the high 52 bits of `a · b`, dropping the rest.
    fn add_high(self, a: Self, b: Self) -> Self;

    /// `self + a · b`, for a product that is below 2^52 as well.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_short_product(self, a: Self, b: Self) -> Self {
        self.add_low(a, b)
    }

    /// The low 52 bits, for use as a factor and nothing else. The CPU's multiplier reads no others.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn as_factor(self) -> Self {
        if const { Self::IS_NATIVE } { self } else { self.low(52) }
    }
}

/// `[V; N]`, for code that cannot name `N`.
pub trait Registers<V>: Copy + IndexMut<usize, Output = V> + AsRef<[V]> + AsMut<[V]> {
    /// `[T; N]`.
    type Of<T: Copy>: Registers<T>;

    /// `N`.
    const LEN: usize;

    /// `value` in every register.
    fn filled(value: V) -> Self;
}

impl<V: Copy, const N: usize> Registers<V> for [V; N] {
    type Of<T: Copy> = [T; N];

    const LEN: usize = N;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn filled(value: V) -> Self {
        [value; N]
    }
}

/// Repeats the entries of one group.
#[inline]
pub(crate) fn in_each_group<T: Copy>(group: [T; 4]) -> Slots<T> {
    slots!(s => group[s % 4])
}

/// Repeats the permutation of one group.
#[inline]
pub(crate) fn within_groups(pattern: [usize; 4]) -> Slots<u8> {
    slots!(s => ((s & 4) + pattern[s % 4]) as u8)
}
