//! Points and scalars for the authors of protocols, and hashing to curves.
//!
//! The modules that are documented here are public API. The rest serves quadrille's other crates,
//! and may change in any release.

// The work is done once, by the generic functions of `engine`. The macros of `types` wrap those in
// types with concrete lengths and documentation, here and in the crates that have groups of their own.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[doc(hidden)]
pub mod engine;
mod error;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod hashing;
#[doc(hidden)]
#[macro_use]
pub mod types;

#[cfg(feature = "decaf448")]
pub mod decaf448;
#[cfg(feature = "edwards25519")]
pub mod edwards25519;
#[cfg(feature = "hash_to_curve")]
pub mod hash_to_curve;
#[cfg(feature = "longa")]
pub mod longa;
#[cfg(feature = "ristretto255")]
pub mod ristretto255;
#[cfg(any(feature = "edwards25519", feature = "ristretto255"))]
mod scalar25519;

pub use engine::Operation;
pub use error::GroupError;
#[cfg(feature = "group")]
pub use types::Repr;

/// The optimisation levels of this crate and of those below it.
#[doc(hidden)]
pub const BUILD: quadrille_field::Build = quadrille_curve::BUILD.and(env!("QUADRILLE_OPT_LEVEL"));
