//! The tower as Longa builds it, one level on another, with reductions put off to the top (Longa 2011,
//! section 6.2). It runs on words, and on vectors with a pairing in each lane.
//!
//! GF(p²) = GF(p)[i] with i² = -1, GF(p⁶) = GF(p²)[v] with v³ = ξ, and GF(p¹²) = GF(p⁶)[w] with w² = v.
//! Seen another way, GF(p⁴) = GF(p²)[s] with s = w³, and GF(p¹²) is a cubic extension of that.

pub(crate) mod cyclotomic;
mod dodecic;
mod quadratic;
mod sextic;

pub use dodecic::Tower;
pub(crate) use quadratic::{Fp2, select};
