//! The optimal ate pairing on the BN curve with u = -(2^62 + 2^55 + 1), as in Longa's thesis. mcl
//! calls it BN254. **It is not Ethereum's curve**, which is the module `bn254`.
//!
//! **It gives about 100 bits of security, not 128.** Use it where a protocol asks for this curve.
//!
//! [`G1`] and [`G2`] are groups of prime order n, and [`pairing`] maps them bilinearly to [`Gt`]:
//!
//! ```
//! # use quadrille_pairing::bn254_nogami;
//! use bn254_nogami::{G1, G2, Scalar, pairing};
//!
//! let (a, b) = (Scalar::generate()?, Scalar::generate()?);
//! let value = pairing(&G1::mul_base(&a), &G2::mul_base(&b));
//! assert_eq!(value, pairing(&G1::GENERATOR, &G2::GENERATOR).pow(&(a * b)));
//! # Ok::<(), bn254_nogami::Error>(())
//! ```

#[path = "../scheme/mod.rs"]
mod scheme;

use quadrille_field::Bn254Nogami as Prime;
pub use scheme::*;

/// The traits of `ff`, which `scheme` invokes beside its `Scalar`.
macro_rules! scalar_traits {
    () => {
        quadrille_group::ff_traits! {
            repr: [u8; 32],
            wide: 64,
            modulus: "2523648240000001ba344d8000000007ff9f800000000010a10000000000000d",
            generator: 2,
            s: 2,
            root: "9366c4800000000555150000000000122400000000000015",
            inverse_root: "252364824000000126cd890000000002aa8a7ffffffffffe7cfffffffffffff8",
            delta: "10",
        }
    };
}
use scalar_traits;
