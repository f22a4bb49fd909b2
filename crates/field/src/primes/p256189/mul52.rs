//! Five limbs of 52 bits. Products are left uncarried, and the upper columns fold by 2^260 ≡ 3024.

use super::modulus::{C, P256189};
use crate::modulus::Modulus;
use crate::vector::columns::{self, Column, limbs};
use crate::vector::five_limbs::{self, Halves, STARTS};
use crate::vector::instructions::{Vector, Vector52};
use crate::vector::mul52_kernels::Mul52Kernels;
use crate::vector::radix::Radix;

#[cfg_attr(not(unoptimized), inline(always))]
fn reduce<V: Vector52>(c: [V; 10]) -> [V; 5] {
    let (zero, factor) = (c[0].constant(0), c[0].constant(16 * C));
    let mut out = limbs!(zero; 5, k => c[k].add_low(c[k + 5].as_factor(), factor));
    // The top limb has room for all of the last column's multiple.
    out[4] = (out[4] + zero.add_high(c[9], factor).shl(52)).pin();
    // A carry starts from the top limb. Sums apart are shorter than one chain of three products.
    unroll!(k in [3, 0, 1, 2] => {
        let high = zero.add_high(c[k + 5].as_factor(), factor);
        out[k + 1] = out[k + 1] + high.add_short_product(c[k + 5].shr(52), factor);
    });
    out
}

impl Mul52Kernels for P256189 {
    type Limbs<V: Vector> = [V; 5];

    const RADIX: Radix = {
        let (mut reduced, mut loose) = ([0; 16], [0; 16]);
        *reduced.first_chunk_mut().unwrap() = [1 << 57; 5];
        let full = (1 << 52) - 1;
        *loose.first_chunk_mut().unwrap() = [full, full, full, full, (1 << 48) + (1 << 12)];
        Radix::carried_late(&Self::MODULUS, STARTS, reduced, loose)
    };
    const INLINE_BUDGET: usize = 16;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<V: Vector52>(a: &[V; 5], b: &[V; 5]) -> [V; 5] {
        let mut sum = Halves::new(a[0]);
        unroll!(last in 0..5 => sum.add_terms_up_to(last, a, b));
        reduce(limbs!(a[0]; 10, k => sum.column(k)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        reduce(five_limbs::square(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale<V: Vector52>(a: &[V; 5], k: V, b: &[V; 5]) -> [V; 5] {
        let (mut c, top) = columns::scaled(STARTS, a, k, b);
        let mut folded = Column::new(c[0]);
        folded.add_product(top, k.constant(C));
        (c[0], c[1]) = (folded.low, c[1] + folded.high);
        c
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<V: Vector52>(sum: &[V; 5]) -> [V; 5] {
        let mut c = *sum;
        let top = columns::take_top(STARTS, &mut c);
        c[0] = c[0].add_short_product(top, top.constant(C));
        five_limbs::carry(c)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector52>(a: &[V; 5]) -> [V; 5] {
        <Self as Mul52Kernels>::carry(a)
    }
}
