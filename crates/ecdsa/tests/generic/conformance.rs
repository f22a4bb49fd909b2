//! NIST's and the RFCs' known answers, on every backend.

use num_bigint::BigUint;
use quadrille_testkit::vectors::{Value, bytes, cases, json, records};
use sha2::Digest;
use shake::{ExtendableOutput, Shake128, Shake256};

use super::common::{be_bytes, engines, pair, uncompressed};
use super::subject::ours::{
    Error, HashFunction, PreparedVerifyingKey, PublicKey, SecretKey, Signature, SigningKey,
    VerifyingKey,
};
use super::subject::{HASH, N, NAME, model};

fn integer(value: &Value) -> BigUint {
    BigUint::parse_bytes(value.as_str().unwrap().as_bytes(), 16).unwrap()
}

fn integers(record: &Value, names: [&str; 2]) -> [BigUint; 2] {
    names.map(|name| integer(&record[name]))
}

fn secret(value: &Value) -> SecretKey {
    SecretKey::from_bytes(&be_bytes(&integer(value))).unwrap()
}

fn public(record: &Value, names: [&str; 2]) -> PublicKey {
    PublicKey::from_sec1_bytes(&uncompressed(&integers(record, names))).unwrap()
}

fn signature(record: &Value, names: [&str; 2]) -> Signature {
    Signature::from_bytes(&pair(&integers(record, names))).unwrap()
}

/// The digest, and the hash function if nonces can be derived with it.
fn hash(name: &Value, message: &[u8]) -> (Vec<u8>, Option<HashFunction>) {
    let mut xof = [0; 64];
    match name.as_str().unwrap().rsplit(',').next().unwrap().replace("SHA2-", "SHA-").as_str() {
        "SHA-256" => (sha2::Sha256::digest(message).to_vec(), Some(HashFunction::Sha256)),
        "SHA-384" => (sha2::Sha384::digest(message).to_vec(), Some(HashFunction::Sha384)),
        "SHA-512" => (sha2::Sha512::digest(message).to_vec(), Some(HashFunction::Sha512)),
        "SHA-1" => (sha1::Sha1::digest(message).to_vec(), None),
        "SHA-224" => (sha2::Sha224::digest(message).to_vec(), None),
        "SHA-512/256" => (sha2::Sha512_256::digest(message).to_vec(), None),
        "SHA3-256" => (sha3::Sha3_256::digest(message).to_vec(), None),
        "SHA3-512" => (sha3::Sha3_512::digest(message).to_vec(), None),
        "SHAKE-128" => {
            Shake128::digest_xof(message, &mut xof);
            (xof[..32].to_vec(), None)
        }
        "SHAKE-256" => {
            Shake256::digest_xof(message, &mut xof);
            (xof.to_vec(), None)
        }
        name => panic!("no hash function {name}"),
    }
}

fn check_key_pair(secret: &SecretKey, public: &PublicKey) {
    for engine in engines() {
        assert_eq!(engine.public_key(secret), *public, "{engine:?}");
    }
    assert_eq!(PublicKey::from_sec1_bytes(&public.to_compressed()), Ok(*public));
}

fn check_verdict(key: PublicKey, name: &Value, message: &[u8], signature: &Signature, valid: bool) {
    let (key, (digest, function)) = (VerifyingKey::from(key), hash(name, message));
    let expected = if valid { Ok(()) } else { Err(Error::Mismatch) };
    assert_eq!(PreparedVerifyingKey::new(&key).verify_prehash(&digest, signature), expected);
    for engine in engines() {
        assert_eq!(engine.verify_prehash(&key, &digest, signature), expected, "{signature:?}");
        if function == Some(HASH) {
            assert_eq!(engine.verify(&key, message, signature), expected, "{signature:?}");
        }
    }
}

