//! One of NIST's curves beside graviola.

use std::array::from_fn;
use std::hint::black_box;

use graviola::signing::ecdsa;
use quadrille_testkit::random::TestRng;

use super::ours::{
    PreparedVerifyingKey, PublicKey, SecretKey, Signature, SigningKey, VerifyingKey,
    diffie_hellman_batch,
};
use super::{GraviolaCurve, GraviolaHash, N, NAME, graviola_ecdh as peer};
use crate::race::{INPUTS, Side};
use crate::report::Report;

pub fn rows(report: &Report, secrets: &[SecretKey; INPUTS], rng: &mut TestRng) {
    let row = |name: &str, ours: Side<'_>, theirs: Side<'_>| {
        report.row(&format!("{NAME} {name}, beside graviola"), ours, "graviola", theirs);
    };
    let their_secret =
        |i: usize| peer::StaticPrivateKey::from_bytes(secrets[i].as_bytes()).unwrap();

    // Both sides start from the peer's bytes, so both check the point.
    let peers = [(); INPUTS].map(|()| SecretKey::from_rng(rng).public_key().to_uncompressed());
    let their_secrets: [_; INPUTS] = from_fn(their_secret);
    let parse = |i: usize| PublicKey::from_sec1_bytes(&peers[i]).unwrap();
    let ours = |i: usize| secrets[i].diffie_hellman(&parse(i));
    let theirs = |i: usize| {
        let point = peer::PublicKey::from_x962_uncompressed(&peers[i]).unwrap();
        their_secrets[i].diffie_hellman(&point).unwrap()
    };
    (0..INPUTS).for_each(|i| assert_eq!(*ours(i).as_bytes(), theirs(i).0));
    row("ecdh", Side::one(ours), Side::one(theirs));
    let batch = Side::each_of(INPUTS, |_| {
        let peers: [_; INPUTS] = from_fn(parse);
        diffie_hellman_batch(secrets.iter().zip(&peers)).for_each(|shared| drop(black_box(shared)));
    });
    row("ecdh batch of 16, each", batch, Side::one(theirs));
    row(
        "keygen",
        Side::one(|_| SecretKey::generate().unwrap().public_key()),
        Side::one(|_| peer::PrivateKey::new_random().unwrap().public_key_uncompressed()),
    );

    let (keys, messages) =
        (secrets.each_ref().map(SigningKey::from), [(); INPUTS].map(|()| rng.bytes::<32>()));
    let publics = keys.each_ref().map(|key| key.verifying_key().to_uncompressed());
    let their_keys: [ecdsa::SigningKey<GraviolaCurve>; INPUTS] =
        from_fn(|i| ecdsa::SigningKey { private_key: their_secret(i) });
    let their_sign = |i: usize| {
        let mut signature = [0; 2 * N];
        their_keys[i].sign::<GraviolaHash>(&[&messages[i]], &mut signature).unwrap();
        signature
    };
    row("sign", Side::one(|i| keys[i].sign(&messages[i])), Side::one(their_sign));

    // Both sides verify graviola's signatures here, and ours below.
    let signatures: [_; INPUTS] = from_fn(their_sign);
    let their_public = |i: usize| {
        ecdsa::VerifyingKey::<GraviolaCurve>::from_x962_uncompressed(&publics[i]).unwrap()
    };
    let ours = Side::one(|i| {
        let key = VerifyingKey::from_sec1_bytes(&publics[i]).unwrap();
        key.verify(&messages[i], &Signature::from_bytes(&signatures[i]).unwrap()).unwrap();
    });
    let theirs = Side::one(|i| {
        their_public(i).verify::<GraviolaHash>(&[&messages[i]], &signatures[i]).unwrap();
    });
    row("verify from key bytes", ours, theirs);

    let signed = messages.each_ref().map(|message| keys[0].sign(message));
    let (ours, theirs) = (PreparedVerifyingKey::new(&keys[0].verifying_key()), their_public(0));
    row(
        "verify, prepared key",
        Side::one(|i| ours.verify(&messages[i], &signed[i]).unwrap()),
        Side::one(|i| {
            theirs.verify::<GraviolaHash>(&[&messages[i]], signed[i].as_bytes()).unwrap()
        }),
    );
}
