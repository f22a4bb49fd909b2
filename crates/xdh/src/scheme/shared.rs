//! Shared secrets.

use quadrille_keys::secret::SecretBytes;

use super::super::instance::arithmetic;
use super::super::parameters::LENGTH;
use super::engine::{Engine, Operation};
use super::error::{Error, Result};
use super::function::Scalar;
use super::public::PublicKey;
use crate::{BUILD, Purpose};

/// The result of an exchange. Pass it through a key-derivation function before use. It is
/// wiped on drop.
pub struct SharedSecret(SecretBytes<LENGTH>);

quadrille_keys::secret_type!(SharedSecret.0);

impl SharedSecret {
    /// The shared point, encoded as a public key is.
    pub fn as_bytes(&self) -> &[u8; LENGTH] {
        &self.0
    }

    /// Refuses the neutral point. Whether a peer has small order is public.
    pub(super) fn contributory(u: SecretBytes<LENGTH>) -> Result<Self> {
        if arithmetic::is_neutral(&u).declassify() {
            Err(Error::SmallOrderPeer)
        } else {
            Ok(Self(u))
        }
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Engine {
    #[inline(never)]
    pub(super) fn agree(self, k: &Scalar, peer: &PublicKey) -> Result<SharedSecret> {
        let (backend, task) = self.plan(Operation::SharedSecret);
        BUILD.guard(task, || {
            arithmetic::check_peer(peer.as_bytes())?;
            let mut shared = SecretBytes::zero();
            *shared = arithmetic::multiply(self.0, backend, Purpose::Exchange, k, peer.as_bytes());
            SharedSecret::contributory(shared)
        })
    }
}
