//! The published answers of every suite and expander.

use quadrille::hash_to_curve::{MontgomeryPoint, curve448, curve25519, edwards448};
use quadrille_group::hashing::{Expander, Xmd, Xof};
use quadrille_testkit::vectors::{self, Value, bytes, cases};

fn text(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

/// Compares `hash` with each answer of the suite, as `encode` makes it of big-endian x and y.
fn check(suite: &str, encode: fn([Vec<u8>; 2]) -> Vec<u8>, hash: impl Fn(&[u8], &[u8]) -> Vec<u8>) {
    let answers = vectors::json(&format!("hash-to-curve/{suite}_.json"));
    for case in cases(&answers["vectors"]) {
        let point = ["x", "y"].map(|name| hex::decode(&text(&case["P"][name])[2..]).unwrap());
        assert_eq!(hash(text(&case["msg"]), text(&answers["dst"])), encode(point), "{suite}");
    }
}

fn sec1([x, y]: [Vec<u8>; 2]) -> Vec<u8> {
    [vec![2 | y.last().unwrap() & 1], x].concat()
}

fn rfc8032([x, mut y]: [Vec<u8>; 2]) -> Vec<u8> {
    y.reverse();
    y.resize(y.len() + usize::from(y.len() == 56), 0);
    *y.last_mut().unwrap() |= x.last().unwrap() << 7;
    y
}

macro_rules! group {
    ($group:ident, $suite:literal, $encode:expr) => {
        #[test]
        #[ignore = "needs QUADRILLE_VECTORS"]
        fn $group() {
            for engine in crate::$group::common::engines() {
                check(concat!($suite, "_RO"), $encode, |message, dst| {
                    engine.hash_to_curve(message, dst).unwrap().to_bytes().into()
                });
                check(concat!($suite, "_NU"), $encode, |message, dst| {
                    let mut out = [engine.encode_to_curve(message, dst).unwrap(); 6];
                    engine.encode_to_curve_batch(&[message; 5], dst, &mut out[1..]).unwrap();
                    assert_eq!(out, [out[0]; 6]);
                    out[0].to_bytes().into()
                });
            }
        }
    };
}
group!(edwards25519, "edwards25519_XMD_SHA-512_ELL2", rfc8032);
group!(p256, "P256_XMD_SHA-256_SSWU", sec1);
group!(p384, "P384_XMD_SHA-384_SSWU", sec1);

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn the_suites_on_bytes() {
    fn joined<const N: usize>(MontgomeryPoint { u, v }: MontgomeryPoint<N>) -> Vec<u8> {
        [u, v].concat()
    }
    let reversed =
        |point: [Vec<u8>; 2]| point.iter().flat_map(|it| it.iter().rev().copied()).collect();
    for (kind, hash) in [("RO", true), ("NU", false)] {
        let function = if hash { curve25519::hash_to_curve } else { curve25519::encode_to_curve };
        check(&format!("curve25519_XMD_SHA-512_ELL2_{kind}"), reversed, |m, dst| {
            joined(function(m, dst).unwrap())
        });
        let function = if hash { curve448::hash_to_curve } else { curve448::encode_to_curve };
        check(&format!("curve448_XOF_SHAKE256_ELL2_{kind}"), reversed, |m, dst| {
            joined(function(m, dst).unwrap())
        });
        let function = if hash { edwards448::hash_to_curve } else { edwards448::encode_to_curve };
        check(&format!("edwards448_XOF_SHAKE256_ELL2_{kind}"), rfc8032, |m, dst| {
            function(m, dst).unwrap().into()
        });
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn the_expanders() {
    fn check<E: Expander>(name: &str) {
        let answers = vectors::json(&format!("hash-to-curve/expand_message_{name}.json"));
        for case in cases(&answers["tests"]) {
            let expected = bytes(&case["uniform_bytes"]);
            let mut found = vec![0; expected.len()];
            E::expand(text(&case["msg"]), &E::tag(text(&answers["DST"])).unwrap(), &mut found);
            assert_eq!(found, expected, "{name}");
        }
    }
    check::<Xmd<sha2::Sha256>>("xmd_SHA256_38");
    check::<Xmd<sha2::Sha256>>("xmd_SHA256_256");
    check::<Xmd<sha2::Sha512>>("xmd_SHA512_38");
    check::<Xof<256>>("xof_SHAKE256_36");
}
