//! A tour of quadrille: `cargo run --release --example tour`.

use std::error::Error;

use quadrille::{
    Backend, ed448, ed25519, hash, p256, p384, qdsa, ristretto255, x448, x25519, xmss,
};

const MESSAGE: &[u8] = b"Meet me at the quadrille.";

fn main() -> Result<(), Box<dyn Error>> {
    println!("Field backends of this CPU: {:?}", Backend::available().collect::<Vec<_>>());
    key_exchange()?;
    signatures()?;
    other_curves()?;
    groups()?;
    hashes()
}

fn key_exchange() -> Result<(), Box<dyn Error>> {
    use x25519::{Engine, EphemeralSecret, Operation};

    let on = |operation| Engine::new().backend(operation);
    let (keys, secrets) = (on(Operation::PublicKey), on(Operation::SharedSecret));
    println!("\nX25519: keys on {keys}, shared secrets on {secrets}");

    let (alice, bob) = (EphemeralSecret::generate()?, EphemeralSecret::generate()?);
    let (to_bob, to_alice) = (alice.public_key(), bob.public_key());
    println!("  Alice sends {to_bob:?}\n  Bob sends   {to_alice:?}");
    assert_eq!(alice.diffie_hellman(&to_alice)?, bob.diffie_hellman(&to_bob)?);
    println!("  Both hold the same secret.");
    Ok(())
}

fn signatures() -> Result<(), Box<dyn Error>> {
    use ed25519::{Engine, Operation, SigningKey};

    let on = |operation| Engine::new().backend(operation);
    let (signing, verifying) = (on(Operation::Sign), on(Operation::Verify));
    println!("\nEd25519: signing on {signing}, verification on {verifying}");

    let key = SigningKey::generate()?;
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    public.verify(MESSAGE, &signature)?;
    println!("  {public:?} verifies its signature.");

    let batch = [MESSAGE, b"Stay at home.", MESSAGE].map(|message| (&public, message, &signature));
    let error = ed25519::verify_batch(&batch).expect_err("one message was not signed");
    println!("  A batch finds the altered message: number {:?}.", error.invalid());
    Ok(())
}

fn other_curves() -> Result<(), Box<dyn Error>> {
    let (alice, bob) = (x448::StaticSecret::generate()?, x448::StaticSecret::generate()?);
    assert_eq!(alice.diffie_hellman(&bob.public_key())?, bob.diffie_hellman(&alice.public_key())?);
    let on = x448::Engine::new().backend(x448::Operation::SharedSecret);
    println!("\nX448 agrees on a secret, on {on}.");

    let key = ed448::SigningKey::generate()?;
    key.verifying_key().verify(MESSAGE, &key.sign(MESSAGE))?;
    println!("Ed448 signs, on {}.", ed448::Engine::new().backend(ed448::Operation::Sign));

    let key = p256::SigningKey::generate()?;
    key.verifying_key().verify(MESSAGE, &key.sign(MESSAGE))?;
    println!("P-256 signs, on {}.", p256::Engine::new().backend(p256::Operation::Sign));

    let key = p384::SigningKey::generate()?;
    key.verifying_key().verify(MESSAGE, &key.sign(MESSAGE))?;
    println!("P-384 signs, on {}.", p384::Engine::new().backend(p384::Operation::Sign));

    let secret = x25519::StaticSecret::generate()?;
    let signature = qdsa::SigningKey::from_x25519(&secret).sign(MESSAGE);
    qdsa::VerifyingKey::from_x25519(&secret.public_key())?.verify(MESSAGE, &signature)?;
    let on = qdsa::Engine::new().backend(qdsa::Operation::Sign);
    println!("qDSA signs with an X25519 key, on {on}.");
    Ok(())
}

fn groups() -> Result<(), Box<dyn Error>> {
    use ristretto255::{Engine, Operation, Point, Scalar};

    let (key, blind) = (Scalar::generate()?, Scalar::generate()?);
    let input = Point::hash_to_curve(MESSAGE, b"quadrille-tour")?;
    assert_eq!(input * blind * key * blind.invert()?, input * key);
    println!(
        "ristretto255 evaluates a blinded input, on {}.",
        Engine::new().backend(Operation::Mul)
    );
    Ok(())
}

fn hashes() -> Result<(), Box<dyn Error>> {
    let (messages, mut digests) = (["one", "two", "three"], [[0; 32]; 3]);
    hash::sha256_many(&messages.map(str::as_bytes), &mut digests)?;
    println!("\nSHA-256: many messages on {}", hash::Engine::new().backend(hash::Operation::Many));
    for (message, digest) in messages.iter().zip(digests) {
        println!("  {message:5} {}", hex::encode(digest));
    }

    let set = "XMSSMT-SHA2_20/4_256".parse()?;
    let mut key = xmss::SigningKey::generate(set, xmss::MemoryStore::default())?;
    let signature = key.sign(MESSAGE)?;
    key.verifying_key().verify(MESSAGE, signature.as_bytes())?;
    println!("\n{set} signs, and has {} signatures left.", key.remaining());
    Ok(())
}
