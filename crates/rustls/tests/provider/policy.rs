//! Upgrading either end changes no handshake, whatever the two policies.

use std::sync::Arc;

use quadrille_rustls::{add_curve448, upgrade};
use rustls::crypto::aws_lc_rs::kx_group::{MLKEM768, X25519MLKEM768};
use rustls::crypto::ring::kx_group::{SECP256R1, SECP384R1, X25519};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::server::ResolvesServerCertUsingSni;
use rustls::{ClientConfig, ClientConnection, Error, HandshakeKind, NamedGroup, RootCertStore};
use rustls::{ServerConfig, ServerConnection, SignatureScheme, SupportedCipherSuite};
use rustls::{SupportedProtocolVersion, Tls12CipherSuite, crypto::CipherSuiteCommon, version};

use crate::common::{Identity, unchanged};
use crate::handshakes::{identities, run};
use crate::mocks::{self, X25519_FOR_TLS13};

pub(crate) type Outcome = Result<(NamedGroup, SupportedCipherSuite, HandshakeKind), Error>;

pub(crate) fn outcome(
    [client, server]: [&CryptoProvider; 2],
    identity: &Identity,
    version: &'static SupportedProtocolVersion,
) -> Outcome {
    let client = ClientConfig::builder_with_provider(Arc::new(client.clone()))
        .with_protocol_versions(&[version])?
        .with_root_certificates(identity.roots())
        .with_no_client_auth();
    let server = ServerConfig::builder_with_provider(Arc::new(server.clone()))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.certificate.clone()], identity.key.clone_key())?;
    let [end, _] = run(
        ClientConnection::new(Arc::new(client), "localhost".try_into().unwrap())?,
        ServerConnection::new(Arc::new(server))?,
    )?;
    let group = end.negotiated_key_exchange_group().unwrap().name();
    Ok((group, end.negotiated_cipher_suite().unwrap(), end.handshake_kind().unwrap()))
}

/// Compares every pair of `policies` before and after the upgrade, and returns what happened.
fn assert_same_outcomes(policies: &[CryptoProvider], identity: &Identity) -> Vec<Outcome> {
    let policies: Vec<_> = policies.iter().map(|old| (old, upgrade(old.clone()))).collect();
    let mut outcomes = Vec::new();
    for version in [&version::TLS13, &version::TLS12] {
        for (i, client) in policies.iter().enumerate() {
            for (j, server) in policies.iter().enumerate() {
                let before = outcome([client.0, server.0], identity, version);
                for ends in [[&client.1, server.0], [client.0, &server.1], [&client.1, &server.1]] {
                    let after = outcome(ends, identity, version);
                    assert_eq!(after, before, "client {i}, server {j}, {version:?}");
                }
                outcomes.push(before);
            }
        }
    }
    outcomes
}

pub(crate) fn with_groups(groups: &[&'static dyn SupportedKxGroup]) -> CryptoProvider {
    CryptoProvider { kx_groups: groups.to_vec(), ..unchanged() }
}

#[test]
fn any_two_lists_of_groups_negotiate_as_before() {
    let lists: [&[&dyn SupportedKxGroup]; 10] = [
        &[X25519MLKEM768],
        &[X25519],
        &[&X25519_FOR_TLS13],
        &[SECP256R1],
        &[SECP384R1, X25519],
        &[X25519MLKEM768, X25519],
        &[X25519, X25519MLKEM768],
        // In recent rustls, this begins with the hybrids on P-256 and P-384.
        &rustls::crypto::aws_lc_rs::ALL_KX_GROUPS[1..],
        &[MLKEM768, X25519],
        &[X25519, SECP256R1, SECP384R1],
    ];
    let outcomes = assert_same_outcomes(&lists.map(with_groups), &identities(1)[0]);
    assert!(outcomes.iter().any(Result::is_err));
    for kind in [HandshakeKind::Full, HandshakeKind::FullWithHelloRetryRequest] {
        assert!(outcomes.iter().flatten().any(|outcome| outcome.2 == kind));
    }
}

#[test]
fn a_post_quantum_server_refuses_a_classical_client() {
    let (server, identity) = (upgrade(with_groups(&[X25519MLKEM768])), &identities(1)[0]);
    let refusal = rustls::PeerIncompatible::NoKxGroupsInCommon.into();
    assert_eq!(outcome([&unchanged(), &server], identity, &version::TLS13), Err(refusal));
}

#[test]
fn an_x25519_server_keeps_its_group_and_its_one_round_trip() {
    let (server, identity) = (upgrade(with_groups(&[X25519])), &identities(1)[0]);
    let client = with_groups(&[X25519, SECP256R1, SECP384R1]);
    let (group, _, kind) = outcome([&client, &server], identity, &version::TLS13).unwrap();
    assert_eq!((group, kind), (NamedGroup::X25519, HandshakeKind::Full));
}

/// Providers that lack `scheme`: in handshakes, in certificates, and in TLS 1.2's suites.
fn without(scheme: SignatureScheme) -> [CryptoProvider; 3] {
    let mut providers = [unchanged(), unchanged(), unchanged()];
    let old = unchanged().signature_verification_algorithms;
    let (lost, kept): (Vec<_>, _) = old.mapping.iter().partition(|entry| entry.0 == scheme);
    providers[0].signature_verification_algorithms.mapping = kept.leak();

    let key_type = lost[0].1[0].public_key_alg_id();
    let all = old.all.iter().copied().filter(|other| other.public_key_alg_id() != key_type);
    providers[1].signature_verification_algorithms.all = Vec::from_iter(all).leak();

    for suite in &mut providers[2].cipher_suites {
        if let SupportedCipherSuite::Tls12(suite) = suite {
            let sign = suite.sign.iter().copied().filter(|&other| other != scheme);
            *suite = Box::leak(Box::new(Tls12CipherSuite {
                common: CipherSuiteCommon { ..suite.common },
                sign: Vec::from_iter(sign).leak(),
                ..**suite
            }));
        }
    }
    providers
}

#[test]
fn any_two_lists_of_schemes_negotiate_as_before() {
    let schemes = [
        SignatureScheme::ED25519,
        SignatureScheme::ECDSA_NISTP384_SHA384,
        SignatureScheme::ECDSA_NISTP256_SHA256,
    ];
    for (scheme, identity) in schemes.into_iter().zip(&identities(1)) {
        let outcomes = assert_same_outcomes(&without(scheme), identity);
        assert!(outcomes.iter().any(Result::is_ok) && outcomes.iter().any(Result::is_err));
    }
}

#[test]
fn a_fips_provider_stays_approved_and_keeps_its_rule_on_the_extended_master_secret() {
    let settings = |provider: CryptoProvider| {
        assert!(provider.fips());
        assert!(std::ptr::addr_eq(provider.kx_groups[0], &X25519_FOR_TLS13));
        let provider = Arc::new(provider);
        let client = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(RootCertStore::empty())
            .with_no_client_auth();
        let server = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(ResolvesServerCertUsingSni::new()));
        [client.require_ems, client.fips(), server.require_ems, server.fips()]
    };
    // All are true in recent rustls. 0.23.26 takes `require_ems` from a crate feature instead.
    assert_eq!(settings(upgrade(mocks::fips())), settings(mocks::fips()));
    assert_eq!(settings(add_curve448(mocks::fips())), settings(mocks::fips()));
}
