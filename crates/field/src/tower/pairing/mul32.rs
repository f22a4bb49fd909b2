//! Signed sums of products on a 32×32 multiplier: ten limbs of 26 bits.
//!
//! Each digit of Montgomery's quotient would wait for the one before, and the core cannot look far
//! enough ahead to fill those waits. So elements are not scaled. A reduction multiplies each high limb
//! by its weight modulo p, all independently, and ends with one step of Barrett's method.

use core::marker::PhantomData;

use super::arithmetic::{COLUMN_LIMIT, FACTOR_LIMIT};
use super::prime::{TowerPrime, reciprocal};
use super::vectors::{self, OnVectors, SignedKernels, complement, multiple_above, split};
use crate::constants::power_of_two;
use crate::vector::columns::limbs;
use crate::vector::instructions::Vector;

/// A vector of four slots, which can multiply with signs.
pub(crate) trait SignedVector: Vector {
    /// The products of the low 32 bits of each slot, in two's complement.
    fn mul_signed(self, other: Self) -> Self;
}

/// These kernels on the vector `V`.
pub(crate) type OnMul32<F, V> = OnVectors<F, Signed32<F>, V, 10, 19>;

pub(crate) struct Signed32<F>(PhantomData<F>);

const WIDTH: u32 = 26;

/// Rows of ten limbs, each of which is a whole vector, so that a product can read it from memory.
#[repr(align(32))]
struct Rows([[[u64; 4]; 10]; 11]);

impl<F: TowerPrime> Signed32<F> {
    /// The weights of limbs 10 to 19 modulo p, and then 2^260 - p.
    const ROWS: &Rows = &{
        let (mut rows, mut i) = ([[[0; 4]; 10]; 11], 0);
        while i < 11 {
            let weight = power_of_two(&F::MODULUS, vectors::BITS + WIDTH as usize * i);
            let (limbs, mut j) = (if i < 10 { split(&weight) } else { complement::<F, 10>() }, 0);
            while j < 10 {
                (rows[i][j], j) = ([limbs[j]; 4], j + 1);
            }
            i += 1;
        }
        Rows(rows)
    };

    /// The most that the top limb of a reduced value holds.
    const TOP: u64 = 3 * (F::MODULUS[3] >> 42) / 2 + 2;

    /// A multiple of p that keeps every column within 64 bits. A product puts at most ten terms in a
    /// column. The reduction, and the limbs that pass their width, add the worth of fewer than 24.
    const COLUMN_BIAS: [u64; 19] = {
        assert!(FACTOR_LIMIT < 1 << (31 - WIDTH) && 10 * COLUMN_LIMIT + 24 < 1 << (63 - 2 * WIDTH));
        assert!(COLUMN_LIMIT * Self::TOP * Self::TOP < 1 << 49);
        let mut floor = [1 << 63; 19];
        floor[18] = 1 << 49;
        multiple_above::<F, 10, 19>(floor)
    };

    /// For the quotient by p of the top column, without its low 17 bits. That column holds nine
    /// products by whole limbs, one by the last carry, which is below 2^25, and the carry from below.
    const RECIPROCAL: u64 = {
        assert!(((F::MODULUS[3] >> 42) + 1) * (19 << 25) + (1 << 39) < 1 << (17 + 32));
        // Each of the estimate's two truncations then loses less than a quarter.
        assert!(F::MODULUS[3] >> 42 > 4 * ((1 << 17) + (1 << 13)));
        reciprocal::<F>(234 + 17 + 34)
    };

    /// Adds `factor` times a row.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_row<V: SignedVector>(sum: &mut [V; 10], factor: V, row: &[[u64; 4]; 10]) {
        let factor = factor.pin();
        unroll!(j in 0..10 => {
            sum[j] = (sum[j] + factor.mul_signed(V::load(factor.cpu(), &row[j]))).in_order();
        });
    }
}

