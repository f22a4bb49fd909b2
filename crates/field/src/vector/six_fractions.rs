//! The kernels of a prime of about 256 bits, on six [fractions](super::fractions).

use super::doubles::Doubles;
use super::floating::{FloatingKernels, Limbs, any, limbs};
use super::fractions::{self, BITS, Columns, Fractions, REDUCED};
use super::transposed;
use crate::field::Field;

/// A prime that divides 2^258 - `WRAP`.
pub(crate) trait SixFractions: Fractions<6> + Field<Words = [u64; 4]> {
    /// [`FloatingKernels::LOOSE_TERMS`].
    const LOOSE_TERMS: u32;

    /// The least residue of `words`, with `top` as one more word.
    fn least_residue(words: &[u64; 4], top: u64) -> [u64; 4];
}

impl<F: SixFractions> FloatingKernels for F {
    const STARTS: [u32; 7] = [0, BITS, 2 * BITS, 3 * BITS, 4 * BITS, 5 * BITS, 6 * BITS];
    const INLINE_BUDGET: usize = 9;
    const LOOSE_TERMS: u32 = <F as SixFractions>::LOOSE_TERMS;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<D: Doubles>(cpu: D::Cpu, bits: D::Integers, _: usize) -> D {
        D::from_fixed(cpu, bits, BITS)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<D: Doubles>(limb: D, i: usize) -> D::Integers {
        fractions::leave::<F, D, 6>(limb, i)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn join(limb: impl Fn(usize) -> u64) -> [u64; 4] {
        let mut words = [0; 4];
        let top = transposed::join(&mut words, &Self::STARTS, limb);
        F::least_residue(&words, top)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded<D: Doubles>(limb: D, _: usize, terms: f64) -> D {
        limb.bounded_by(terms * REDUCED, BITS as i32)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<D: Doubles>(a: &Limbs<D>) -> Limbs<D> {
        fractions::carry::<F, D, 6>(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<D: Doubles>(a: &Limbs<D>, b: &Limbs<D>) -> Limbs<D> {
        Columns::<F, D, 6>::product(a, b).finish(None)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product_from_memory<D: Doubles>(a: &Limbs<D>, b: &Limbs<D>) -> Limbs<D> {
        Columns::<F, D, 6>::product_from_memory(a, b).finish(None)
    }

    /// A square's first row has a term in every column. In the other lanes `k` stands in for that
    /// row's factor, and 0 for those of the later rows.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_or_scale<D: Doubles>(
        a: &Limbs<D>,
        square: [bool; 4],
        k: [u32; 4],
        b: &Limbs<D>,
    ) -> Limbs<D> {
        let (zero, k) = (a[0].constant(0.0), fractions::small(a[0].cpu(), k));
        let first = [D::blend(square, a[0], k), D::blend(square, a[0] + a[0], k)];
        let mut columns = Columns::<F, D, 6>::new(&limbs!(j => first[j.min(1)]), a);
        let wrapped = limbs!(j => a[j] * zero.constant(F::WRAP));
        unroll!(i in [1, 2, 3, 4, 5] => if any(square, true) {
            let once = D::blend(square, a[i], zero);
            let twice = once + once;
            unroll!(j in 0..6 => if i <= j {
                let right = if i + j < 6 { a[j] } else { wrapped[j] };
                columns.add((i + j) % 6, if i == j { once } else { twice }, right);
            });
        });
        columns.finish(any(square, false).then_some(&limbs!(i => D::blend(square, zero, b[i]))))
    }
}
