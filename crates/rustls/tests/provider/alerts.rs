//! A short, oversized or invalid key share ends the handshake with `illegal_parameter`.

use rustls::crypto::{
    ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup,
};
use rustls::{AlertDescription, ClientConnection, Connection, Error, NamedGroup, PeerMisbehaved};
use rustls::{ServerConnection, version::TLS13};

use crate::common::{everything, find, hybrids};
use crate::handshakes::{identities, pass};
use crate::policy::with_groups;

/// A peer that sends this share, as a client or as a server.
#[derive(Clone, Debug)]
struct Sends(NamedGroup, Vec<u8>);

impl SupportedKxGroup for Sends {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(self.clone()))
    }

    fn start_and_complete(&self, _: &[u8]) -> Result<CompletedKeyExchange, Error> {
        Ok(CompletedKeyExchange {
            group: self.0,
            pub_key: self.1.clone(),
            secret: vec![1; 32].into(),
        })
    }

    fn name(&self) -> NamedGroup {
        self.0
    }
}

impl ActiveKeyExchange for Sends {
    fn complete(self: Box<Self>, _: &[u8]) -> Result<SharedSecret, Error> {
        Ok(vec![1; 32].into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.1
    }

    fn group(&self) -> NamedGroup {
        self.0
    }
}

/// The errors of our end and of a peer that sends `share`.
fn errors(ours: &CryptoProvider, group: NamedGroup, share: Vec<u8>, we_serve: bool) -> [Error; 2] {
    let (identity, ours) = (&identities(1)[0], ours.clone());
    let peer = with_groups(&[Box::leak(Box::new(Sends(group, share)))]);
    let (client, server) = if we_serve { (peer, ours) } else { (ours, peer) };
    let (client, name) = (identity.client(client, group, &TLS13), "localhost".try_into().unwrap());
    let mut client: Connection = ClientConnection::new(client, name).unwrap().into();
    let mut server: Connection =
        ServerConnection::new(identity.server(server, group)).unwrap().into();
    if we_serve {
        [pass(&mut client, &mut server), pass(&mut server, &mut client)].map(Result::unwrap_err)
    } else {
        pass(&mut client, &mut server).unwrap();
        [pass(&mut server, &mut client), pass(&mut client, &mut server)].map(Result::unwrap_err)
    }
}

/// `good`, spoilt in each way. Its point lies at `point`.
fn bad_shares(good: &[u8], point: std::ops::Range<usize>) -> Vec<Vec<u8>> {
    let with = |other: &[u8]| [&good[..point.start], other, &good[point.end..]].concat();
    let (length, own) = (point.len(), &good[point.clone()]);
    let mut shares = vec![
        good[..1].to_vec(),
        good[1..].to_vec(),
        [good, &[0]].concat(),
        [good, &[0; 8000]].concat(),
        with(&vec![0; length]),
    ];
    if length % 2 == 0 {
        // u = 1 has small order on both Montgomery curves, or on their twists.
        shares.push(with(&[&[1], &vec![0; length - 1][..]].concat()));
    } else {
        let (x, parity) = (&own[1..=length / 2], own[length - 1] & 1);
        shares.extend([
            // Compressed, hybrid form, off the curve, (0, 0), and not reduced.
            with(&[&[2 + parity], x].concat()),
            with(&[&[6 + parity], &own[1..]].concat()),
            with(&[&own[..length - 1], &[own[length - 1] ^ 1]].concat()),
            with(&[&[4], &vec![0; length - 1][..]].concat()),
            with(&[&[4], &vec![0xff; length - 1][..]].concat()),
        ]);
    }
    if length < good.len() {
        shares.extend([own.to_vec(), with(&[])]);
    }
    shares
}

fn refusal() -> [Error; 2] {
    [
        PeerMisbehaved::InvalidKeyShare.into(),
        Error::AlertReceived(AlertDescription::IllegalParameter),
    ]
}

#[test]
fn both_ends_refuse_bad_shares_in_every_group() {
    let provider = everything();
    for group in &provider.kx_groups {
        let (name, client) = (group.name(), group.start().unwrap());
        let answer = group.start_and_complete(client.pub_key()).unwrap().pub_key;
        let length = client.hybrid_component().map_or(answer.len(), |(_, point)| point.len());
        for (good, we_serve) in [(client.pub_key(), true), (&answer[..], false)] {
            let start = if name == NamedGroup::X25519MLKEM768 { good.len() - length } else { 0 };
            for (i, share) in bad_shares(good, start..start + length).into_iter().enumerate() {
                let errors = errors(&provider, name, share, we_serve);
                assert_eq!(errors, refusal(), "{name:?}, share {i}, as server: {we_serve}");
            }
        }

        // rustls's parser refuses an empty share before we see it.
        assert_eq!(group.start_and_complete(&[]).err().as_ref(), refusal().first());
        assert_eq!(client.complete(&[]).err().as_ref(), refusal().first());
    }
}

#[test]
fn a_server_refuses_an_ml_kem_coefficient_of_q_or_more() {
    let provider = everything();
    for (name, (start, rank)) in hybrids().into_iter().zip([(0, 3), (65, 3), (97, 4)]) {
        let group = find(&provider, name);
        // Three bytes hold two coefficients. These are the first pair and the last.
        for at in [start, start + 384 * rank - 3] {
            let with = |low: u32, high: u32| {
                let mut share = group.start().unwrap().pub_key().to_vec();
                share[at..at + 3].copy_from_slice(&(low | high << 12).to_le_bytes()[..3]);
                share
            };
            assert!(group.start_and_complete(&with(3328, 3328)).is_ok());
            for share in [with(3329, 0), with(0, 3329), with(4095, 4095)] {
                assert_eq!(errors(&provider, name, share, true), refusal(), "{name:?} at {at}");
            }
        }
    }
}
