//! Two of three parties sign by FROST (RFC 9591), and the result is a plain Ed25519 signature.
//!
//! `cargo run -p quadrille-group --example frost`

mod suite;

use std::collections::BTreeMap;

use frost_core::keys::{IdentifierList, KeyPackage, generate_with_dealer};
use frost_core::{SigningPackage, aggregate, round1, round2};
use quadrille::ed25519::{Signature, VerifyingKey};
use quadrille::edwards25519::{Scalar, SubgroupPoint as Point};
use rand_core06::OsRng;
use sha2::{Digest, Sha512};

const CONTEXT: &str = "FROST-ED25519-SHA512-v1";
const POINT_LENGTH: usize = 32;
const IS_BIG_ENDIAN: bool = false;

fn hash(bytes: &[u8]) -> [u8; 64] {
    Sha512::digest(bytes).into()
}

/// The challenge has no prefix, so that it is Ed25519's.
fn hash_to_scalar(purpose: &str, message: &[u8]) -> Scalar {
    let prefix = if purpose == "chal" { String::new() } else { [CONTEXT, purpose].concat() };
    Scalar::from_bytes_wide(&hash(&[prefix.as_bytes(), message].concat()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (shares, public) =
        generate_with_dealer::<suite::Suite, _>(3, 2, IdentifierList::Default, &mut OsRng)?;

    let (mut signers, mut commitments) = (Vec::new(), BTreeMap::new());
    for (identifier, share) in shares.into_iter().take(2) {
        let key = KeyPackage::try_from(share)?;
        let (nonces, commitment) = round1::commit(key.signing_share(), &mut OsRng);
        commitments.insert(identifier, commitment);
        signers.push((key, nonces));
    }
    let (package, mut partial) = (SigningPackage::new(commitments, b"pay Bob 5"), BTreeMap::new());
    for (key, nonces) in &signers {
        partial.insert(*key.identifier(), round2::sign(&package, nonces, key)?);
    }
    let signature = Signature::try_from(&aggregate(&package, &partial, &public)?.serialize()?[..])?;

    VerifyingKey::try_from(&public.verifying_key().serialize()?[..])?
        .verify(b"pay Bob 5", &signature)?;
    println!("{signature:?}");
    Ok(())
}
