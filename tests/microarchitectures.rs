//! On every microarchitecture, default dispatch chooses a backend that was compiled, and that
//! gives the portable one's results.
//!
//! The pretence affects every thread, so this is the only test of its process.

use std::array::from_fn;

use quadrille::{Backend, ed448, ed25519, hash, p256, p384, qdsa, x448, x25519};
use quadrille_platform::Microarchitecture;
use quadrille_testkit::random::TestRng;

/// Eight lanes, then four, then a single operation.
const BATCH: usize = 13;

/// What a scheme computes, on default dispatch or on a pinned backend.
type Scheme = fn(Option<Backend>) -> Vec<Vec<u8>>;

macro_rules! exchanges {
    ($module:ident::$secret:ident $(, $unwrap:ident)?) => {
        |pinned| {
            let (engine, mut rng) = (pinned.map_or($module::Engine::new(), $module::Engine::pinned), TestRng(1));
            let secrets: [_; BATCH] = from_fn(|_| $module::$secret::from_rng(&mut rng));
            let peer = engine.public_key(&secrets[1]);
            let batch = engine.diffie_hellman_batch(secrets.iter().zip([&peer; BATCH]));
            batch.map(|shared| shared$(.$unwrap())?.as_bytes().to_vec()).collect()
        }
    };
}

macro_rules! signatures {
    ($module:ident $(, |$engine:ident, $key:ident, $signature:ident| $more:block)?) => {
        |pinned| {
            let engine = pinned.map_or($module::Engine::new(), $module::Engine::pinned);
            let key = $module::SigningKey::from_rng(&mut TestRng(1));
            let signature = engine.sign(&key, b"");
            engine.verify(&key.verifying_key(), b"", &signature).unwrap();
            $(let ($engine, $key, $signature) = (engine, &key, &signature); $more)?
            vec![signature.to_bytes().to_vec()]
        }
    };
}

macro_rules! eddsa {
    ($module:ident) => {
        signatures!($module, |engine, key, signature| {
            assert!(engine.sign_batch([(key, &b""[..]); BATCH]).all(|it| it == *signature));
            let public = key.verifying_key();
            for count in [3, BATCH, 21, 130] {
                engine.verify_batch(&vec![(&public, &b""[..], signature); count]).unwrap();
            }
        })
    };
}

const SCHEMES: [Scheme; 10] = [
    exchanges!(x25519::StaticSecret, unwrap),
    exchanges!(x448::StaticSecret, unwrap),
    exchanges!(p256::SecretKey),
    exchanges!(p384::SecretKey),
    eddsa!(ed25519),
    eddsa!(ed448),
    signatures!(p256),
    signatures!(p384),
    signatures!(qdsa),
    |pinned| {
        let portable = hash::Engine::pinned(hash::Backend::portable());
        let (engine, mut out) = (pinned.map_or(hash::Engine::new(), |_| portable), [[0; 32]; 31]);
        engine.sha256_many(&[&[7; 100][..]; 31], &mut out).unwrap();
        vec![out.concat()]
    },
];

#[test]
fn default_dispatch_agrees_with_the_portable_backend() {
    for (index, scheme) in SCHEMES.iter().enumerate() {
        let expected = scheme(Some(Backend::portable()));
        Microarchitecture::as_each(|core| {
            assert_eq!(scheme(None), expected, "scheme {index} as {core:?}");
        });
    }
    // Where a batch runs one by one on a vector backend, as on Neoverse N1, that is the one named.
    #[cfg(feature = "kummer")]
    Microarchitecture::as_each(|core| {
        use quadrille::kummer::{Engine, Operation::*};

        for pair in [[SharedSecretBatch, SharedSecret], [PublicKeyBatch, PublicKey]] {
            let [batch, single] = pair.map(|operation| Engine::new().backend(operation));
            assert!(batch.lanes() > 1 || batch == single, "{pair:?} as {core:?}");
        }
    });
}