/// The columns of a sum of products of five limbs, which `half` takes from each factor.
#[cfg_attr(not(unoptimized), inline(always))]
fn half_products<V: SignedVector>(
    cpu: V::Cpu,
    pairs: &[[&[V; 10]; 2]],
    half: impl Fn(&[V; 10], usize) -> V,
) -> [V; 9] {
    let mut sum = [V::splat(cpu, 0); 9];
    macro_rules! add_product {
        ($pair:expr) => {
            let [a, b] = $pair;
            let b = limbs!(b[0]; 5, j => half(b, j).in_order());
            unroll!(i in 0..5 => {
                let a = half(a, i).in_order();
                unroll!(j in 0..5 => sum[i + j] = (sum[i + j] + a.mul_signed(b[j])).in_order());
            });
        };
    }
    // Outside the loop, the first product need not be added to zeros.
    add_product!(pairs[0]);
    for pair in &pairs[1..] {
        add_product!(pair);
    }
    sum
}

impl<F: TowerPrime, V: SignedVector> SignedKernels<F, V, 10, 19> for Signed32<F> {
    const SHIFT: usize = 0;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn factor(a: &[V; 10]) -> [V; 10] {
        *a
    }

    /// Karatsuba's three sums, each of which just fills sixteen registers. The difference of two limbs
    /// is no larger than a limb's range, so it fits the multiplier as well.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn products(cpu: V::Cpu, pairs: &[[&[V; 10]; 2]]) -> [V; 19] {
        macro_rules! sum {
            ($a:ident, $i:ident => $limb:expr) => {
                half_products(
                    cpu,
                    pairs,
                    #[inline(always)]
                    |$a, $i| $limb,
                )
            };
        }
        let (low, high) = (sum!(a, i => a[i]), sum!(a, i => a[5 + i]));
        let cross = sum!(a, i => a[i] - a[5 + i]);
        // With x = 2^130 that is (1 + x)·(low + x·high) - x·cross.
        let mut columns = [V::splat(cpu, 0); 19];
        unroll!(i in 0..14 => {
            let both = match i {
                0..5 => low[i],
                5..9 => low[i] + high[i - 5],
                _ => high[i - 5],
            };
            columns[i] = columns[i] + both;
            columns[i + 5] = if i < 9 { both - cross[i] } else { both };
        });
        columns
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(sum: &[V; 19], addend: Option<&[V; 10]>) -> [V; 10] {
        let Rows(rows) = V::in_memory(Self::ROWS);
        let mut low = limbs!(sum[0]; 10, i => sum[i] + sum[i].constant(Self::COLUMN_BIAS[i]));
        if let Some(addend) = addend {
            unroll!(i in 0..10 => low[i] = low[i] + addend[i]);
        }
        let mut carry = low[9].shr(WIDTH);
        low[9] = low[9].low(WIDTH);
        unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8] => {
            let column = (sum[10 + i] + carry.constant(Self::COLUMN_BIAS[10 + i])).pin() + carry;
            carry = column.shr(WIDTH).in_order();
            Self::add_row(&mut low, column.low(WIDTH), &rows[i]);
        });
        Self::add_row(&mut low, carry, &rows[9]);

        // The estimate falls short of the true ratio by under a half. Modulo 2^260, subtract that
        // many p.
        let top = (low[9] + low[8].shr(WIDTH)).shr(17).pin();
        Self::add_row(&mut low, top.times(Self::RECIPROCAL).shr(34), &rows[10]);

        // Three chains side by side leave limbs 4 and 7 up to 2^13 too large. The estimate ignored
        // column 7, whose bias alone is worth more than that, so the top limb cannot fall below 0.
        unroll!(step in 0..4 => unroll!(chain in [0, 3, 6] => if step < 3 || chain < 6 {
            let i = chain + step;
            (low[i], low[i + 1]) = (low[i].low(WIDTH), low[i + 1] + low[i].shr(WIDTH));
        }));
        low[9] = low[9].low(WIDTH);
        low
    }
}
