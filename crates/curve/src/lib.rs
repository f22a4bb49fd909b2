//! Elliptic-curve arithmetic for quadrille, generic over the field backend.
//!
//! Nothing here is public API. It serves quadrille's other crates, and may change in any release.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// Lanes are visited by number, since several arrays share them. A product of references saves the
// copies that one of values may make.
#![allow(clippy::needless_range_loop, clippy::op_ref)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod curve;
mod curves;
mod law;
#[cfg(all(feature = "longa", feature = "alloc"))]
#[doc(hidden)]
pub mod longa;
#[doc(hidden)]
pub mod maps;
mod models;
#[doc(hidden)]
pub mod mul;
#[doc(hidden)]
pub mod ops;
#[doc(hidden)]
pub mod scalars;
#[doc(hidden)]
pub mod table;

#[doc(hidden)]
#[allow(unused_imports, unreachable_pub, reason = "it is empty without a curve's feature")]
pub use curves::*;
#[doc(hidden)]
#[cfg(feature = "kummer")]
pub use models::kummer;
#[doc(hidden)]
#[cfg(feature = "xline")]
pub use models::q_curve;
#[doc(hidden)]
pub use {
    curve::{
        Affine, BackendFor, Curve, Element, FieldOf, Group, Integer, Scalar, ScalarWords, element,
    },
    law::{GroupCurve, GroupLaw, Points, Stored, TableEntry, Terms, negated_if},
    models::{edwards, montgomery, weierstrass},
    ops::dispatch::{BUILD, Dispatch},
};
