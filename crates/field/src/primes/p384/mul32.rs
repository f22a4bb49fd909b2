//! Four elements in radix 2^28, one limb in each register.

use super::modulus::P384;
use super::radix28::{
    BIAS, PRODUCT_BIAS, RADIX, UPPER_BIAS, carry_from, cut, fold, fold_392, fold_small,
};
use crate::vector::instructions::Vector;
use crate::vector::mul32_kernels::{Mul32Kernels, Radix};

/// The 13 columns of a product of halves, and a zero.
#[cfg_attr(not(unoptimized), inline(always))]
fn half_product<V: Vector>(a: &[V], b: &[V]) -> [V; 14] {
    let (mut c, mut held) = ([a[0].constant(0); 14], [a[0]; 7]);
    unroll!(i in 0..7 => held[i] = a[i].pin());
    unroll!(j in 0..7 => {
        let limb = b[j].pin();
        unroll!(i in 0..7 => c[i + j] = (c[i + j] + held[i].mul(limb)).pin());
    });
    c
}

/// The columns of a product, by the refined Karatsuba identity (Faz-Hernández 2022, Equation
/// 3.2.25).
#[cfg_attr(not(unoptimized), inline(always))]
fn columns<V: Vector>(a: &[V; 14], b: &[V; 14]) -> [V; 28] {
    let (low, high) = (half_product(a, b), half_product(&a[7..], &b[7..]));
    let (mut a_sum, mut b_sum, mut c) = ([a[0]; 7], [a[0]; 7], [a[0]; 28]);
    unroll!(i in 0..7 => (a_sum[i], b_sum[i]) = (a[i] + a[i + 7], b[i] + b[i + 7]));
    let middle = half_product(&a_sum, &b_sum);
    unroll!(i in 0..7 => {
        let shared = (low[i + 7] - high[i]).pin();
        c[i] = low[i];
        c[i + 7] = middle[i] - low[i] + shared;
        c[i + 14] = middle[i + 7] - high[i + 7] - shared;
        c[i + 21] = high[i + 7];
    });
    c
}

/// Folds columns 14 to 27 onto the lower ones.
#[cfg_attr(not(unoptimized), inline(always))]
fn fold_upper<V: Vector>(mut c: [V; 28]) -> [V; 14] {
    unroll!(i in 0..14 => c[i] = c[i] + c[i].constant(PRODUCT_BIAS[i]));
    c[14] = c[14] + c[14].constant(UPPER_BIAS);
    // The top four go first, since they reach columns 14 to 17.
    unroll!(i in [24, 25, 26, 27, 15, 16, 17, 18, 19, 20, 21, 22, 23] => {
        let limb = cut(c[i], c[i - 1]);
        fold_392(&mut c, i - 14, limb);
    });
    let limb = c[14].low(28);
    fold_392(&mut c, 0, limb);
    *c.first_chunk().expect("fourteen columns")
}

/// Takes away what the top limb holds beyond its 20 bits.
#[cfg_attr(not(unoptimized), inline(always))]
fn take_excess<V: Vector>(c: &mut [V; 14]) -> V {
    let excess = c[13].shr(20);
    c[13] = c[13].low(20);
    excess
}

impl Mul32Kernels<4> for P384 {
    type Registers<V: Vector> = [V; 14];

    const RADIX: Radix = RADIX;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector>(a: &[V; 14], b: &[V; 14]) -> [V; 14] {
        fold_upper(columns(a, b))
    }

    /// With the ladder's loop, this nearly fills the cache of decoded instructions.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn called_product<V: Vector>(a: &[V; 14], b: &[V; 14]) -> [V; 14] {
        V::start_on_page();
        <Self as Mul32Kernels<4>>::carried_product(a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector>(a: &[V; 14]) -> [V; 14] {
        let mut c = [a[0].constant(0); 28];
        unroll!(i in 0..14 => {
            let once = a[i].pin();
            let twice = (once + once).pin();
            unroll!(j in 0..14 => if i <= j {
                c[i + j] = (c[i + j] + if i == j { once.mul(once) } else { twice.mul(a[j]) }).pin();
            })
        });
        fold_upper(c)
    }

    /// The top of each half first, so that one fold is enough; then two interleaved chains.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector>(mut c: [V; 14]) -> [V; 14] {
        unroll!(i in 0..14 => c[i] = c[i] + c[i].constant(BIAS[i]));
        unroll!(i in [5, 12, 6] => carry_from(&mut c, i));
        let excess = take_excess(&mut c);
        fold(&mut c, 0, excess);
        unroll!(i in [0, 7, 1, 8, 2, 9, 3, 10, 4, 11, 5, 12] => carry_from(&mut c, i));
        c
    }

    /// All limbs at once (Algorithm 3.2.29).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce<V: Vector>(a: &[V; 14]) -> [V; 14] {
        let mut c = *a;
        let excess = take_excess(&mut c);
        fold_small(&mut c, excess);
        unroll!(i in [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0] => carry_from(&mut c, i));
        c
    }
}
