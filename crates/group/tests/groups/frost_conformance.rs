//! `frost-core` on our groups gives the answers of RFC 9591.

use std::collections::BTreeMap;

use frost_core::keys::{KeyPackage, PublicKeyPackage, SigningShare, VerifyingShare};
use frost_core::{
    Ciphersuite, Identifier, SigningPackage, VerifyingKey, aggregate, round1, round2,
};
use quadrille_testkit::vectors::{self, Value, bytes, cases};

use crate::replay::Replay;

fn check<C: Ciphersuite>(name: &str) {
    let answers = vectors::json(&format!("frost/frost-{name}.json"));
    let (inputs, number) =
        (&answers["inputs"], |it: &Value| it["identifier"].as_u64().unwrap() as u16);
    let public = VerifyingKey::<C>::deserialize(&bytes(&inputs["group_public_key"])).unwrap();

    let (mut signers, mut commitments, mut verifying) =
        (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for first in cases(&answers["round_one_outputs"]["outputs"]) {
        let share = &cases(&inputs["participant_shares"])[usize::from(number(first)) - 1];
        let share = SigningShare::deserialize(&bytes(&share["participant_share"])).unwrap();
        let randomness =
            ["hiding", "binding"].map(|it| bytes(&first[format!("{it}_nonce_randomness")]));
        let (nonces, commitment) = round1::commit(&share, &mut Replay(randomness.concat()));
        assert_eq!(
            commitment.hiding().serialize().unwrap(),
            bytes(&first["hiding_nonce_commitment"])
        );

        let identifier = Identifier::try_from(number(first)).unwrap();
        commitments.insert(identifier, commitment);
        verifying.insert(identifier, VerifyingShare::from(share));
        signers.push((KeyPackage::new(identifier, share, share.into(), public, 2), nonces));
    }
    let (package, mut partial) =
        (SigningPackage::new(commitments, &bytes(&inputs["message"])), BTreeMap::new());
    for ((key, nonces), second) in
        signers.iter().zip(cases(&answers["round_two_outputs"]["outputs"]))
    {
        let share = round2::sign(&package, nonces, key).unwrap();
        assert_eq!(share.serialize(), bytes(&second["sig_share"]));
        partial.insert(*key.identifier(), share);
    }
    let signature =
        aggregate(&package, &partial, &PublicKeyPackage::new(verifying, public, Some(2))).unwrap();
    assert_eq!(signature.serialize().unwrap(), bytes(&answers["final_output"]["sig"]));
}

/// The example's suite, on the items given.
macro_rules! suite {
    ($module:ident, $file:literal, $($item:item)*) => {
        #[path = "../../examples/frost"]
        mod $module {
            mod suite;

            use sha2::Digest;

            $($item)*

            #[test]
            #[ignore = "needs QUADRILLE_VECTORS"]
            fn gives_the_answers() {
                super::check::<suite::Suite>($file);
            }
        }
    };
}

/// A suite on SHA-512, whose challenge is hashed with or without a prefix.
macro_rules! on_sha512 {
    ($module:ident, $file:literal, $context:literal, $point:path, $bare_challenge:literal) => {
        suite! {
            $module, $file,
            use $point as Point;
            use quadrille::ristretto255::Scalar;
            const CONTEXT: &str = $context;
            const POINT_LENGTH: usize = 32;
            const IS_BIG_ENDIAN: bool = false;

            fn hash(bytes: &[u8]) -> [u8; 64] {
                sha2::Sha512::digest(bytes).into()
            }

            fn hash_to_scalar(purpose: &str, message: &[u8]) -> Scalar {
                let prefix = [[CONTEXT, purpose].concat(), String::new()];
                let prefix = &prefix[usize::from($bare_challenge && purpose == "chal")];
                Scalar::from_bytes_wide(&hash(&[prefix.as_bytes(), message].concat()))
            }
        }
    };
}

on_sha512!(
    ed25519,
    "ed25519-sha512",
    "FROST-ED25519-SHA512-v1",
    quadrille::edwards25519::SubgroupPoint,
    true
);
on_sha512!(
    ristretto255,
    "ristretto255-sha512",
    "FROST-RISTRETTO255-SHA512-v1",
    quadrille::ristretto255::Point,
    false
);

suite! {
    p256, "p256-sha256",
    use quadrille::p256::{Point, Scalar};
    const CONTEXT: &str = "FROST-P256-SHA256-v1";
    const POINT_LENGTH: usize = 33;
    const IS_BIG_ENDIAN: bool = true;

    fn hash(bytes: &[u8]) -> [u8; 32] {
        sha2::Sha256::digest(bytes).into()
    }

    fn hash_to_scalar(purpose: &str, message: &[u8]) -> Scalar {
        Scalar::hash_to_scalar(message, [CONTEXT, purpose].concat().as_bytes()).unwrap()
    }
}
