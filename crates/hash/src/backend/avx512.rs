//! The eight lanes of [`vector`], with the rotations and three-way logic of AVX-512.
//!
//! The registers stay at 256 bits, for which Intel's cores have three ports and keep their clock.

use core::arch::{asm, x86_64::*};

use super::vector::{self, U32x8, Vector};
use crate::raw::{Block, State};
use crate::rounds::Word;

#[target_feature(enable = "avx512vl")]
pub(super) fn x8(states: &mut [State; 8], blocks: &[&[Block]; 8]) {
    vector::compress(Evex(U32x8(_mm256_setzero_si256())), states, blocks);
}

/// A value proves that the CPU has AVX-512VL, because only [`x8`] makes the first one. The compiler
/// merges its pairs of logical operations into `vpternlogd`.
#[derive(Clone, Copy)]
struct Evex(U32x8);

impl Word for Evex {
    #[inline(always)]
    fn splat(self, constant: u32) -> Self {
        Self(self.0.splat(constant))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add(other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.shift_right::<BITS>())
    }

    #[inline(always)]
    fn rotate<const RIGHT: i32, const LEFT: i32>(self) -> Self {
        // SAFETY: `self` proves that the CPU has the instruction.
        Self(U32x8(unsafe { _mm256_ror_epi32::<RIGHT>(self.0.0) }))
    }

    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves that the CPU has the instruction.
        Self(U32x8(unsafe { _mm256_ternarylogic_epi32::<0b1110_1000>(self.0.0, b.0.0, c.0.0) }))
    }

    #[inline(always)]
    fn whole(self) -> Self {
        #[target_feature(enable = "avx512vl")]
        #[inline]
        fn opaque(mut value: __m256i) -> __m256i {
            // SAFETY: the block has no instructions.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags))
            };
            value
        }
        // SAFETY: `self` proves that the CPU has the feature.
        Self(U32x8(unsafe { opaque(self.0.0) }))
    }
}

impl Vector<8> for Evex {
    #[inline(always)]
    fn load<const N: usize>(self, rows: &[&[u8; N]; 8], at: usize) -> [Self; 4] {
        let [a, b, c, d] = self.0.load(rows, at);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn store([a, b, c, d]: [Self; 4], rows: &mut [State; 8], at: usize) {
        U32x8::store([a.0, b.0, c.0, d.0], rows, at);
    }
}
