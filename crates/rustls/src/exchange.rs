//! Key exchange on a curve.

use quadrille::{p256, p384, x448, x25519};
use quadrille_platform::Task;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};

use crate::{BUILD, Group};

/// rustls answers this with the alert `illegal_parameter`.
pub(crate) const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

/// Our group of the same name, if there is one.
pub(crate) fn replace(theirs: Group) -> Option<Group> {
    let curves = [Curve::X25519, Curve::X448, Curve::P256, Curve::P384];
    let ours = curves.into_iter().find(|ours| ours.name() == theirs.name())?;
    Some(Replacement::leak(ours, theirs))
}

/// Our group, in the versions of TLS that the provider's allows.
#[derive(Debug)]
pub(crate) struct Replacement<G> {
    ours: G,
    theirs: Group,
}

impl<G: SupportedKxGroup + 'static> Replacement<G> {
    pub(crate) fn leak(ours: G, theirs: Group) -> Group {
        Box::leak(Box::new(Self { ours, theirs }))
    }
}

impl<G: SupportedKxGroup> SupportedKxGroup for Replacement<G> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.ours.start()
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.ours.start_and_complete(share)
    }

    fn name(&self) -> NamedGroup {
        self.ours.name()
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        self.ours.usable_for_version(version) && self.theirs.usable_for_version(version)
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    X25519,
    X448,
    P256,
    P384,
}

impl Curve {
    /// TLS has only uncompressed points (RFC 8446, section 4.2.8.2).
    pub(crate) fn share_length(self) -> usize {
        match self {
            Self::X25519 => 32,
            Self::X448 => 56,
            Self::P256 => 65,
            Self::P384 => 97,
        }
    }
}

/// Secrets that can be used by reference, so that each is wiped in its box and never moved out.
enum Secret {
    X25519(x25519::ReusableSecret),
    X448(x448::ReusableSecret),
    P256(p256::SecretKey),
    P384(p384::SecretKey),
}

struct Exchange {
    curve: Curve,
    secret: Secret,
    share: Vec<u8>,
}

impl SupportedKxGroup for Curve {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let secret = match self {
            Self::X25519 => x25519::ReusableSecret::generate().map(Secret::X25519).ok(),
            Self::X448 => x448::ReusableSecret::generate().map(Secret::X448).ok(),
            Self::P256 => p256::SecretKey::generate().map(Secret::P256).ok(),
            Self::P384 => p384::SecretKey::generate().map(Secret::P384).ok(),
        };
        let secret = secret.ok_or(Error::FailedToGetRandomBytes)?;
        let share = match &secret {
            Secret::X25519(secret) => secret.public_key().as_bytes().to_vec(),
            Secret::X448(secret) => secret.public_key().as_bytes().to_vec(),
            Secret::P256(secret) => secret.public_key().to_uncompressed().to_vec(),
            Secret::P384(secret) => secret.public_key().to_uncompressed().to_vec(),
        };
        Ok(Box::new(Exchange { curve: *self, secret, share }))
    }

    fn name(&self) -> NamedGroup {
        match self {
            Self::X25519 => NamedGroup::X25519,
            Self::X448 => NamedGroup::X448,
            Self::P256 => NamedGroup::secp256r1,
            Self::P384 => NamedGroup::secp384r1,
        }
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

impl Exchange {
    fn agree(&self, share: &[u8]) -> Option<SharedSecret> {
        if share.len() != self.curve.share_length() {
            return None;
        }
        let copy = |shared: &dyn AsRef<[u8]>| shared_secret(&[shared.as_ref()]);
        Some(match &self.secret {
            Secret::X25519(own) => copy(own.diffie_hellman(&share.try_into().ok()?).as_ref().ok()?),
            Secret::X448(own) => copy(own.diffie_hellman(&share.try_into().ok()?).as_ref().ok()?),
            Secret::P256(own) => copy(&own.diffie_hellman(&share.try_into().ok()?)),
            Secret::P384(own) => copy(&own.diffie_hellman(&share.try_into().ok()?)),
        })
    }
}

/// `parts` end to end, in a buffer that rustls wipes. Copying passes them through registers, which
/// the guard clears.
pub(crate) fn shared_secret(parts: &[&[u8]]) -> SharedSecret {
    BUILD.guard(Task::Copy, || parts.concat().into())
}

impl ActiveKeyExchange for Exchange {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.agree(share).ok_or(INVALID_SHARE)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.curve.name()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}