/// Returns whether the signature could be made as well as verified.
fn check_deterministic(key: &SecretKey, name: &Value, message: &[u8], expected: Signature) -> bool {
    check_verdict(key.public_key(), name, message, &expected, true);
    let (key, (digest, Some(function))) = (SigningKey::from(key), hash(name, message)) else {
        return false;
    };
    for engine in engines() {
        assert_eq!(engine.sign_prehash_with(&key, function, &digest), Ok(expected), "{engine:?}");
        if function == HASH {
            assert_eq!(engine.sign(&key, message), expected, "{engine:?}");
        }
    }
    true
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn domain_parameters() {
    let (curve, model) = (json(&format!("{NAME}/curve.json")), model());
    let found = [model.field.p, model.a, model.b, model.scalars.p];
    assert_eq!(found, ["p", "a", "b", "order"].map(|name| integer(&curve[name])));
    check_key_pair(&secret(&"1".into()), &public(&curve, ["gx", "gy"]));
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn key_pairs() {
    for record in
        records(&format!("{NAME}/cavp/KeyPair.rsp")).iter().filter(|record| record["N"].is_null())
    {
        check_key_pair(&secret(&record["d"]), &public(record, ["Qx", "Qy"]));
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn public_key_validation() {
    for record in records(&format!("{NAME}/cavp/PKV.rsp")) {
        // Some coordinates out of range are too long.
        let [x, y] = integers(&record, ["Qx", "Qy"]).map(|it| match it.bits() {
            bits if bits <= 8 * N as u64 => be_bytes(&it).to_vec(),
            _ => it.to_bytes_be(),
        });
        match (PublicKey::from_sec1_bytes(&[vec![4], x, y].concat()), &record["Result"]) {
            (Ok(_), result) => assert_eq!(result, "P (0 )"),
            (Err(Error::PointNotOnCurve), result) => {
                assert_eq!(result, "F (2 - Point not on curve)")
            }
            (Err(Error::CoordinateOutOfRange | Error::PointLength { .. }), result) => {
                assert_eq!(result, "F (1 - Q_x or Q_y out of range)");
            }
            (Err(error), _) => panic!("{error}"),
        }
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn shared_secrets() {
    let mut exchanges = Vec::new();
    for record in records(&format!("{NAME}/cavp/KAS_ECC_CDH_PrimitiveTest.txt")) {
        let key = secret(&record["dIUT"]);
        check_key_pair(&key, &public(&record, ["QIUTx", "QIUTy"]));
        exchanges.push((key, public(&record, ["QCAVSx", "QCAVSy"]), bytes(&record["ZIUT"])));
    }
    let rfc = json(&format!("{NAME}/rfc5903.json"));
    let side =
        |name: &str| public(&rfc, [&format!("{name}_public_x"), &format!("{name}_public_y")]);
    for (own, peer) in [("initiator", "responder"), ("responder", "initiator")] {
        let key = secret(&rfc[format!("{own}_private")]);
        check_key_pair(&key, &side(own));
        exchanges.push((key, side(peer), bytes(&rfc["shared_x"])));
    }
    for engine in engines() {
        let mut batch = engine.diffie_hellman_batch(exchanges.iter().map(|it| (&it.0, &it.1)));
        for (key, peer, expected) in &exchanges {
            assert_eq!(engine.diffie_hellman(key, peer).as_ref(), expected, "{engine:?}");
            assert_eq!(batch.next().unwrap().as_ref(), expected, "{engine:?}");
        }
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn deterministic_signatures() {
    let (rfc, mut made) = (json(&format!("{NAME}/rfc6979.json")), 0);
    let key = secret(&rfc["private_key"]);
    check_key_pair(&key, &public(&rfc, ["public_x", "public_y"]));
    for case in cases(&rfc["signatures"]) {
        let message = case["message_ascii"].as_str().unwrap().as_bytes();
        let expected = signature(case, ["r", "s"]);
        made += usize::from(check_deterministic(&key, &case["hash"], message, expected));
    }
    for group in cases(&json(&format!("{NAME}/acvp/DetECDSA-SigGen-FIPS186-5.json"))["testGroups"])
    {
        let key = secret(&group["d"]);
        check_key_pair(&key, &public(group, ["qx", "qy"]));
        for case in cases(&group["tests"]) {
            let (message, expected) = (bytes(&case["message"]), signature(case, ["r", "s"]));
            made += usize::from(check_deterministic(&key, &group["hashAlg"], &message, expected));
        }
    }
    assert_eq!(made, 6 + 33);
}

/// The API takes no nonce, so these show only that k·G gives r and that the signature verifies.
#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn signatures_with_random_nonces() {
    for record in records(&format!("{NAME}/cavp/SigGen.txt")) {
        let (key, signature) = (public(&record, ["Qx", "Qy"]), signature(&record, ["R", "S"]));
        check_key_pair(&secret(&record["d"]), &key);
        let commitment = secret(&record["k"]).public_key().to_compressed();
        assert_eq!(commitment[1..], signature.as_bytes()[..N]);
        check_verdict(key, &record["section"], &bytes(&record["Msg"]), &signature, true);
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn verdicts() {
    for record in records(&format!("{NAME}/cavp/SigVer.rsp")) {
        let (key, signature) = (public(&record, ["Qx", "Qy"]), signature(&record, ["R", "S"]));
        let valid = record["Result"] == "P (0 )";
        check_verdict(key, &record["section"], &bytes(&record["Msg"]), &signature, valid);
    }
    for group in cases(&json(&format!("{NAME}/acvp/ECDSA-SigVer-FIPS186-5.json"))["testGroups"]) {
        for case in cases(&group["tests"]) {
            let key = PublicKey::from_sec1_bytes(&uncompressed(&integers(case, ["qx", "qy"])));
            let (message, valid) = (bytes(&case["message"]), case["testPassed"] == true);
            match (key, Signature::from_bytes(&pair(&integers(case, ["r", "s"])))) {
                (Ok(key), Ok(it)) => check_verdict(key, &group["hashAlg"], &message, &it, valid),
                _ => assert!(!valid, "{case}"),
            }
        }
    }
}
