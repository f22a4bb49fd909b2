//! Five limbs of 52 bits, in Montgomery's form with R = 2^260. That is 16 times the stored form.
//!
//! Products are left uncarried, and below 2p. A carry also folds the bits from 256 up, so a factor
//! is below 2^257 + 2^230.

use super::modulus::P256;
use crate::constants::power_of_two;
use crate::modulus::Modulus;
use crate::vector::columns::{self, limbs};
use crate::vector::five_limbs::{self, STARTS};
use crate::vector::instructions::{Vector, Vector52};
use crate::vector::mul52_kernels::Mul52Kernels;
use crate::vector::radix::{self, PerLimb, Radix};

/// The limbs of p + 1 = 2^96 + 2^192 - 2^224 + 2^256.
const NEXT: [u64; 5] = [0, 1 << 44, 0, 1 << 36, (1 << 48) - (1 << 16)];

/// The limbs of p, with room in limbs 1 and 3 for what a fold subtracts.
const ROOM: [u64; 5] = {
    let borrowed = 1 << 52;
    [borrowed - 1, NEXT[1] + borrowed - 1, borrowed - 1, NEXT[3] + borrowed - 1, NEXT[4] - 1]
};

const R_SQUARED: PerLimb = radix::limbs(&power_of_two(&P256::MODULUS, 520), STARTS);
const TO_STORED: PerLimb = radix::limbs(&power_of_two(&P256::MODULUS, 256), STARTS);

/// Divides ten columns by R. Since p ≡ -1, the low bits of a column are their own multiplier.
#[cfg_attr(not(unoptimized), inline(always))]
fn reduce<V: Vector52>(mut c: [V; 10]) -> [V; 5] {
    unroll!(i in 0..5 => {
        let digit = c[i].low(52);
        c[i + 1] = c[i + 1] + c[i].shr(52);
        unroll!(j in [1, 3, 4] => {
            c[i + j] = c[i + j].add_low(digit, digit.constant(NEXT[j]));
            c[i + j + 1] = c[i + j + 1].add_high(digit, digit.constant(NEXT[j]));
        });
    });
    [c[5], c[6], c[7], c[8], c[9]]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn times_constant<V: Vector52>(a: &[V; 5], constant: &PerLimb) -> [V; 5] {
    called_product(a, &limbs!(a[0]; 5, i => a[0].constant(constant[i])))
}

/// A product outside any hot loop, in one copy.
#[cfg_attr(not(unoptimized), inline(always))]
fn called_product<V: Vector52>(a: &[V; 5], b: &[V; 5]) -> [V; 5] {
    V::outlined::<P256, _>(
        a[0].cpu(),
        #[inline(always)]
        move || reduce(five_limbs::product(a, b)),
    )
}

impl Mul52Kernels for P256 {
    type Limbs<V: Vector> = [V; 5];

    const RADIX: Radix = {
        let (mut reduced, mut loose) = ([0; 16], [0; 16]);
        *reduced.first_chunk_mut().unwrap() = [1 << 57, 1 << 57, 1 << 57, 1 << 57, 1 << 50];
        let full = (1 << 52) - 1;
        *loose.first_chunk_mut().unwrap() = [full, full, full, full, (1 << 49) + (1 << 22)];
        Radix::carried_late(&Self::MODULUS, STARTS, reduced, loose)
    };
    const INLINE_BUDGET: usize = 8;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector52>(a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        reduce(five_limbs::product(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        reduce(five_limbs::square(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale<V: Vector52>(a: &[V; 5], k: V, b: &[V; 5]) -> [V; 5] {
        let k = limbs!(k; 5, i => if i == 0 { k } else { k.constant(0) });
        let scaled = called_product(a, &five_limbs::carry(times_constant(&k, &R_SQUARED)));
        limbs!(b[0]; 5, i => scaled[i] + b[i])
    }

    /// 2^256 ≡ 1 - 2^96 - 2^192 + 2^224.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector52>(sum: &[V; 5]) -> [V; 5] {
        let mut c = *sum;
        let top = columns::take_top(STARTS, &mut c);
        let c = limbs!(top; 5, i => (c[i] + top.constant(ROOM[i])).pin());
        five_limbs::carry([
            c[0] + top,
            c[1] - top.shl(44),
            c[2],
            c[3] - top.shl(36),
            c[4] + top.shl(16),
        ])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        <Self as Mul52Kernels>::carry(&limbs!(a[0]; 5, i => a[i].shl(4)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        times_constant(&five_limbs::carry(*a), &TO_STORED)
    }
}
