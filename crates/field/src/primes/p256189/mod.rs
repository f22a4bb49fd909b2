//! GF(2^256 - 189), the field of two of the curves of Longa 2011, section 5.6.

mod doubles;
mod field;
mod incomplete_reduction;
pub(crate) mod modulus;
mod mul52;
