//! The instructions that kernels on floating-point limbs are written in.

use core::ops::{Add, Mul, Sub};

use super::instructions::Vector;
use crate::field::Field;
use crate::job::{Declined, Job};

/// Four doubles. A value proves that the CPU can compute with it.
///
/// Every operation must be exact unless it says that it rounds, and none may meet a subnormal
/// number, which can be slow. The CPU checks neither; the same kernels on ranges do, for all
/// inputs and in every rounding mode. Constant arguments become immediates.
pub trait Doubles:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + 'static
{
    /// The proof from which the first vector is made.
    type Cpu: Copy + 'static;
    /// The same register as integers.
    type Integers: Vector;

    /// Runs `code` as a function of its own, compiled for these instructions.
    fn outlined<T>(cpu: Self::Cpu, code: impl FnOnce() -> T) -> T;
    /// [`FieldBackend::simplified`](crate::FieldBackend::simplified), for these instructions.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(_: Self::Cpu, code: impl FnOnce() -> T) -> T {
        code()
    }
    /// The proof that `self` carries.
    fn cpu(self) -> Self::Cpu;
    /// The proof for integers, which that for doubles implies.
    fn integer_cpu(cpu: Self::Cpu) -> <Self::Integers as Vector>::Cpu;

    /// A public constant for each slot.
    fn new(cpu: Self::Cpu, slots: [f64; 4]) -> Self;
    /// Each slot, which is below 2^52, over 2^`point`.
    fn from_fixed(cpu: Self::Cpu, slots: Self::Integers, point: u32) -> Self;
    /// Each slot times 2^`point`, which is an integer below 2^52.
    fn to_fixed(self, point: u32) -> Self::Integers;

    /// `self · factor + addend`. Only the sum need fit a double.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// Adds `a · b` to `self`, which rounds, and gives the sum and what it lost. The sum must keep
    /// the exponent of `self`.
    fn add_product(self, a: Self, b: Self) -> (Self, Self);
    /// [`add_product`](Self::add_product), which reads `b` where it lies each time that it needs it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_product_from(self, a: Self, b: &Self) -> (Self, Self) {
        self.add_product(a, *b)
    }
    /// The value, read from memory just here. The compiler would read it early, and then spill it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fetch(&self) -> Self {
        *self
    }
    /// The nearest integer, and what is left.
    fn round(self) -> (Self, Self);

    /// A neighbouring multiple of 2^`bit`, and what is left. A sum with a large constant rounds it,
    /// so `self` must be below 2^(`bit` + 50).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn split(self, bit: u32) -> (Self, Self) {
        let anchor = self.constant(3.0 * power_of_two(bit as i32 + 51));
        let multiple = (self + anchor) - anchor;
        (multiple, self - multiple)
    }

    /// Slot `i` takes slot `pattern[i]`.
    fn permute(self, pattern: [usize; 4]) -> Self;
    /// `permute(yes)` if the secret `mask` is all ones, or `permute(no)` if it is zero.
    fn permute_secret(self, mask: Self::Integers, yes: [usize; 4], no: [usize; 4]) -> Self;
    /// `yes` in the slots that the pattern names, and `no` in the others.
    fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self;
    /// `yes` in the slots where the secret `mask` is all ones, and `no` where it is zero.
    fn select(mask: Self::Integers, yes: Self, no: Self) -> Self;

    /// As [`Vector::in_order`].
    fn in_order(self) -> Self;

    /// On ranges, fails unless `self` is a multiple of 2^-`point` between ±`max`, and returns the
    /// whole of that range.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded_by(self, _max: f64, _point: i32) -> Self {
        self
    }

    /// A public constant in every slot, with the proof taken from `self`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn constant(self, value: f64) -> Self {
        Self::new(self.cpu(), [value; 4])
    }
}

/// 2^`exponent`, for one that a normal double has.
#[inline(always)]
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// A field's backend on doubles, or [`Declined`].
pub trait DoubleKernels<F: Field = Self> {
    /// Whether there is one.
    const EXIST: bool;

    /// Runs `job` on it.
    fn run<D: Doubles, J: Job<F>>(cpu: D::Cpu, job: J) -> J::Output;
}

impl<F: Field> DoubleKernels<F> for Declined {
    const EXIST: bool = false;

    fn run<D: Doubles, J: Job<F>>(_: D::Cpu, _: J) -> J::Output {
        unreachable!("dispatch passes over kernels that do not exist")
    }
}
