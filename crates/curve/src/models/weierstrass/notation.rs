//! Shorthand that lets the formulas read as they are printed.

use quadrille_field::Sign::{self, Minus, Plus};
use quadrille_field::{Element, Fe, FieldBackend, outlined};

/// Sums that are reduced at once, since these formulas add to most of them again.
pub(crate) trait Linear {
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn twice(&self) -> Self;
    fn thrice(&self) -> Self;
    /// `self` minus each of up to three terms.
    fn minus_all<const N: usize>(&self, terms: [&Self; N]) -> Self;
    /// `self ± other`, with a sign for each lane.
    fn signed(&self, signs: [Sign; 4], other: &Self) -> Self;
}

/// The sum `$code` and its carries, in one function of their own on vectors, where both are long.
macro_rules! reduced {
    ($element:expr, $code:expr) => {
        if const { B::LANES == 1 } {
            $code.reduce()
        } else {
            outlined!($element.backend(), move $code.hot::<0>().reduce().cold())
        }
    };
}

impl<B: FieldBackend> Linear for Fe<B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn plus(&self, other: &Self) -> Self {
        reduced!(self, *self + *other)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn minus(&self, other: &Self) -> Self {
        reduced!(self, *self - *other)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn twice(&self) -> Self {
        self.plus(self)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn thrice(&self) -> Self {
        reduced!(self, self.add_all([(self, [Plus; 4]); 2]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn minus_all<const N: usize>(&self, terms: [&Self; N]) -> Self {
        reduced!(self, {
            let mut signed = [(self, [Minus; 4]); N];
            for i in 0..N {
                signed[i].0 = terms[i];
            }
            self.add_all(signed)
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn signed(&self, signs: [Sign; 4], other: &Self) -> Self {
        self.add_signed(other, signs).reduce()
    }
}

/// Overwrites `$out` with the sum `$code` and its carries, which spares the copy that follows a call.
macro_rules! set_reduced {
    ($out:expr, $code:expr) => {{
        let out = &mut $out;
        quadrille_field::outlined!(out.backend(), *out = $code.hot::<0>().reduce().cold());
    }};
}

/// Lane `i` of each group of `N` takes a lane of source `i`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn gather<B: FieldBackend, const REDUCED: bool, const N: usize>(
    sources: [&Element<B, REDUCED>; N],
    lanes: [usize; N],
) -> Element<B, REDUCED> {
    // A pair repeats in lanes 2 and 3.
    let repeat = if N == 2 { 2 } else { 0 };
    let pattern = [lanes[0], lanes[1], (repeat + lanes[2 % N]) % 4, (repeat + lanes[3 % N]) % 4];
    let low = sources[0].permute(pattern).blend(&sources[1].permute(pattern), ODD);
    if const { N == 2 } {
        return low;
    }
    let high = sources[2 % N].permute(pattern).blend(&sources[3 % N].permute(pattern), ODD);
    low.blend(&high, [false, false, true, true])
}

const ODD: [bool; 4] = [false, true, false, true];

/// Gathers lanes of two or four values: `lanes![a[1], b[0]]` is ⟨lane 1 of `a`, lane 0 of `b`⟩.
macro_rules! lanes {
    ($($source:ident[$lane:expr]),+) => {
        $crate::models::weierstrass::notation::gather([$(&$source),+], [$($lane),+])
    };
}
