//! The provider's lists, entry by entry.

use quadrille::{p256, p384};
use quadrille_rustls::{add_curve448, upgrade};
use rustls::crypto::aws_lc_rs::kx_group::MLKEM768;
use rustls::crypto::ring::kx_group::{SECP256R1, SECP384R1, X25519};
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{SignatureVerificationAlgorithm, alg_id};
use rustls::{NamedGroup, SignatureScheme, SupportedCipherSuite};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::common::{aws_lc, names, unchanged, upgraded, with_curve448};
use crate::mocks::Credulous;

#[test]
fn groups_are_replaced_where_they_stand() {
    let kx_groups = vec![MLKEM768, X25519, SECP256R1, SECP384R1];
    let base = CryptoProvider { kx_groups, ..unchanged() };
    let once = upgrade(base.clone());
    for provider in [upgrade(once.clone()), once] {
        assert_eq!(names(&provider), names(&base));
        let pairs = provider.kx_groups.iter().zip(&base.kx_groups);
        let kept: Vec<_> = pairs.map(|(&new, &old)| std::ptr::addr_eq(new, old)).collect();
        assert_eq!(kept, [true, false, false, false]);
    }
}

#[test]
fn verifiers_are_replaced_where_they_stand() {
    type List = &'static [&'static dyn SignatureVerificationAlgorithm];
    fn compare(before: List, after: List) {
        assert_eq!(before.len(), after.len());
        for (&old, &new) in before.iter().zip(after) {
            assert_eq!(old.public_key_alg_id(), new.public_key_alg_id());
            assert_eq!(old.signature_alg_id(), new.signature_alg_id());
            let ours = [alg_id::ED25519, alg_id::ECDSA_P256, alg_id::ECDSA_P384]
                .contains(&old.public_key_alg_id());
            assert_eq!(std::ptr::addr_eq(old, new), !ours, "{old:?}");
        }
    }
    for provider in [unchanged(), aws_lc()] {
        let [before, after] =
            [provider.clone(), upgrade(provider)].map(|p| p.signature_verification_algorithms);
        assert_eq!(after.supported_schemes(), before.supported_schemes());
        compare(before.all, after.all);
        for (old, new) in before.mapping.iter().zip(after.mapping) {
            compare(old.1, new.1);
        }
    }
}

macro_rules! each_hash_is_verified_and_compressed_keys_stay_with_the_provider {
    ($name:ident, $curve:ident, $id:expr) => {
        #[test]
        fn $name() {
            static ALL: [&dyn SignatureVerificationAlgorithm; 3] = [
                &Credulous($id, alg_id::ECDSA_SHA256),
                &Credulous($id, alg_id::ECDSA_SHA384),
                &Credulous($id, alg_id::ECDSA_SHA512),
            ];
            let mut provider = unchanged();
            provider.signature_verification_algorithms =
                WebPkiSupportedAlgorithms { all: &ALL, mapping: &[] };
            let verifiers = upgrade(provider).signature_verification_algorithms.all;
            let key = $curve::SigningKey::from_bytes(&[1; _]).unwrap();
            let (full, compressed) =
                (key.verifying_key().to_uncompressed(), key.verifying_key().to_compressed());
            let digests: [&[u8]; 3] =
                [&Sha256::digest("m"), &Sha384::digest("m"), &Sha512::digest("m")];
            for (verifier, digest) in verifiers.iter().zip(digests) {
                let signature = key.sign_prehash(digest).unwrap().to_der();
                assert!(verifier.verify_signature(&full, b"m", signature.as_bytes()).is_ok());
                assert!(verifier.verify_signature(&full, b"n", signature.as_bytes()).is_err());
                assert!(verifier.verify_signature(&compressed, b"n", signature.as_bytes()).is_ok());
            }

            // ring refuses them.
            let signature = key.sign(b"m").to_der();
            for ours in upgraded().signature_verification_algorithms.all {
                assert!(ours.verify_signature(&compressed, b"m", signature.as_bytes()).is_err());
            }
        }
    };
}

each_hash_is_verified_and_compressed_keys_stay_with_the_provider!(
    on_p256,
    p256,
    alg_id::ECDSA_P256
);
each_hash_is_verified_and_compressed_keys_stay_with_the_provider!(
    on_p384,
    p384,
    alg_id::ECDSA_P384
);

#[test]
fn p256_signatures_get_the_providers_verdict_in_any_encoding() {
    use quadrille_testkit::der::{element, sequence};

    let key = p256::SigningKey::from_bytes(&[1; _]).unwrap();
    let (point, digests) = (
        key.verifying_key().to_uncompressed(),
        [&Sha256::digest("m")[..], &Sha384::digest("m"), &Sha512::digest("m")].map(<[u8]>::to_vec),
    );
    let mut signatures = Vec::new();
    for digest in digests {
        let signature = key.sign_prehash(&digest).unwrap();
        let der = signature.to_der().as_bytes().to_vec();
        let (r, s) = der[2..].split_at(2 + usize::from(der[3]));
        signatures.extend([
            signature.normalize_s().to_der().as_bytes().to_vec(),
            [&der[..], &[0]].concat(),
            [&[0x30, 0x81], &der[1..]].concat(),
            sequence(&[&element(2, &[&[0], &r[2..]]), s]),
            sequence(&[r, &[2, 1, 0]]),
            sequence(&[r, s, &[5, 0]]),
            der.clone(),
        ]);
    }
    for provider in [unchanged(), aws_lc()] {
        let verdicts = |provider: CryptoProvider| {
            let all = provider.signature_verification_algorithms.all.iter();
            let pairs = all.flat_map(|verifier| signatures.iter().map(move |it| (verifier, it)));
            Vec::from_iter(
                pairs.map(|(verifier, it)| verifier.verify_signature(&point, b"m", it).is_ok()),
            )
        };
        let before = verdicts(provider.clone());
        assert!(before.contains(&true));
        assert_eq!(verdicts(upgrade(provider)), before);
    }
}

#[test]
fn curve448_comes_last_and_once() {
    let before = unchanged();
    let verifiers = before.signature_verification_algorithms;
    let (twice, first) = (add_curve448(with_curve448()), upgrade(add_curve448(unchanged())));
    for after in [with_curve448(), twice, first] {
        assert_eq!(names(&after), [names(&before), vec![NamedGroup::X448]].concat());
        let schemes = [verifiers.supported_schemes(), vec![SignatureScheme::ED448]].concat();
        assert_eq!(after.signature_verification_algorithms.supported_schemes(), schemes);
        assert_eq!(after.signature_verification_algorithms.all.len(), verifiers.all.len() + 1);

        assert_eq!(before.cipher_suites, after.cipher_suites);
        for pair in before.cipher_suites.iter().zip(&after.cipher_suites) {
            if let (SupportedCipherSuite::Tls12(old), SupportedCipherSuite::Tls12(new)) = pair {
                let ecdsa = format!("{:?}", old.common.suite).contains("ECDSA");
                let added = if ecdsa { &[SignatureScheme::ED448][..] } else { &[] };
                assert_eq!(new.sign, [old.sign, added].concat());
            }
        }
    }
}
