//! What conversions of keys, expanded keys and the byte-level suites leave on the stack.

use std::hint::black_box;

use quadrille::ed25519::{ExpandedSigningKey, SigningKey};
use quadrille::edwards25519::Scalar;
use quadrille::{hash_to_curve, p384, x25519};
use quadrille_testkit::random::TestRng;
use quadrille_testkit::stack::{DeadStack, Pieces, elsewhere};

#[test]
fn nothing_is_left_on_the_stack() {
    let inputs = elsewhere(|| {
        let (key, nist) =
            (SigningKey::from_rng(&mut TestRng(1)), p384::Scalar::from_rng(&mut TestRng(2)));
        let (expanded, scalar, mut pieces) =
            (ExpandedSigningKey::from(&key), Scalar::from(&key), Pieces::default());
        pieces
            .add(key.as_bytes())
            .add(expanded.as_bytes())
            .add(&scalar.to_bytes())
            .add(&nist.to_bytes());
        Box::new((key, expanded, scalar, nist, pieces))
    });
    let (key, expanded, scalar, nist, pieces) = &*inputs;
    let seed = key.as_bytes();
    let operations: [(&str, &mut (dyn FnMut() + Send)); 8] = [
        ("expanding", &mut || _ = black_box(&ExpandedSigningKey::from(key))),
        ("from_bytes", &mut || _ = black_box(&ExpandedSigningKey::from_bytes(expanded.as_bytes()))),
        ("from_scalar", &mut || _ = black_box(&ExpandedSigningKey::from_scalar(scalar, seed))),
        ("to X25519", &mut || _ = black_box(&x25519::StaticSecret::try_from(scalar))),
        ("to P-384", &mut || _ = black_box(&p384::SigningKey::try_from(nist))),
        ("curve25519", &mut || {
            _ = black_box(hash_to_curve::curve25519::hash_to_curve(seed, b"tag"))
        }),
        ("curve448", &mut || _ = black_box(hash_to_curve::curve448::encode_to_curve(seed, b"tag"))),
        ("edwards448", &mut || {
            _ = black_box(hash_to_curve::edwards448::hash_to_curve(seed, b"tag"))
        }),
    ];
    for (name, operation) in operations {
        let stack = DeadStack::after(operation);
        stack.assert_wiped(name, pieces);
        stack.assert_fits(name);
    }
}
