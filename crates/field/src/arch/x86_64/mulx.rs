//! The saturated backend on MULX, with one chain of carries (Faz-Hernández 2022, section 3.4).
//!
//! MULX leaves the flags alone, so products can stand inside a chain. The products of one word by
//! every other word of an operand do not overlap, so a row is two chains, one after the other: it
//! has no more additions than with ADX. [`Adx`](super::adx::Adx) shares all kernels but the products.

use core::marker::PhantomData;

use quadrille_platform::Bit;

use crate::field::Field;
use crate::multiprecision::Baseline;
use crate::saturated::{Instructions, Saturated};
use crate::words::Words;

/// Proof that the CPU has BMI2.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mulx(());

impl Mulx {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(cpuid, "bmi2");
        cpuid::get().then_some(Self(()))
    }
}

/// The kernels of the field `F` in `asm!`. Unless they state other bounds, they have those of its
/// portable ones.
pub trait MulxKernels<F: Field = Self>: 'static {
    fn mul(cpu: Mulx, a: &F::Words, b: &F::Words) -> F::Words;
    fn square(cpu: Mulx, a: &F::Words) -> F::Words;

    #[inline(always)]
    fn square_times(_: Mulx, a: &F::Words, count: usize) -> Option<F::Words> {
        F::square_times(a, count)
    }

    /// One chain of carries is all that a sum needs, and the compiler mostly emits that.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(_: Mulx, a: &F::Words, b: &F::Words) -> F::Words {
        F::add(Baseline, a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub(_: Mulx, a: &F::Words, b: &F::Words) -> F::Words {
        F::sub(Baseline, a, b)
    }

    #[inline(always)]
    fn sum_of_products<const N: usize>(_: Mulx, _: [[&F::Words; 2]; N]) -> Option<F::Words> {
        None
    }

    #[inline(always)]
    fn mul_small_add(_: Mulx, a: &F::Words, k: u32, b: &F::Words) -> F::Words {
        F::mul_small_add(Baseline, a, k, b)
    }

    #[inline(always)]
    fn select(_: Mulx, bit: Bit, yes: &F::Words, no: &F::Words) -> F::Words {
        Words::select(bit, yes, no)
    }
}

/// The proof `Cpu`, with the kernels `K`.
pub(crate) struct WithKernels<Cpu, K>(pub(super) Cpu, pub(super) PhantomData<K>);

impl<Cpu: Copy, K> Clone for WithKernels<Cpu, K> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<Cpu: Copy, K> Copy for WithKernels<Cpu, K> {}

/// Makes a backend of `$proof` with the products of `$kernels`.
///
/// Only `asm!` uses BMI2. If the compiler could, it would mask secrets with `bzhi`, whose time Intel does
/// not promise to be constant.
macro_rules! instructions {
    ($proof:ident, $kernels:ident) => {
        impl $proof {
            #[inline(never)]
            fn apart<T>(code: impl FnOnce() -> T) -> T {
                code()
            }

            #[inline(always)]
            pub(crate) fn backend<F, K>(self) -> Saturated<F, WithKernels<Self, K>> {
                Saturated(WithKernels(self, PhantomData), PhantomData)
            }
        }

        impl<F: Field, K: $kernels<F>> Instructions<F> for WithKernels<$proof, K> {
            const INLINES: bool = true;

            #[inline(always)]
            fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
                $proof::apart(code)
            }

            #[inline(always)]
            fn mul(self, a: &F::Words, b: &F::Words) -> F::Words {
                <K as $kernels<F>>::mul(self.0, a, b)
            }

            #[inline(always)]
            fn square(self, a: &F::Words) -> F::Words {
                <K as $kernels<F>>::square(self.0, a)
            }

            #[inline(always)]
            fn square_times(self, a: &F::Words, count: usize) -> Option<F::Words> {
                <K as $kernels<F>>::square_times(self.0, a, count)
            }

            #[inline(always)]
            fn add(self, a: &F::Words, b: &F::Words) -> F::Words {
                K::add(self.0.into(), a, b)
            }

            #[inline(always)]
            fn sub(self, a: &F::Words, b: &F::Words) -> F::Words {
                K::sub(self.0.into(), a, b)
            }

            #[inline(always)]
            fn sum_of_products<const N: usize>(
                self,
                pairs: [[&F::Words; 2]; N],
            ) -> Option<F::Words> {
                K::sum_of_products(self.0.into(), pairs)
            }

            #[inline(always)]
            fn mul_small_add(self, a: &F::Words, k: u32, b: &F::Words) -> F::Words {
                K::mul_small_add(self.0.into(), a, k, b)
            }

            #[inline(always)]
            fn select(self, bit: Bit, yes: &F::Words, no: &F::Words) -> F::Words {
                K::select(self.0.into(), bit, yes, no)
            }
        }
    };
}
pub(super) use instructions;

instructions!(Mulx, MulxKernels);
