//! [`Squared`] on IFMA, by the generic Montgomery kernels of its prime.

use super::prime::TowerPrime;
use super::squared::Squared;
use crate::montgomery::vectors::Montgomery52;
use crate::vector::columns::limbs;
use crate::vector::instructions::{Vector, Vector52};
use crate::vector::mul52_kernels::Mul52Kernels;
use crate::vector::radix::{PerLimb, Radix, multiple_above};

type Base<F> = Montgomery52<F, 6>;

const REAL: [bool; 4] = [true, false, true, false];

impl<F: TowerPrime> Squared<F> {
    /// A multiple of p from which a loose element can be subtracted.
    const LOOSE_BIAS: PerLimb = multiple_above(&F::MODULUS, Self::RADIX.starts, &Self::RADIX.loose);
}

/// An element has its real and its imaginary part in neighbouring slots.
impl<F: TowerPrime> Mul52Kernels for Squared<F> {
    type Limbs<V: Vector> = [V; 6];

    const RADIX: Radix = Base::<F>::RADIX;
    const DEGREE: usize = 2;

    /// ⟨a0, a0⟩·⟨b0, b1⟩ + ⟨a1, a1⟩·⟨-b1, b0⟩, with one reduction.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector52>(a: &[V; 6], b: &[V; 6]) -> [V; 6] {
        let real = limbs!(a[0]; 6, i => a[i].permute([0, 0, 2, 2]));
        let imaginary = limbs!(a[0]; 6, i => a[i].permute([1, 1, 3, 3]));
        let rotated = limbs!(a[0]; 6, i => {
            let swapped = b[i].permute([1, 0, 3, 2]);
            V::blend(REAL, swapped.constant(Self::LOOSE_BIAS[i]) - swapped, swapped)
        });
        Base::<F>::reduced_sum([[&real, b], [&imaginary, &rotated]])
    }

    /// ⟨a0 + a1, 2·a0⟩·⟨a0 - a1, a1⟩.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        let swapped = limbs!(a[0]; 6, i => a[i].permute([1, 0, 3, 2]));
        let left = limbs!(a[0]; 6, i => a[i].permute([0, 0, 2, 2]) + swapped[i]);
        let right = limbs!(a[0]; 6, i => {
            V::blend(REAL, a[i] + a[i].constant(Self::LOOSE_BIAS[i]) - swapped[i], a[i])
        });
        Base::<F>::called_mul(&left, &right)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale<V: Vector52>(a: &[V; 6], k: V, b: &[V; 6]) -> [V; 6] {
        Base::<F>::mul_small_add(a, k, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector52>(sum: &[V; 6]) -> [V; 6] {
        Base::<F>::fold(sum)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        Base::<F>::enter(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        Base::<F>::leave(a)
    }
}
