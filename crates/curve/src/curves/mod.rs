//! The curves: their constants, their tables, and which operations are compiled for them.

#[cfg(any(feature = "bn254", feature = "bn254_nogami"))]
pub mod bn;
#[cfg(feature = "bn254")]
mod bn254;
#[cfg(feature = "bn254_nogami")]
mod bn254_nogami;
#[cfg(feature = "xline")]
mod costello_hisil_smith;
#[cfg(feature = "curve25519")]
mod curve25519;
#[cfg(feature = "curve448")]
mod curve448;
#[cfg(feature = "kummer")]
mod gaudry_schost;
#[cfg(feature = "longa")]
mod longa;
#[cfg(feature = "p256")]
mod p256;
#[cfg(feature = "p384")]
mod p384;

#[cfg(feature = "xline")]
pub use costello_hisil_smith::CostelloHisilSmith;
#[cfg(feature = "curve448")]
pub use curve448::Curve448;
#[cfg(feature = "curve25519")]
pub use curve25519::Curve25519;
#[cfg(feature = "kummer")]
pub use gaudry_schost::GaudrySchost;
#[cfg(feature = "longa")]
pub use longa::{Jac1271Gls, Jac256189, Ted1271Gls, Ted256189};
#[cfg(feature = "p256")]
pub use p256::NistP256;
#[cfg(feature = "p384")]
pub use p384::NistP384;
