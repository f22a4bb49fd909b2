//! Parts of a provider that ring lacks.

use std::sync::Arc;

use rustls::crypto::cipher::{self, AeadKey, Iv};
use rustls::crypto::{ActiveKeyExchange, CryptoProvider, KeyProvider, SecureRandom, SharedSecret};
use rustls::crypto::{CipherSuiteCommon, hash, hmac, tls13};
use rustls::crypto::{GetRandomFailed, SupportedKxGroup, WebPkiSupportedAlgorithms, ring};
use rustls::pki_types::SignatureVerificationAlgorithm;
use rustls::pki_types::{AlgorithmIdentifier, InvalidSignature, PrivateKeyDer};
use rustls::sign::SigningKey;
use rustls::{ConnectionTrafficSecrets, Error, NamedGroup, ProtocolVersion};
use rustls::{SupportedCipherSuite, Tls13CipherSuite};

/// X25519 for TLS 1.3 only, under any name.
#[derive(Debug)]
pub(crate) struct Tls13Group(NamedGroup);

/// Has the name of a hybrid, and offers no classical share beside it.
pub(crate) static HYBRID: Tls13Group = Tls13Group(NamedGroup::X25519MLKEM768);
pub(crate) static X25519_FOR_TLS13: Tls13Group = Tls13Group(NamedGroup::X25519);

struct Renamed(NamedGroup, Box<dyn ActiveKeyExchange>);

impl SupportedKxGroup for Tls13Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Renamed(self.0, ring::kx_group::X25519.start()?)))
    }

    fn name(&self) -> NamedGroup {
        self.0
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }

    fn fips(&self) -> bool {
        true
    }
}

impl ActiveKeyExchange for Renamed {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.1.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        self.1.pub_key()
    }

    fn group(&self) -> NamedGroup {
        self.0
    }
}

pub(crate) type Loaded = Result<Arc<dyn SigningKey>, Error>;

#[derive(Debug)]
pub(crate) struct Loader(pub(crate) fn(PrivateKeyDer<'static>) -> Loaded);

impl KeyProvider for Loader {
    fn load_private_key(&self, der: PrivateKeyDer<'static>) -> Loaded {
        self.0(der)
    }

    fn fips(&self) -> bool {
        true
    }
}

/// A verifier for this curve and this signature algorithm, which accepts everything.
#[derive(Debug)]
pub(crate) struct Credulous(pub(crate) AlgorithmIdentifier, pub(crate) AlgorithmIdentifier);

impl SignatureVerificationAlgorithm for Credulous {
    fn verify_signature(&self, _: &[u8], _: &[u8], _: &[u8]) -> Result<(), InvalidSignature> {
        Ok(())
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.0
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.1
    }
}

/// Randomness and a hash that claim approval, and are never called.
#[derive(Debug)]
struct Approved;

impl SecureRandom for Approved {
    fn fill(&self, _: &mut [u8]) -> Result<(), GetRandomFailed> {
        Err(GetRandomFailed)
    }

    fn fips(&self) -> bool {
        true
    }
}

impl hash::Hash for Approved {
    fn start(&self) -> Box<dyn hash::Context> {
        unreachable!()
    }

    fn hash(&self, _: &[u8]) -> hash::Output {
        unreachable!()
    }

    fn output_len(&self) -> usize {
        32
    }

    fn algorithm(&self) -> hash::HashAlgorithm {
        hash::HashAlgorithm::SHA256
    }

    fn fips(&self) -> bool {
        true
    }
}

impl tls13::Hkdf for Approved {
    fn extract_from_zero_ikm(&self, _: Option<&[u8]>) -> Box<dyn tls13::HkdfExpander> {
        unreachable!()
    }

    fn extract_from_secret(&self, _: Option<&[u8]>, _: &[u8]) -> Box<dyn tls13::HkdfExpander> {
        unreachable!()
    }

    fn expander_for_okm(&self, _: &tls13::OkmBlock) -> Box<dyn tls13::HkdfExpander> {
        unreachable!()
    }

    fn hmac_sign(&self, _: &tls13::OkmBlock, _: &[u8]) -> hmac::Tag {
        unreachable!()
    }

    fn fips(&self) -> bool {
        true
    }
}

impl cipher::Tls13AeadAlgorithm for Approved {
    fn encrypter(&self, _: AeadKey, _: Iv) -> Box<dyn cipher::MessageEncrypter> {
        unreachable!()
    }

    fn decrypter(&self, _: AeadKey, _: Iv) -> Box<dyn cipher::MessageDecrypter> {
        unreachable!()
    }

    fn key_len(&self) -> usize {
        16
    }

    fn extract_keys(
        &self,
        _: AeadKey,
        _: Iv,
    ) -> Result<ConnectionTrafficSecrets, cipher::UnsupportedOperationError> {
        unreachable!()
    }

    fn fips(&self) -> bool {
        true
    }
}

/// Enough of a FIPS provider to build a configuration.
pub(crate) fn fips() -> CryptoProvider {
    let ring = ring::cipher_suite::TLS13_AES_128_GCM_SHA256.tls13().unwrap();
    let suite = Box::leak(Box::new(Tls13CipherSuite {
        common: CipherSuiteCommon { hash_provider: &Approved, ..ring.common },
        hkdf_provider: &Approved,
        aead_alg: &Approved,
        quic: None,
    }));
    CryptoProvider {
        cipher_suites: vec![SupportedCipherSuite::Tls13(suite)],
        kx_groups: vec![&X25519_FOR_TLS13],
        signature_verification_algorithms: WebPkiSupportedAlgorithms { all: &[], mapping: &[] },
        secure_random: &Approved,
        key_provider: &Loader(|_| Err(Error::General("no keys".into()))),
    }
}
