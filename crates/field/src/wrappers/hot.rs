//! The choice of what to inline, which formulas leave to their backend.

use quadrille_platform::Bit;

use super::forward::forward;
use crate::backend::{FieldBackend, Sealed, Sign, WordsOf};
use crate::words::Flat;

/// The backend `B` inside a hot loop, whose body is about as long as `PRODUCTS` products.
///
/// On a plain backend every long operation is a call, which keeps code short and quick to compile.
/// Here loads and carries are inline, and so are products if the loop keeps within the backend's
/// [budget](FieldBackend::INLINE_BUDGET). Past that, it would overflow the core's cache of decoded
/// instructions.
#[derive(Clone, Copy)]
pub struct Hot<B, const PRODUCTS: usize>(pub B);

macro_rules! directly {
    ($backend:expr, $code:expr) => {
        $code
    };
}

impl<B, const PRODUCTS: usize> Sealed for Hot<B, PRODUCTS> {}

impl<B: FieldBackend, const PRODUCTS: usize> FieldBackend for Hot<B, PRODUCTS> {
    const INLINE_BUDGET: usize = B::INLINE_BUDGET;
    const INLINES_SUMS: bool = true;
    const INLINES_PRODUCTS: bool = PRODUCTS <= B::INLINE_BUDGET && !cfg!(unoptimized);

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn simplified<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.simplified(code)
    }

    forward!(cfg_attr(not(unoptimized), inline(always)), directly);
}
