//! qDSA: every backend against the others and big integers, on honest and on damaged signatures.

#![no_main]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use libfuzzer_sys::fuzz_target;
use quadrille::qdsa::{Backend, Engine, Signature};
use quadrille_testkit::qdsa::Model;

/// The model is slow, so it sees one input in this many. That includes the first, so a finding
/// repeats when it is run alone.
const MODEL_EVERY: u32 = 64;
static RUNS: AtomicU32 = AtomicU32::new(0);

/// `bytes` with `mask` added from the end.
fn damage<const N: usize>(mut bytes: [u8; N], mask: &[u8]) -> [u8; N] {
    bytes.iter_mut().rev().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    bytes
}

// A secret and its kind, masks for the key and the signature, and a message.
fuzz_target!(|input: ([u8; 32], bool, Vec<u8>, Vec<u8>, &[u8])| {
    let (secret, seeded, key_mask, signature_mask, message) = input;
    let on = |engine: Engine| {
        let key = if seeded {
            engine.signing_key(&secret)
        } else {
            engine.signing_key_from_x25519(&secret)
        };
        let (public, honest) = (key.unequivocal_key(), engine.sign(&key, message));
        engine.verify_unequivocal(&public, message, &honest).unwrap();
        let (public, honest) = (public.to_bytes(), honest.to_bytes());

        let key = engine.unequivocal_key(&damage(public, &key_mask));
        let signature = Signature::from_bytes(&damage(honest, &signature_mask));
        let plain = key.and_then(|key| engine.verify(&key.verifying_key(), message, &signature));
        let full = key.and_then(|key| engine.verify_unequivocal(&key, message, &signature));
        (public, honest, key.is_ok(), [plain.is_ok(), full.is_ok()])
    };

    let expected = if RUNS.fetch_add(1, Relaxed).is_multiple_of(MODEL_EVERY) {
        let model = Model::default();
        let key = if seeded { model.key_of_seed(&secret) } else { model.key_of_x25519(&secret) };
        let (public, honest) = (damage(key.public, &key_mask), model.sign(&key, message));
        let verdicts = model.verdicts(&public, message, &damage(honest, &signature_mask));
        (key.public, honest, model.decode(&public).is_some(), verdicts)
    } else {
        on(Engine::new())
    };
    for engine in Backend::available().map(Engine::pinned) {
        assert_eq!(on(engine), expected, "{engine:?}");
    }
});
