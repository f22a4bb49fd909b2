//! Handshakes in memory, with each of our groups and kinds of certificate.

use quadrille::{ed448, ed25519, p256, p384};
use quadrille_testkit::der::self_signed;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{CertificateError, ClientConnection, Connection, Error, NamedGroup};
use rustls::{ServerConnection, version};

use crate::common::{
    Identity, aws_lc, everything, names, unchanged, versions_and_groups, with_curve448,
};

/// A key, and a certificate that the upgraded provider signs with it.
fn identity(key: &[u8], signature_oid: &[u8]) -> Identity {
    let (provider, key) = (with_curve448(), PrivatePkcs8KeyDer::from(key.to_vec()));
    let signing = provider.key_provider.load_private_key(key.clone_key().into()).unwrap();
    let schemes = provider.signature_verification_algorithms.supported_schemes();
    let sign = |body: &[u8]| signing.choose_scheme(&schemes).unwrap().sign(body).unwrap();
    let certificate = self_signed(&signing.public_key().unwrap(), signature_oid, sign);
    Identity { certificate: certificate.into(), key: key.into() }
}

/// Ed25519, P-384, P-256 and Ed448, with every byte of their secrets `seed`.
pub(crate) fn identities(seed: u8) -> [Identity; 4] {
    let ecdsa_with_sha256 = b"\x2a\x86\x48\xce\x3d\x04\x03\x02";
    let ecdsa_with_sha384 = b"\x2a\x86\x48\xce\x3d\x04\x03\x03";
    [
        identity(&ed25519::SigningKey::from_bytes(&[seed; _]).to_der(), b"\x2b\x65\x70"),
        identity(&p384::SigningKey::from_bytes(&[seed; _]).unwrap().to_der(), ecdsa_with_sha384),
        identity(&p256::SigningKey::from_bytes(&[seed; _]).unwrap().to_der(), ecdsa_with_sha256),
        identity(&ed448::SigningKey::from_bytes(&[seed; _]).to_der(), b"\x2b\x65\x71"),
    ]
}

/// Delivers all that `sender` has to say.
pub(crate) fn pass(sender: &mut Connection, receiver: &mut Connection) -> Result<(), Error> {
    let mut flight = Vec::new();
    while sender.wants_write() {
        sender.write_tls(&mut flight).unwrap();
    }
    let mut rest = &flight[..];
    while !rest.is_empty() {
        receiver.read_tls(&mut rest).unwrap();
        receiver.process_new_packets()?;
    }
    Ok(())
}

/// Passes flights until the handshake is over, and returns its two ends in either order.
pub(crate) fn run(
    client: ClientConnection,
    server: ServerConnection,
) -> Result<[Connection; 2], Error> {
    let mut ends: [Connection; 2] = [client.into(), server.into()];
    while ends[0].wants_write() {
        let [sender, receiver] = &mut ends;
        pass(sender, receiver)?;
        ends.swap(0, 1);
    }
    assert!(!ends[0].is_handshaking() && !ends[1].is_handshaking());
    Ok(ends)
}

fn handshake(
    (client, at_client): (&Identity, CryptoProvider),
    (server, at_server): (&Identity, CryptoProvider),
    version: &'static rustls::SupportedProtocolVersion,
    group: NamedGroup,
) -> Result<(), Error> {
    let client = client.client(at_client, group, version);
    let ends = run(
        ClientConnection::new(client, "localhost".try_into().unwrap())?,
        ServerConnection::new(server.server(at_server, group))?,
    )?;
    for end in &ends {
        assert_eq!(end.negotiated_key_exchange_group().unwrap().name(), group);
    }
    Ok(())
}

#[test]
fn handshakes_succeed_with_ourselves_and_with_both_stock_providers() {
    let ours = [everything(), quadrille_rustls::upgrade(aws_lc())];
    let peers = [everything(), unchanged(), aws_lc()];
    let has_ed448 = |provider: &CryptoProvider| {
        let schemes = provider.signature_verification_algorithms.supported_schemes();
        schemes.contains(&rustls::SignatureScheme::ED448)
    };
    for (kind, identity) in identities(1).iter().enumerate() {
        for (version, group) in versions_and_groups() {
            let able =
                |it: &&CryptoProvider| names(it).contains(&group) && (kind < 3 || has_ed448(it));
            for ours in ours.iter().filter(able) {
                for peer in peers.iter().filter(able) {
                    for (client, server) in [(ours, peer), (peer, ours)] {
                        let ends = ((identity, client.clone()), (identity, server.clone()));
                        handshake(ends.0, ends.1, version, group).unwrap();
                    }
                }
            }
        }
    }
}

#[test]
fn a_certificate_signed_by_another_key_is_refused() {
    for (trusted, forged) in identities(1).iter().zip(&identities(2)) {
        let (client, server) = ((trusted, with_curve448()), (forged, with_curve448()));
        let result = handshake(client, server, &version::TLS13, NamedGroup::X25519);
        assert_eq!(result, Err(CertificateError::BadSignature.into()));
    }
}
