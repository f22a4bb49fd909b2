//! [`Vector`] on AVX-512, at 256 and at 512 bits. Both widths have 32 registers.

use core::arch::{asm, x86_64::*};
use core::ops::{Add, Sub};

use quadrille_platform::Bit;

use super::avx2::Avx2;
use super::registers::{call_inherent, vector_methods, with_features};
use crate::vector::instructions::{Slots, Vector, Vector52, slots};

/// Proof that the CPU has Skylake's AVX-512, and that the system saves its registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Avx512(Avx2);

/// Proof of [`Avx512`] and of IFMA.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ifma(Avx512);

impl Avx512 {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        // This asks XCR0 too. The compiler takes AVX-512F to imply FMA.
        cpufeatures::new!(cpuid, "avx512f", "avx512vl", "avx512dq", "avx512bw", "fma");
        Avx2::detect().filter(|_| cpuid::get()).map(Self)
    }
}

impl Ifma {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(cpuid, "avx512ifma");
        Avx512::detect().filter(|_| cpuid::get()).map(Self)
    }
}

/// A proof of at least [`Avx512`].
pub(crate) trait Extension: Copy + 'static {
    /// Runs `code` as a function of its own, compiled for these instructions.
    fn outlined<Unit, T>(self, code: impl FnOnce() -> T) -> T;
    /// [`Vector::simplified`].
    fn simplified<T>(self, code: impl FnOnce() -> T) -> T;
}

/// The compiler groups methods into codegen units by the module of their `Self`.
trait CodegenUnit {
    with_features!(
        with_avx512,
        avx512,
        inline_avx512,
        "avx512f,avx512vl,avx512dq,avx512bw",
        __m512i
    );
    with_features!(
        with_ifma,
        ifma,
        inline_ifma,
        "avx512f,avx512vl,avx512dq,avx512bw,avx512ifma",
        __m512i
    );
}

impl<Unit> CodegenUnit for Unit {}

