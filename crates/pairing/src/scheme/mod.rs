//! The public types of one curve, whose `Prime` the parent module names.

mod groups;
mod gt;
pub(super) mod pairing;
mod prepared;

#[doc(no_inline)]
pub use quadrille_field::Backend;
pub use quadrille_group::{GroupError as Error, Operation as GroupOperation};

pub use crate::Operation;
pub use groups::{G1, G1Engine, G2, G2Engine, Scalar};
#[cfg(feature = "alloc")]
pub use groups::{G1PreparedBase, G2PreparedBase};
pub use gt::Gt;
pub use pairing::{Engine, multi_pairing, multi_pairing_prepared, pairing};
pub use prepared::PreparedG2;

use super::Prime;

/// A result with this module's error.
pub type Result<T, E = Error> = core::result::Result<T, E>;

type G1Curve = quadrille_curve::bn::G1Curve<Prime>;
type G2Curve = quadrille_curve::bn::G2Curve<Prime>;
type Plan = crate::plan::Plan<Prime>;
