//! Three parties agree on a key in one round (Joux, "A one round protocol for tripartite
//! Diffie–Hellman"; Longa 2011, Algorithm 2.8).
//!
//! Like plain Diffie–Hellman it authenticates no one: sign the messages.
//!
//! ```sh
//! cargo run --release -p quadrille-pairing --example tripartite
//! ```

use std::error::Error;

use quadrille::bn254_nogami::{G1, G2, Scalar, multi_pairing, pairing};
use sha2::{Digest, Sha256};

/// What a party broadcasts: its secret times each generator.
type Message = ([u8; 64], [u8; 128]);

fn message(secret: &Scalar) -> Message {
    (G1::mul_base(secret).to_bytes(), G2::mul_base(secret).to_bytes())
}

/// The points of a message, which must be one multiple of both generators, and not 0.
fn points((p, q): &Message) -> Result<(G1, G2), Box<dyn Error>> {
    let (p, q) = (G1::from_bytes(p)?, G2::from_bytes(q)?);
    if p.is_identity() || !multi_pairing(&[(p, G2::GENERATOR), (-G1::GENERATOR, q)]).is_identity() {
        return Err("the message's points are not one nonzero multiple of the generators".into());
    }
    Ok((p, q))
}

/// The key of party `i`: a hash of e(G1, G2)^(abc), and of the messages.
fn key(i: usize, secret: &Scalar, messages: &[Message; 3]) -> Result<[u8; 32], Box<dyn Error>> {
    let (p, q) = (points(&messages[(i + 1) % 3])?.0, points(&messages[(i + 2) % 3])?.1);
    let hash = Sha256::new_with_prefix(pairing(&p, &q).pow(secret).to_bytes());
    Ok(messages
        .iter()
        .fold(hash, |hash, (p, q)| hash.chain_update(p).chain_update(q))
        .finalize()
        .into())
}

#[cfg_attr(test, test)]
fn main() -> Result<(), Box<dyn Error>> {
    let secrets = [Scalar::generate()?, Scalar::generate()?, Scalar::generate()?];
    let messages = secrets.each_ref().map(message);
    let alices = key(0, &secrets[0], &messages)?;
    assert_eq!([key(1, &secrets[1], &messages)?, key(2, &secrets[2], &messages)?], [alices; 2]);
    assert!(points(&(messages[0].0, messages[1].1)).is_err());
    println!("Alice, Bob and Carol share a key.");
    Ok(())
}