impl Extension for Avx512 {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<Unit, T>(self, code: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the CPU has these instructions.
        unsafe { Unit::with_avx512(code) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(self, code: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the CPU has these instructions.
        unsafe { Self::inline_avx512(code) }
    }
}

impl Extension for Ifma {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<Unit, T>(self, code: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the CPU has these instructions.
        unsafe { Unit::with_ifma(code) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(self, code: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the CPU has these instructions.
        unsafe { Self::inline_ifma(code) }
    }
}

/// A pattern as a mask register holds it.
#[inline]
fn pack(pattern: Slots<bool>) -> u8 {
    // Multiplying gathers the low bit of each byte in the top one.
    (u64::from_le_bytes(slots!(s => pattern[s].into())).wrapping_mul(0x0102_0408_1020_4080) >> 56)
        as u8
}

/// A vector type of `$slots` slots. The widths differ only in the names of their intrinsics.
macro_rules! vector {
    (
        $(#[$documentation:meta])* $name:ident($register:ty, $slots:literal):
        $splat:ident $widen:ident $add:ident $sub:ident $mul:ident $shl:ident $shr:ident $and:ident
        $or:ident $logic:ident $permute:ident $permute2:ident $blend:ident $equal:ident
        $expand:ident $even:ident $odd:ident $low:ident $high:ident
    ) => {
        $(#[$documentation])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name<E>($register, E);

        impl<E: Extension> $name<E> {
            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn splat(cpu: E, word: u64) -> Self {
                Self($splat(word as i64), cpu)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn from_slots(cpu: E, slots: Slots<u64>) -> Self {
                Self::load(cpu, &slots)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn load(cpu: E, words: &[u64]) -> Self {
                // SAFETY: that many words are as long as the register, and any bytes are valid in it.
                Self(unsafe { words[..$slots].as_ptr().cast::<$register>().read_unaligned() }, cpu)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn load_groups(cpu: E, groups: [&[u64; 4]; 2]) -> Self {
                Self::join(Ymm32::load(cpu, groups[0]), Ymm32::load(cpu, groups[1]))
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn mask(cpu: E, bits: Slots<Bit>) -> Self {
                let mut packed = 0;
                unroll!(s in 0..8 => if s < $slots { packed |= bits[s].mask() & 1 << s });
                Self::pin(Self($expand(packed as u8), cpu))
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn store(self) -> Slots<u64> {
                // SAFETY: both types have one size, and any bytes are valid in either.
                let words: [u64; $slots] = unsafe { core::mem::transmute(self.0) };
                slots!(s => words[s % $slots])
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn add(self, other: Self) -> Self {
                Self($add(self.0, other.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self($sub(self.0, other.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn mul(self, other: Self) -> Self {
                Self($mul(self.0, other.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn shl(self, bits: u32) -> Self {
                Self($shl(self.0, $splat(bits.into())), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn shr(self, bits: u32) -> Self {
                Self($shr(self.0, $splat(bits.into())), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn low(self, bits: u32) -> Self {
                // A mask of whole bytes would become a blend, which reaches only sixteen registers.
                let mask = Self::splat(self.1, (1 << bits) - 1);
                Self($and(self.0, if bits % 16 == 0 { Self::pin(mask) } else { mask }.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn shl_each(self, bits: [u32; 4]) -> Self {
                Self($shl(self.0, Self::small(slots!(s => bits[s % 4] as u8))), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn shr_each(self, bits: [u32; 4]) -> Self {
                Self($shr(self.0, Self::small(slots!(s => bits[s % 4] as u8))), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn low_each(self, bits: [u32; 4]) -> Self {
                let masks = Self::from_slots(self.1, slots!(s => (1 << bits[s % 4]) - 1));
                Self($and(self.0, masks.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn funnel(self, high: Self, from: u32) -> Self {
                Self($or(Self::shr(self, from).0, Self::shl(high, 64 - from).0), self.1)
            }

            /// A byte in each slot.
            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn small(bytes: Slots<u8>) -> $register {
                $widen(_mm_cvtsi64_si128(i64::from_le_bytes(bytes)))
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn permute_slots(self, pattern: Slots<u8>) -> Self {
                Self($permute(Self::small(pattern), self.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn permute_secret(self, mask: Self, yes: Slots<u8>, no: Slots<u8>) -> Self {
                let indices = $logic::<0xb8>(Self::small(no), mask.0, Self::small(yes));
                Self($permute(indices, self.0), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn blend_slots(pattern: Slots<bool>, yes: Self, no: Self) -> Self {
                Self($blend(pack(pattern), no.0, yes.0), yes.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn merge(pattern: Slots<bool>, yes: Self, no: Self) -> Self {
                match pack(pattern) {
                    0 => no,
                    u8::MAX => yes,
                    mut mask => {
                        // The optimiser turns a mask that it can see into a separate blend.
                        // SAFETY: the block has no instructions.
                        unsafe {
                            asm!("/* {} */", inout(kreg) mask, options(pure, nomem, nostack, preserves_flags));
                        }
                        Self($blend(mask, no.0, yes.0), yes.1)
                    }
                }
            }

            /// Secrets stay out of the masks of moves, which could become masked loads.
            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                Self($logic::<0xb8>(no.0, mask.0, yes.0), yes.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn equals(self, other: Self) -> Self {
                Self($expand($equal(self.0, other.0)), self.1)
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
                let (ab_even, ab_odd) = ($even(a.0, b.0), $odd(a.0, b.0));
                let (cd_even, cd_odd) = ($even(c.0, d.0), $odd(c.0, d.0));
                // The lower half of each group of one operand and then of the other; and the upper.
                let lower = Self::small(slots!(s => ((s & 5) + s / 2 % 2 * $slots) as u8));
                let upper = $add(lower, $splat(2));
                [
                    Self($permute2(ab_even, lower, cd_even), a.1),
                    Self($permute2(ab_odd, lower, cd_odd), a.1),
                    Self($permute2(ab_even, upper, cd_even), a.1),
                    Self($permute2(ab_odd, upper, cd_odd), a.1),
                ]
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn pin(mut self) -> Self {
                // SAFETY: the block has no instructions.
                unsafe {
                    asm!("/* {:z} */", inout(zmm_reg) self.0, options(pure, nomem, nostack, preserves_flags));
                }
                self
            }

            #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
            #[inline]
            fn in_order(mut self) -> Self {
                // SAFETY: the block has no instructions.
                unsafe {
                    asm!("/* {:z} */", inout(zmm_reg) self.0, options(nomem, nostack, preserves_flags));
                }
                self
            }
        }

        impl $name<Ifma> {
            #[target_feature(enable = "avx512ifma,avx512vl")]
            #[inline]
            fn add_low(self, a: Self, b: Self) -> Self {
                Self($low(self.0, a.0, b.0), self.1)
            }

            #[target_feature(enable = "avx512ifma,avx512vl")]
            #[inline]
            fn add_high(self, a: Self, b: Self) -> Self {
                Self($high(self.0, a.0, b.0), self.1)
            }
        }

        impl<E: Extension> Add for $name<E> {
            type Output = Self;

            call_inherent! { fn add(self, other: Self) -> Self; }
        }

        impl<E: Extension> Sub for $name<E> {
            type Output = Self;

            call_inherent! { fn sub(self, other: Self) -> Self; }
        }

        impl<E: Extension> Vector for $name<E> {
            type Cpu = E;

            const SLOTS: usize = $slots;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn outlined<Unit, T>(cpu: E, code: impl FnOnce() -> T) -> T {
                cpu.outlined::<Unit, T>(code)
            }

            #[cfg_attr(not(unoptimized), inline(always))]
            fn simplified<T>(cpu: E, code: impl FnOnce() -> T) -> T {
                cpu.simplified(code)
            }

            #[cfg_attr(not(unoptimized), inline(always))]
            fn cpu(self) -> E {
                self.1
            }

            vector_methods!();
            call_inherent! { fn merge(pattern: Slots<bool>, yes: Self, no: Self) -> Self; }
        }

        impl Vector52 for $name<Ifma> {
            call_inherent! {
                fn add_low(self, a: Self, b: Self) -> Self;
                fn add_high(self, a: Self, b: Self) -> Self;
            }
        }
    };
}

vector! {
    /// One of the 32 registers of 256 bits.
    Ymm32(__m256i, 4):
    _mm256_set1_epi64x _mm256_cvtepu8_epi64
    _mm256_add_epi64 _mm256_sub_epi64 _mm256_mul_epu32 _mm256_sllv_epi64 _mm256_srlv_epi64
    _mm256_and_si256 _mm256_or_si256 _mm256_ternarylogic_epi64 _mm256_permutexvar_epi64
    _mm256_permutex2var_epi64 _mm256_mask_blend_epi64 _mm256_cmpeq_epi64_mask _mm256_movm_epi64
    _mm256_unpacklo_epi64 _mm256_unpackhi_epi64 _mm256_madd52lo_epu64 _mm256_madd52hi_epu64
}

vector! {
    /// A 512-bit register.
    Zmm(__m512i, 8):
    _mm512_set1_epi64 _mm512_cvtepu8_epi64
    _mm512_add_epi64 _mm512_sub_epi64 _mm512_mul_epu32 _mm512_sllv_epi64 _mm512_srlv_epi64
    _mm512_and_si512 _mm512_or_si512 _mm512_ternarylogic_epi64 _mm512_permutexvar_epi64
    _mm512_permutex2var_epi64 _mm512_mask_blend_epi64 _mm512_cmpeq_epi64_mask _mm512_movm_epi64
    _mm512_unpacklo_epi64 _mm512_unpackhi_epi64 _mm512_madd52lo_epu64 _mm512_madd52hi_epu64
}

impl<E: Extension> Ymm32<E> {
    /// The first of two groups, which is all that fits.
    #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
    #[inline]
    fn join(first: Self, _: Self) -> Self {
        first
    }
}

impl<E: Extension> Zmm<E> {
    #[target_feature(enable = "avx512f,avx512vl,avx512dq")]
    #[inline]
    fn join(first: Ymm32<E>, second: Ymm32<E>) -> Self {
        Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(first.0), second.0), first.1)
    }
}
