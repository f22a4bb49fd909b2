//! The scheme, compiled once for each curve.

#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod batch_error;
#[cfg(feature = "alloc")]
mod combined;
pub(super) mod encoding;
mod engine;
pub(super) mod equation;
mod error;
pub(super) mod hashing;
mod interop;
#[cfg(feature = "rayon")]
mod parallel;
pub(super) mod sign;
mod signature;
mod signing;
mod stream;
mod verdict;
mod verifying;

#[cfg(feature = "alloc")]
pub use batch::verify_batch;
#[cfg(feature = "alloc")]
pub use batch_error::BatchError;
pub use engine::{Engine, Operation};
pub use error::{Error, MAX_CONTEXT_LENGTH, Result};
pub use hashing::PREHASH_LENGTH;
#[doc(no_inline)]
pub use quadrille_field::Backend;
#[cfg(feature = "pem")]
#[doc(no_inline)]
pub use quadrille_keys::{KeyAlgorithm, KeyFileError, OtherAlgorithm, SecretDer, SecretPem};
pub use signature::Signature;
pub use signing::{SigningKey, sign_batch};
pub use stream::{Prehasher, StreamVerifier};
pub use verifying::VerifyingKey;
