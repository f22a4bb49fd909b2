//! The unit for schemes that no other crate has.

use graviola::key_agreement::x25519 as peer;
use quadrille_testkit::random::TestRng;

use crate::race::{INPUTS, Side};

pub const X25519: &str = "graviola, X25519 shared secret";

pub fn x25519() -> Side<'static> {
    let mut rng = TestRng(25519);
    let secrets = [(); INPUTS].map(|()| peer::StaticPrivateKey::from_array(&rng.bytes()));
    let publics = [(); INPUTS].map(|()| peer::PublicKey::from_array(&rng.bytes()));
    Side::one(move |i| secrets[i].diffie_hellman(&publics[i]).unwrap())
}
