//! Between keys and the points and scalars of their curves, and expanded keys.

use ed25519_dalek::hazmat::{ExpandedSecretKey, raw_sign};
use quadrille::ed25519::{self, ExpandedSigningKey, SigningKey, VerifyingKey};
use quadrille::edwards25519::{Error, Point, Scalar};
use quadrille::x25519::{PublicKey, StaticSecret};
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::random::TestRng;

use crate::edwards25519::common::order;

#[test]
fn ed25519_keys_are_points_and_scalars() {
    let key = SigningKey::from_rng(&mut TestRng(1));
    let point = Point::mul_base(&Scalar::from(&key));
    assert_eq!(Point::from(key.verifying_key()) + point, point.double());
    assert_eq!(VerifyingKey::from(point), key.verifying_key());
    assert!(VerifyingKey::from(Point::EIGHT_TORSION[3]).has_small_order());
}

#[test]
fn x25519_keys_are_points_and_scalars() {
    for seed in 0..20 {
        let (secret, k) =
            (StaticSecret::from_rng(&mut TestRng(seed)), Scalar::from_rng(&mut TestRng(seed)));
        let (public, point) = (secret.public_key(), Point::mul_base(&Scalar::from(&secret)));
        assert_eq!(PublicKey::from(point), public);
        let is_odd = point.to_bytes()[31] >> 7 == 1;
        assert_eq!(
            [is_odd, !is_odd].map(|odd| public.to_edwards25519(odd)),
            [Ok(point), Ok(-point)]
        );

        let clamped = StaticSecret::try_from(&k).unwrap();
        assert!([k, -k].contains(&Scalar::from(&clamped)));
        assert_eq!(clamped.public_key(), Point::mul_base(&k).into());
    }
    for k in [Scalar::ZERO, Scalar::from(8), -Scalar::from(16)] {
        assert_eq!(StaticSecret::try_from(&k), Err(Error::NoClampedScalar));
    }
    let p = quadrille_testkit::model::Montgomery::curve25519().field.p;
    for on_twist in [2u8.into(), p - 1u8] {
        assert_eq!(
            PublicKey::from(le_bytes(&on_twist)).to_edwards25519(false),
            Err(Error::OnTwist)
        );
    }
    assert_eq!(PublicKey::from([0; 32]).to_edwards25519(true), Ok(Point::EIGHT_TORSION[4]));
    assert_eq!(PublicKey::from(Point::IDENTITY).to_bytes(), [0; 32]);
}

macro_rules! nist {
    ($curve:ident) => {
        #[test]
        fn $curve() {
            use quadrille::$curve::{
                Error, Point, PublicKey, Scalar, SecretKey, SigningKey, VerifyingKey,
            };

            let k = Scalar::from_rng(&mut TestRng(1));
            let (secret, signing) =
                (SecretKey::try_from(&k).unwrap(), SigningKey::try_from(&k).unwrap());
            let point = Point::mul_base(&k);
            assert_eq!([Scalar::from(&secret), Scalar::from(&signing)], [k; 2]);
            assert_eq!(
                [Point::from(secret.public_key()), Point::from(signing.verifying_key())],
                [point; 2]
            );
            assert_eq!(PublicKey::try_from(point).unwrap().to_compressed(), point.to_bytes());
            assert_eq!(VerifyingKey::try_from(point), Ok(signing.verifying_key()));
            assert_eq!(PublicKey::try_from(Point::IDENTITY), Err(Error::PointAtInfinity));
            assert_eq!(SecretKey::try_from(&Scalar::ZERO), Err(Error::SecretOutOfRange));
        }
    };
}
nist!(p256);
nist!(p384);

#[test]
fn an_expanded_key_signs_as_its_seed_does() {
    let key = SigningKey::from_rng(&mut TestRng(2));
    let expanded = ExpandedSigningKey::from(&key);
    assert_eq!(expanded, ExpandedSigningKey::from_bytes(expanded.as_bytes()).unwrap());
    assert_eq!(expanded.as_bytes()[..32], *key.to_x25519().as_bytes());
    assert_eq!(expanded.sign(b"message"), key.sign(b"message"));
    assert_eq!(expanded.sign_ctx(b"context", b"message"), key.sign_ctx(b"context", b"message"));
    assert_eq!(expanded.sign_prehashed(b"", &[1; 64]), key.sign_prehashed(b"", &[1; 64]));
    assert_eq!(format!("{expanded:?}"), "ExpandedSigningKey(<redacted>)");
}

/// As Tor blinds a key: the scalar by its owner, and the public key by anyone.
#[test]
fn a_blinded_key_signs_as_for_the_peer() {
    let (key, blind) = (SigningKey::from_rng(&mut TestRng(3)), Scalar::from_rng(&mut TestRng(4)));
    let (scalar, prefix) = (Scalar::from(&key) * blind, TestRng(5).bytes());
    let public = VerifyingKey::from(Point::from(key.verifying_key()) * blind);
    let theirs = ExpandedSecretKey {
        scalar: curve25519_dalek::Scalar::from_bytes_mod_order(scalar.to_bytes()),
        hash_prefix: prefix,
    };
    let expected = raw_sign::<sha2::Sha512>(&theirs, b"message", &(&theirs).into());
    assert_eq!(ExpandedSigningKey::from_scalar(&scalar, &prefix).unwrap().verifying_key(), public);

    // Any integer is reduced, and none is clamped.
    let unreduced =
        le_bytes(&(num_bigint::BigUint::from_bytes_le(&scalar.to_bytes()) + order() * 14u8));
    for backend in quadrille_testkit::available(quadrille::Backend::all()) {
        let engine = ed25519::Engine::pinned(backend);
        let blinded = engine.expanded_signing_key(&unreduced, &prefix).unwrap();
        let signature = engine.sign_expanded(&blinded, b"message");
        assert_eq!((signature.to_bytes(), Scalar::from(&blinded)), (expected.to_bytes(), scalar));
        public.verify(b"message", &signature).unwrap();
    }
    for zero in [[0; 32], le_bytes(&(order() * 8u8))] {
        assert_eq!(ExpandedSigningKey::from_parts(&zero, &prefix), Err(ed25519::Error::ZeroScalar));
    }
}
