//! [`Vector`] on AVX2.
//!
//! Here and in the backends nothing is inlined at `opt-level` 0, where each inlined temporary
//! would keep a stack slot of its own.

use core::arch::{asm, x86_64::*};
use core::ops::{Add, Sub};

use quadrille_platform::Bit;

use super::registers::{call_inherent, vector_methods, with_features};
use crate::vector::instructions::{Slots, Vector, group, in_each_group};

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(cpuid, "avx2");
        cpuid::get().then_some(Self(()))
    }
}

/// A 256-bit register. Every one descends from an [`Avx2`].
#[derive(Clone, Copy)]
pub(crate) struct Ymm(pub(super) __m256i);

impl Ymm {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn splat(_: Avx2, word: u64) -> Self {
        Self(_mm256_set1_epi64x(word as i64))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn from_group([a, b, c, d]: [u64; 4]) -> Self {
        Self(_mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn from_slots(_: Avx2, slots: Slots<u64>) -> Self {
        Self::from_group(group!(s => slots[s]))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn load(_: Avx2, words: &[u64]) -> Self {
        // SAFETY: four words are 32 readable bytes.
        Self(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn load_groups(cpu: Avx2, [group, _]: [&[u64; 4]; 2]) -> Self {
        Self::load(cpu, group)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn mask(_: Avx2, bits: Slots<Bit>) -> Self {
        Self::from_group(group!(s => bits[s].mask()))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn store(self) -> Slots<u64> {
        // SAFETY: both types are 32 bytes, and any bytes are valid in either.
        in_each_group(unsafe { core::mem::transmute::<__m256i, [u64; 4]>(self.0) })
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(_mm256_add_epi64(self.0, other.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(_mm256_sub_epi64(self.0, other.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(_mm256_mul_epu32(self.0, other.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn low(self, bits: u32) -> Self {
        Self(_mm256_and_si256(self.0, _mm256_set1_epi64x((1 << bits) - 1)))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn shl_each(self, bits: [u32; 4]) -> Self {
        Self(_mm256_sllv_epi64(self.0, Self::from_group(group!(s => bits[s].into())).0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn shr_each(self, bits: [u32; 4]) -> Self {
        Self(_mm256_srlv_epi64(self.0, Self::from_group(group!(s => bits[s].into())).0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn low_each(self, bits: [u32; 4]) -> Self {
        Self(_mm256_and_si256(self.0, Self::from_group(group!(s => (1 << bits[s]) - 1)).0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn funnel(self, high: Self, from: u32) -> Self {
        Self(_mm256_or_si256(Self::shr(self, from).0, Self::shl(high, 64 - from).0))
    }

    /// The indices with which `vpermd` moves whole slots.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn indices(pattern: Slots<u8>) -> Self {
        Self::from_group(group!(s => 0x2_0000_0002 * u64::from(pattern[s]) + (1 << 32)))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn permute_slots(self, pattern: Slots<u8>) -> Self {
        Self(_mm256_permutevar8x32_epi32(self.0, Self::indices(pattern).0))
    }

    /// The compiler would choose `vpermq`, which takes twice as long on Zen 2 and 3.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn swap_pairs(self) -> Self {
        let swapped;
        // SAFETY: `self` proves AVX2. Only registers are used.
        unsafe {
            asm!(
                "vperm2i128 {0}, {1}, {1}, 1",
                lateout(ymm_reg) swapped, in(ymm_reg) self.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(swapped)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn permute_secret(self, mask: Self, yes: Slots<u8>, no: Slots<u8>) -> Self {
        let indices = Self::select(mask, Self::indices(yes), Self::indices(no));
        Self(_mm256_permutevar8x32_epi32(self.0, indices.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn blend_slots(pattern: Slots<bool>, yes: Self, no: Self) -> Self {
        Self::select(Self::from_group(group!(s => u64::from(pattern[s]).wrapping_neg())), yes, no)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(_mm256_blendv_epi8(no.0, yes.0, mask.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn equals(self, other: Self) -> Self {
        Self(_mm256_cmpeq_epi64(self.0, other.0))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a.0, b.0), _mm256_unpackhi_epi64(a.0, b.0));
        let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c.0, d.0), _mm256_unpackhi_epi64(c.0, d.0));
        [
            Self(_mm256_permute2x128_si256::<0x20>(ab_even, cd_even)),
            Self(_mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd)),
            Self(_mm256_permute2x128_si256::<0x31>(ab_even, cd_even)),
            Self(_mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd)),
        ]
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn pin(mut self) -> Self {
        // SAFETY: the block has no instructions.
        unsafe {
            asm!("/* {} */", inout(ymm_reg) self.0, options(pure, nomem, nostack, preserves_flags));
        }
        self
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn in_order(mut self) -> Self {
        // SAFETY: the block has no instructions.
        unsafe {
            asm!("/* {} */", inout(ymm_reg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }
}

/// The compiler groups methods into codegen units by the module of their `Self`.
trait CodegenUnit {
    with_features!(with_avx2, avx2, inline_avx2, "avx2", __m256i);
}

impl<Unit> CodegenUnit for Unit {}

impl Add for Ymm {
    type Output = Self;

    call_inherent! { fn add(self, other: Self) -> Self; }
}

impl Sub for Ymm {
    type Output = Self;

    call_inherent! { fn sub(self, other: Self) -> Self; }
}

impl Vector for Ymm {
    type Cpu = Avx2;

    const SLOTS: usize = 4;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<Unit, T>(_: Avx2, code: impl FnOnce() -> T) -> T {
        // SAFETY: the `Avx2` proves that the CPU has AVX2.
        unsafe { Unit::with_avx2(code) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(_: Avx2, code: impl FnOnce() -> T) -> T {
        // SAFETY: the `Avx2` proves that the CPU has AVX2.
        unsafe { Self::inline_avx2(code) }
    }

    #[inline(always)]
    fn start_on_page() {
        // SAFETY: the directive pads by one `nop` at most. It raises the alignment of the function's section.
        unsafe { asm!(".p2align 12, , 1", options(nomem, nostack, preserves_flags)) };
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn cpu(self) -> Avx2 {
        Avx2(())
    }

    vector_methods!();
    call_inherent! { fn swap_pairs(self) -> Self; }
}
