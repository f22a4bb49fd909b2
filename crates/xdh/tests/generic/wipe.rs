//! What operations use of the stack and the heap, and what they leave there.

use quadrille_testkit::heap;
use quadrille_testkit::random::TestRng;
use quadrille_testkit::stack::{DeadStack, Pieces};

use super::subject::{K, N, batch, derived, engines, function, peer, unguarded, xdh};
use xdh::{Backend, Engine, PublicKey, StaticSecret};

/// Eighteen members: a full chunk, and two that run alone.
struct Inputs {
    k: [[u8; K]; 18],
    u: [[u8; N]; 18],
    secrets: [StaticSecret; 18],
    peers: [PublicKey; 18],
    pieces: Pieces,
}

fn inputs() -> Box<Inputs> {
    quadrille_testkit::stack::elsewhere(|| {
        let (mut rng, mut pieces) = (TestRng(1), Pieces::default());
        let (k, u) = ([(); 18].map(|()| rng.bytes()), [(); 18].map(|()| peer(&mut rng)));
        for (k, u) in k.iter().zip(&u) {
            let shared = StaticSecret::from(*k).diffie_hellman(&(*u).into()).unwrap();
            pieces.add(k).add(&function(Engine::new(), *k, *u)).add(shared.as_bytes());
            derived(k).iter().for_each(|integer| _ = pieces.add(integer));
        }
        Box::new(Inputs {
            k,
            u,
            secrets: k.map(StaticSecret::from),
            peers: u.map(PublicKey::from),
            pieces,
        })
    })
}

/// Calls `check` with each operation. Results are dropped where they land, or kept off the stack.
fn operations(engine: Engine, inputs: &Inputs, check: impl Fn(&str, &mut (dyn FnMut() + Send))) {
    let Inputs { k, u, secrets, peers, .. } = inputs;
    let mut out = vec![[0; N]; k.len()];
    check("diffie_hellman", &mut || assert!(engine.diffie_hellman(&secrets[0], &peers[0]).is_ok()));
    check("public_key", &mut || assert_ne!(engine.public_key(&secrets[0]), peers[0]));
    check("batch", &mut || batch(engine, k, u, &mut out).unwrap());
    check("public_key_batch", &mut || assert_eq!(engine.public_key_batch(secrets).count(), 18));
    check("diffie_hellman_batch, dropped early", &mut || {
        let mut results = engine.diffie_hellman_batch(secrets.iter().zip(peers));
        assert!(results.next().as_ref().is_some_and(Result::is_ok));
    });
    check("clone and compare", &mut || assert!(secrets[0].clone() != secrets[1]));
}

#[test]
fn nothing_is_left_on_the_stack() {
    let inputs = inputs();
    for engine in engines() {
        operations(engine, &inputs, |name, operation| {
            DeadStack::after(operation)
                .assert_wiped(&format!("{name} on {engine:?}"), &inputs.pieces);
        });
    }
}

#[test]
fn without_the_guard_the_scan_finds_secrets() {
    let inputs = inputs();
    for backend in Backend::available() {
        let unguarded = || unguarded(backend, &inputs.k[0], &inputs.u[0]);
        assert!(DeadStack::after(unguarded).count(&inputs.pieces) > 0, "{backend}");
    }
}

#[test]
fn operations_use_little_heap_and_stack() {
    let inputs = inputs();
    for engine in engines() {
        operations(engine, &inputs, |name, operation| {
            let what = format!("{name} on {engine:?}");
            assert!(heap::peak(&mut *operation) <= heap::room_for::<StaticSecret>(), "{what}");
            DeadStack::after(operation).assert_fits(&what);
        });
    }
}
