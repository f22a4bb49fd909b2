//! ECDH and ECDSA on NIST's curves (FIPS 186-5, SEC 1, RFC 6979).

// Each curve's module compiles `scheme/` as a submodule of its own, beside its `parameters`. So the
// source is written once, and the public types have concrete lengths and documentation.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg(any(feature = "p256", feature = "p384"))]
#![allow(clippy::duplicate_mod)]

mod hash_function;
mod nonce;

#[cfg(feature = "p256")]
pub mod p256;
#[cfg(feature = "p384")]
pub mod p384;

/// The optimisation levels of this crate and of those below it.
const BUILD: quadrille_field::Build = quadrille_group::BUILD.and(env!("QUADRILLE_OPT_LEVEL"));
