//! The schedules that only some cores choose give the same results.

use quadrille_field::Design;
use quadrille_testkit::random::TestRng;
use quadrille_x25519::{Backend, Engine};

#[test]
fn every_design_agrees_with_the_portable_ladder() {
    let mut rng = TestRng(1);
    let (k, mut u) = ([(); 11].map(|()| rng.bytes()), [(); 11].map(|()| rng.bytes()));
    // A peer of small order.
    u[4] = [0; 32];
    let portable = Engine::pinned(Backend::portable());
    let expected: [_; 11] = core::array::from_fn(|i| portable.x25519(k[i], u[i]));
    Design::as_each(|design| {
        for engine in Backend::available().map(Engine::pinned).chain([Engine::new()]) {
            let mut out = [[0; 32]; 11];
            engine.x25519_batch(&k, &u, &mut out).unwrap();
            assert_eq!(out, expected, "{engine:?} as {design:?}");
            for i in 3..5 {
                assert_eq!(engine.x25519(k[i], u[i]), expected[i], "{engine:?} as {design:?}");
            }
        }
    });
}
