//! Key exchange leaves no secret on the stack, in the registers or in freed memory.

use std::hint::black_box;

use ml_kem::{DecapsulationKey, EncapsulationKey, KeyExport, MlKem768, Seed};
use quadrille_rustls::{add_curve448, add_hybrids, upgrade};
use quadrille_testkit::heap;
use quadrille_testkit::stack::{DeadStack, Pieces, elsewhere};
use rustls::crypto::{SharedSecret, SupportedKxGroup};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// What docs/rustls.md allows a key exchange in any build.
const LIMIT: usize = 200 * 1024;

/// Every group of ours, with X25519MLKEM768 first.
fn groups() -> Vec<&'static dyn SupportedKxGroup> {
    #[allow(deprecated, reason = "ring has no post-quantum group")]
    add_hybrids(add_curve448(upgrade(rustls::crypto::ring::default_provider()))).kx_groups
}

fn pieces(secret: &SharedSecret) -> Pieces {
    elsewhere(|| {
        let mut pieces = Pieces::default();
        pieces.add(secret.secret_bytes());
        pieces
    })
}

#[test]
fn no_step_leaves_the_shared_secret_or_goes_deeper_than_it_wipes() {
    let mut faults = Vec::new();
    for group in groups() {
        let (mut client, mut server, mut secret) = (None, None, None);
        let start = DeadStack::after(|| client = group.start().ok());
        let share = client.as_ref().unwrap().pub_key();
        let answer = DeadStack::after(|| server = group.start_and_complete(share).ok());
        let server = server.unwrap();
        let complete =
            DeadStack::after(|| secret = client.take().unwrap().complete(&server.pub_key).ok());

        let pieces = pieces(&secret.unwrap());
        for (step, stack) in [("start", start), ("answer", answer), ("complete", complete)] {
            println!("{:?}, {step}: {} KiB", group.name(), stack.depth().div_ceil(1024));
            assert!(stack.depth() <= LIMIT, "{:?}, {step}", group.name());
            if let Err(why) = stack.check_wiped(&pieces) {
                faults.push(format!("{:?}, {step}: {why}", group.name()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_shared_secret_is_freed_unwiped() {
    for group in groups() {
        let mut sought = None;
        let freed = heap::freed(|| {
            let client = group.start().unwrap();
            let server = group.start_and_complete(client.pub_key()).unwrap();
            sought = Some(pieces(&client.complete(&server.pub_key).unwrap()));
        });
        assert_eq!(sought.unwrap().count_in(&freed), 0, "{:?}", group.name());
    }
}

// ML-KEM's seeds come from the system, so a test knows one only by what it generates.

/// The frames above the guard. Below them, `check_wiped` allows nothing but zeros.
fn top(stack: &DeadStack) -> &[u8] {
    stack.bytes().rchunks(8192).next().unwrap()
}

/// Whether any 32 bytes of `memory` pass `test`. Runs of one byte are wiped or untouched.
fn holds(memory: &[u8], test: impl Fn(&[u8]) -> bool) -> bool {
    let is_run = |bytes: &[u8]| bytes.iter().all(|&byte| byte == bytes[0]);
    memory.windows(32).rev().any(|window| !window.windows(4).any(is_run) && test(window))
}

/// Whether `memory` holds the seed d of the ML-KEM-768 key at the start of `share`.
fn holds_key(memory: &[u8], share: &[u8]) -> bool {
    holds(memory, |d| {
        let key = DecapsulationKey::<MlKem768>::from_seed(Seed::from_fn(|i| d[i % 32]));
        share.starts_with(&key.encapsulation_key().to_bytes())
    })
}

#[test]
fn ml_kem_leaves_no_seed_of_a_key() {
    let (group, mut client) = (groups()[0], None);
    let stack = DeadStack::after(|| client = group.start().ok());
    let share = client.as_ref().unwrap().pub_key().to_vec();
    assert!(!holds_key(top(&stack), &share));
    assert!(!holds_key(&heap::freed(|| drop(client)), &share));
}

#[test]
fn ml_kem_leaves_no_encapsulated_message() {
    let (group, mut server) = (groups()[0], None);
    let client = group.start().unwrap();
    let stack = DeadStack::after(|| server = group.start_and_complete(client.pub_key()).ok());
    let key = EncapsulationKey::<MlKem768>::new(client.pub_key()[..1184].try_into().unwrap());
    let (key, answer) = (key.unwrap(), server.unwrap().pub_key);
    assert!(!holds(top(&stack), |message| {
        answer.starts_with(&key.encapsulate_deterministic(message.try_into().unwrap()).0)
    }));
}

#[test]
fn without_the_guard_a_seed_is_found() {
    let mut key = None;
    let stack = DeadStack::after(|| {
        let seed = Seed::from_fn(|i| i as u8);
        key = Some(black_box(
            DecapsulationKey::<MlKem768>::from_seed as fn(_) -> DecapsulationKey<_>,
        )(seed));
    });
    assert!(holds_key(top(&stack), &key.unwrap().encapsulation_key().to_bytes()));
}
