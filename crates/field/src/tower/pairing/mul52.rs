//! Signed sums of products on IFMA: five limbs of 52 bits, in Montgomery's form with R = 2^260.
//!
//! The multiplier takes no signs, so a factor first gains a multiple of p and is carried. It may then
//! be as large as R, and a last step by Barrett's method brings each result back to about p.

use core::marker::PhantomData;

use super::arithmetic::{COLUMN_LIMIT, FACTOR_LIMIT};
use super::prime::{TowerPrime, reciprocal};
use super::vectors::{self, OnVectors, SignedKernels, complement, multiple_above, split};
use crate::vector::columns::limbs;
use crate::vector::instructions::Vector52;

/// These kernels on the vector `V`.
pub(crate) type OnMul52<F, V> = OnVectors<F, Signed52<F>, V, 5, 10>;

pub(crate) struct Signed52<F>(PhantomData<F>);

const WIDTH: u32 = 52;
const MASK: u64 = (1 << WIDTH) - 1;

impl<F: TowerPrime> Signed52<F> {
    const P: [u64; 5] = split(&F::MODULUS);
    const COMPLEMENT: [u64; 5] = complement::<F, 5>();

    /// 32p, in limbs that no factor's can take below 0. Here reduced values are below 33p/32, so a
    /// factor lies between 0 and 64p, which is below R.
    const FACTOR_BIAS: [u64; 5] = {
        assert!(FACTOR_LIMIT * 33 <= 32 * 32 && F::MODULUS[3] >> 62 == 0);
        let (mut bias, mut i) = ([0; 5], 0);
        while i < 5 {
            bias[i] = 32 * Self::P[i] + if i < 4 { 64 << WIDTH } else { 0 };
            bias[i] -= if i > 0 { 64 } else { 0 };
            i += 1;
        }
        bias
    };

    /// A multiple of p that keeps every column within 64 bits. A product puts at most nine halves in
    /// a column, and one in the top one. The reduction and the carries add fewer than 14.
    const COLUMN_BIAS: [u64; 10] = {
        assert!(9 * COLUMN_LIMIT + 14 < 1 << (63 - WIDTH) && COLUMN_LIMIT < 1 << (60 - WIDTH));
        let mut floor = [1 << 63; 10];
        floor[9] = 1 << 60;
        multiple_above::<F, 5, 10>(floor)
    };

    /// For the quotient by p of the top column, which is below 2^61, without its low ten bits.
    const RECIPROCAL: u64 = reciprocal::<F>(208 + 10 + WIDTH + 34);
}

impl<F: TowerPrime, V: Vector52> SignedKernels<F, V, 5, 10> for Signed52<F> {
    const SHIFT: usize = vectors::BITS;

    /// The multiplier ignores the bits that a limb has passed on, so they can stay.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn factor(a: &[V; 5]) -> [V; 5] {
        let mut limbs = limbs!(a[0]; 5, i => a[i] + a[i].constant(Self::FACTOR_BIAS[i]));
        unroll!(i in 0..4 => limbs[i + 1] = limbs[i + 1] + limbs[i].shr(WIDTH));
        limbs
    }

    /// Low and high halves have sums of their own, which halves the longest chain.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn products(cpu: V::Cpu, pairs: &[[&[V; 5]; 2]]) -> [V; 10] {
        let [mut low, mut high] = [[V::splat(cpu, 0); 10]; 2];
        for [a, b] in pairs {
            unroll!(i in 0..5 => unroll!(j in 0..5 => {
                low[i + j] = low[i + j].add_low(a[i], b[j]);
                high[i + j + 1] = high[i + j + 1].add_high(a[i], b[j]);
            }));
        }
        limbs!(low[0]; 10, i => low[i] + high[i])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(sum: &[V; 10], addend: Option<&[V; 5]>) -> [V; 5] {
        let zero = sum[0].constant(0);
        let mut c = limbs!(zero; 10, i => sum[i] + zero.constant(Self::COLUMN_BIAS[i]));
        if let Some(addend) = addend {
            unroll!(i in 0..5 => c[5 + i] = c[5 + i] + addend[i]);
        }
        unroll!(i in 0..5 => {
            let digit = zero.add_low(c[i], zero.constant(F::NEGATED_INVERSE & MASK));
            // The digit rounds this column up, so its carry need not wait for that.
            let carry = (c[i] + zero.constant(MASK)).shr(WIDTH);
            let carry = carry.add_high(digit, zero.constant(Self::P[0]));
            unroll!(j in [1, 2, 3, 4] => {
                c[i + j] = c[i + j].add_low(digit, zero.constant(Self::P[j]));
                c[i + j + 1] = c[i + j + 1].add_high(digit, zero.constant(Self::P[j]));
            });
            c[i + 1] = c[i + 1] + carry;
        });

        // The estimate falls short of the true ratio by under 2^-30. Modulo R, subtract that many p.
        let quotient = zero.add_high(c[9].shr(10), zero.constant(Self::RECIPROCAL)).shr(34);
        unroll!(j in 0..5 => {
            let limb = zero.constant(Self::COMPLEMENT[j]);
            c[5 + j] = c[5 + j].add_low(quotient, limb);
            if j < 4 {
                c[6 + j] = c[6 + j].add_high(quotient, limb);
            }
        });
        vectors::carry([c[5], c[6], c[7], c[8], c[9]])
    }
}
