//! The life of a key.

use std::ops::ControlFlow;

use quadrille_xmss::{
    Engine, Error, KeyGenerator, MemoryStore, Signature, SigningKey, VerifyingKey,
};

use crate::common::{SMALL, key_in, set, skip};
use crate::ledger::Ledger;

#[test]
fn every_index_works_once_and_the_key_then_opens_and_refuses() {
    let (mut key, mut ledger) =
        (key_in("XMSS-SHA2_10_192", MemoryStore::default()), Ledger::default());
    for index in 0..1024 {
        assert_eq!((key.remaining(), ledger.sign(&mut key)), (1024 - index, index));
    }
    let public = key.verifying_key();
    for _ in 0..2 {
        assert!(matches!(key.sign(b""), Err(Error::Exhausted)));
        assert!(matches!(key.reserve(1), Err(Error::Exhausted)));
        key = SigningKey::open(key.into_store()).unwrap();
        assert_eq!((key.remaining(), key.verifying_key()), (0, public.clone()));
    }
}

#[test]
fn signing_crosses_the_boundaries_of_every_layer_up_to_the_last_index() {
    let mut key = key_in("XMSSMT-SHA2_60/12_192", MemoryStore::default());
    let mut ledger = Ledger::default();
    for boundary in [32, 1 << 10, 1 << 35, 1 << 55, 1 << 60] {
        let next = (1 << 60) - key.remaining();
        key = skip(Engine::new(), key, boundary - 6 - next);
        for index in boundary - 6..(boundary + 6).min(1 << 60) {
            assert_eq!(ledger.sign(&mut key), index);
        }
    }
    let mut key = SigningKey::open(key.into_store()).unwrap();
    assert!(matches!(key.sign(b""), Err(Error::Exhausted)));
}

#[test]
fn reopening_for_each_signature_changes_nothing() {
    let (mut open, mut store) = (key_in(SMALL, MemoryStore::default()), MemoryStore::default());
    key_in(SMALL, &mut store);
    for _ in 0..70 {
        let signature = SigningKey::open(&mut store).unwrap().sign(b"message").unwrap();
        assert_eq!(signature, open.sign(b"message").unwrap());
    }
}

#[test]
fn reserved_indices_are_used_in_order_or_skipped() {
    let (mut key, mut ledger) =
        (key_in("XMSS-SHA2_10_192", MemoryStore::default()), Ledger::default());
    for (count, reserved) in [(0, 0), (10, 10), (4, 10), (12, 12)] {
        key.reserve(count).unwrap();
        assert_eq!((key.reserved(), key.remaining()), (reserved, 1024));
    }
    assert_eq!([ledger.sign(&mut key), ledger.sign(&mut key), key.reserved()], [0, 1, 10]);
    for count in [1023, u64::MAX] {
        assert!(matches!(key.reserve(count), Err(Error::TooFewIndices { available: 1022, .. })));
    }
    let mut key = SigningKey::open(key.into_store()).unwrap();
    assert_eq!((key.reserved(), ledger.sign(&mut key)), (0, 12));
    key.reserve(key.remaining()).unwrap();
    assert_eq!((ledger.sign(&mut key), key.remaining()), (13, 1010));
}

#[test]
fn a_message_in_pieces_signs_alike_and_an_abandoned_one_spends_its_index() {
    let [mut whole, mut pieces] = [(); 2].map(|()| key_in(SMALL, MemoryStore::default()));
    let message = [3; 1000];
    let mut signer = pieces.signer().unwrap();
    message[..900].chunks(33).for_each(|piece| signer.update(piece));
    std::io::copy(&mut &message[900..], &mut signer).unwrap();
    assert_eq!(signer.finish().unwrap(), whole.sign(&message).unwrap());

    drop(pieces.signer().unwrap());
    let mut pieces = SigningKey::open(pieces.into_store()).unwrap();
    assert_eq!(Ledger::default().sign(&mut pieces), 2);
}

#[test]
fn progress_rises_to_the_total_and_can_cancel() {
    let (mut store, mut reports) = (MemoryStore::default(), Vec::new());
    let cancelled = KeyGenerator::new(set(SMALL)).on_progress(|_, _| ControlFlow::Break(()));
    assert!(matches!(cancelled.generate(&mut store), Err(Error::Cancelled)));

    let generator = KeyGenerator::new(set(SMALL)).on_progress(|done, total| {
        reports.push((done, total));
        ControlFlow::Continue(())
    });
    generator.generate(&mut store).unwrap();
    assert!(reports.len() >= 4 && reports.is_sorted_by(|a, b| a.0 < b.0 && a.1 == b.1));
    assert_eq!(reports.last(), Some(&(128, 128)));
}

#[test]
fn creation_refuses_a_store_that_holds_a_key() {
    let mut store = MemoryStore::default();
    let mut ledger = Ledger::default();
    ledger.sign(&mut key_in(SMALL, &mut store));
    // At once: this tree would take minutes.
    let generator =
        KeyGenerator::new(set("XMSS-SHA2_20_512")).on_progress(|_, _| panic!("started"));
    assert!(matches!(generator.generate(&mut store), Err(Error::KeyExists)));
    assert_eq!(ledger.sign(&mut SigningKey::open(store).unwrap()), 1);
}

#[test]
fn keys_are_random_comparable_and_print_no_secret() {
    let [a, b] =
        [(); 2].map(|()| SigningKey::generate(set(SMALL), MemoryStore::default()).unwrap());
    assert!(a != b && a.verifying_key() != b.verifying_key());
    assert!(key_in(SMALL, MemoryStore::default()) == key_in(SMALL, MemoryStore::default()));
    assert_eq!(
        format!("{a:?}"),
        "SigningKey { set: XMSSMT-SHA2_20/4_256, remaining: 1048576, .. }"
    );
    assert_eq!(format!("{:?}", a.into_store()), "MemoryStore { has_key: true, .. }");
}

const _: () = {
    const fn is_value<T: Clone + Eq + std::hash::Hash + std::fmt::Debug + AsRef<[u8]>>() {}
    const fn crosses_threads<T: Send + Sync>() {}
    is_value::<VerifyingKey>();
    is_value::<Signature>();
    crosses_threads::<(VerifyingKey, Signature, Error, SigningKey<quadrille_xmss::FileStore>)>();
};
