//! Extension fields.

#[cfg(any(feature = "p751", feature = "p1271"))]
pub(crate) mod lazy;
#[cfg(feature = "pairing")]
pub mod pairing;
pub(crate) mod quadratic;
