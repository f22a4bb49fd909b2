//! GF(p²) with operators. A product is [`Wide`], and stays so until a formula reduces it.

use core::ops::{Add, Mul, Neg, Sub};

use quadrille_field::pairing::{LazyQuadratic, Parts, Squared, join, split};
use quadrille_field::{Bit, Field, Flat, Words};

/// An element in each lane.
#[derive(Clone, Copy)]
pub struct Fp2<A: LazyQuadratic>(A::Narrow, A);

/// A sum of products in each lane, at double width.
#[derive(Clone, Copy)]
pub struct Wide<A: LazyQuadratic>(A::Wide, A);

impl<A: LazyQuadratic> Fp2<A> {
    /// The element that the function gives for each lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn load(arithmetic: A, parts: impl Fn(usize) -> Parts) -> Self {
        Self(arithmetic.load(parts), arithmetic)
    }

    /// The same element in every lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn splat(arithmetic: A, parts: &Parts) -> Self {
        Self::load(arithmetic, |_| *parts)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn one(arithmetic: A) -> Self {
        Self::splat(arithmetic, &[A::Prime::ONE, [0; 4]])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn arithmetic(&self) -> A {
        self.1
    }

    /// Hands each lane's element to the function.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn store(&self, parts: impl FnMut(usize, Parts)) {
        self.1.store(&self.0, parts);
    }

    /// The element of the first lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn parts(&self) -> Parts {
        let mut first = [[0; 4]; 2];
        self.store(|lane, parts| first = if lane == 0 { parts } else { first });
        first
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn twice(&self) -> Self {
        self + self
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn thrice(&self) -> Self {
        &self.twice() + self
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn conjugate(&self) -> Self {
        Self(self.1.conjugate(&self.0), self.1)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn times_xi(&self) -> Self {
        Self(self.1.times_xi(&self.0), self.1)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn square(&self) -> Wide<A> {
        Wide(self.1.square(&self.0), self.1)
    }

    /// `self` becomes `3a - 2·self`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn thrice_less_twice(&mut self, a: &Self) {
        self.1.thrice_less_twice(&mut self.0, &a.0);
    }

    /// `self` becomes `2·(3a + self)`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn twice_thrice_plus(&mut self, a: &Self) {
        self.1.twice_thrice_plus(&mut self.0, &a.0);
    }

    /// `self` times one part of `other`: 0 for the real and 1 for the imaginary one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn scale(&self, other: &Self, part: usize) -> Wide<A> {
        Wide(self.1.scale(&self.0, &other.0, part), self.1)
    }
}

/// These are for one lane.
impl<A: LazyQuadratic> Fp2<A> {
    #[inline]
    pub(crate) fn is_zero(&self) -> Bit {
        let [real, imaginary] = self.parts();
        real.is_zero() & imaginary.is_zero()
    }

    /// `yes` if the secret bit is set, and otherwise `no`.
    #[inline]
    pub(crate) fn select(bit: Bit, yes: &Self, no: &Self) -> Self {
        Self::splat(yes.1, &select(bit, &yes.parts(), &no.parts()))
    }

    /// The inverse, or 0 for 0.
    #[inline]
    pub(crate) fn invert(&self) -> Self {
        Self::splat(self.1, split(&Squared::<A::Prime>::invert(&join(self.parts()))))
    }
}

/// `yes` if the secret bit is set, and otherwise `no`.
#[inline]
pub(crate) fn select<T: Flat>(bit: Bit, yes: &T, no: &T) -> T {
    let mut chosen = *no;
    for (word, &yes) in chosen.as_words_mut().iter_mut().zip(yes.as_words()) {
        *word = bit.select(yes, *word);
    }
    chosen
}

impl<A: LazyQuadratic> Wide<A> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn reduce(&self) -> Fp2<A> {
        Fp2(self.1.reduce(&self.0), self.1)
    }

    /// `*out = self.reduce()`, without a copy.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn reduce_into(&self, out: &mut Fp2<A>) {
        self.1.reduce_into(&mut out.0, &self.0);
    }

    /// `self - a - b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn minus_both(&self, a: &Self, b: &Self) -> Self {
        Self(self.1.sub_both(&self.0, &a.0, &b.0), self.1)
    }

    /// `self + ξ · other`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn plus_xi_times(&self, other: &Self) -> Self {
        Self(self.1.add_xi_times(&self.0, &other.0), self.1)
    }
}

/// Operators take references, since a value may be copied first.
macro_rules! operators {
    ($($trait:ident $method:ident: $operand:ident => $output:ident by $kernel:ident;)*) => {$(
        impl<A: LazyQuadratic> $trait for &$operand<A> {
            type Output = $output<A>;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self, other: Self) -> $output<A> {
                $output(self.1.$kernel(&self.0, &other.0), self.1)
            }
        }
    )*};
}

operators! {
    Add add: Fp2 => Fp2 by add;
    Sub sub: Fp2 => Fp2 by sub;
    Mul mul: Fp2 => Wide by mul;
    Add add: Wide => Wide by add_wide;
    Sub sub: Wide => Wide by sub_wide;
}

impl<A: LazyQuadratic> Neg for &Fp2<A> {
    type Output = Fp2<A>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn neg(self) -> Fp2<A> {
        Fp2(self.1.neg(&self.0), self.1)
    }
}
