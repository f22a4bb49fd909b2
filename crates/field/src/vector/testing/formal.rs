//! A backend on formal elements of a prime field. It writes down each lane's polynomial for the prover.

extern crate std;

use core::array::from_fn;
use core::marker::PhantomData;

use quadrille_platform::Bit;

use super::recorded::{Operation, Tape};
use crate::backend::{FieldBackend, Sealed, Sign};
use crate::field::Field;
use crate::words::{Flat, Words, scan_words};

/// Each of its `LANES` holds a step of the [`Tape`]. If `LATE`, formulas treat it as they do IFMA, and
/// if `BESIDE` as they do NEON.
#[derive(Clone, Copy)]
pub struct Formal<F, const LANES: usize, const LATE: bool, const BESIDE: bool = false>(
    pub PhantomData<F>,
);

/// In memory an element is its step, and then this word.
pub const FORMAL: u64 = 0x666f_726d_616c_2121;

impl<F: Field, const LANES: usize, const LATE: bool, const BESIDE: bool>
    Formal<F, LANES, LATE, BESIDE>
{
    fn element(words: &F::Words) -> usize {
        if let [step, FORMAL, ..] = *words.as_ref() {
            return step as usize;
        }
        F::to_integer(words).as_ref().iter().rev().fold(Tape::constant(0), |high, &word| {
            Tape::record(
                Operation::Add,
                &[Tape::record(Operation::Shl(64), &[high]), Tape::constant(word)],
            )
        })
    }

    /// `lanes`, unless the tape has a substitute for this call of `method`.
    fn result_of(method: &str, lanes: [usize; LANES]) -> [usize; LANES] {
        Tape::substitute(method).map_or(lanes, |steps| from_fn(|i| steps[i % steps.len()]))
    }
}

/// The stored form of a step.
pub fn stored<W: Words>(step: usize) -> W {
    let mut words = W::from_word(step as u64);
    words.as_mut()[1] = FORMAL;
    words
}

fn chosen(pattern: [usize; 4], other: Option<&(Bit, [usize; 4])>) -> [usize; 4] {
    other.filter(|it| it.0.declassify()).map_or(pattern, |it| it.1)
}

impl<F, const LANES: usize, const LATE: bool, const BESIDE: bool> Sealed
    for Formal<F, LANES, LATE, BESIDE>
{
}

impl<F: Field, const LANES: usize, const LATE: bool, const BESIDE: bool> FieldBackend
    for Formal<F, LANES, LATE, BESIDE>
{
    type Field = F;
    type Limbs = [usize; LANES];
    type Lanes<T: Copy> = [T; LANES];

    const LANES: usize = LANES;
    const INLINE_BUDGET: usize = 0;
    const CARRIES_LATE: bool = LATE;
    const LONG_SUMS: bool = LATE;
    const WORDS_BESIDE: bool = BESIDE;

    fn lanes<T: Copy>(value: impl FnMut(usize) -> T) -> [T; LANES] {
        from_fn(value)
    }

    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }

    fn load(self, words: &[F::Words; LANES]) -> Self::Limbs {
        Self::result_of("load", words.each_ref().map(Self::element))
    }

    fn splat(self, words: &F::Words) -> Self::Limbs {
        [Self::element(words); LANES]
    }

    fn zero(self) -> Self::Limbs {
        [Tape::constant(0); LANES]
    }

    fn store(self, a: &Self::Limbs) -> [F::Words; LANES] {
        Tape::store(a);
        a.map(stored)
    }

    fn scan<E: Flat, const N: usize>(self, table: &[E], indices: [u8; N], out: [&mut E; N]) {
        indices.into_iter().zip(out).for_each(|(index, out)| scan_words(table, index, out));
    }

    fn add_signed(self, a: &Self::Limbs, b: &Self::Limbs, signs: [Sign; 4]) -> Self::Limbs {
        from_fn(|i| match signs[i % 4] {
            Sign::Plus => Tape::record(Operation::Add, &[a[i], b[i]]),
            Sign::Minus => Tape::record(Operation::Sub, &[a[i], b[i]]),
            Sign::Zero => a[i],
        })
    }

    fn reduce(self, a: &Self::Limbs) -> Self::Limbs {
        *a
    }

    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        from_fn(|i| Tape::record(Operation::Mul, &[a[i], b[i]]))
    }

    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        self.mul(a, a)
    }

    fn mul_small_add(self, a: &Self::Limbs, k: [u32; 4], b: &Self::Limbs) -> Self::Limbs {
        self.add_signed(
            &self.mul(a, &from_fn(|i| Tape::constant(k[i % 4].into()))),
            b,
            [Sign::Plus; 4],
        )
    }

    fn lane_product(self, a: &Self::Limbs, lane: usize, factor: &F::Words) -> F::Words {
        stored(Tape::record(Operation::Mul, &[a[lane], Self::element(factor)]))
    }

    fn with_lane(self, a: &Self::Limbs, lane: usize, product: &F::Words) -> Self::Limbs {
        from_fn(|i| if i == lane { Self::element(product) } else { a[i] })
    }

    fn permute(
        self,
        a: &Self::Limbs,
        pattern: [usize; 4],
        other: Option<&(Bit, [usize; 4])>,
    ) -> Self::Limbs {
        let pattern = chosen(pattern, other);
        Self::result_of("permute", from_fn(|i| a[((i & 4) + pattern[i % 4]) % LANES]))
    }

    fn gather(
        self,
        a: &Self::Limbs,
        pattern: [usize; 4],
        other: Option<&(Bit, [usize; 4])>,
    ) -> Self::Limbs {
        from_fn(|i| a[chosen(pattern, other)[i % 4] % LANES])
    }

    fn broadcast(self, a: &Self::Limbs, lane: usize) -> Self::Limbs {
        [a[lane % LANES]; LANES]
    }

    fn swap_groups(self, a: &Self::Limbs) -> Self::Limbs {
        from_fn(|i| a[(i ^ 4) % LANES])
    }

    fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        from_fn(|i| if pattern[i % 4] { yes[i] } else { no[i] })
    }

    fn select(self, bits: &[Bit; LANES], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        from_fn(|i| if bits[i].declassify() { yes[i] } else { no[i] })
    }
}
