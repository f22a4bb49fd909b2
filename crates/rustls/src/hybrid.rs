//! The hybrid groups of RFC 10024. Each share, and the shared secret, is a curve's and ML-KEM's
//! end to end.

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::Group;
use crate::exchange::{Curve, INVALID_SHARE, Replacement, shared_secret};

/// What RFC 10024, section 4, says of a group.
#[derive(Clone, Copy, Debug)]
struct Layout {
    /// A number, since older rustls lacks a name for SecP384r1MLKEM1024.
    code_point: u16,
    curve: Curve,
    ml_kem: ParameterSet,
    curve_first: bool,
}

/// ML-KEM's name in TLS, and the lengths of its messages (FIPS 203, table 3).
#[derive(Clone, Copy, Debug)]
struct ParameterSet {
    name: NamedGroup,
    encapsulation_key: usize,
    ciphertext: usize,
}

const ML_KEM_768: ParameterSet =
    ParameterSet { name: NamedGroup::MLKEM768, encapsulation_key: 1184, ciphertext: 1088 };
const ML_KEM_1024: ParameterSet =
    ParameterSet { name: NamedGroup::MLKEM1024, encapsulation_key: 1568, ciphertext: 1568 };

const X25519_ML_KEM_768: Layout =
    Layout { code_point: 0x11ec, curve: Curve::X25519, ml_kem: ML_KEM_768, curve_first: false };
const P256_ML_KEM_768: Layout =
    Layout { code_point: 0x11eb, curve: Curve::P256, ml_kem: ML_KEM_768, curve_first: true };
const P384_ML_KEM_1024: Layout =
    Layout { code_point: 0x11ed, curve: Curve::P384, ml_kem: ML_KEM_1024, curve_first: true };

impl Layout {
    /// The two parts in the order of the wire.
    fn order<'a>(&self, curve: &'a [u8], ml_kem: &'a [u8]) -> [&'a [u8]; 2] {
        if self.curve_first { [curve, ml_kem] } else { [ml_kem, curve] }
    }

    /// The curve's part of `share`, and ML-KEM's, which must have `ml_kem_length` bytes.
    fn split<'a>(&self, share: &'a [u8], ml_kem_length: usize) -> Result<[&'a [u8]; 2], Error> {
        let curve_length = self.curve.share_length();
        if share.len() != curve_length + ml_kem_length {
            return Err(INVALID_SHARE);
        }
        Ok(if self.curve_first {
            [&share[..curve_length], &share[curve_length..]]
        } else {
            [&share[ml_kem_length..], &share[..ml_kem_length]]
        })
    }

    fn combine(&self, curve: &SharedSecret, ml_kem: &SharedSecret) -> SharedSecret {
        shared_secret(&self.order(curve.secret_bytes(), ml_kem.secret_bytes()))
    }
}

/// Our hybrid of the same name, if there is one and `ml_kem` has its parameter set.
pub(crate) fn replace(theirs: Group, ml_kem: &[Group]) -> Option<Group> {
    let layouts = [X25519_ML_KEM_768, P256_ML_KEM_768, P384_ML_KEM_1024];
    let layout =
        layouts.into_iter().find(|layout| layout.code_point == u16::from(theirs.name()))?;
    let ml_kem = *ml_kem.iter().find(|group| group.name() == layout.ml_kem.name)?;
    // This decides which shares a client sends, and only a running exchange tells it.
    let reuses_share = theirs.start().ok()?.hybrid_component().is_some();
    Some(Replacement::leak(Hybrid { layout, ml_kem, reuses_share }, theirs))
}

/// Adds the hybrids that `groups` lacks, where [`add_hybrids`](crate::add_hybrids) says.
#[cfg(feature = "ml-kem")]
pub(crate) fn add_missing(groups: &mut Vec<Group>) {
    use crate::ml_kem;

    static EARLY: [Hybrid; 2] = [
        Hybrid { layout: X25519_ML_KEM_768, ml_kem: ml_kem::ML_KEM_768, reuses_share: true },
        Hybrid { layout: P256_ML_KEM_768, ml_kem: ml_kem::ML_KEM_768, reuses_share: true },
    ];
    // rustls 0.23.49 counts this group as classical. Ahead of the curves, it would take the place of
    // a client's classical share, and cost a round trip to every server without hybrids.
    static LAST: Hybrid =
        Hybrid { layout: P384_ML_KEM_1024, ml_kem: ml_kem::ML_KEM_1024, reuses_share: true };

    let missing = EARLY.iter().filter(|ours| groups.iter().all(|it| it.name() != ours.name()));
    let missing = Vec::from_iter(missing.map(|ours| ours as Group));
    let is_early = |group: &Group| EARLY.iter().any(|ours| ours.name() == group.name());
    let place = groups.iter().rposition(is_early).map_or(0, |last| last + 1);
    groups.splice(place..place, missing);
    *groups = crate::with_last(groups, &LAST, |group| group.name());
}

#[derive(Clone, Copy, Debug)]
struct Hybrid {
    layout: Layout,
    ml_kem: Group,
    /// Whether a client may also offer the curve's share by itself, which spares a round trip to a
    /// server without hybrids.
    reuses_share: bool,
}

impl SupportedKxGroup for Hybrid {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (curve, ml_kem) = (self.layout.curve.start()?, self.ml_kem.start()?);
        let share = self.layout.order(curve.pub_key(), ml_kem.pub_key()).concat();
        Ok(Box::new(Client { group: *self, curve, ml_kem, share }))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let layout = &self.layout;
        let [point, key] = layout.split(share, layout.ml_kem.encapsulation_key)?;
        let curve = layout.curve.start_and_complete(point)?;
        let ml_kem = self.ml_kem.start_and_complete(key)?;
        Ok(CompletedKeyExchange {
            group: self.name(),
            pub_key: layout.order(&curve.pub_key, &ml_kem.pub_key).concat(),
            secret: layout.combine(&curve.secret, &ml_kem.secret),
        })
    }

    fn name(&self) -> NamedGroup {
        self.layout.code_point.into()
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

/// A client that waits for the server's share.
struct Client {
    group: Hybrid,
    curve: Box<dyn ActiveKeyExchange>,
    ml_kem: Box<dyn ActiveKeyExchange>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Client {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        let layout = self.group.layout;
        let [point, ciphertext] = layout.split(share, layout.ml_kem.ciphertext)?;
        Ok(layout.combine(&self.curve.complete(point)?, &self.ml_kem.complete(ciphertext)?))
    }

    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        self.group.reuses_share.then(|| (self.curve.group(), self.curve.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.curve.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.group.name()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}
