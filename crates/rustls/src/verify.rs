//! Verification of certificates and handshakes.

use quadrille::{ed448, ed25519, p256, p384};
use rustls::SignatureScheme;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls_pki_types::{
    AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id,
};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::with_last;

type Algorithm = &'static dyn SignatureVerificationAlgorithm;

#[derive(Debug)]
enum Quadrille {
    Ed25519,
    Ed448,
    P256(Hash),
    P384(Hash),
}

/// A certificate may pair either curve with any of these.
#[derive(Debug)]
enum Hash {
    Sha256,
    Sha384,
    Sha512,
}

impl Hash {
    fn with_digest<T>(&self, message: &[u8], then: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Sha256 => then(&Sha256::digest(message)),
            Self::Sha384 => then(&Sha384::digest(message)),
            Self::Sha512 => then(&Sha512::digest(message)),
        }
    }
}

use Quadrille::*;

static ALL: [Quadrille; 8] = [
    Ed25519,
    Ed448,
    P256(Hash::Sha256),
    P256(Hash::Sha384),
    P256(Hash::Sha512),
    P384(Hash::Sha256),
    P384(Hash::Sha384),
    P384(Hash::Sha512),
];

fn ids(algorithm: Algorithm) -> [AlgorithmIdentifier; 2] {
    [algorithm.public_key_alg_id(), algorithm.signature_alg_id()]
}

/// Replaces verifiers where they stand, since TLS 1.3 uses only the first of each scheme.
pub(crate) fn replace_all(theirs: WebPkiSupportedAlgorithms) -> WebPkiSupportedAlgorithms {
    let list = |list: &[Algorithm]| &*Vec::from_iter(list.iter().copied().map(replace)).leak();
    let mapping = theirs.mapping.iter().map(|&(scheme, verifiers)| (scheme, list(verifiers)));
    WebPkiSupportedAlgorithms { all: list(theirs.all), mapping: Vec::from_iter(mapping).leak() }
}

fn replace(theirs: Algorithm) -> Algorithm {
    match ALL.iter().find(|&ours| ids(ours) == ids(theirs)) {
        Some(ours) => Box::leak(Box::new(Replacement { ours, theirs })),
        None => theirs,
    }
}

pub(crate) fn add_ed448(theirs: WebPkiSupportedAlgorithms) -> WebPkiSupportedAlgorithms {
    let scheme: (_, &[Algorithm]) = (SignatureScheme::ED448, &[&Ed448]);
    WebPkiSupportedAlgorithms {
        all: with_last(theirs.all, &Ed448, |&algorithm| ids(algorithm)).leak(),
        mapping: with_last(theirs.mapping, scheme, |entry| entry.0).leak(),
    }
}

/// Our verifier, for keys in the encoding that every provider takes. Providers differ on the
/// others, such as compressed points, so those stay with the provider.
#[derive(Debug)]
struct Replacement {
    ours: &'static Quadrille,
    theirs: Algorithm,
}

impl SignatureVerificationAlgorithm for Replacement {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        let usual = match self.ours {
            Ed25519 => key.len() == 32,
            Ed448 => key.len() == 57,
            P256(_) => key.len() == 65 && key[0] == 4,
            P384(_) => key.len() == 97 && key[0] == 4,
        };
        let verifier: Algorithm = if usual { self.ours } else { self.theirs };
        verifier.verify_signature(key, message, signature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.ours.public_key_alg_id()
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.ours.signature_alg_id()
    }
}

impl SignatureVerificationAlgorithm for Quadrille {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        let on_p256 = |digest: &[u8]| {
            let signature = p256::Signature::from_der(signature)?;
            p256::VerifyingKey::from_sec1_bytes(key)?.verify_prehash(digest, &signature)
        };
        let on_p384 = |digest: &[u8]| {
            let signature = p384::Signature::from_der(signature)?;
            p384::VerifyingKey::from_sec1_bytes(key)?.verify_prehash(digest, &signature)
        };
        let valid = match self {
            Ed25519 => ed25519::VerifyingKey::try_from(key)
                .and_then(|key| key.verify(message, &signature.try_into()?))
                .is_ok(),
            Ed448 => ed448::VerifyingKey::try_from(key)
                .and_then(|key| key.verify(message, &signature.try_into()?))
                .is_ok(),
            P256(hash) => hash.with_digest(message, on_p256).is_ok(),
            P384(hash) => hash.with_digest(message, on_p384).is_ok(),
        };
        valid.then_some(()).ok_or(InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        match self {
            Ed25519 | Ed448 => self.signature_alg_id(),
            P256(_) => alg_id::ECDSA_P256,
            P384(_) => alg_id::ECDSA_P384,
        }
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        match self {
            Ed25519 => alg_id::ED25519,
            // The OID 1.3.101.113 (RFC 8410), which older rustls-pki-types lack.
            Ed448 => AlgorithmIdentifier::from_slice(&[0x06, 0x03, 0x2b, 0x65, 0x71]),
            P256(Hash::Sha256) | P384(Hash::Sha256) => alg_id::ECDSA_SHA256,
            P256(Hash::Sha384) | P384(Hash::Sha384) => alg_id::ECDSA_SHA384,
            P256(Hash::Sha512) | P384(Hash::Sha512) => alg_id::ECDSA_SHA512,
        }
    }
}
