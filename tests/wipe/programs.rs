//! Ordinary code moves secrets about: through `?`, `Option`, `Box`, `Vec` and closures. None of that
//! leaves a copy on the stack, in a register or in freed memory.

use std::error::Error;
use std::hint::black_box;

use quadrille::*;
use quadrille_testkit::heap;
use quadrille_testkit::random::TestRng;
use quadrille_testkit::stack::{DeadStack, Pieces};
use sha2::{Digest, Sha512};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Moves the values of `make` in every common way, drops all but one, and returns that.
#[inline(never)]
fn move_about<T>(mut make: impl FnMut() -> Result<T>) -> Result<T> {
    let mut slot = black_box(Some(make()?));
    let boxed = black_box(Box::new(slot.take().ok_or("none")?));
    // It grows by moving its members to a new block.
    let mut list = vec![*boxed];
    list.push(make()?);
    let (first, second) = (list.swap_remove(0), list.pop().ok_or("none")?);
    let captured = black_box(move || [first, second]);
    let mut collected: Vec<_> = captured().into_iter().map(|it| (1u8, black_box(it))).collect();
    Ok(collected.remove(0).1)
}

/// How many pieces `make` and the moves leave on the stack, in registers and in freed memory. The
/// program runs twice, since recording what is freed disturbs the stack.
/// `pieces` learns from the survivor what to look for.
fn left_by<T: Send>(
    make: impl Fn() -> Result<T> + Sync,
    pieces: impl Fn(&T) -> Pieces,
) -> [usize; 3] {
    let mut survivor = Vec::with_capacity(1);
    let stack = DeadStack::after(|| survivor.push(move_about(&make).unwrap()));
    let known = pieces(&survivor[0]);
    // On a clean stack too, since padding carries what lay there to the heap.
    let mut freed = Vec::new();
    DeadStack::after(|| freed = heap::freed(|| drop(move_about(&make).unwrap())));
    [stack.count(&known), stack.count_in_registers(&known), known.count_in(&freed)]
}

fn pieces_of(secrets: &[&[u8]]) -> Pieces {
    let mut pieces = Pieces::default();
    secrets.iter().for_each(|secret| _ = pieces.add(secret));
    pieces
}

/// What any key of up to 64 bytes is drawn from.
fn drawn() -> [u8; 64] {
    TestRng(1).bytes()
}

/// Asserts that each program leaves nothing of the bytes that `$secrets` finds in its result.
macro_rules! leaves_nothing {
    (|$result:pat_param| $secrets:expr; $($make:expr),+ $(,)?) => {$(
        let left = left_by(|| Ok($make), |$result| pieces_of(&$secrets));
        assert_eq!(left, [0; 3], "{}", stringify!($make));
    )+};
}

#[test]
fn the_scan_finds_a_secret_that_is_kept_inline() {
    let secret = drawn();
    let [on_stack, _, freed] = left_by(|| Ok(secret), |bytes| pieces_of(&[bytes]));
    assert!(on_stack > 0 && freed > 0);
}

macro_rules! xdh {
    ($module:ident $(, $from_pem:ident)?) => {
        #[test]
        fn $module() {
            use $module::{EphemeralSecret, ReusableSecret, StaticSecret, diffie_hellman_batch};

            let key = StaticSecret::from_rng(&mut TestRng(1));
            let peer = StaticSecret::from_rng(&mut TestRng(2)).public_key();
            leaves_nothing!(|key| [key.as_bytes()];
                StaticSecret::generate()?,
                StaticSecret::from_rng(&mut TestRng(1)),
                StaticSecret::try_from(&key.as_bytes()[..])?,
                key.clone(),
            );
            leaves_nothing!(|shared| [shared.as_bytes(), key.as_bytes()];
                key.diffie_hellman(&peer)?,
                EphemeralSecret::generate()?.diffie_hellman(&peer)?,
                move_about(|| Ok(EphemeralSecret::from_rng(&mut TestRng(1))))?.diffie_hellman(&peer)?,
                move_about(|| Ok(ReusableSecret::from_rng(&mut TestRng(1))))?.diffie_hellman(&peer)?,
                diffie_hellman_batch([(&key, &peer); 2]).collect::<$module::Result<Vec<_>>>()?.remove(1),
                // The batch is moved while results wait in it.
                move_about(|| {
                    let mut batch = diffie_hellman_batch([(&key, &peer); 2]);
                    batch.next();
                    Ok(batch)
                })?.next().ok_or("none")??,
            );
            $(#[cfg(feature = "pem")]
            {
                let pem = key.to_pem();
                leaves_nothing!(|key| [key.as_bytes()]; StaticSecret::$from_pem(&pem)?);
            })?
        }
    };
}
xdh!(x25519, from_pem);
#[cfg(feature = "x448")]
xdh!(x448, from_pem);
#[cfg(feature = "kummer")]
xdh!(kummer);
#[cfg(feature = "xline")]
xdh!(xline);

