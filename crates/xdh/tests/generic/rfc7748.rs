//! What RFC 7748 asks of its function, against big integers.

use num_bigint::BigUint;
use proptest::prelude::*;
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::random::{TestRng, edge_bytes, seeded};

use super::subject::{N, engines, function, model, small_order_peers, xdh};
use xdh::{BASEPOINT, EphemeralSecret, Error, PublicKey, StaticSecret};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_backend_matches_the_model(k in edge_bytes::<N>(), u in edge_bytes::<N>()) {
        let expected = (model().function(&k, &u), model().function(&k, &BASEPOINT));
        for engine in engines() {
            let public = engine.public_key(&StaticSecret::from(k));
            assert_eq!((function(engine, k, u), public.to_bytes()), expected, "{engine:?}");
        }
    }
}

#[test]
fn clamped_bits_are_ignored_and_no_others() {
    let (k, u, bits) = (TestRng(1).bytes::<N>(), BASEPOINT, model().field.p.bits() as usize);
    for engine in engines() {
        for bit in (0..10).chain(8 * N - 10..8 * N) {
            let mut flipped = k;
            flipped[bit / 8] ^= 1 << (bit % 8);
            let clamped = bit < model().cofactor_bits as usize || bit >= bits - 1;
            assert_eq!(
                function(engine, flipped, u) == function(engine, k, u),
                clamped,
                "bit {bit}"
            );
        }
    }
    assert_eq!(*StaticSecret::from([0xff; N]).as_bytes(), [0xff; N]);
}

#[test]
fn non_canonical_and_twist_points_are_accepted() {
    let (model, k) = (model(), TestRng(2).bytes::<N>());
    let on_twist = (2..19u8).filter(|&u| !model.contains(&u.into())).count();
    assert!((1..17).contains(&on_twist));
    for u in (2..19u8).map(BigUint::from) {
        let expected = model.function(&k, &le_bytes(&u));
        for (engine, alias) in
            engines().into_iter().flat_map(|e| [(e, u.clone()), (e, &u + &model.field.p)])
        {
            let peer = PublicKey::from(le_bytes::<N>(&alias));
            let shared = engine.diffie_hellman(&StaticSecret::from(k), &peer).unwrap();
            assert_eq!(*shared.as_bytes(), expected, "{alias} on {engine:?}");
        }
    }
}

#[test]
fn a_peer_of_small_order_is_an_error() {
    let secret = StaticSecret::from_rng(&mut TestRng(3));
    for (engine, u) in
        engines().into_iter().flat_map(|e| small_order_peers().into_iter().map(move |u| (e, u)))
    {
        assert_eq!(function(engine, *secret.as_bytes(), u), [0; N]);
        assert_eq!(engine.diffie_hellman(&secret, &u.into()), Err(Error::SmallOrderPeer));
        let ephemeral = EphemeralSecret::from_rng(&mut TestRng(3));
        assert_eq!(
            engine.diffie_hellman_ephemeral(ephemeral, &u.into()),
            Err(Error::SmallOrderPeer)
        );
    }
    assert!(Error::SmallOrderPeer.to_string().contains("small order"));
}
