//! What the vector registers have in common, and how code comes to be compiled for them.
//!
//! Each type has its instructions as inherent functions with the CPU's features. The optimiser
//! simplifies those once, before it copies them into kernels by the thousand. That halves the time
//! that a build takes.

use core::arch::asm;

/// Methods of a trait that call the inherent functions of their names.
macro_rules! call_inherent {
    ($(fn $name:ident($($argument:ident $(: $type:ty)?),*) -> $result:ty;)*) => {$(
        #[cfg_attr(not(unoptimized), inline(always))]
        fn $name($($argument $(: $type)?),*) -> $result {
            // SAFETY: an argument carries the proof that the CPU has the function's features.
            unsafe { Self::$name($($argument),*) }
        }
    )*};
}

/// `$name(code)` runs `code` as a function of its own, `$apart`, which is compiled for `$features`.
///
/// `inline(never)` holds only where the caller has the same features, which generic code lacks. So
/// `$name` is that caller, and is itself inlined. `$simplified(code)` is a function that may be inlined.
macro_rules! with_features {
    ($name:ident, $apart:ident, $simplified:ident, $features:literal $(, $register:ty)?) => {
        /// # Safety
        ///
        /// The CPU has these instructions.
        #[target_feature(enable = $features)]
        #[inline]
        unsafe fn $name<T>(code: impl FnOnce() -> T) -> T {
            // SAFETY: the features are the same.
            unsafe { Self::$apart(code) }
        }

        #[target_feature(enable = $features)]
        #[inline(never)]
        unsafe fn $apart<T>(code: impl FnOnce() -> T) -> T {
            $(super::registers::align_spills!($register);)?
            code()
        }

        #[target_feature(enable = $features)]
        #[inline]
        unsafe fn $simplified<T>(code: impl FnOnce() -> T) -> T {
            code()
        }
    };
}

/// The methods of `Vector` that every register has as inherent functions.
macro_rules! vector_methods {
    () => {
        call_inherent! {
            fn splat(cpu: Self::Cpu, word: u64) -> Self;
            fn from_slots(cpu: Self::Cpu, slots: Slots<u64>) -> Self;
            fn load(cpu: Self::Cpu, words: &[u64]) -> Self;
            fn load_groups(cpu: Self::Cpu, groups: [&[u64; 4]; 2]) -> Self;
            fn mask(cpu: Self::Cpu, bits: Slots<Bit>) -> Self;
            fn store(self) -> Slots<u64>;
            fn mul(self, other: Self) -> Self;
            fn shl(self, bits: u32) -> Self;
            fn shr(self, bits: u32) -> Self;
            fn low(self, bits: u32) -> Self;
            fn shl_each(self, bits: [u32; 4]) -> Self;
            fn shr_each(self, bits: [u32; 4]) -> Self;
            fn low_each(self, bits: [u32; 4]) -> Self;
            fn funnel(self, high: Self, from: u32) -> Self;
            fn permute_slots(self, pattern: Slots<u8>) -> Self;
            fn permute_secret(self, mask: Self, yes: Slots<u8>, no: Slots<u8>) -> Self;
            fn blend_slots(pattern: Slots<bool>, yes: Self, no: Self) -> Self;
            fn select(mask: Self, yes: Self, no: Self) -> Self;
            fn equals(self, other: Self) -> Self;
            fn transpose(rows: [Self; 4]) -> [Self; 4];
            fn pin(self) -> Self;
            fn in_order(self) -> Self;
        }

        const IS_NATIVE: bool = true;

        #[cfg_attr(not(unoptimized), inline(always))]
        fn broadcast(cpu: Self::Cpu, word: u64) -> Self {
            <Self as Vector>::splat(cpu, word)
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn in_memory<T>(value: &T) -> &T {
            $crate::arch::x86_64::registers::in_memory(value)
        }
    };
}

/// An aligned local makes the compiler align a function's spills too. Without one, speed depends
/// on the caller's stack pointer.
///
/// The directive pads by a byte at most, but makes the linker start the function on a cache line. The
/// cache of decoded instructions is divided by lines, and a loop that nearly fills it otherwise takes
/// up to a fifth longer in one program than in another.
macro_rules! align_spills {
    ($register:ty) => {
        let aligned = core::mem::MaybeUninit::<$register>::uninit();
        // SAFETY: the block has no instruction but a `nop`.
        unsafe { asm!(".p2align 6, , 1 /* {} */", in(reg) &aligned, options(readonly, nostack, preserves_flags)) };
    };
}
pub(super) use {align_spills, call_inherent, vector_methods, with_features};

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn in_memory<T>(value: &T) -> &T {
    let mut pointer = core::ptr::from_ref(value);
    // SAFETY: the block has no instructions, so the pointer is still that of `value`.
    unsafe {
        asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    }
}

/// [`FieldBackend::simplified`](crate::FieldBackend::simplified) on words.
#[inline(always)]
pub(crate) fn simplified<T>(code: impl FnOnce() -> T) -> T {
    // Naming a feature keeps rustc from inlining this before LLVM has seen it.
    #[target_feature(enable = "sse2")]
    #[inline]
    fn inline_words<T>(code: impl FnOnce() -> T) -> T {
        code()
    }
    // SAFETY: these backends are compiled only for targets that have SSE2.
    unsafe { inline_words(code) }
}
