//! Extension fields.

#[cfg(any(feature = "p751", feature = "p1271"))]
pub(crate) mod lazy;
pub(crate) mod quadratic;
