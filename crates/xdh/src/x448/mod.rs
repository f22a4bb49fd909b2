//! X448 key exchange (RFC 7748). The API is that of X25519, with keys of 56 bytes.
//!
//! ```
//! # use quadrille_xdh::x448;
//! use x448::{EphemeralSecret, StaticSecret};
//!
//! let (client, server) = (EphemeralSecret::generate()?, StaticSecret::generate()?);
//! let sent: [u8; 56] = client.public_key().to_bytes();
//!
//! let at_client = client.diffie_hellman(&server.public_key())?;
//! assert_eq!(at_client, server.diffie_hellman(&sent.into())?);
//! # Ok::<(), x448::Error>(())
//! ```
//!
//! Several exchanges at once fill the vector lanes, and share an inversion:
//!
//! ```
//! # use quadrille_xdh::x448;
//! use x448::{BASEPOINT, x448, x448_batch};
//!
//! let (k, mut out) = ([[1; 56], [2; 56], [3; 56]], [[0; 56]; 3]);
//! x448_batch(&k, &[BASEPOINT; 3], &mut out)?;
//! assert_eq!(out[2], x448(k[2], BASEPOINT));
//! # Ok::<(), x448::Error>(())
//! ```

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
pub fn x448(mut k: [u8; 56], u: [u8; 56]) -> [u8; 56] {
    Engine::new().multiply(&mut k, &u)
}

/// Sets each `out[i]` to [`x448`]`(k[i], u[i])`. It takes any count and uses no heap.
///
/// # Errors
///
/// [`Error::BatchLengths`] if the three lengths differ. `out` is then untouched.
pub fn x448_batch(k: &[[u8; 56]], u: &[[u8; 56]], out: &mut [[u8; 56]]) -> Result<()> {
    Engine::new().multiply_batch(k, u, out)
}

impl Engine {
    /// As [`x448`].
    #[inline]
    #[must_use]
    pub fn x448(self, mut k: [u8; 56], u: [u8; 56]) -> [u8; 56] {
        self.multiply(&mut k, &u)
    }

    /// As [`x448_batch`].
    pub fn x448_batch(self, k: &[[u8; 56]], u: &[[u8; 56]], out: &mut [[u8; 56]]) -> Result<()> {
        self.multiply_batch(k, u, out)
    }
}
