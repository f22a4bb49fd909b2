//! Factors that come straight from their stored form.

use quadrille_platform::Bit;

use crate::backend::{FieldBackend, WordsOf};
use crate::element::{Fe, Loose};
use crate::wrappers::hot::Hot;

/// Elements that have only been loaded and moved, so that no limb exceeds its width. A kernel can
/// shift such limbs to the top of its multiplier.
#[derive(Clone, Copy)]
pub struct Loaded<B: FieldBackend>(pub(crate) Loose<B>);

impl<B: FieldBackend> Loaded<B> {
    /// An element for each lane, from stored forms below 2^`BITS`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(backend: B, words: &B::Lanes<WordsOf<B>>) -> Self {
        Self(Loose::load(backend, words))
    }

    /// The element, for use in a hot loop.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn hot<const PRODUCTS: usize>(&self) -> Loaded<Hot<B, PRODUCTS>> {
        Loaded(self.0.hot())
    }

    /// The element, for any other use.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn reduce(&self) -> Fe<B> {
        self.0.reduce()
    }

    /// Lanes `i` and `i + 4` change places, if there are eight.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn swap_groups(&self) -> Self {
        Self(self.0.swap_groups())
    }

    /// `yes` in the lanes whose secret bit is set, and `no` in the others.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn select(bits: &B::Lanes<Bit>, yes: &Self, no: &Self) -> Self {
        Self(Loose::select(bits, &yes.0, &no.0))
    }
}
