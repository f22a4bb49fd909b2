//! The fields. One that is a single file has no kernel of its own.

#[cfg(feature = "pairing")]
pub(crate) mod bn;
#[cfg(feature = "p1271")]
pub(crate) mod p1271;
#[cfg(feature = "p25519")]
pub(crate) mod p25519;
#[cfg(feature = "p256")]
pub(crate) mod p256;
#[cfg(feature = "p256189")]
pub(crate) mod p256189;
#[cfg(feature = "p384")]
pub(crate) mod p384;
#[cfg(feature = "p448")]
pub(crate) mod p448;
#[cfg(feature = "p751")]
pub(crate) mod p751;
