//! GF(2^127 - 1), and its quadratic extension by i² = -1.

mod doubles;
mod field;
pub(crate) mod modulus;
mod mul32;
mod mul52;
pub(crate) mod portable;
mod squared_doubles;
