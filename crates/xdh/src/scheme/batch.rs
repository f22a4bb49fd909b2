//! Lazy batches of keys and of exchanges.

use quadrille_keys::chunked;
use quadrille_keys::secret::SecretBytes;

use super::super::instance::arithmetic;
use super::super::parameters::PEER_CHECK;
use super::engine::Engine;
use super::error::Result;
use super::function::Point;
use super::public::PublicKey;
use super::secret::{MultiUseSecret, Secret};
use super::shared::SharedSecret;
use crate::{BUILD, Purpose};

/// The shared secret of each pair, in order. A bad peer fails alone.
///
/// It takes any count, in constant memory: pairs are read and computed a chunk at a time,
/// as results are asked for.
pub fn diffie_hellman_batch<'s, 'p, S: MultiUseSecret + 's>(
    pairs: impl IntoIterator<Item = (&'s S, &'p PublicKey)>,
) -> impl Iterator<Item = Result<SharedSecret>> {
    Engine::new().diffie_hellman_batch(pairs)
}

/// The public key of each secret, in order, computed as lazily as [`diffie_hellman_batch`].
pub fn public_key_batch<'s, S: Secret + 's>(
    secrets: impl IntoIterator<Item = &'s S>,
) -> impl Iterator<Item = PublicKey> {
    Engine::new().public_key_batch(secrets)
}

impl Engine {
    /// As [`diffie_hellman_batch`].
    pub fn diffie_hellman_batch<'s, 'p, S: MultiUseSecret + 's>(
        self,
        pairs: impl IntoIterator<Item = (&'s S, &'p PublicKey)>,
    ) -> impl Iterator<Item = Result<SharedSecret>> {
        chunked::secret_with_input(
            pairs.into_iter().map(|(secret, peer)| (secret.bytes().0, peer.as_bytes())),
            move |pairs, out| self.multiply_chunk(Purpose::Exchange, pairs, out),
            |(_, peer), shared| take_shared(peer, shared),
        )
    }

    /// As [`public_key_batch`].
    pub fn public_key_batch<'s, S: Secret + 's>(
        self,
        secrets: impl IntoIterator<Item = &'s S>,
    ) -> impl Iterator<Item = PublicKey> {
        chunked::public(
            secrets.into_iter().map(|secret| secret.bytes().0),
            move |k, out| self.multiply_base_chunk(k, out),
            |u| PublicKey::from(*u),
        )
    }
}

/// A bad peer's result is wiped, and has steered nothing.
#[inline(never)]
fn take_shared(peer: &Point, shared: &mut Point) -> Option<Result<SharedSecret>> {
    BUILD.guard(PEER_CHECK, || {
        let shared = SecretBytes::take(shared);
        Some(match arithmetic::check_peer(peer) {
            Ok(()) => SharedSecret::contributory(shared),
            Err(error) => Err(error),
        })
    })
}
