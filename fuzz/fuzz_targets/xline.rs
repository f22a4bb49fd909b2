//! The x-line with endomorphisms: every chain and backend against chord and tangent.

#![no_main]

use num_bigint::BigUint;
use quadrille::xline::{BASEPOINT, Backend, Engine, Error, StaticSecret, xline, xline_ladder};
use quadrille_testkit::xline as model;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let pairs = data.as_chunks::<32>().0.as_chunks::<2>().0.iter().take(9);
    let (k, x): (Vec<_>, Vec<_>) = pairs.map(|&[k, x]| (k, x)).unzip();
    let Some((&first, &peer)) = k.first().zip(x.first()) else { return };
    let expected: Vec<_> = k.iter().zip(&x).map(|(&k, &x)| xline(k, x)).collect();
    assert_eq!(expected[0], model::function(&first, &peer));
    let multiple =
        model::encode(model::multiply(&BigUint::from_bytes_le(&first), model::decode(&peer)));

    let secrets: Vec<_> = k.iter().map(|&k| StaticSecret::from(k)).collect();
    let publics: Vec<_> =
        k.iter().map(|&k| xline_ladder(model::clamp(k), BASEPOINT).into()).collect();
    let shared = if model::small_order().contains(&model::decode(&peer)) {
        Err(Error::SmallOrderPeer)
    } else if model::encode(model::decode(&peer)) != peer {
        Err(Error::NonCanonicalPeer)
    } else {
        Ok(model::exchange(&first, &peer))
    };

    for engine in Backend::available().map(Engine::pinned) {
        let mut out = vec![[0; 32]; k.len()];
        engine.xline_batch(&k, &x, &mut out).unwrap();
        assert_eq!(out, expected, "{engine:?}");
        for chain in [Engine::xline, Engine::xline_ak_vartime, Engine::xline_prac_vartime] {
            assert_eq!(chain(engine, first, peer), expected[0], "{engine:?}");
        }
        assert_eq!(engine.xline_ladder(first, peer), multiple, "{engine:?}");
        assert_eq!(engine.public_key(&secrets[0]), publics[0], "{engine:?}");
        assert!(engine.public_key_batch(&secrets).eq(publics.clone()), "{engine:?}");
        let result = engine.diffie_hellman(&secrets[0], &peer.into());
        assert_eq!(result.map(|it| *it.as_bytes()), shared, "{engine:?}");
    }
});
