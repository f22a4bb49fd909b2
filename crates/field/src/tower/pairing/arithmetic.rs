//! What a pairing's tower needs of a backend: products that keep their double width, so that a whole
//! sum of them takes one reduction (Longa 2011, section 6.2).

use super::prime::{Parts, TowerPrime};
use crate::job::Work;

/// `$code` as a function of its own, compiled for the instructions of `$arithmetic`.
#[doc(hidden)]
#[macro_export]
macro_rules! apart {
    ($arithmetic:expr, $code:expr) => {
        $crate::pairing::Multiplier::outlined(
            $arithmetic,
            #[inline(always)]
            move || $code,
        )
    };
}

/// A proof that the CPU has some instructions, with which it computes modulo one prime.
pub trait Multiplier: Copy {
    /// That prime.
    type Prime: TowerPrime;

    /// How many independent results one operation computes: at most eight.
    const LANES: usize;

    /// Runs `code` as a function of its own, compiled for these instructions.
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T;
}

/// Arithmetic in GF(p²), in each lane.
///
/// On words, every operation takes whatever another gives. Lanes have the limits of [`SignedLanes`].
pub trait LazyQuadratic: Multiplier {
    /// An element.
    type Narrow: Copy;
    /// A sum of products, at double width.
    type Wide: Copy;

    /// The element that the function gives for each lane.
    fn load(self, parts: impl Fn(usize) -> Parts) -> Self::Narrow;
    /// Hands each lane's element to the function.
    fn store(self, a: &Self::Narrow, parts: impl FnMut(usize, Parts));

    /// `a + b`.
    fn add(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow;
    /// `a - b`.
    fn sub(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow;
    /// `-a`.
    fn neg(self, a: &Self::Narrow) -> Self::Narrow;
    /// The conjugate.
    fn conjugate(self, a: &Self::Narrow) -> Self::Narrow;
    /// `ξ · a`.
    fn times_xi(self, a: &Self::Narrow) -> Self::Narrow;

    /// `a · b`.
    fn mul(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Wide;
    /// `a²`.
    fn square(self, a: &Self::Narrow) -> Self::Wide;
    /// `a` times one part of `b`: 0 for the real and 1 for the imaginary one.
    fn scale(self, a: &Self::Narrow, b: &Self::Narrow, part: usize) -> Self::Wide;

    /// `a + b`.
    fn add_wide(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide;
    /// `a - b`.
    fn sub_wide(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide;
    /// `a - b - c`, which ends each of Karatsuba's products.
    fn sub_both(self, a: &Self::Wide, b: &Self::Wide, c: &Self::Wide) -> Self::Wide;
    /// `a + ξ · b`.
    fn add_xi_times(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide;
    /// Two reductions in GF(p).
    fn reduce(self, a: &Self::Wide) -> Self::Narrow;

    /// [`reduce`](Self::reduce) in place. On words, a copy would wait for the stores before it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce_into(self, out: &mut Self::Narrow, a: &Self::Wide) {
        *out = self.reduce(a);
    }

    /// `g` becomes `3a - 2g`, as in a cyclotomic square.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn thrice_less_twice(self, g: &mut Self::Narrow, a: &Self::Narrow) {
        let half = self.sub(a, g);
        *g = self.add(&self.add(&half, &half), a);
    }

    /// `g` becomes `2·(3a + g)`, as in a cyclotomic square.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn twice_thrice_plus(self, g: &mut Self::Narrow, a: &Self::Narrow) {
        let half = self.add(&self.add(&self.add(g, a), a), a);
        *g = self.add(&half, &half);
    }
}

/// Arithmetic in GF(p) on vectors, whose limbs have signs. Sums never carry, and need no multiple of
/// p to stay positive.
///
/// What `load` and `reduce` give is *reduced*: its limbs all but keep to their width. Any other value is a
/// linear form in reduced ones, and a sum of products is a quadratic form. The limits below are on
/// the coefficients of those forms. Nothing checks them while running, so each formula is also run on
/// the forms themselves, which proves it for all inputs.
pub trait SignedLanes: Multiplier {
    /// An element in each lane.
    type Limbs: Copy;
    /// A sum of products in each lane.
    type Columns: Copy;

    /// From stored forms, of which the first [`LANES`](Multiplier::LANES) count.
    fn load(self, words: &[[u64; 4]; 8]) -> Self::Limbs;
    /// [`load`](Self::load) times some constant of GF(p) that is not 0, which saves a product.
    fn load_multiple(self, words: &[[u64; 4]; 8]) -> Self::Limbs;
    /// The canonical stored forms, of a value that could be a factor.
    fn store(self, a: &Self::Limbs) -> [[u64; 4]; 8];

    /// 0.
    fn zero(self) -> Self::Limbs;
    /// `a + b`.
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// `a - b`.
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// `a · k`, for a constant from 1 to 15.
    fn times(self, a: &Self::Limbs, k: u32) -> Self::Limbs;
    /// Lane `i` of each group of four takes lane `pattern[i]`.
    fn permute(self, a: &Self::Limbs, pattern: [usize; 4]) -> Self::Limbs;
    /// `yes` in the lanes that the pattern names, and `no` in the others.
    fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs;
    /// The same value as a factor, which can only be moved between lanes and multiplied. The sizes
    /// of its coefficients sum to at most [`FACTOR_LIMIT`].
    fn factor(self, a: &Self::Limbs) -> Self::Limbs;

    /// The sum of the products of one or more pairs of factors.
    fn products(self, pairs: &[[&Self::Limbs; 2]]) -> Self::Columns;
    /// `a + b`.
    fn add_columns(self, a: &Self::Columns, b: &Self::Columns) -> Self::Columns;
    /// `a - b`.
    fn sub_columns(self, a: &Self::Columns, b: &Self::Columns) -> Self::Columns;
    /// `a · k`, for a constant from 1 to 15.
    fn times_columns(self, a: &Self::Columns, k: u32) -> Self::Columns;
    /// `sum + addend`, reduced. Its positive coefficients sum to at most [`COLUMN_LIMIT`], and so do
    /// its negative ones. That holds both as a form in reduced values, and as one in factors.
    fn reduce(self, sum: &Self::Columns, addend: Option<&Self::Limbs>) -> Self::Limbs;
}

/// See [`SignedLanes::factor`].
pub const FACTOR_LIMIT: u64 = 31;

/// See [`SignedLanes::reduce`].
pub const COLUMN_LIMIT: u64 = 200;

/// A computation in a tower over `F`, on words or on vectors.
pub trait TowerJob<F: TowerPrime> {
    /// Its result.
    type Output;

    /// `SecretPoint` for four lanes within one operation, `Batch` for eight across operations, and
    /// `Serial` for none.
    const WORK: Work;

    /// The computation on one lane. Mark it `#[inline(always)]`.
    fn on_words<A: LazyQuadratic<Prime = F>>(self, arithmetic: A) -> Self::Output;
    /// The computation on vectors. Mark it `#[inline(always)]`.
    fn on_vectors<L: SignedLanes<Prime = F>>(self, lanes: L) -> Self::Output;
}
