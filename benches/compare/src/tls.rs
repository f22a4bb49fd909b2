//! TLS 1.3 handshakes in memory, both ends on one thread, beside the unchanged provider.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille::{ed25519, p256, p384};
use quadrille_rustls::{upgrade, upgrade_with_ml_kem};
use quadrille_testkit::der::self_signed;
use rustls::client::Resumption;
use rustls::crypto::aws_lc_rs::{self, kx_group};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, ClientConnection, Connection, HandshakeKind, NamedGroup};
use rustls::{RootCertStore, ServerConfig, ServerConnection};

use crate::race::{INPUTS, Side};
use crate::report::Report;

const YARDSTICK: &str = "rustls on aws-lc-rs";

/// A root certificate, and the keys and certificates of the servers under it.
struct Authority {
    root: Vec<u8>,
    servers: [(Vec<u8>, Vec<u8>); INPUTS],
}

/// All the certificates bear one name, so `self_signed` also makes those that the root signs.
macro_rules! authority {
    ($key:expr, $oid:literal $(, $encode:ident)?) => {{
        let (key, root) = ($key, $key(0x7f));
        let sign = |body: &[u8]| root.sign(body)$(.$encode())?.as_bytes().to_vec();
        let servers = std::array::from_fn(|i| {
            let key = key(1 + i as u8);
            (key.to_der().to_vec(), self_signed(&key.verifying_key().to_der(), $oid, sign))
        });
        Authority { root: self_signed(&root.verifying_key().to_der(), $oid, sign), servers }
    }};
}

/// Makes a full handshake in `group` with the numbered server, with no resumption and no tickets.
/// Returns the time that the server took.
fn handshakes(
    provider: CryptoProvider,
    group: NamedGroup,
    authority: &Authority,
) -> impl FnMut(usize) -> Duration + use<> {
    let (provider, mut roots) = (Arc::new(provider), RootCertStore::empty());
    roots.add(authority.root.clone().into()).unwrap();
    let client = ClientConfig::builder_with_provider(provider.clone());
    let client = client.with_safe_default_protocol_versions().unwrap();
    let mut client = client.with_root_certificates(roots).with_no_client_auth();
    client.resumption = Resumption::disabled();
    let client = Arc::new(client);
    let servers = authority.servers.clone().map(|(key, certificate)| {
        let server = ServerConfig::builder_with_provider(provider.clone());
        let server = server.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let key = PrivatePkcs8KeyDer::from(key).into();
        let mut server = server.with_single_cert(vec![certificate.into()], key).unwrap();
        server.send_tls13_tickets = 0;
        Arc::new(server)
    });

    move |input| {
        let name = "localhost".try_into().unwrap();
        let mut client = ClientConnection::new(client.clone(), name).unwrap().into();
        let hello = send(&mut client);

        let start = Instant::now();
        let mut server = ServerConnection::new(servers[input].clone()).unwrap().into();
        receive(&mut server, &hello);
        let answer = send(&mut server);
        let answering = start.elapsed();

        receive(&mut client, &answer);
        let finished = send(&mut client);
        assert_eq!(client.negotiated_key_exchange_group().unwrap().name(), group);
        assert_eq!(client.handshake_kind(), Some(HandshakeKind::Full));

        let start = Instant::now();
        receive(&mut server, &finished);
        assert!(!client.is_handshaking() && !server.is_handshaking());
        drop(server);
        answering + start.elapsed()
    }
}

fn send(end: &mut Connection) -> Vec<u8> {
    let mut flight = Vec::new();
    end.write_tls(&mut flight).unwrap();
    flight
}

fn receive(end: &mut Connection, mut flight: &[u8]) {
    end.read_tls(&mut flight).unwrap();
    end.process_new_packets().unwrap();
}

pub fn rows(report: &Report) {
    let on_ed25519 = authority!(|n| ed25519::SigningKey::from_bytes(&[n; _]), b"\x2b\x65\x70");
    let on_p256 = authority!(
        |n| p256::SigningKey::from_bytes(&[n; _]).unwrap(),
        b"\x2a\x86\x48\xce\x3d\x04\x03\x02",
        to_der
    );
    let on_p384 = authority!(
        |n| p384::SigningKey::from_bytes(&[n; _]).unwrap(),
        b"\x2a\x86\x48\xce\x3d\x04\x03\x03",
        to_der
    );

    // Both rows of a pair of providers, the first of whose groups is the one negotiated.
    let race = |name: &str, ours: CryptoProvider, theirs: CryptoProvider, authority: &Authority| {
        // A group or a key that stayed with the provider would have it race itself.
        assert!(!std::ptr::addr_eq(ours.kx_groups[0], theirs.kx_groups[0]));
        let key = PrivatePkcs8KeyDer::from(authority.servers[0].0.clone());
        let key = ours.key_provider.load_private_key(key.into()).unwrap();
        assert!(format!("{key:?}").contains("(SigningKey"));

        let group = theirs.kx_groups[0].name();
        let sides = || [&ours, &theirs].map(|it| handshakes(it.clone(), group, authority));
        let [ours, theirs] = sides().map(Side::one);
        report.row(name, ours, YARDSTICK, theirs);
        let [ours, theirs] = sides().map(Side::part);
        report.row(&format!("{name}, server alone"), ours, YARDSTICK, theirs);
    };

    let only = |groups: &[&'static dyn SupportedKxGroup]| CryptoProvider {
        kx_groups: groups.to_vec(),
        ..aws_lc_rs::default_provider()
    };
    let usual = || only(&[kx_group::X25519MLKEM768, kx_group::X25519]);
    race("tls default handshake", upgrade(usual()), usual(), &on_p256);
    let ours = upgrade_with_ml_kem(usual(), &[kx_group::MLKEM768]).unwrap();
    race("tls default handshake, the provider's ML-KEM", ours, usual(), &on_p256);
    // With the provider's whole list, a client also makes a share for P-384.
    let stock = aws_lc_rs::default_provider;
    race("tls default handshake, the provider's groups", upgrade(stock()), stock(), &on_p256);

    let forced: [(&str, &dyn SupportedKxGroup, _); 5] = [
        ("SecP256r1MLKEM768 and P-256", kx_group::SECP256R1MLKEM768, &on_p256),
        ("SecP384r1MLKEM1024 and P-384", kx_group::SECP384R1MLKEM1024, &on_p384),
        ("X25519 and Ed25519", kx_group::X25519, &on_ed25519),
        ("P-256 and P-256", kx_group::SECP256R1, &on_p256),
        ("P-384 and P-384", kx_group::SECP384R1, &on_p384),
    ];
    for (name, group, authority) in forced {
        let theirs = only(&[group]);
        race(&format!("tls handshake, {name}"), upgrade(theirs.clone()), theirs, authority);
    }
}
