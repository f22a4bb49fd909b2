//! No secret steers a conversion of keys, an expanded key or a byte-level suite.

use std::hint::black_box;

use quadrille::ed25519::{ExpandedSigningKey, SigningKey};
use quadrille::edwards25519::{Point, Scalar};
use quadrille::{hash_to_curve, p256, x25519};
use quadrille_testkit::random::TestRng;
use quadrille_testkit::taint;

#[test]
#[ignore = "needs Valgrind"]
fn secrets_steer_nothing() {
    let mut seed = TestRng(1).bytes::<32>();
    taint::secret(&mut seed);
    let hashed = taint::assert_clean("conversions", || {
        let key = SigningKey::from_bytes(&seed);
        let scalar = Scalar::from(&ExpandedSigningKey::from(&key));
        let expanded = ExpandedSigningKey::from_scalar(&(scalar + scalar), &seed).unwrap();
        let exchange = x25519::StaticSecret::try_from(&scalar).unwrap();
        let point = Point::mul_base(&Scalar::from(&exchange));
        let nist = p256::Scalar::from(&p256::SecretKey::from_bytes(&seed).unwrap());
        black_box((
            expanded.sign(b"message"),
            x25519::PublicKey::from(&point),
            point.is_torsion_free(),
            p256::SigningKey::try_from(&nist).is_ok(),
            p256::PublicKey::try_from(p256::Point::mul_base(&nist)).is_ok(),
            hash_to_curve::curve25519::hash_to_curve(&seed, b"tag").unwrap(),
            hash_to_curve::curve448::encode_to_curve(&seed, b"tag").unwrap(),
        ));
        hash_to_curve::edwards448::hash_to_curve(&seed, b"tag").unwrap()
    });
    assert!(taint::count_leaks(|| black_box(&[0u8; 256])[usize::from(hashed[0])]).1 > 0);
}
