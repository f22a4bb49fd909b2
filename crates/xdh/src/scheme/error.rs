//! The instance's errors.

pub use super::super::instance::Error;

/// A result with this module's [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

pub(super) fn key_bytes<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    bytes.try_into().map_err(|_| Error::KeyLength { found: bytes.len(), expected: N })
}
