//! Signing and verification.

use num_bigint::BigUint;
use proptest::prelude::*;
use quadrille_testkit::random::{TestRng, edge_bytes, seeded};
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::common::{MODEL, any_key, point_from, secret};
use super::common::{be_bytes, engines, pair, uncompressed};
use super::subject::ours::{
    Error, HashFunction, PreparedVerifyingKey, PublicKey, SecretKey, Signature, SigningKey,
    VerifyingKey,
};
use super::subject::peer::ecdsa::signature::hazmat::{PrehashSigner, RandomizedPrehashSigner};
use super::subject::peer::ecdsa::signature::{RandomizedSigner, Signer};
use super::subject::{HASH, KEY, N, SIGNATURES, peer};

#[test]
fn the_signatures_of_rfc_6979_are_reproduced() {
    let key = SigningKey::from_bytes(&KEY).unwrap();
    let digests = [
        (HashFunction::Sha256, &Sha256::digest(b"sample")[..]),
        (HashFunction::Sha384, &Sha384::digest(b"sample")[..]),
        (HashFunction::Sha512, &Sha512::digest(b"sample")[..]),
    ];
    for ((hash, digest), expected) in digests.into_iter().zip(SIGNATURES) {
        let signature = key.sign_prehash_with(hash, digest).unwrap();
        assert_eq!(signature.to_bytes(), expected);
        assert_eq!(key.verifying_key().verify_prehash(digest, &signature), Ok(()));
        for engine in engines() {
            assert_eq!(engine.sign(&key, b"sample") == signature, hash == HASH);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn signatures_equal_those_of_rustcrypto(
        key in any_key(),
        message in prop::collection::vec(any::<u8>(), 0..300),
        digest in edge_bytes::<64>(),
        len in prop::sample::select(&[20usize, 28, 31, 32, 33, 47, 48, 49, 64][..]),
        seed: u64,
    ) {
        let (theirs, digest) = (peer::ecdsa::SigningKey::from_slice(&key).unwrap(), &digest[..len]);
        let expected: [peer::ecdsa::Signature; 4] = [
            theirs.sign(&message),
            theirs.sign_with_rng(&mut TestRng(seed), &message),
            theirs.sign_prehash(digest).unwrap(),
            theirs.sign_prehash_with_rng(&mut TestRng(seed), digest).unwrap(),
        ];
        let key = SigningKey::from_bytes(&key).unwrap();
        let ours = [
            key.sign(&message),
            key.sign_hedged(&message, &mut TestRng(seed)),
            key.sign_prehash(digest).unwrap(),
            key.sign_prehash_hedged(digest, &mut TestRng(seed)).unwrap(),
        ];
        for (ours, theirs) in ours.iter().zip(&expected) {
            assert_eq!(ours.as_ref(), &theirs.to_bytes()[..]);
            assert_eq!(ours.to_der().as_bytes(), theirs.to_der().as_bytes());
            assert_eq!(ours.normalize_s().as_ref(), &theirs.normalize_s().to_bytes()[..]);
        }
        let public = key.verifying_key();
        for engine in engines() {
            assert_eq!(engine.sign(&key, &message), ours[0]);
            assert_eq!(engine.verify(&public, &message, &ours[1]), Ok(()));
            assert_eq!(engine.verify_prehash(&public, digest, &ours[2]), Ok(()));
            assert_eq!(engine.verify(&public, &message, &ours[3]), Err(Error::Mismatch));
        }
    }
}

#[track_caller]
fn check(key: VerifyingKey, z: &BigUint, signature: [BigUint; 2], valid: bool) {
    let signature = Signature::from_bytes(&pair(&signature)).unwrap();
    let expected = if valid { Ok(()) } else { Err(Error::Mismatch) };
    for engine in engines() {
        assert_eq!(engine.verify_prehash(&key, &be_bytes(z), &signature), expected, "{engine:?}");
        let verdict =
            engine.verify_prepared_prehash(&engine.prepare(&key), &be_bytes(z), &signature);
        assert_eq!(verdict, expected, "prepared, {engine:?}");
    }
}

#[test]
fn a_prepared_key_stands_for_its_key() {
    let (key, other) = (SigningKey::from(&secret(&7u8.into())), secret(&8u8.into()).public_key());
    let (public, signature) = (key.verifying_key(), key.sign(b"token"));
    let prepared = PreparedVerifyingKey::try_from(&public.to_compressed()[..]).unwrap();
    assert_eq!(prepared.verifying_key(), public);
    assert!(prepared == (&public).into() && prepared != PreparedVerifyingKey::new(&other.into()));
    assert_eq!(prepared.clone().verify(b"token", &signature), Ok(()));
    assert_eq!(prepared.verify(b"forged", &signature), Err(Error::Mismatch));
    assert_eq!(
        prepared.verify_prehash(&[0; 19], &signature),
        public.verify_prehash(&[0; 19], &signature)
    );
    assert_eq!(PreparedVerifyingKey::try_from(&[0][..]), Err(Error::PointAtInfinity));
}

/// The key under which verifying (r, s) on the digest z computes `point`: (s·R - z·G) / r.
fn key_leading_to(point: &[BigUint; 2], z: &BigUint, [r, s]: &[BigUint; 2]) -> VerifyingKey {
    let (m, point) = (&*MODEL, Some(point.clone()));
    let sum = m.add(&m.multiply(s, &point), &m.negate(&m.multiply(z, &m.base)));
    let key = m.multiply(&m.scalars.div(&1u8.into(), r), &sum).unwrap();
    VerifyingKey::from_sec1_bytes(&uncompressed(&key)).unwrap()
}

#[test]
fn an_x_at_or_above_n_is_reduced() {
    let (p, n, z) = (&MODEL.field.p, &MODEL.scalars.p, BigUint::from(5u8));
    for point in [point_from(&(n + 1u8)), point_from(&(p - 9u8)), point_from(&(n - 9u8))] {
        let signature = [&point[0] % n, 7u8.into()];
        check(key_leading_to(&point, &z, &signature), &z, signature, true);
    }
}

#[test]
fn r_plus_n_does_not_wrap_around() {
    let (point, z) = (point_from(&1u8.into()), BigUint::from(5u8));
    for modulus in [MODEL.field.p.clone(), BigUint::from(1u8) << (8 * N)] {
        let signature = [&point[0] + modulus - &MODEL.scalars.p, 7u8.into()];
        check(key_leading_to(&point, &z, &signature), &z, signature, false);
    }
}

#[test]
fn the_two_products_of_a_verification_may_be_equal_or_opposite() {
    let (f, k) = (&MODEL.scalars, BigUint::from(11u8));
    let [r, _] = MODEL.multiply(&k, &MODEL.base).unwrap();
    for d in [BigUint::from(1u8), 2u8.into(), &f.p - 1u8, &f.p / 3u8] {
        let (key, z) = (secret(&d).public_key().into(), &r * &d % &f.p);
        check(key, &z, [r.clone(), f.div(&(&z + &z), &k)], true);
        // The sum is infinity, whose X and Z are both 0: X = r·Z must not count.
        for s in [1u8.into(), r.clone()] {
            check(key, &(&f.p - &z), [r.clone(), s], false);
        }
    }
}

#[test]
fn digests_of_zero_and_at_or_above_n_are_reduced() {
    let (n, key) = (&MODEL.scalars.p, SigningKey::from_rng(&mut TestRng(1)));
    let theirs = peer::ecdsa::SigningKey::from_slice(key.as_bytes()).unwrap();
    for z in [BigUint::ZERO, n - 1u8, n.clone(), n + 1u8, (BigUint::from(1u8) << (8 * N)) - 1u8] {
        let signature = key.sign_prehash(&be_bytes(&z)).unwrap();
        let expected: peer::ecdsa::Signature = theirs.sign_prehash(&be_bytes(&z)).unwrap();
        assert_eq!(signature.as_ref(), &expected.to_bytes()[..]);
        assert_eq!(key.sign_prehash(&be_bytes(&(&z % n))), Ok(signature));
        let (r, s) = signature.as_bytes().split_at(N);
        check(key.verifying_key(), &z, [r, s].map(BigUint::from_bytes_be), true);
    }
}

#[test]
fn high_low_and_extreme_s_are_accepted() {
    let (f, d, k) = (&MODEL.scalars, BigUint::from(1234u32), BigUint::from(11u8));
    let ([r, _], half) = (MODEL.multiply(&k, &MODEL.base).unwrap(), &f.p / 2u8);
    for s in [1u8.into(), half] {
        let (z, key) = (f.sub(&(&s * &k), &(&r * &d)), secret(&d).public_key().into());
        let [low, high] = [[r.clone(), s.clone()], [r.clone(), &f.p - s]];
        for signature in [&low, &high] {
            check(key, &z, signature.clone(), true);
            let normal = Signature::from_bytes(&pair(signature)).unwrap().normalize_s();
            assert_eq!(normal.to_bytes(), pair(&low));
        }
    }
}

#[test]
fn a_change_to_the_message_the_key_or_the_signature_is_refused() {
    let key = SigningKey::from_rng(&mut TestRng(1));
    let (public, signature) = (key.verifying_key(), key.sign(b""));
    assert_eq!(public.verify(b"", &signature), Ok(()));
    assert_eq!(public.verify(b"\0", &signature), Err(Error::Mismatch));
    let mut opposite = public.to_compressed();
    opposite[0] ^= 1;
    let opposite = VerifyingKey::from_sec1_bytes(&opposite).unwrap();
    assert_eq!(opposite.verify(b"", &signature), Err(Error::Mismatch));
    for i in 0..2 * N {
        let mut bytes = signature.to_bytes();
        bytes[i] ^= 1 << (i % 8);
        let changed = Signature::from_bytes(&bytes).unwrap();
        assert_eq!(public.verify(b"", &changed), Err(Error::Mismatch));
    }
}

#[test]
fn a_digest_of_the_wrong_length_is_refused() {
    let key = SigningKey::from_rng(&mut TestRng(1));
    for len in [0, 19, 65, 1000] {
        let digest = vec![1; len];
        for error in [
            key.sign_prehash(&digest).unwrap_err(),
            key.sign_prehash_hedged(&digest, &mut TestRng(1)).unwrap_err(),
            key.verifying_key().verify_prehash(&digest, &key.sign(b"")).unwrap_err(),
        ] {
            assert_eq!(error.to_string(), format!("a digest has 20 to 64 bytes, not {len}"));
        }
    }
    let error = key.sign_prehash_with(HashFunction::Sha256, &[1; 48]).unwrap_err();
    assert_eq!(error.to_string(), "a SHA-256 digest has 32 bytes, not 48");
}

#[test]
fn keys_convert_between_ecdh_and_ecdsa() {
    let secret = SecretKey::from_rng(&mut TestRng(1));
    let signing = SigningKey::from(&secret);
    assert_eq!(signing.clone(), SigningKey::from_rng(&mut TestRng(1)));
    assert_eq!(SecretKey::from(&signing), secret.clone());
    assert_eq!(PublicKey::from(signing.verifying_key()), secret.public_key());
    assert_eq!(VerifyingKey::from(secret.public_key()), VerifyingKey::from(&signing));
}
