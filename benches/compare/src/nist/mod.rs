//! P-256 and P-384, which share their rows.

#![allow(clippy::duplicate_mod)]

#[cfg(feature = "p256")]
#[path = "."]
pub mod p256 {
    mod beside_graviola;
    mod rows;

    use aws_lc_rs::agreement::ECDH_P256 as ECDH;
    use aws_lc_rs::signature::{
        ECDSA_P256_SHA256_ASN1 as ASN1, ECDSA_P256_SHA256_FIXED as FIXED,
        ECDSA_P256_SHA256_FIXED_SIGNING as SIGNING,
    };
    use graviola::hashing::Sha256 as GraviolaHash;
    use graviola::key_agreement::p256 as graviola_ecdh;
    use graviola::signing::ecdsa::P256 as GraviolaCurve;
    use quadrille::p256 as ours;
    pub use rows::rows;

    const NAME: &str = "p256";
    const N: usize = 32;
}

#[cfg(feature = "p384")]
#[path = "."]
pub mod p384 {
    mod beside_graviola;
    mod rows;

    use aws_lc_rs::agreement::ECDH_P384 as ECDH;
    use aws_lc_rs::signature::{
        ECDSA_P384_SHA384_ASN1 as ASN1, ECDSA_P384_SHA384_FIXED as FIXED,
        ECDSA_P384_SHA384_FIXED_SIGNING as SIGNING,
    };
    use graviola::hashing::Sha384 as GraviolaHash;
    use graviola::key_agreement::p384 as graviola_ecdh;
    use graviola::signing::ecdsa::P384 as GraviolaCurve;
    use quadrille::p384 as ours;
    pub use rows::rows;

    const NAME: &str = "p384";
    const N: usize = 48;
}
