//! The optimal ate pairing on Ethereum's curve, which is also called alt_bn128 and BN128.
//!
//! **It gives about 100 bits of security, not 128.** Use it where a protocol asks for this curve.
//!
//! [`G1`] and [`G2`] are groups of prime order n, and [`pairing`] maps them bilinearly to [`Gt`].
//! [`precompile`] has Ethereum's three contracts on this curve. A product of pairings is much faster
//! than its factors one by one, so write an equation as a product that must be 1:
//!
//! ```
//! # use quadrille_pairing::bn254;
//! use bn254::{G1, G2, Scalar, multi_pairing, pairing};
//!
//! let secret = Scalar::generate()?;
//! let (p, q) = (G1::mul_base(&secret), G2::mul_base(&secret));
//! assert_eq!(pairing(&p, &G2::GENERATOR), pairing(&G1::GENERATOR, &G2::GENERATOR).pow(&secret));
//!
//! // Anyone can check that both points have the same logarithm.
//! let (p, q) = (G1::from_bytes(&p.to_bytes())?, G2::from_bytes(&q.to_bytes())?);
//! assert!(multi_pairing(&[(p, G2::GENERATOR), (-G1::GENERATOR, q)]).is_identity());
//! # Ok::<(), bn254::Error>(())
//! ```

pub mod precompile;
#[path = "../scheme/mod.rs"]
mod scheme;

use quadrille_field::Bn254 as Prime;
pub use scheme::*;

/// The traits of `ff`, which `scheme` invokes beside its `Scalar`.
macro_rules! scalar_traits {
    () => {
        quadrille_group::ff_traits! {
            repr: [u8; 32],
            wide: 64,
            modulus: "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
            generator: 5,
            s: 28,
            root: "2a3c09f0a58a7e8500e0a7eb8ef62abc402d111e41112ed49bd61b6e725b19f0",
            inverse_root: "01b775199c229cd56117635d49d5387fec9d51f8fd399d5d723942779d18157e",
            delta: "0ba49465f79ce3ca21f1ec72be9f9a263f544c14cc40ac6ba1458af683d28e01",
        }
    };
}
use scalar_traits;
