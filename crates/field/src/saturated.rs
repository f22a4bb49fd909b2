//! The one-lane backends, whose limbs are full 64-bit words.

use core::marker::PhantomData;

use quadrille_platform::Bit;

use crate::backend::{FieldBackend, Sealed, Sign, simplified};
use crate::field::Field;
use crate::multiprecision::{Baseline, Multiprecision};
use crate::words::{Flat, Words, scan_words};

/// The instructions with which a saturated backend computes in `F`.
pub trait Instructions<F: Field>: Copy + 'static {
    /// Whether hot loops may have its products inline.
    const INLINES: bool;

    fn outlined<T>(self, code: impl FnOnce() -> T) -> T;
    fn add(self, a: &F::Words, b: &F::Words) -> F::Words;
    fn sub(self, a: &F::Words, b: &F::Words) -> F::Words;
    fn mul(self, a: &F::Words, b: &F::Words) -> F::Words;
    fn square(self, a: &F::Words) -> F::Words;
    fn square_times(self, a: &F::Words, count: usize) -> Option<F::Words>;
    fn sum_of_products<const N: usize>(self, pairs: [[&F::Words; 2]; N]) -> Option<F::Words>;
    fn mul_small_add(self, a: &F::Words, k: u32, b: &F::Words) -> F::Words;
    fn select(self, bit: Bit, yes: &F::Words, no: &F::Words) -> F::Words;

    #[inline(always)]
    fn reduce(self, a: &F::Words) -> F::Words {
        F::reduce(Baseline, a)
    }
}

/// The portable kernels on a CPU's chains of carries. On 32-bit words the compiler chooses what to
/// inline.
impl<F: Field, I: Multiprecision> Instructions<F> for I {
    /// On 32-bit words each product is four, and flash is often scarce.
    const INLINES: bool = !cfg!(half_words);

    #[inline(never)]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }

    #[cfg_attr(not(half_words), inline(always))]
    fn add(self, a: &F::Words, b: &F::Words) -> F::Words {
        F::add(self, a, b)
    }

    #[cfg_attr(not(half_words), inline(always))]
    fn sub(self, a: &F::Words, b: &F::Words) -> F::Words {
        F::sub(self, a, b)
    }

    #[cfg_attr(not(half_words), inline(always))]
    fn reduce(self, a: &F::Words) -> F::Words {
        F::reduce(self, a)
    }

    #[inline(always)]
    fn mul(self, a: &F::Words, b: &F::Words) -> F::Words {
        F::mul(self, a, b)
    }

    #[inline(always)]
    fn square(self, a: &F::Words) -> F::Words {
        F::square(self, a)
    }

    #[inline(always)]
    fn square_times(self, a: &F::Words, count: usize) -> Option<F::Words> {
        F::square_times(a, count)
    }

    #[inline(always)]
    fn sum_of_products<const N: usize>(self, pairs: [[&F::Words; 2]; N]) -> Option<F::Words> {
        F::sum_of_products(self, pairs)
    }

    #[cfg_attr(not(half_words), inline(always))]
    fn mul_small_add(self, a: &F::Words, k: u32, b: &F::Words) -> F::Words {
        F::mul_small_add(self, a, k, b)
    }

    #[cfg_attr(not(half_words), inline(always))]
    fn select(self, bit: Bit, yes: &F::Words, no: &F::Words) -> F::Words {
        self.choose(bit, yes, no)
    }
}

/// A one-lane backend for the field `F`.
#[derive(Clone, Copy)]
pub struct Saturated<F, I>(pub(crate) I, pub(crate) PhantomData<F>);

/// The backend that every target has.
pub type Portable<F> = Saturated<F, Baseline>;

impl<F, I> Saturated<F, I> {
    #[inline(always)]
    pub(crate) fn new(instructions: I) -> Self {
        Self(instructions, PhantomData)
    }
}

impl<F> Default for Portable<F> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(Baseline)
    }
}

/// Whether the field's sums are short enough to be [simplified](FieldBackend::simplified).
const fn is_short<F: Field>() -> bool {
    F::Words::LEN <= 7
}

impl<F, I> Sealed for Saturated<F, I> {}

impl<F: Field, I: Instructions<F>> FieldBackend for Saturated<F, I> {
    type Field = F;
    type Limbs = F::Words;
    type Lanes<T: Copy> = [T; 1];

    const LANES: usize = 1;
    const INLINE_BUDGET: usize = if I::INLINES { F::INLINE_BUDGET } else { 0 };

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; 1] {
        [value(0)]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }

    #[cfg(x86_backends)]
    #[inline(always)]
    fn simplified<T>(self, code: impl FnOnce() -> T) -> T {
        crate::arch::x86_64::registers::simplified(code)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, words: &[F::Words; 1]) -> F::Words {
        self.splat(&words[0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &F::Words) -> [F::Words; 1] {
        [simplified!(self, if is_short::<F>(), F::canonical(a, 0))]
    }

    /// A subtraction and a selection cost less than the copies around a call.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn called_store(self, a: &F::Words) -> [F::Words; 1] {
        if const {
            I::INLINES && F::INLINE_BUDGET > 0 && !cfg!(any(unoptimized, small_code, smallest_code))
        } {
            self.store(a)
        } else {
            crate::outlined!(self, move self.store(a))
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(self, words: &F::Words) -> F::Words {
        simplified!(self, if is_short::<F>(), F::load(words))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn zero(self) -> F::Words {
        Words::ZERO
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<E: Flat, const N: usize>(self, table: &[E], indices: [u8; N], out: [&mut E; N]) {
        for n in 0..N {
            scan_words(table, indices[n], out[n]);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(self, a: &F::Words, b: &F::Words, signs: [Sign; 4]) -> F::Words {
        match signs[0] {
            Sign::Plus => simplified!(self, if is_short::<F>(), self.0.add(a, b)),
            Sign::Minus => simplified!(self, if is_short::<F>(), self.0.sub(a, b)),
            Sign::Zero => *a,
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &F::Words) -> F::Words {
        simplified!(self, if is_short::<F>(), self.0.reduce(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &F::Words, b: &F::Words) -> F::Words {
        self.0.mul(a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &F::Words) -> F::Words {
        self.0.square(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_small_add(self, a: &F::Words, k: [u32; 4], b: &F::Words) -> F::Words {
        self.0.mul_small_add(a, k[0], b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_times(self, a: &F::Words, count: usize) -> Option<F::Words> {
        self.0.square_times(a, count)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn twisted(self, a: &F::Words) -> Option<F::Words> {
        F::times_twist(a, |a, b| self.0.add(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum_of_products<const N: usize>(self, pairs: [[&F::Words; 2]; N]) -> Option<F::Words> {
        self.0.sum_of_products(pairs)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn permute(self, a: &F::Words, _: [usize; 4], _: Option<&(Bit, [usize; 4])>) -> F::Words {
        *a
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn broadcast(self, a: &F::Words, _: usize) -> F::Words {
        *a
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, pattern: [bool; 4], yes: &F::Words, no: &F::Words) -> F::Words {
        if pattern[0] { *yes } else { *no }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(self, bits: &[Bit; 1], yes: &F::Words, no: &F::Words) -> F::Words {
        simplified!(self, if is_short::<F>(), self.0.select(bits[0], yes, no))
    }
}
