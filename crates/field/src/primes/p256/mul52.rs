//! Five limbs of 52 bits, in Montgomery's form with R = 2^260. That is 16 times the stored form.
//!
//! Products are left uncarried, and below 2p. A carry also folds the bits from 256 up, so a factor
//! is below 2^257 + 2^230.

use super::modulus::P256;
use crate::constants::power_of_two;
use crate::modulus::Modulus;
use crate::vector::columns::{self, limbs};
use crate::vector::five_limbs::{self, Halves, STARTS};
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

/// Divides by R the columns of `sum`, of which `finish` completes one after the other. Since p ≡ -1,
/// the low bits of a column are their own multiplier.
///
/// Each sum takes its terms in the order in which they are ready, so a digit's come a column late.
#[cfg_attr(not(unoptimized), inline(always))]
fn reduce<V: Vector52>(mut sum: Halves<V>, finish: impl Fn(&mut Halves<V>, usize)) -> [V; 5] {
    finish(&mut sum, 0);
    unroll!(i in 0..5 => {
        let column = sum.column(i);
        if i < 4 {
            finish(&mut sum, i + 1);
        }
        sum.low[i + 1] = sum.low[i + 1].add_low(column.as_factor(), column.constant(NEXT[1]));
        sum.add(i + 4, column.as_factor(), column.constant(NEXT[4]));
        sum.low[i + 3] = sum.low[i + 3].add_low(column.as_factor(), column.constant(NEXT[3]));
        // The high halves of the products by powers of two are shifts, which take other ports.
        let digit = column.low(52).pin();
        sum.high[i + 2] = (sum.high[i + 2] + digit.shr(8)).pin();
        sum.high[i + 4] = (sum.high[i + 4] + digit.shr(16)).pin();
        sum.high[i + 1] = (sum.high[i + 1] + column.shr(52)).pin();
    });
    limbs!(sum.low[0]; 5, i => sum.column(i + 5))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn product<V: Vector52>(a: &[V; 5], b: &[V; 5]) -> [V; 5] {
    reduce(
        Halves::new(a[0]),
        #[inline(always)]
        |sum, last| sum.add_terms_up_to(last, a, b),
    )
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
        move || product(a, b),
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
        product(a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        reduce(Halves { low: five_limbs::square(a), ..Halves::new(a[0]) }, |_, _| ())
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
