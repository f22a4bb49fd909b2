//! Fast, constant-time elliptic-curve and hash-based cryptography.
//!
//! Each module needs the feature of its name. On by default are `ed25519`, `ed448`, `hash`, `p256`,
//! `p384`, `qdsa`, `ristretto255`, `x25519`, `x448` and `xmss`.
//!
//! | Feature | Default | Adds |
//! |---|:-:|---|
//! | `getrandom` | yes | `generate` on every secret key |
//! | `alloc` | yes | secrets on the heap, where a move leaves no copy; batch verification, prepared ECDSA keys and bases, and XMSS signing |
//! | `std` | yes | `xmss::FileStore`, and `io::Write` for streamed messages |
//! | `xmss-sha2-256` and so on | yes | `xmss` with one hash family, where `xmss` has all seven |
//! | `pem` | | key files: `from_file`, `from_raw`, `from_pem`, `from_der`, `to_pem` and `to_der` on keys |
//! | `openssh`, `jwk`, `encrypted-keys`, `x509` | | OpenSSH's keys and signatures, JSON Web Keys, keys under a passphrase, and the keys of certificates |
//! | `signature`, `pkcs8`, `digest`, `serde`, `group` | | the traits of those crates, and with `group` those of `ff` |
//! | `ed25519-signature` | | `Signer` and `Verifier` of the `ed25519` crate's `Signature` too |
//! | `rayon` | | long multi-scalar multiplications, long batches of EdDSA and XMSS key generation on every core |
//! | `small-tables` | | smaller tables, at some cost in speed |
//! | `longa` | | four research curves from Longa's thesis |
//! | `kummer`, `xline` | | two key exchanges over 2^127 − 1, which are not standards |
//! | `insecure-sidh` | | the module `sidh`, which is broken and for research only |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub use quadrille_field::Backend;
#[cfg(feature = "pem")]
pub use quadrille_keys::{
    KeyAlgorithm, KeyFileError, KeyFormat, OtherAlgorithm, PrivateKeyFile, PublicKeyFile,
    SecretDer, SecretJwk, SecretPem,
};
#[cfg(feature = "openssh")]
pub use quadrille_keys::{SshMessage, SshSignature, SshSignatureError};

#[cfg(feature = "serde")]
#[doc(inline)]
pub use quadrille_keys::serde_forms;

#[cfg(all(
    feature = "group",
    any(
        feature = "bn254",
        feature = "bn254_nogami",
        feature = "decaf448",
        feature = "longa",
        feature = "p256",
        feature = "p384"
    )
))]
pub use quadrille_group::Repr;

#[cfg(feature = "bn254")]
#[doc(inline)]
pub use quadrille_pairing::bn254;

#[cfg(feature = "bn254_nogami")]
#[doc(inline)]
pub use quadrille_pairing::bn254_nogami;

#[cfg(feature = "decaf448")]
#[doc(inline)]
pub use quadrille_group::decaf448;

#[cfg(feature = "ed25519")]
#[doc(inline)]
pub use quadrille_eddsa::ed25519;

#[cfg(feature = "ed448")]
#[doc(inline)]
pub use quadrille_eddsa::ed448;

#[cfg(feature = "edwards25519")]
#[doc(inline)]
pub use quadrille_group::edwards25519;

#[cfg(feature = "hash")]
#[doc(inline)]
pub use quadrille_hash as hash;

#[cfg(feature = "hash_to_curve")]
#[doc(inline)]
pub use quadrille_group::hash_to_curve;

#[cfg(feature = "insecure-sidh")]
#[doc(inline)]
pub use quadrille_sidh as sidh;

#[cfg(feature = "kummer")]
#[doc(inline)]
pub use quadrille_xdh::kummer;

#[cfg(feature = "longa")]
#[doc(inline)]
pub use quadrille_group::longa;

#[cfg(feature = "p256")]
#[doc(inline)]
pub use quadrille_ecdsa::p256;

#[cfg(feature = "p384")]
#[doc(inline)]
pub use quadrille_ecdsa::p384;

#[cfg(feature = "qdsa")]
#[doc(inline)]
pub use quadrille_qdsa as qdsa;

#[cfg(feature = "ristretto255")]
#[doc(inline)]
pub use quadrille_group::ristretto255;

#[cfg(feature = "x25519")]
#[doc(inline)]
pub use quadrille_xdh::x25519;

#[cfg(feature = "x448")]
#[doc(inline)]
pub use quadrille_xdh::x448;

#[cfg(feature = "xline")]
#[doc(inline)]
pub use quadrille_xdh::xline;

#[cfg(any(
    feature = "xmss-sha2-192",
    feature = "xmss-sha2-256",
    feature = "xmss-sha2-512",
    feature = "xmss-shake-256",
    feature = "xmss-shake-512",
    feature = "xmss-shake256-192",
    feature = "xmss-shake256-256",
))]
#[doc(inline)]
pub use quadrille_xmss as xmss;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
