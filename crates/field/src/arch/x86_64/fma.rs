//! [`Doubles`] on AVX2 and FMA.

use core::arch::{asm, x86_64::*};
use core::ops::{Add, Mul, Sub};

use super::avx2::{Avx2, Ymm};
use super::registers::{call_inherent, with_features};
use crate::vector::doubles::Doubles;
use crate::vector::instructions::{Vector, in_each_group, within_groups};

/// Proof that the CPU has AVX2 and FMA.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fma(Avx2);

impl Fma {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(cpuid, "fma");
        Avx2::detect().filter(|_| cpuid::get()).map(Self)
    }
}

/// A 256-bit register of doubles.
#[derive(Clone, Copy)]
pub(crate) struct YmmDoubles(__m256d, Fma);

impl YmmDoubles {
    with_features!(with_fma, fma, inline_fma, "avx2,fma", __m256i);

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn new(cpu: Fma, [a, b, c, d]: [f64; 4]) -> Self {
        Self(_mm256_setr_pd(a, b, c, d), cpu)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn constant(self, value: f64) -> Self {
        Self(_mm256_set1_pd(value), self.1)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn from_bits(cpu: Fma, bits: Ymm) -> Self {
        Self(_mm256_castsi256_pd(bits.0), cpu)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn to_bits(self) -> Ymm {
        Ymm(_mm256_castpd_si256(self.0))
    }

    /// The power of two from which on the last bit of a double weighs 2^-`point`.
    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn anchor(cpu: Fma, point: u32) -> Self {
        Self::new(cpu, [(1u64 << (52 - point)) as f64; 4])
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn from_fixed(cpu: Fma, slots: Ymm, point: u32) -> Self {
        let anchor = Self::anchor(cpu, point);
        Self::from_bits(cpu, slots + anchor.to_bits()) - anchor
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn to_fixed(self, point: u32) -> Ymm {
        Vector::low((self + Self::anchor(self.1, point)).to_bits(), 52)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(_mm256_add_pd(self.0, other.0), self.1)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(_mm256_sub_pd(self.0, other.0), self.1)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(_mm256_mul_pd(self.0, other.0), self.1)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn mul_add(self, factor: Self, addend: Self) -> Self {
        Self(_mm256_fmadd_pd(self.0, factor.0, addend.0), self.1)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn add_product(self, a: Self, b: Self) -> (Self, Self) {
        let sum = a.mul_add(b, self).in_order();
        (sum, a.mul_add(b, self - sum))
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn round(self) -> (Self, Self) {
        const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;
        let whole = Self(_mm256_round_pd::<NEAREST>(self.0), self.1);
        (whole, self - whole)
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn permute(self, pattern: [usize; 4]) -> Self {
        Self::from_bits(self.1, self.to_bits().permute_slots(within_groups(pattern)))
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn permute_secret(self, mask: Ymm, yes: [usize; 4], no: [usize; 4]) -> Self {
        let (yes, no) = (within_groups(yes), within_groups(no));
        Self::from_bits(self.1, self.to_bits().permute_secret(mask, yes, no))
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self {
        Self::from_bits(
            yes.1,
            Ymm::blend_slots(in_each_group(pattern), yes.to_bits(), no.to_bits()),
        )
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn select(mask: Ymm, yes: Self, no: Self) -> Self {
        Self::from_bits(yes.1, Ymm::select(mask, yes.to_bits(), no.to_bits()))
    }

    #[target_feature(enable = "avx2,fma")]
    #[inline]
    fn in_order(mut self) -> Self {
        // SAFETY: the block has no instructions.
        unsafe {
            asm!("/* {} */", inout(ymm_reg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }
}

impl Add for YmmDoubles {
    type Output = Self;

    call_inherent! { fn add(self, other: Self) -> Self; }
}

impl Sub for YmmDoubles {
    type Output = Self;

    call_inherent! { fn sub(self, other: Self) -> Self; }
}

impl Mul for YmmDoubles {
    type Output = Self;

    call_inherent! { fn mul(self, other: Self) -> Self; }
}

impl Doubles for YmmDoubles {
    type Cpu = Fma;
    type Integers = Ymm;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_product_from(self, a: Self, b: &Self) -> (Self, Self) {
        let sum = Doubles::in_order(Doubles::mul_add(a, b.fetch(), self));
        (sum, Doubles::mul_add(a, b.fetch(), self - sum))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn fetch(&self) -> Self {
        // SAFETY: a reference is valid for reads.
        Self(unsafe { (&raw const self.0).read_volatile() }, self.1)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(_: Fma, code: impl FnOnce() -> T) -> T {
        // SAFETY: the `Fma` proves that the CPU has AVX2 and FMA.
        unsafe { Self::with_fma(code) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(_: Fma, code: impl FnOnce() -> T) -> T {
        // SAFETY: the `Fma` proves that the CPU has AVX2 and FMA.
        unsafe { Self::inline_fma(code) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn cpu(self) -> Fma {
        self.1
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn integer_cpu(cpu: Fma) -> Avx2 {
        cpu.0
    }

    call_inherent! {
        fn new(cpu: Fma, slots: [f64; 4]) -> Self;
        fn constant(self, value: f64) -> Self;
        fn from_fixed(cpu: Fma, slots: Ymm, point: u32) -> Self;
        fn to_fixed(self, point: u32) -> Ymm;
        fn mul_add(self, factor: Self, addend: Self) -> Self;
        fn add_product(self, a: Self, b: Self) -> (Self, Self);
        fn round(self) -> (Self, Self);
        fn permute(self, pattern: [usize; 4]) -> Self;
        fn permute_secret(self, mask: Ymm, yes: [usize; 4], no: [usize; 4]) -> Self;
        fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self;
        fn select(mask: Ymm, yes: Self, no: Self) -> Self;
        fn in_order(self) -> Self;
    }
}
