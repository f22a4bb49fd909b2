//! X25519 key exchange (RFC 7748).
//!
//! ```
//! # use quadrille_xdh::x25519;
//! use x25519::{EphemeralSecret, PublicKey};
//!
//! let (alice, bob) = (EphemeralSecret::generate()?, EphemeralSecret::generate()?);
//! let (alice_public, bob_public) = (PublicKey::from(&alice), PublicKey::from(&bob));
//!
//! let at_alice = alice.diffie_hellman(&bob_public)?;
//! let at_bob = bob.diffie_hellman(&alice_public)?;
//! assert_eq!(at_alice, at_bob);
//! # Ok::<(), x25519::Error>(())
//! ```
//!
//! A server with several peers at hand does better with a batch, in which a bad peer fails alone:
//!
//! ```
//! # use quadrille_xdh::x25519;
//! use x25519::{Error, PublicKey, StaticSecret};
//!
//! let server = StaticSecret::generate()?;
//! let peers = [StaticSecret::generate()?.public_key(), PublicKey::from([0; 32])];
//!
//! let mut shared = x25519::diffie_hellman_batch(peers.iter().map(|peer| (&server, peer)));
//! assert_eq!(shared.next(), Some(server.diffie_hellman(&peers[0])));
//! assert_eq!(shared.next(), Some(Err(Error::SmallOrderPeer)));
//! # Ok::<(), Error>(())
//! ```
//!
//! An [`Engine`] pins a backend, or tells which one an operation uses:
//!
//! ```
//! # use quadrille_xdh::x25519;
//! use x25519::{Backend, Engine, Operation, StaticSecret};
//!
//! let secret = StaticSecret::from([7; 32]);
//! assert_eq!(Engine::pinned(Backend::portable()).public_key(&secret), secret.public_key());
//! println!("{}", Engine::new().backend(Operation::SharedSecret));
//! ```

#[cfg(feature = "edwards25519")]
mod edwards25519;
#[path = "../rfc7748/mod.rs"]
mod instance;
mod parameters;
#[path = "../scheme/mod.rs"]
mod scheme;

pub use parameters::BASEPOINT;
#[cfg(feature = "pem")]
#[doc(no_inline)]
pub use quadrille_keys::{KeyAlgorithm, KeyFileError, OtherAlgorithm, SecretDer, SecretPem};
pub use scheme::*;

/// The function of RFC 7748, section 5, on any input.
///
/// It clamps `k`, and takes any `u`: non-canonical, or on the twist. For a `u` of small order the
/// result is all zeros, which [`StaticSecret::diffie_hellman`] turns into an error. The arrays that
/// you pass and get are yours to wipe.
#[inline]
#[must_use]
pub fn x25519(mut k: [u8; 32], u: [u8; 32]) -> [u8; 32] {
    Engine::new().multiply(&mut k, &u)
}

/// Sets each `out[i]` to [`x25519`]`(k[i], u[i])`. It takes any count and uses no heap.
///
/// # Errors
///
/// [`Error::BatchLengths`] if the three lengths differ. `out` is then untouched.
pub fn x25519_batch(k: &[[u8; 32]], u: &[[u8; 32]], out: &mut [[u8; 32]]) -> Result<()> {
    Engine::new().multiply_batch(k, u, out)
}

impl Engine {
    /// As [`x25519`].
    #[inline]
    #[must_use]
    pub fn x25519(self, mut k: [u8; 32], u: [u8; 32]) -> [u8; 32] {
        self.multiply(&mut k, &u)
    }

    /// As [`x25519_batch`].
    pub fn x25519_batch(self, k: &[[u8; 32]], u: &[[u8; 32]], out: &mut [[u8; 32]]) -> Result<()> {
        self.multiply_batch(k, u, out)
    }
}