/// For a key that has `as_bytes`, and whose other secrets `$derived` computes from those.
macro_rules! stored_key {
    ($name:ident: $type:ty, $derived:expr $(, $pem:literal)?) => {
        #[test]
        fn $name() {
            let key = <$type>::from_rng(&mut TestRng(1));
            let derived: fn(&[u8]) -> Vec<u8> = $derived;
            leaves_nothing!(|key| [key.as_bytes(), &derived(key.as_bytes())[..]];
                <$type>::generate()?,
                <$type>::from_rng(&mut TestRng(1)),
                <$type>::try_from(&key.as_bytes()[..])?,
                key.clone(),
            );
            $(#[cfg(feature = $pem)]
            {
                let (pem, der) = (key.to_pem(), key.to_der());
                leaves_nothing!(|key| [key.as_bytes(), &derived(key.as_bytes())[..]];
                    <$type>::from_pem(&pem)?,
                    <$type>::from_der(&der)?,
                    <$type>::from_pem(move_about(|| Ok(key.to_pem()))?)?,
                );
            })?
        }
    };
}

#[cfg(feature = "ed448")]
fn shake256(seed: &[u8], length: usize) -> Vec<u8> {
    use shake::{ExtendableOutput, Shake256, Update};
    let mut digest = vec![0; length];
    Shake256::default().chain(seed).finalize_xof_into(&mut digest);
    digest
}

stored_key!(ed25519: ed25519::SigningKey, |seed| Sha512::digest(seed).to_vec(), "pem");
#[cfg(feature = "ed448")]
stored_key!(ed448: ed448::SigningKey, |seed| shake256(seed, 114), "pem");
#[cfg(feature = "qdsa")]
stored_key!(qdsa: qdsa::SigningKey, |seed| quadrille_testkit::qdsa::hash(&[seed]).to_vec());
#[cfg(feature = "p256")]
stored_key!(p256_signing: p256::SigningKey, |_| vec![], "pem");
#[cfg(feature = "p256")]
stored_key!(p256_secret: p256::SecretKey, |_| vec![], "pem");
#[cfg(feature = "p384")]
stored_key!(p384_signing: p384::SigningKey, |_| vec![], "pem");
#[cfg(feature = "p384")]
stored_key!(p384_secret: p384::SecretKey, |_| vec![], "pem");
#[cfg(feature = "insecure-sidh")]
stored_key!(sidh: quadrille::sidh::p751::BobSecret, |_| vec![]);

#[test]
#[cfg(feature = "p384")]
fn p384_exchange() {
    let key = p384::SecretKey::from_rng(&mut TestRng(1));
    let peer = p384::SecretKey::from_rng(&mut TestRng(2)).public_key();
    leaves_nothing!(|shared| [shared.as_bytes(), key.as_bytes()];
        key.diffie_hellman(&peer),
        move_about(|| Ok(p384::EphemeralSecret::from_rng(&mut TestRng(1))))?.diffie_hellman(&peer),
        p384::diffie_hellman_batch([(&key, &peer); 2]).collect::<Vec<_>>().remove(1),
    );
}

#[test]
#[cfg(all(feature = "p384", feature = "qdsa"))]
fn conversions() {
    let edwards = ed25519::SigningKey::from_rng(&mut TestRng(1));
    let (x_only, exchange) =
        (qdsa::SigningKey::from_bytes(edwards.as_bytes()), edwards.to_x25519());
    let ecdsa = p384::SigningKey::from_rng(&mut TestRng(1));
    leaves_nothing!(|key| [key.as_bytes(), edwards.as_bytes()];
        edwards.to_x25519(),
        x_only.to_x25519(),
        qdsa::SigningKey::from_x25519(&exchange),
    );
    leaves_nothing!(|key| [key.as_bytes()]; p384::SigningKey::from(&p384::SecretKey::from(&ecdsa)));
}

#[test]
fn a_hasher() {
    let message = drawn();
    let started = || {
        let mut hasher = hash::Sha256::new();
        hasher.update(&message[..60]);
        hasher
    };
    leaves_nothing!(|_| [&message[..]]; started(), started().clone(), started().finalize());
}

#[test]
#[cfg(feature = "xmss-sha2-256")]
fn xmss() {
    use quadrille::xmss::{MemoryStore, SigningKey};

    let (set, seeds) = ("XMSSMT-SHA2_20/4_256".parse().unwrap(), drawn());
    let key = SigningKey::from_rng(set, &mut TestRng(1), MemoryStore::default()).unwrap();
    let mut key = Some(key);
    // One key serves, since a key takes long to make.
    let stack = DeadStack::after(|| {
        let mut list = black_box(vec![Box::new(key.take().unwrap())]);
        list[0].sign(b"message").unwrap();
        key = list.pop().map(|boxed| *boxed);
    });
    let pieces = pieces_of(&[&seeds]);
    assert_eq!(stack.count(&pieces) + pieces.count_in(&heap::freed(|| drop(key))), 0);
}
