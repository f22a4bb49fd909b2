//! The Kummer surface: every backend against the others and against big integers.

#![no_main]

use quadrille::kummer::{BASEPOINT, Backend, Engine, Error, PublicKey, StaticSecret, kummer};
use quadrille_testkit::kummer as model;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let pairs = data.as_chunks::<80>().0.iter().take(9);
    let (k, points): (Vec<[u8; 32]>, Vec<[u8; 48]>) =
        pairs.map(|pair| (*pair.first_chunk().unwrap(), *pair.last_chunk().unwrap())).unzip();
    let Some((&first, &point)) = k.first().zip(points.first()) else { return };
    let expected: Vec<_> = k.iter().zip(&points).map(|(&k, &point)| kummer(k, point)).collect();
    assert_eq!(expected[0], model::function(&first, &point));

    // Chance finds no point of the surface, so the second peer is a multiple of the base point.
    let (secret, valid) =
        (StaticSecret::from(first), kummer(*point.first_chunk().unwrap(), BASEPOINT));
    let peers = [point, valid, point, valid].map(PublicKey::from);
    let shared = [point, valid].map(|peer| exchange(&first, &peer));
    let public = kummer(model::clamp(first), BASEPOINT).into();

    for engine in Backend::available().map(Engine::pinned) {
        let mut out = vec![[0; 48]; k.len()];
        engine.kummer_batch(&k, &points, &mut out).unwrap();
        assert_eq!((engine.kummer(first, point), &out), (expected[0], &expected), "{engine:?}");
        assert_eq!(engine.public_key(&secret), public, "{engine:?}");
        let batch = engine.diffie_hellman_batch(peers.iter().map(|peer| (&secret, peer)));
        let singles = peers[..2].iter().map(|peer| engine.diffie_hellman(&secret, peer));
        for (i, result) in batch.chain(singles).enumerate() {
            assert_eq!(result.map(|it| *it.as_bytes()), shared[i % 2], "{engine:?}");
        }
    }
});

fn exchange(k: &[u8; 32], peer: &[u8; 48]) -> Result<[u8; 48], Error> {
    let ratios = model::ratios(peer);
    if ratios.map(|ratio| ratio.0.to_le_bytes()).as_flattened() != peer {
        return Err(Error::NonCanonicalPeer);
    } else if ratios.contains(&0.into()) {
        return Err(Error::ZeroCoordinate);
    } else if !model::contains(&model::point(ratios)) {
        return Err(Error::NotOnSurface);
    }
    let shared = model::function(&model::clamp(*k), peer);
    if shared == model::encode(&model::neutral()) { Err(Error::SmallOrderPeer) } else { Ok(shared) }
}
