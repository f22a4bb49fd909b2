//! What the subjects of RFC 7748 have in common.

use std::collections::HashSet;
use std::hint::black_box;

use num_bigint::BigUint;
use quadrille_curve::Dispatch;
use quadrille_curve::montgomery::{clamp, decode_u};
use quadrille_curve::ops::montgomery::Ladder;
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::random::TestRng;

use super::{Curve, N, ORDER, model, xdh};

/// The bytes of a scalar.
pub(crate) const K: usize = N;
/// What a batch's error calls its points.
pub(crate) const POINTS: &str = "u-coordinates";

/// A key that an exchange takes.
pub(crate) fn peer(rng: &mut TestRng) -> [u8; N] {
    rng.bytes()
}

/// Every encoding of a point of small order, on the curve or its twist.
pub(crate) fn small_order_peers() -> Vec<[u8; N]> {
    // Multiplying by a curve's prime order leaves a point's small-order part.
    let model = model();
    let on_curve = (2..60u8).map(BigUint::from).filter(|u| model.contains(u));
    let order = ORDER.parse().unwrap();
    let mut found: HashSet<BigUint> = on_curve.map(|u| model.multiply(&order, &u)).collect();
    found.extend([1u8.into(), &model.field.p - 1u8]);
    assert_eq!(found.len(), (1 << (model.cofactor_bits - 1)) + 1);

    let (p, bits) = (&model.field.p, model.field.p.bits());
    let aliases = found.into_iter().flat_map(|u| [&u + p, u]).filter(|u| u.bits() <= bits);
    let top_bit = aliases.flat_map(|u| [&u + (BigUint::from(1u8) << bits), u]);
    top_bit.filter(|u| u.bits() <= 8 * N as u64).map(|u| le_bytes(&u)).collect()
}

/// Keys that an exchange refuses.
pub(crate) fn bad_peers() -> Vec<[u8; N]> {
    small_order_peers()
}

/// The integers that the library derives from a secret.
pub(crate) fn derived(k: &[u8; K]) -> Vec<Vec<u8>> {
    vec![le_bytes::<N>(&model().clamp(k)).to_vec()]
}

/// The code that an exchange wraps in the guard.
pub(crate) fn unguarded(backend: xdh::Backend, k: &[u8; K], u: &[u8; N]) {
    let (k, x) = (&clamp::<Curve>(k), &decode_u::<Curve>(u));
    black_box(Dispatch::<Curve>::pinned(backend).run(Ladder { x, k, bits: 8 * N - 1 }));
}
