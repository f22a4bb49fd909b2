//! One of NIST's curves beside aws-lc-rs.

use aws_lc_rs::agreement::{self, PrivateKey};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{EcdsaKeyPair, UnparsedPublicKey};
use quadrille_testkit::random::TestRng;

use super::ours::{
    Backend, Engine, Operation, PreparedVerifyingKey, PublicKey, SecretKey, Signature, SigningKey,
    VerifyingKey, diffie_hellman_batch,
};
use super::{ASN1, ECDH, FIXED, N, NAME, SIGNING};
use crate::race::{INPUTS, Side};
use crate::report::Report;

pub fn rows(report: &Report) {
    let mut rng = TestRng(384);
    let secrets = [(); INPUTS].map(|()| SecretKey::from_rng(&mut rng));
    ecdh(report, &secrets, &mut rng);
    ecdsa(report, &secrets, &mut rng);
    super::beside_graviola::rows(report, &secrets, &mut rng);
}

/// The backends of other CPUs that run `operation` as themselves.
fn pinned(operation: Operation) -> impl Iterator<Item = (Backend, Engine)> {
    let backends = [Backend::adx(), Backend::avx2x4(), Backend::ifmax4()].into_iter().flatten();
    backends
        .map(|it| (it, Engine::pinned(it)))
        .filter(move |(it, engine)| engine.backend(operation) == *it)
}

/// Both sides start from the peer's bytes, so both check the point.
fn ecdh(report: &Report, secrets: &[SecretKey; INPUTS], rng: &mut TestRng) {
    let peers = [(); INPUTS].map(|()| SecretKey::from_rng(rng).public_key().to_uncompressed());
    let peer = |i: usize| PublicKey::from_sec1_bytes(&peers[i]).unwrap();
    let their_secrets =
        secrets.each_ref().map(|k| PrivateKey::from_private_key(&ECDH, k.as_bytes()).unwrap());
    let theirs = |i: usize| {
        let peer = agreement::UnparsedPublicKey::new(&ECDH, &peers[i]);
        agreement::agree(&their_secrets[i], peer, (), |x| Ok(<[u8; N]>::try_from(x).unwrap()))
            .unwrap()
    };

    let ours = |i: usize| secrets[i].diffie_hellman(&peer(i));
    (0..INPUTS).for_each(|i| assert_eq!(*ours(i).as_bytes(), theirs(i)));
    report.row(&format!("{NAME} ecdh"), Side::one(ours), "aws-lc-rs", Side::one(theirs));

    for (backend, engine) in pinned(Operation::SharedSecret) {
        let ours = Side::one(|i| engine.diffie_hellman(&secrets[i], &peer(i)));
        report.row(&format!("{NAME} ecdh on {backend}"), ours, "aws-lc-rs", Side::one(theirs));
    }

    let batch = |check: &dyn Fn(usize, &[u8; N])| {
        let peers: [PublicKey; INPUTS] = std::array::from_fn(peer);
        let results = diffie_hellman_batch(secrets.iter().zip(&peers)).enumerate();
        results.for_each(|(i, shared)| check(i, std::hint::black_box(shared.as_bytes())));
    };
    batch(&|i, shared| assert_eq!(*shared, theirs(i)));
    let ours = Side::each_of(INPUTS, |_| batch(&|_, _| ()));
    report.row(
        &format!("{NAME} ecdh batch of 16, each"),
        ours,
        "aws-lc-rs, one",
        Side::one(theirs),
    );

    let ours = Side::one(|_| SecretKey::generate().unwrap().public_key());
    let theirs = |_| PrivateKey::generate(&ECDH).unwrap().compute_public_key().unwrap();
    report.row(&format!("{NAME} keygen"), ours, "aws-lc-rs", Side::one(theirs));
}

fn ecdsa(report: &Report, secrets: &[SecretKey; INPUTS], rng: &mut TestRng) {
    let (keys, messages) =
        (secrets.each_ref().map(SigningKey::from), [(); INPUTS].map(|()| rng.bytes::<32>()));
    let publics = keys.each_ref().map(|key| key.verifying_key().to_uncompressed());
    let signatures: [_; INPUTS] = std::array::from_fn(|i| keys[i].sign(&messages[i]).to_bytes());
    let their_keys: [_; INPUTS] = std::array::from_fn(|i| {
        let algorithm = &SIGNING;
        EcdsaKeyPair::from_private_key_and_public_key(algorithm, keys[i].as_bytes(), &publics[i])
            .unwrap()
    });
    let their_sign = |i: usize| their_keys[i].sign(&SystemRandom::new(), &messages[i]).unwrap();
    let their_verify = |i: usize| {
        let key = UnparsedPublicKey::new(&FIXED, &publics[i]);
        key.verify(&messages[i], &signatures[i]).unwrap();
    };

    // Each side accepts the other's signatures.
    for i in 0..INPUTS {
        their_verify(i);
        let hedged = keys[i].sign_hedged(&messages[i], rng).to_der();
        let key = UnparsedPublicKey::new(&ASN1, &publics[i]);
        key.verify(&messages[i], hedged.as_bytes()).unwrap();
        let signature = Signature::try_from(their_sign(i).as_ref()).unwrap();
        keys[i].verifying_key().verify(&messages[i], &signature).unwrap();
    }

    let sign = |i: usize| keys[i].sign(&messages[i]);
    (0..INPUTS).for_each(|i| assert_eq!(sign(i).to_bytes(), signatures[i]));
    report.row(&format!("{NAME} sign"), Side::one(sign), "aws-lc-rs", Side::one(their_sign));
    let verify = Side::one(|i| {
        let key = VerifyingKey::from_sec1_bytes(&publics[i]).unwrap();
        key.verify(&messages[i], &Signature::from_bytes(&signatures[i]).unwrap()).unwrap();
    });
    let name = &format!("{NAME} verify from key bytes");
    report.row(name, verify, "aws-lc-rs", Side::one(their_verify));

    for (backend, engine) in pinned(Operation::Sign) {
        let ours = Side::one(|i| engine.sign(&keys[i], &messages[i]));
        report.row(&format!("{NAME} sign on {backend}"), ours, "aws-lc-rs", Side::one(their_sign));
    }
    for (backend, engine) in pinned(Operation::Verify) {
        let ours = Side::one(|i| {
            let key = VerifyingKey::from_sec1_bytes(&publics[i]).unwrap();
            engine
                .verify(&key, &messages[i], &Signature::from_bytes(&signatures[i]).unwrap())
                .unwrap();
        });
        report.row(
            &format!("{NAME} verify on {backend}"),
            ours,
            "aws-lc-rs",
            Side::one(their_verify),
        );
    }

    // Each side keeps one key in the most finished form that it has.
    let signed = messages.each_ref().map(|message| keys[0].sign(message));
    let ours = PreparedVerifyingKey::new(&keys[0].verifying_key());
    let theirs = UnparsedPublicKey::new(&FIXED, &publics[0]).parse().unwrap();
    let their_verify = |i: usize| theirs.verify_sig(&messages[i], signed[i].as_bytes()).unwrap();
    let verify = Side::one(|i| ours.verify(&messages[i], &signed[i]).unwrap());
    let peer = "aws-lc-rs, parsed key";
    report.row(&format!("{NAME} verify, prepared key"), verify, peer, Side::one(their_verify));
    let prepare = Side::one(|i| PreparedVerifyingKey::new(&keys[i].verifying_key()));
    report.row(
        &format!("{NAME} prepare a key"),
        prepare,
        "aws-lc-rs, one verification",
        Side::one(their_verify),
    );
}
