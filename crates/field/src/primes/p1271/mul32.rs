//! Five limbs in radix 2^25.4, one in each register. The extension has its real part in five
//! registers, and its imaginary part in five more.
//!
//! Limbs leave the multiplier room for a sum of four elements, as a Hadamard transform needs.

use core::marker::PhantomData;

use super::modulus::{P1271, P1271Squared};
use crate::tower::lazy::{self, WideProducts};
use crate::vector::columns::limbs;
use crate::vector::instructions::Vector;
use crate::vector::mul32_kernels::{Mul32Kernels, Radix};

const STARTS: [u32; 6] = [0, 26, 51, 77, 102, 127];

/// The limbs of p.
const PRIME: [u64; 5] = [(1 << 26) - 1, (1 << 25) - 1, (1 << 26) - 1, (1 << 25) - 1, (1 << 25) - 1];
/// The slack lets a small multiple get by with one round of carries.
const REDUCED: [u64; 5] = [3 << 25, 2 << 25, 3 << 25, 2 << 25, 2 << 25];
const BIAS: [u64; 5] = [3 * PRIME[0], 3 * PRIME[1], 3 * PRIME[2], 3 * PRIME[3], 3 * PRIME[4]];

#[inline(always)]
const fn width(limb: usize) -> u32 {
    STARTS[limb + 1] - STARTS[limb]
}

/// Whether limbs `i` and `j` together weigh twice as much as the column that they go to.
#[inline(always)]
const fn counts_twice(i: usize, j: usize) -> bool {
    STARTS[i] + STARTS[j] != STARTS[(i + j) % 5] + 127 * ((i + j) / 5) as u32
}

/// The columns of `a · b`, added to `sum` if there is one. Since 2^127 ≡ 1, terms wrap for free.
#[cfg_attr(not(unoptimized), inline(always))]
fn product<V: Vector>(sum: Option<&[V; 5]>, a: &[V; 5], b: &[V; 5]) -> [V; 5] {
    let mut c = *sum.unwrap_or(a);
    unroll!(i in [0, 2, 1, 3, 4] => {
        let twice = (a[i] + a[i]).pin();
        unroll!(j in 0..5 => {
            let (k, term) = ((i + j) % 5, if counts_twice(i, j) { twice } else { a[i] }.mul(b[j]));
            c[k] = if i == 0 && sum.is_none() { term } else { c[k] + term }.pin();
        });
    });
    c
}

/// The columns of `a²`.
#[cfg_attr(not(unoptimized), inline(always))]
fn square<V: Vector>(a: &[V; 5]) -> [V; 5] {
    let (twice, mut c) = (limbs!(a[0]; 5, i => (a[i] + a[i]).pin()), *a);
    unroll!(i in 0..5 => unroll!(j in 0..5 => if i <= j {
        let left = if counts_twice(i, j) { twice[i] } else { a[i] };
        let (k, term) = ((i + j) % 5, left.mul(if i < j { twice[j] } else { a[j] }));
        c[k] = if i == 0 { term } else { c[k] + term }.pin();
    }));
    c
}

/// Carries the columns of a product, in two interleaved chains.
#[cfg_attr(not(unoptimized), inline(always))]
fn carry_product<V: Vector>(mut c: [V; 5]) -> [V; 5] {
    unroll!(i in [0, 3, 1, 4, 2, 0, 3] => {
        c[(i + 1) % 5] = c[(i + 1) % 5] + c[i].shr(width(i));
        c[i] = c[i].low(width(i));
    });
    limbs!(c[0]; 5, i => c[i].pin())
}

/// Carries all limbs at once, which is enough for a sum or a small multiple.
#[cfg_attr(not(unoptimized), inline(always))]
fn carry<V: Vector>(c: &[V; 5]) -> [V; 5] {
    let mut out = *c;
    unroll!(i in 0..5 => {
        let below = (i + 4) % 5;
        out[i] = (c[i].low(width(i)) + c[below].shr(width(below))).pin();
    });
    out
}

impl Mul32Kernels<4> for P1271 {
    type Registers<V: Vector> = [V; 5];

    const RADIX: Radix = Radix { starts: &STARTS, reduced: &REDUCED, bias: &BIAS };
    const INLINE_BUDGET: usize = 20;
    const LONG_SUMS: bool = true;

    /// Products and small multiples need different carries, so each takes its own.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector>(a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        carry_product(product(None, a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector>(a: &[V; 5]) -> [V; 5] {
        carry_product(square(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector>(limbs: [V; 5]) -> [V; 5] {
        limbs
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn shrink<V: Vector>(columns: &[V; 5]) -> [V; 5] {
        carry(columns)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce<V: Vector>(a: &[V; 5]) -> [V; 5] {
        carry(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector>(a: &[V; 5]) -> [V; 5] {
        carry(a)
    }
}

/// The kernels above, on the parts of the extension.
#[derive(Clone, Copy)]
struct Parts<V>(PhantomData<V>);

impl<V: Vector> WideProducts for Parts<V> {
    type Narrow = [V; 5];
    type Wide = [V; 5];

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(self, a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        limbs!(a[0]; 5, i => a[i] + b[i])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub(self, a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        limbs!(a[0]; 5, i => a[i] + a[i].constant(12 * PRIME[i]) - b[i])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        product(None, a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_add(self, sum: &mut [V; 5], a: &[V; 5], b: &[V; 5]) {
        *sum = product(Some(sum), a, b);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn redc(self, sum: &mut [V; 5]) -> [V; 5] {
        carry_product(*sum)
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn parts<V>(a: &[V; 10]) -> [&[V; 5]; 2] {
    let (parts, _) = a.as_chunks();
    [&parts[0], &parts[1]]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn join<V: Copy>([[a0, a1, a2, a3, a4], [b0, b1, b2, b3, b4]]: [[V; 5]; 2]) -> [V; 10] {
    [a0, a1, a2, a3, a4, b0, b1, b2, b3, b4]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn carry_parts<V: Vector>(a: &[V; 10]) -> [V; 10] {
    let [real, imaginary] = parts(a);
    join([carry(real), carry(imaginary)])
}

impl Mul32Kernels<4> for P1271Squared {
    type Registers<V: Vector> = [V; 10];

    /// Each part's top limb also spans bit 127 of its stored form, which is 0.
    const RADIX: Radix = Radix {
        starts: &[0, 26, 51, 77, 102, 128, 154, 179, 205, 230, 256],
        reduced: [REDUCED; 2].as_flattened(),
        bias: [BIAS; 2].as_flattened(),
    };
    const INLINE_BUDGET: usize = 4;
    const LONG_SUMS: bool = true;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector>(a: &[V; 10], b: &[V; 10]) -> [V; 10] {
        join(lazy::mul(Parts(PhantomData), parts(a), parts(b)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector>(a: &[V; 10]) -> [V; 10] {
        join(lazy::square(Parts(PhantomData), parts(a)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector>(limbs: [V; 10]) -> [V; 10] {
        limbs
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn shrink<V: Vector>(columns: &[V; 10]) -> [V; 10] {
        carry_parts(columns)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce<V: Vector>(a: &[V; 10]) -> [V; 10] {
        carry_parts(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector>(a: &[V; 10]) -> [V; 10] {
        carry_parts(a)
    }
}
