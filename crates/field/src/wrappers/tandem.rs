//! Two lanes on a backend of one.

use quadrille_platform::Bit;

use crate::backend::{FieldBackend, Sealed, Sign, WordsOf};
use crate::words::Flat;

/// The one-lane backend `B` on two elements, whose operations take turns.
///
/// A long chain of squares waits on latency, and a second chain runs in those gaps.
#[derive(Clone, Copy)]
pub struct Tandem<B>(pub B);

/// The values of an expression for both lanes.
macro_rules! both {
    ($lane:ident => $value:expr) => {
        [
            {
                let $lane = 0;
                $value
            },
            {
                let $lane = 1;
                $value
            },
        ]
    };
}

impl<B> Sealed for Tandem<B> {}

impl<B: FieldBackend> FieldBackend for Tandem<B> {
    type Field = B::Field;
    type Limbs = [B::Limbs; 2];
    type Lanes<T: Copy> = [T; 2];

    const LANES: usize = 2;
    const INLINE_BUDGET: usize = B::INLINE_BUDGET / 2;
    const INLINES_SUMS: bool = true;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
        debug_assert!(B::LANES == 1);
        both!(i => value(i))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, words: &[WordsOf<B>; 2]) -> Self::Limbs {
        both!(i => self.0.splat(&words[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(self, words: &WordsOf<B>) -> Self::Limbs {
        [self.0.splat(words); 2]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn zero(self) -> Self::Limbs {
        [self.0.zero(); 2]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Limbs) -> [WordsOf<B>; 2] {
        both!(i => self.0.store(&a[i])[0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<E: Flat, const N: usize>(self, table: &[E], indices: [u8; N], out: [&mut E; N]) {
        self.0.scan(table, indices, out);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(self, a: &Self::Limbs, b: &Self::Limbs, signs: [Sign; 4]) -> Self::Limbs {
        both!(i => self.0.add_signed(&a[i], &b[i], [signs[i]; 4]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &Self::Limbs) -> Self::Limbs {
        both!(i => self.0.reduce(&a[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        both!(i => self.0.mul(&a[i], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        both!(i => self.0.square(&a[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_small_add(self, a: &Self::Limbs, k: [u32; 4], b: &Self::Limbs) -> Self::Limbs {
        both!(i => self.0.mul_small_add(&a[i], [k[i]; 4], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn permute(
        self,
        a: &Self::Limbs,
        pattern: [usize; 4],
        other: Option<&(Bit, [usize; 4])>,
    ) -> Self::Limbs {
        let plain = both!(i => a[pattern[i] % 2]);
        let Some(&(bit, other)) = other else { return plain };
        self.select(&[bit; 2], &both!(i => a[other[i] % 2]), &plain)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn broadcast(self, a: &Self::Limbs, lane: usize) -> Self::Limbs {
        [a[lane % 2]; 2]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        both!(i => if pattern[i] { yes[i] } else { no[i] })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(self, bits: &[Bit; 2], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        both!(i => self.0.select(&B::lanes(|_| bits[i]), &yes[i], &no[i]))
    }
}
