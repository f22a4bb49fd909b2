//! The schedules that only some cores choose give the same results.

mod common;

use quadrille_field::Design;
use quadrille_p384::{SecretKey, SigningKey};
use quadrille_testkit::random::TestRng;

#[test]
fn every_design_agrees_with_the_p384_crate() {
    let mut rng = TestRng(1);
    let (secret, key) = (SecretKey::from_rng(&mut rng), SigningKey::from_rng(&mut rng));
    let (public, signature) = (key.verifying_key(), key.sign(b"message"));
    let expected = p384::ecdh::diffie_hellman(
        p384::SecretKey::from_slice(secret.as_bytes()).unwrap().to_nonzero_scalar(),
        p384::PublicKey::from_sec1_bytes(&public.to_uncompressed()).unwrap().as_affine(),
    );
    Design::as_each(|design| {
        for engine in common::engines() {
            let what = format!("{engine:?} as {design:?}");
            let shared = engine.diffie_hellman(&secret, &public.into());
            assert_eq!(shared.as_bytes()[..], expected.raw_secret_bytes()[..], "{what}");
            assert_eq!(engine.verify(&public, b"message", &signature), Ok(()), "{what}");
        }
    });
}
