//! ECDH and ECDSA on NIST P-256 (FIPS 186-5, SEC 1, RFC 6979).
//!
//! ```
//! # use quadrille_ecdsa::p256;
//! use p256::{EphemeralSecret, PublicKey};
//!
//! let (alice, bob) = (EphemeralSecret::generate()?, EphemeralSecret::generate()?);
//! let to_bob = alice.public_key().to_uncompressed();
//! let to_alice = bob.public_key().to_compressed();
//!
//! let at_alice = alice.diffie_hellman(&PublicKey::from_sec1_bytes(&to_alice)?);
//! let at_bob = bob.diffie_hellman(&PublicKey::from_sec1_bytes(&to_bob)?);
//! assert_eq!(at_alice, at_bob);
//! # Ok::<(), p256::Error>(())
//! ```
//!
//! Signatures use SHA-256 and are deterministic. They travel as 64 bytes or as DER:
//!
//! ```
//! # use quadrille_ecdsa::p256;
//! use p256::{Error, Signature, SigningKey};
//!
//! let key = SigningKey::generate()?;
//! let der = key.sign(b"to be signed").to_der();
//!
//! let (public, signature) = (key.verifying_key(), Signature::from_der(der.as_bytes())?);
//! assert_eq!(public.verify(b"to be signed", &signature), Ok(()));
//! assert_eq!(public.verify(b"not signed", &signature), Err(Error::Mismatch));
//! # Ok::<(), Error>(())
//! ```
//!
//! A server with several peers at hand does better with a batch. An [`Engine`] pins a backend, or
//! tells which one an operation uses:
//!
//! ```
//! # use quadrille_ecdsa::p256;
//! use p256::{Backend, Engine, Operation, SecretKey};
//!
//! let server = SecretKey::generate()?;
//! let peers = [SecretKey::generate()?.public_key(), SecretKey::generate()?.public_key()];
//!
//! let batch = p256::diffie_hellman_batch(peers.iter().map(|peer| (&server, peer)));
//! for (shared, peer) in batch.zip(&peers) {
//!     assert_eq!(shared, Engine::pinned(Backend::portable()).diffie_hellman(&server, peer));
//! }
//! println!("{}", Engine::new().backend(Operation::SharedSecretBatch));
//! # Ok::<(), p256::Error>(())
//! ```
//!
//! [`Point`] and [`Scalar`] are the curve's group, for the authors of protocols:
//!
//! ```
//! # use quadrille_ecdsa::p256;
//! use p256::{Point, PublicKey, Scalar, SecretKey};
//!
//! let (key, tweak) = (SecretKey::generate()?, Scalar::hash_to_scalar(b"child 1", b"example-V01")?);
//! let child = SecretKey::try_from(&(Scalar::from(&key) + tweak))?;
//! let from_public = Point::from(key.public_key()) + Point::mul_base(&tweak);
//! assert_eq!(PublicKey::try_from(from_public)?, child.public_key());
//! # Ok::<(), p256::Error>(())
//! ```

mod parameters;
#[path = "../scheme/mod.rs"]
mod scheme;

pub use scheme::*;
