//! A public key with a table of its multiples.

use quadrille_group::engine::{PointType, ScalarType};

use super::digest;
use super::engine::Engine;
use super::equations::verify_vartime;
use super::error::{Error, Result};
use super::group::PreparedBase;
use super::integer::Scalar;
use super::points;
use super::public::VerifyingKey;
use super::signature::Signature;

/// A public key that verifies many signatures, such as a token issuer's or a certificate authority's.
///
/// Its verdicts are those of its [`VerifyingKey`], in about a third of the time. Its table is on the
/// heap, and is as large as the generator's. Preparing it pays from about ten calls.
///
/// ```
/// # use quadrille_ecdsa::p256::{PreparedVerifyingKey, SigningKey};
/// # let key = SigningKey::from_bytes(&[7; 32]).unwrap();
/// let issuer = PreparedVerifyingKey::new(&key.verifying_key());
/// assert!(issuer.verify(b"token", &key.sign(b"token")).is_ok());
/// ```
#[derive(Clone)]
pub struct PreparedVerifyingKey {
    key: VerifyingKey,
    base: PreparedBase,
}

impl PreparedVerifyingKey {
    /// Computes the table of `key`.
    pub fn new(key: &VerifyingKey) -> Self {
        Engine::new().prepare(key)
    }

    /// The key that was prepared.
    pub const fn verifying_key(&self) -> VerifyingKey {
        self.key
    }

    /// As [`VerifyingKey::verify`].
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        Engine::new().verify_prepared(self, message, signature)
    }

    /// As [`VerifyingKey::verify_prehash`].
    pub fn verify_prehash(&self, digest: &[u8], signature: &Signature) -> Result<()> {
        Engine::new().verify_prepared_prehash(self, digest, signature)
    }
}

impl Engine {
    /// As [`PreparedVerifyingKey::new`].
    pub fn prepare(self, key: &VerifyingKey) -> PreparedVerifyingKey {
        PreparedVerifyingKey { key: *key, base: self.prepare_base(&key.into()) }
    }

    /// As [`PreparedVerifyingKey::verify`].
    pub fn verify_prepared(
        self,
        key: &PreparedVerifyingKey,
        message: &[u8],
        signature: &Signature,
    ) -> Result<()> {
        self.verify_by_tables(key, &digest::of_message(message), signature)
    }

    /// As [`PreparedVerifyingKey::verify_prehash`].
    pub fn verify_prepared_prehash(
        self,
        key: &PreparedVerifyingKey,
        digest: &[u8],
        signature: &Signature,
    ) -> Result<()> {
        self.verify_by_tables(key, &digest::of_prehash(digest, None)?, signature)
    }

    /// Both products run across the lanes, and neither has a doubling.
    fn verify_by_tables(
        self,
        key: &PreparedVerifyingKey,
        z: &Scalar,
        signature: &Signature,
    ) -> Result<()> {
        verify_vartime(z, signature, |scalars, xs| {
            let [a, b] = scalars.map(ScalarType::new);
            let sum = self.mul_base(&a) + self.mul_prepared(&key.base, &b);
            points::has_x_vartime(sum.coordinates(), xs)
        })
    }
}

quadrille_keys::prepared_key_traits!();
