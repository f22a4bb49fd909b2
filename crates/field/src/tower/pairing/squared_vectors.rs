//! [`Squared`] on the generic Montgomery kernels of its prime.

use super::prime::TowerPrime;
use super::squared::Squared;
use crate::montgomery::vectors::{Montgomery32, Montgomery52};
use crate::vector::columns::limbs;
use crate::vector::instructions::{Vector, Vector52};
use crate::vector::mul32_kernels::{self, Mul32Kernels};
use crate::vector::mul52_kernels::Mul52Kernels;
use crate::vector::radix::{PerLimb, Radix, multiple_above};

type Base32<F> = Montgomery32<F, 10>;
type Base52<F> = Montgomery52<F, 6>;

const REAL: [bool; 4] = [true, false, true, false];

impl<F: TowerPrime> Squared<F> {
    const BASE32: mul32_kernels::Radix = <Base32<F> as Mul32Kernels<4, F>>::RADIX;
    const BASE52: Radix = <Base52<F> as Mul52Kernels<F>>::RADIX;

    /// A multiple of p from which a loose element on 52-bit limbs can be subtracted.
    const LOOSE_BIAS: PerLimb =
        multiple_above(&F::MODULUS, Self::BASE52.starts, &Self::BASE52.loose);

    /// The imaginary part starts at bit 256.
    const STARTS: [u32; 21] = {
        let (mut starts, mut i) = ([0; 21], 0);
        while i <= 10 {
            (starts[i], starts[10 + i]) = (Self::BASE32.starts[i], 256 + Self::BASE32.starts[i]);
            i += 1;
        }
        starts[10] = 256;
        starts
    };

    /// Limb `i` of `-a`, for a loose `a` on 32-bit limbs.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn negated<V: Vector>(limb: V, i: usize) -> V {
        limb.constant(2 * Self::BASE32.bias[i]) - limb
    }
}

/// The first ten entries, twice.
const fn for_both_parts(limbs: &[u64]) -> [u64; 20] {
    let (mut both, mut i) = ([0; 20], 0);
    while i < 20 {
        (both[i], i) = (limbs[i % 10], i + 1);
    }
    both
}

#[cfg_attr(not(unoptimized), inline(always))]
fn parts<V>(a: &[V; 20]) -> [&[V; 10]; 2] {
    let (parts, _) = a.as_chunks();
    [&parts[0], &parts[1]]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn whole<V: Copy>(parts: [[V; 10]; 2]) -> [V; 20] {
    *parts.as_flattened().first_chunk().expect("two parts")
}

/// Two products and their reduction, in one copy for both parts.
#[cfg_attr(not(unoptimized), inline(always))]
fn two_products<F: TowerPrime, V: Vector>(pairs: &[[&[V; 10]; 2]; 2]) -> [V; 10] {
    V::outlined::<Squared<F>, _>(
        pairs[0][0][0].cpu(),
        #[inline(always)]
        move || Base32::<F>::reduced_sum(*pairs),
    )
}

/// Kernels that treat both parts as the prime's do.
macro_rules! on_parts {
    ($($kernel:ident)*) => {$(
        #[cfg_attr(not(unoptimized), inline(always))]
        fn $kernel<V: Vector>(a: &[V; 20]) -> [V; 20] {
            let [real, imaginary] = parts(a);
            whole([Base32::<F>::$kernel(real), Base32::<F>::$kernel(imaginary)])
        }
    )*};
}

/// The imaginary part's registers follow the real part's.
impl<F: TowerPrime> Mul32Kernels<4> for Squared<F> {
    type Registers<V: Vector> = [V; 20];

    const RADIX: mul32_kernels::Radix = mul32_kernels::Radix {
        starts: &Self::STARTS,
        reduced: &for_both_parts(Self::BASE32.reduced),
        bias: &for_both_parts(Self::BASE32.bias),
    };

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector>(a: &[V; 20], b: &[V; 20]) -> [V; 20] {
        let ([a0, a1], [b0, b1]) = (parts(a), parts(b));
        let minus_b1 = &limbs!(b[0]; 10, i => Self::negated(b1[i], i));
        whole([
            two_products::<F, V>(&[[a0, b0], [a1, minus_b1]]),
            two_products::<F, V>(&[[a0, b1], [a1, b0]]),
        ])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector>(a: &[V; 20]) -> [V; 20] {
        let [a0, a1] = parts(a);
        let sum = limbs!(a[0]; 10, i => a0[i] + a1[i]);
        let difference = limbs!(a[0]; 10, i => a0[i] + Self::negated(a1[i], i));
        let twice = limbs!(a[0]; 10, i => a0[i] + a0[i]);
        whole([Base32::<F>::called_mul(&sum, &difference), Base32::<F>::called_mul(&twice, a1)])
    }

    /// Montgomery's reduction has carried already.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector>(limbs: [V; 20]) -> [V; 20] {
        limbs
    }

    on_parts!(reduce enter leave);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale<V: Vector>(a: &[V; 20], k: V, b: &[V; 20]) -> [V; 20] {
        let ([a0, a1], [b0, b1]) = (parts(a), parts(b));
        whole([Base32::<F>::mul_small_add(a0, k, b0), Base32::<F>::mul_small_add(a1, k, b1)])
    }
}

/// An element has its real and its imaginary part in neighbouring slots.
impl<F: TowerPrime> Mul52Kernels for Squared<F> {
    type Limbs<V: Vector> = [V; 6];

    const RADIX: Radix = Self::BASE52;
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
        Base52::<F>::reduced_sum([[&real, b], [&imaginary, &rotated]])
    }

    /// ⟨a0 + a1, 2·a0⟩·⟨a0 - a1, a1⟩.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        let swapped = limbs!(a[0]; 6, i => a[i].permute([1, 0, 3, 2]));
        let left = limbs!(a[0]; 6, i => a[i].permute([0, 0, 2, 2]) + swapped[i]);
        let right = limbs!(a[0]; 6, i => {
            V::blend(REAL, a[i] + a[i].constant(Self::LOOSE_BIAS[i]) - swapped[i], a[i])
        });
        Base52::<F>::called_mul(&left, &right)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale<V: Vector52>(a: &[V; 6], k: V, b: &[V; 6]) -> [V; 6] {
        Base52::<F>::mul_small_add(a, k, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector52>(sum: &[V; 6]) -> [V; 6] {
        Base52::<F>::fold(sum)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        Base52::<F>::enter(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector52>(a: &[V; 6]) -> [V; 6] {
        Base52::<F>::leave(a)
    }
}
