//! Key exchange on a Kummer surface of genus 2, over GF(2^127 - 1).
//!
//! It aims at the security of X25519, in less time. **It is not a standard**: use it only where you
//! control both ends. It follows Bernstein, Chuengsatiansup, Lange and Schwabe, "Kummer strikes
//! back: new DH speed records", and [`kummer`] is their `crypto_scalarmult/kummer` in SUPERCOP.
//!
//! ```
//! # use quadrille_xdh::kummer;
//! use kummer::{EphemeralSecret, PublicKey};
//!
//! let (alice, bob) = (EphemeralSecret::generate()?, EphemeralSecret::generate()?);
//! let (alice_public, bob_public) = (PublicKey::from(&alice), PublicKey::from(&bob));
//!
//! let at_alice = alice.diffie_hellman(&bob_public)?;
//! let at_bob = bob.diffie_hellman(&alice_public)?;
//! assert_eq!(at_alice, at_bob);
//! # Ok::<(), kummer::Error>(())
//! ```
//!
//! A point (x : y : z : t) is 48 bytes: x/y, x/z and x/t, each in 16 little-endian bytes. A secret
//! is 32 bytes. The key types keep bits 1 to 249 of it and set bit 250, and they check the peer:
//!
//! ```
//! # use quadrille_xdh::kummer;
//! use kummer::{Error, PublicKey, StaticSecret};
//!
//! let server = StaticSecret::generate()?;
//! let peers = [StaticSecret::generate()?.public_key(), PublicKey::from([1; 48])];
//!
//! let mut shared = kummer::diffie_hellman_batch(peers.iter().map(|peer| (&server, peer)));
//! assert_eq!(shared.next(), Some(server.diffie_hellman(&peers[0])));
//! assert_eq!(shared.next(), Some(Err(Error::NotOnSurface)));
//! # Ok::<(), Error>(())
//! ```

mod instance;
mod parameters;
#[path = "../scheme/mod.rs"]
mod scheme;

pub use parameters::BASEPOINT;
pub use scheme::*;

/// SUPERCOP's function: `point` times the low 251 bits of `k`, which is little-endian.
///
/// Like the original it checks nothing, clamps nothing, and ignores the top bit of each ratio. A
/// peer can learn about `k` by sending a point that is off the surface or has a part of order 2, so
/// exchange keys with [`StaticSecret`] or its relatives. The arrays that you pass and get are yours
/// to wipe.
#[inline]
#[must_use]
pub fn kummer(mut k: [u8; 32], point: [u8; 48]) -> [u8; 48] {
    Engine::new().multiply(&mut k, &point)
}

/// Sets each `out[i]` to [`kummer`]`(k[i], points[i])`. It takes any count and uses no heap.
///
/// # Errors
///
/// [`Error::BatchLengths`] if the three lengths differ. `out` is then untouched.
pub fn kummer_batch(k: &[[u8; 32]], points: &[[u8; 48]], out: &mut [[u8; 48]]) -> Result<()> {
    Engine::new().multiply_batch(k, points, out)
}

impl Engine {
    /// As [`kummer`].
    #[inline]
    #[must_use]
    pub fn kummer(self, mut k: [u8; 32], point: [u8; 48]) -> [u8; 48] {
        self.multiply(&mut k, &point)
    }

    /// As [`kummer_batch`].
    pub fn kummer_batch(
        self,
        k: &[[u8; 32]],
        points: &[[u8; 48]],
        out: &mut [[u8; 48]],
    ) -> Result<()> {
        self.multiply_batch(k, points, out)
    }
}
