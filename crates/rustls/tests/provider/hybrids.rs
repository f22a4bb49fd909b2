//! The hybrid groups of RFC 10024: their layouts, whose ML-KEM they use, and their classical share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ml_kem::{Decapsulate, DecapsulationKey, KeyExport, MlKem768, MlKem1024};
use quadrille_rustls::{add_hybrids, upgrade, upgrade_with_ml_kem};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SupportedKxGroup};
use rustls::crypto::{aws_lc_rs, ring};
use rustls::{Error, HandshakeKind, NamedGroup, version::TLS13};

use crate::common::{aws_lc, everything, find, hybrids, names, unchanged};
use crate::handshakes::identities;
use crate::mocks::{self, HYBRID};
use crate::policy::{outcome, with_groups};

/// Plays the client by section 4's text, with ring's curves and a bare ML-KEM.
#[test]
fn shares_and_secrets_are_laid_out_as_in_the_rfc() {
    let small = DecapsulationKey::<MlKem768>::from_seed([1; 64].into());
    let large = DecapsulationKey::<MlKem1024>::from_seed([2; 64].into());
    for (code_point, curve, lengths) in [
        (4588, ring::kx_group::X25519, [1216, 1120, 64]),
        (4587, ring::kx_group::SECP256R1, [1249, 1153, 64]),
        (4589, ring::kx_group::SECP384R1, [1665, 1665, 80]),
    ] {
        let (group, curve) = (find(&everything(), code_point.into()), curve.start().unwrap());
        let key = match code_point {
            4589 => large.encapsulation_key().to_bytes().to_vec(),
            _ => small.encapsulation_key().to_bytes().to_vec(),
        };
        let join = |curve: &[u8], ml_kem: &[u8]| match code_point {
            4588 => [ml_kem, curve].concat(),
            _ => [curve, ml_kem].concat(),
        };
        let server = group.start_and_complete(&join(curve.pub_key(), &key)).unwrap();
        let (point, ciphertext) = match code_point {
            4588 => (&server.pub_key[1088..], &server.pub_key[..1088]),
            _ => server.pub_key.split_at(curve.pub_key().len()),
        };
        let decapsulated = match code_point {
            4589 => large.decapsulate_slice(ciphertext).unwrap(),
            _ => small.decapsulate_slice(ciphertext).unwrap(),
        };
        let expected = join(curve.complete(point).unwrap().secret_bytes(), &decapsulated);
        assert_eq!(server.secret.secret_bytes(), expected);

        let client = group.start().unwrap();
        assert_eq!([client.pub_key().len(), server.pub_key.len(), expected.len()], lengths);
        let answer = group.start_and_complete(client.pub_key()).unwrap();
        assert_eq!(
            client.complete(&answer.pub_key).unwrap().secret_bytes(),
            answer.secret.secret_bytes()
        );
    }
}

#[test]
fn every_share_is_fresh_in_both_halves() {
    for group in hybrids().map(|name| find(&everything(), name)) {
        let shares = [(); 2].map(|()| group.start().unwrap().pub_key().to_vec());
        let answers = [(); 2].map(|()| group.start_and_complete(&shares[0]).unwrap().pub_key);
        for [first, second] in [shares, answers] {
            assert_ne!(first.first_chunk::<32>(), second.first_chunk());
            assert_ne!(first.last_chunk::<32>(), second.last_chunk());
        }
    }
}

#[test]
fn upgrade_alone_replaces_every_group_with_a_curve() {
    let (before, after) = (aws_lc(), upgrade(aws_lc()));
    assert_eq!(names(&after), names(&before));
    for (&old, &new) in before.kx_groups.iter().zip(&after.kx_groups) {
        let bare = matches!(old.name(), NamedGroup::MLKEM768 | NamedGroup::MLKEM1024);
        assert_eq!(std::ptr::addr_eq(old, new), bare, "{:?}", old.name());
    }
}

#[test]
fn each_hybrid_offers_its_classical_share() {
    let curves = [ring::kx_group::X25519, ring::kx_group::SECP256R1, ring::kx_group::SECP384R1];
    for provider in [everything(), add_hybrids(upgrade(aws_lc()))] {
        for (hybrid, curve) in hybrids().into_iter().zip(curves) {
            let client = find(&provider, hybrid).start().unwrap();
            let (name, share) = client.hybrid_component().unwrap();
            assert_eq!(name, curve.name());
            assert!(client.pub_key().starts_with(share) || client.pub_key().ends_with(share));
            let server = curve.start_and_complete(share).unwrap();
            let secret = client.complete_hybrid_component(&server.pub_key).unwrap();
            assert_eq!(secret.secret_bytes(), server.secret.secret_bytes());
        }
    }
}

#[test]
fn a_classical_server_needs_no_retry() {
    let server = with_groups(&[ring::kx_group::X25519]);
    let client = add_hybrids(upgrade(server.clone()));
    let (group, _, kind) = outcome([&client, &server], &identities(1)[0], &TLS13).unwrap();
    assert_eq!((group, kind), (NamedGroup::X25519, HandshakeKind::Full));
}

#[test]
fn a_provider_that_reuses_no_share_still_reuses_none() {
    let group = upgrade(with_groups(&[&HYBRID])).kx_groups[0];
    assert!(group.start().unwrap().hybrid_component().is_none());
    assert!(!std::ptr::addr_eq(group, &HYBRID));
}

/// aws-lc-rs's ML-KEM-768, and how often it has been called.
#[derive(Debug)]
struct Counted(AtomicUsize);

impl SupportedKxGroup for Counted {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.0.fetch_add(1, Relaxed);
        aws_lc_rs::kx_group::MLKEM768.start()
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.0.fetch_add(1, Relaxed);
        aws_lc_rs::kx_group::MLKEM768.start_and_complete(share)
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::MLKEM768
    }
}

#[test]
fn the_callers_ml_kem_is_the_only_one_used() {
    static COUNTED: Counted = Counted(AtomicUsize::new(0));
    let (before, identity) = (everything(), &identities(1)[0]);
    let after = upgrade_with_ml_kem(before.clone(), &[&COUNTED]).unwrap();
    for (calls, ends) in [(1, [&after, &before]), (2, [&before, &after])] {
        assert_eq!(outcome(ends, identity, &TLS13).unwrap().0, NamedGroup::X25519MLKEM768);
        assert_eq!(COUNTED.0.load(Relaxed), calls);
    }
    let largest = hybrids()[2];
    assert!(std::ptr::addr_eq(find(&after, largest), find(&before, largest)));
}

#[test]
fn a_group_that_is_no_ml_kem_is_refused_by_name() {
    let error = upgrade_with_ml_kem(aws_lc(), &[aws_lc_rs::kx_group::X25519MLKEM768]).unwrap_err();
    assert!(error.to_string().contains("not X25519MLKEM768"));
}

#[test]
fn added_hybrids_have_their_places_and_come_once() {
    let expected = [&hybrids()[..2], &names(&unchanged()), &hybrids()[2..]].concat();
    let once = add_hybrids(unchanged());
    for provider in [upgrade(once.clone()), add_hybrids(once.clone()), once] {
        assert_eq!(names(&provider), expected);
    }

    let (x25519, p256) = (ring::kx_group::X25519, ring::kx_group::SECP256R1);
    let provider = add_hybrids(with_groups(&[x25519, &HYBRID, p256]));
    assert_eq!(
        names(&provider),
        [&[x25519.name()], &hybrids()[..2], &[p256.name(), hybrids()[2]]].concat()
    );

    let fips = add_hybrids(mocks::fips());
    assert!(fips.fips() && names(&fips) == names(&mocks::fips()));
}
