//! Any instance of the scheme, through its public API.

use std::cell::Cell;
use std::collections::HashSet;

use quadrille_testkit::random::TestRng;
use subtle::ConstantTimeEq;

use super::subject::{K, N, POINTS, bad_peers, batch, engines, function, peer, xdh};
use xdh::{
    BASEPOINT, Backend, Engine, EphemeralSecret, Error, Operation, PublicKey, ReusableSecret,
    SharedSecret, StaticSecret,
};

#[test]
fn batches_of_any_count_equal_single_calls() {
    let mut rng = TestRng(4);
    let (k, u): (Vec<[u8; K]>, Vec<[u8; N]>) =
        (0..35).map(|_| (rng.bytes(), peer(&mut rng))).unzip();
    let secrets: Vec<_> = k.iter().map(|&k| StaticSecret::from(k)).collect();
    let peers: Vec<_> = u.iter().map(|&u| PublicKey::from(u)).collect();
    let bare: Vec<_> = k.iter().zip(&u).map(|(&k, &u)| function(Engine::new(), k, u)).collect();
    let shared: Vec<_> =
        secrets.iter().zip(&peers).map(|(k, u)| k.diffie_hellman(u).unwrap()).collect();
    let publics: Vec<_> = secrets.iter().map(PublicKey::from).collect();
    for engine in engines() {
        for count in (0..=9).chain([15, 16, 17, 18, 19, 32, 35]) {
            let mut out = vec![[0; N]; count];
            batch(engine, &k[..count], &u[..count], &mut out).unwrap();
            assert_eq!(out, bare[..count], "{count} on {engine:?}");
            let lazy = engine.diffie_hellman_batch(secrets.iter().zip(&peers[..count]));
            assert_eq!(lazy.map(Result::unwrap).collect::<Vec<_>>(), shared[..count]);
            assert_eq!(
                engine.public_key_batch(&secrets[..count]).collect::<Vec<_>>(),
                publics[..count]
            );
        }
    }
}

#[test]
fn a_bad_peer_fails_alone_wherever_it_stands() {
    let (mut rng, bad) = (TestRng(5), bad_peers());
    let secret = ReusableSecret::from_rng(&mut rng);
    let good = [(); 18].map(|()| PublicKey::from(peer(&mut rng)));
    let singles = (0..good.len()).map(|i| vec![i]);
    for places in singles.chain([vec![4, 5, 6, 7], (0..good.len()).collect()]) {
        let mut peers = good;
        places.iter().for_each(|&i| peers[i] = bad[i % bad.len()].into());
        let expected: Vec<_> = peers.iter().map(|peer| secret.diffie_hellman(peer)).collect();
        assert_eq!(expected.iter().filter(|result| result.is_err()).count(), places.len());
        for engine in engines() {
            let results = engine.diffie_hellman_batch(peers.iter().map(|peer| (&secret, peer)));
            assert_eq!(results.collect::<Vec<_>>(), expected, "{places:?} on {engine:?}");
        }
    }
}

#[test]
fn a_batch_reads_its_input_only_as_needed() {
    let (secret, peer, read) =
        (StaticSecret::from([1; K]), PublicKey::from(BASEPOINT), Cell::new(0));
    let pairs = std::iter::repeat_n((&secret, &peer), 1000).inspect(|_| read.set(read.get() + 1));
    let mut results = xdh::diffie_hellman_batch(pairs);
    assert_eq!(read.get(), 0);
    assert_eq!(results.next().unwrap().unwrap().as_bytes(), secret.public_key().as_bytes());
    assert_eq!((read.get(), results.size_hint()), (16, (999, Some(999))));
}

#[test]
fn wrong_lengths_are_named() {
    let mut out = [[7; N]; 3];
    for (k, u) in [(2, 3), (3, 4), (0, 0)] {
        let error = batch(Engine::new(), &vec![[1; K]; k], &vec![[2; N]; u], &mut out).unwrap_err();
        assert!(matches!(error, Error::BatchLengths { out: 3, .. }));
        assert!(error.to_string().contains(&format!("{k} scalars, {u} {POINTS} and 3")));
        assert_eq!(out, [[7; N]; 3]);
    }
    for len in [0, N - 1, N + 1] {
        let error = PublicKey::try_from(&vec![9; len][..]).unwrap_err();
        assert_eq!(error.to_string(), format!("a key has {N} bytes, not {len}"));
    }
    for len in [0, K - 1, K + 1] {
        let error = StaticSecret::try_from(&vec![9; len][..]).unwrap_err();
        assert_eq!(error.to_string(), format!("a key has {K} bytes, not {len}"));
    }
    assert_eq!(PublicKey::try_from(&BASEPOINT[..]), Ok(BASEPOINT.into()));
    assert_eq!(StaticSecret::try_from(&[5; K][..]), Ok([5; K].into()));
}

#[test]
fn every_kind_of_secret_agrees_with_every_other() {
    let (a, b) = (StaticSecret::generate().unwrap(), ReusableSecret::generate().unwrap());
    let ephemeral = [(); 3].map(|()| EphemeralSecret::generate().unwrap());
    assert_eq!(a.diffie_hellman(&b.public_key()), b.diffie_hellman(&a.public_key()));
    let publics: Vec<_> = xdh::public_key_batch(&ephemeral).collect();
    assert_eq!(publics.iter().collect::<HashSet<_>>().len(), 3);
    for (secret, public) in ephemeral.into_iter().zip(&publics) {
        assert_eq!(
            secret.diffie_hellman(&a.public_key()).unwrap(),
            a.diffie_hellman(public).unwrap()
        );
    }
}

#[test]
fn secrets_print_redacted_and_compare() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let (secret, mut other) = (shareable(StaticSecret::from([0xab; K])), [0xab; K]);
    let shared: SharedSecret = shareable(secret.diffie_hellman(&BASEPOINT.into()).unwrap());
    assert_eq!(
        format!("{secret:?} {shared:#?}"),
        "StaticSecret(<redacted>) SharedSecret(<redacted>)"
    );
    assert_eq!(
        format!("{:?}", PublicKey::from([0xab; N])),
        format!("PublicKey({})", "ab".repeat(N))
    );
    assert!(bool::from(secret.ct_eq(&secret.clone())));
    other[K - 1] ^= 1;
    assert_ne!(secret, StaticSecret::from(other));
}

#[test]
fn an_engine_tells_its_backends() {
    use Operation::{PublicKey, PublicKeyBatch, SharedSecret, SharedSecretBatch};
    for operation in [SharedSecret, SharedSecretBatch, PublicKey, PublicKeyBatch] {
        let chosen = Engine::new().backend(operation);
        let is_portable = |it| Engine::pinned(it).backend(operation) == Backend::portable();
        let lacks_assembly = Backend::available().filter(|it| it.lanes() == 1).all(is_portable);
        assert_eq!(chosen == Backend::portable(), lacks_assembly && Backend::avx2x4().is_none());
        for backend in Backend::available() {
            quadrille_testkit::assert_serves(
                Engine::pinned(backend).backend(operation).name(),
                backend.within(quadrille_curve::BUILD).name(),
            );
        }
    }
}
