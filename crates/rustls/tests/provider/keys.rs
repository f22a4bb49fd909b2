//! Which private keys load, and whose code holds them.

use quadrille::{ed448, ed25519, p256, p384};
use quadrille_rustls::{add_curve448, upgrade};
use quadrille_testkit::der::{element, sequence};
use rustls::crypto::{CryptoProvider, KeyProvider};
use rustls::pki_types::PrivateKeyDer;
use rustls::{Error, SignatureScheme};

use crate::common::{unchanged, upgraded, with_curve448};
use crate::mocks::{Loaded, Loader};

const SECRET: [u8; 48] = [0x9a; 48];

fn load(provider: &CryptoProvider, der: &[u8]) -> Loaded {
    provider.key_provider.load_private_key(PrivateKeyDer::try_from(der.to_vec()).unwrap())
}

fn upgraded_with(key_provider: &'static dyn KeyProvider) -> CryptoProvider {
    upgrade(CryptoProvider { key_provider, ..unchanged() })
}

fn is_ours(key: Loaded) -> bool {
    format!("{:?}", key.unwrap()).contains("(SigningKey")
}

/// Ed25519, P-384, P-256 and Ed448.
fn files() -> [Vec<u8>; 4] {
    [
        ed25519::SigningKey::from_bytes(&[0x9a; _]).to_der().to_vec(),
        p384::SigningKey::from_bytes(&SECRET).unwrap().to_der().to_vec(),
        p256::SigningKey::from_bytes(&[0x9a; _]).unwrap().to_der().to_vec(),
        ed448::SigningKey::from_bytes(&[0x9a; _]).to_der().to_vec(),
    ]
}

fn sec1(scalar: &[u8]) -> Vec<u8> {
    sequence(&[&[2, 1, 1], &element(4, &[scalar]), b"\xa0\x07\x06\x05\x2b\x81\x04\x00\x22"])
}

fn mismatched() -> Vec<u8> {
    let [_, mut der, ..] = files();
    let other = p384::SecretKey::from_bytes(&[2; 48]).unwrap().public_key();
    *der.last_chunk_mut().unwrap() = other.to_uncompressed();
    der
}

#[test]
fn a_gnutls_key_signs_as_its_scalar() {
    let key = load(&upgraded(), &sec1(&[&[0], &SECRET[..]].concat())).unwrap();
    let signer = key.choose_scheme(&[SignatureScheme::ECDSA_NISTP384_SHA384]).unwrap();
    let expected = p384::SigningKey::from_bytes(&SECRET).unwrap().sign(b"hello").to_der();
    assert_eq!(signer.sign(b"hello").unwrap(), expected.as_bytes());
}

#[test]
fn whatever_the_provider_loads_still_loads() {
    // It makes a P-384 key of any file.
    let lenient = upgraded_with(&Loader(|_| load(&unchanged(), &files()[1])));
    let short_seed = b"\x30\x0f\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x03\x04\x01\x01";
    let handle = sequence(&[&[2, 1, 1], &element(4, &[b"slot 7"]), &[5, 0]]);
    for provider in [add_curve448(lenient.clone()), lenient] {
        for file in [&mismatched(), &sec1(&[1; 49]), &sec1(&[0xff; 48]), &handle, &short_seed[..]] {
            assert!(!is_ours(load(&provider, file)), "{file:02x?}");
        }
    }
}

#[test]
fn an_algorithm_that_the_provider_refuses_stays_refused() {
    let provider = upgraded_with(&Loader(|der| rustls::crypto::ring::sign::any_ecdsa_type(&der)));
    let [ed25519, p384, p256, ed448] = files();
    assert!(is_ours(load(&provider, &p384)) && is_ours(load(&provider, &p256)));
    assert!(load(&provider, &ed25519).is_err() && load(&provider, &ed448).is_err());
    assert!(load(&add_curve448(provider), &ed25519).is_err());
}

#[test]
fn a_provider_that_signs_under_other_schemes_keeps_its_keys() {
    let provider = upgraded_with(&Loader(|_| load(&unchanged(), &files()[0])));
    assert!(is_ours(load(&provider, &files()[0])));
    assert!(!is_ours(load(&provider, &files()[1])));
}

#[test]
fn the_provider_never_sees_a_key_that_we_hold() {
    let provider = add_curve448(upgraded_with(&Loader(|der| {
        if der.secret_der().windows(8).any(|window| window == &SECRET[..8]) {
            return Err(Error::General("the secret came through".into()));
        }
        unchanged().key_provider.load_private_key(der)
    })));
    for file in files() {
        assert!(is_ours(load(&provider, &file)));
    }
}

#[test]
fn an_ed448_key_needs_its_call_in_either_order() {
    let [.., ed448] = files();
    assert!(load(&upgraded(), &ed448).unwrap_err().to_string().contains("add_curve448"));
    for provider in [with_curve448(), upgrade(add_curve448(unchanged()))] {
        assert!(is_ours(load(&provider, &ed448)));
    }
}

#[test]
fn a_key_that_neither_loads_is_refused_by_name() {
    for provider in [upgraded(), with_curve448()] {
        let error = |der: &[u8]| load(&provider, der).unwrap_err().to_string();
        assert!(error(&mismatched()).contains("does not belong"));
        assert!(error(&sec1(&[1; 49])).contains("not 49"));
    }
}
