//! The verification of ECDSA.

use super::engine::Engine;
use super::equations::verify_vartime;
use super::error::Result;
use super::integer::Scalar;
use super::public::VerifyingKey;
use super::signature::Signature;
use super::{digest, points};

impl VerifyingKey {
    /// Checks a signature on the digest of `message` by the curve's hash function: SHA-256 for P-256, and
    /// SHA-384 for P-384. It accepts high and low s.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`](super::Error::Mismatch).
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        Engine::new().verify(self, message, signature)
    }

    /// Checks a signature on a digest of any hash function.
    ///
    /// Compute the digest yourself. Anyone can make a signature that fits a digest of their own
    /// making.
    ///
    /// # Errors
    ///
    /// [`Error::DigestLength`](super::Error::DigestLength) unless the digest has 20 to 64 bytes, and
    /// [`Error::Mismatch`](super::Error::Mismatch).
    pub fn verify_prehash(&self, digest: &[u8], signature: &Signature) -> Result<()> {
        Engine::new().verify_prehash(self, digest, signature)
    }
}

impl Engine {
    /// As [`VerifyingKey::verify`].
    pub fn verify(self, key: &VerifyingKey, message: &[u8], signature: &Signature) -> Result<()> {
        let z = digest::of_message(message);
        self.verify_digest(key, &z, signature)
    }

    /// As [`VerifyingKey::verify_prehash`].
    pub fn verify_prehash(
        self,
        key: &VerifyingKey,
        digest: &[u8],
        signature: &Signature,
    ) -> Result<()> {
        let z = digest::of_prehash(digest, None)?;
        self.verify_digest(key, &z, signature)
    }

    fn verify_digest(self, key: &VerifyingKey, z: &Scalar, signature: &Signature) -> Result<()> {
        verify_vartime(z, signature, |scalars, xs| {
            points::sum_has_x_vartime(self.0, scalars, &key.0.coordinates(), xs)
        })
    }
}
