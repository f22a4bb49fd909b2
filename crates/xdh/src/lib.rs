//! Key exchange on a curve's points up to sign: X25519 and X448 (RFC 7748; Faz-Hernández 2022,
//! section 5.2), a Kummer surface, and an x-line with endomorphisms.

// Each module compiles `scheme/` as a submodule of its own, beside its `parameters` and its
// `instance`, which has its errors and arithmetic. So the key types are written once, and have
// concrete lengths and documentation.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg(any(feature = "kummer", feature = "x25519", feature = "x448", feature = "xline"))]
#![allow(clippy::duplicate_mod)]

mod error;
#[cfg(any(feature = "x25519", feature = "x448", feature = "xline"))]
mod fractions;
#[cfg(feature = "kummer")]
pub mod kummer;
#[cfg(feature = "x25519")]
pub mod x25519;
#[cfg(feature = "x448")]
pub mod x448;
#[cfg(feature = "xline")]
pub mod xline;

use quadrille_field::{Bit, Build};

/// The optimisation levels of this crate and of those below it.
const BUILD: Build = quadrille_curve::BUILD.and(env!("QUADRILLE_OPT_LEVEL"));

/// Who asks for a multiple of a point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The module's bare function.
    Function,
    /// A key type, whose scalar must clear the cofactor.
    Exchange,
}

/// Whether two encodings are the same, in constant time.
#[inline(always)]
fn is_equal<const N: usize>(a: &[u8; N], b: &[u8; N]) -> Bit {
    Bit::zero(a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)).into())
}
