//! The pairing, and products of pairings.

use quadrille_curve::{Affine, element};
use quadrille_field::pairing::Parts;
use quadrille_field::{Backend, Bit, Flat, Words};
use quadrille_group::engine::PointType;
use quadrille_group::formats::affine;

use super::{G1, G1Curve, G2, G2Curve, Gt, Plan, PreparedG2, Prime};
use crate::Operation;
use crate::encoding::twist_point;
use crate::jobs::SHARED;
use crate::miller::{self, Arguments, Prepared};
use crate::plan::{CHUNK, Loops};
use crate::tower::select;

/// The optimal ate pairing, with the final exponent (p¹² - 1)/n. It is [`Gt::IDENTITY`] if either
/// point is the identity.
///
/// It is constant time in both points, and wipes the stack that it used.
#[inline]
pub fn pairing(p: &G1, q: &G2) -> Gt {
    Engine::new().pairing(p, q)
}

/// The product of the pairings of any number of pairs, which is much faster than one by one: they
/// share their squarings and one final exponentiation. The empty product is [`Gt::IDENTITY`].
///
/// Its time depends on the number of pairs alone, and its memory on nothing.
#[inline]
pub fn multi_pairing(pairs: &[(G1, G2)]) -> Gt {
    Engine::new().multi_pairing(pairs)
}

/// [`multi_pairing`] of the pairs in both slices, of which the first has its points of G2 prepared.
#[inline]
pub fn multi_pairing_prepared(prepared: &[(G1, &PreparedG2)], others: &[(G1, G2)]) -> Gt {
    Engine::new().multi_pairing_prepared(prepared, others)
}

/// Pairings and their values on a choice of backends. [`G1Engine`](super::G1Engine) and
/// [`G2Engine`](super::G2Engine) are those of the points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Engine(Option<Backend>);

impl Engine {
    /// Runs each operation on the backend that is fastest for it. The functions outside this type use
    /// this one.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Runs every operation on `backend`, or on a relative where that has no kernels for it.
    /// [`backend`](Self::backend) names the one that runs.
    pub const fn pinned(backend: Backend) -> Self {
        Self(Some(backend))
    }

    /// The backend that `operation` runs on.
    pub fn backend(self, operation: Operation) -> Backend {
        self.plan().backend(operation)
    }

    #[inline]
    pub(crate) fn plan(self) -> Plan {
        Plan::new(self.0)
    }

    /// As [`pairing`].
    #[inline(never)]
    pub fn pairing(self, p: &G1, q: &G2) -> Gt {
        self.plan().guard(1, || self.product(&[], &[(*p, *q)]))
    }

    /// As [`multi_pairing`].
    #[inline]
    pub fn multi_pairing(self, pairs: &[(G1, G2)]) -> Gt {
        self.multi_pairing_prepared(&[], pairs)
    }

    /// As [`multi_pairing_prepared`].
    #[inline(never)]
    pub fn multi_pairing_prepared(self, prepared: &[(G1, &PreparedG2)], others: &[(G1, G2)]) -> Gt {
        self.plan().guard(others.len(), || self.product(prepared, others))
    }

    #[inline(never)]
    fn product(self, prepared: &[(G1, &PreparedG2)], others: &[(G1, G2)]) -> Gt {
        let (mut prepared, mut others) = (prepared.chunks(SHARED), others.chunks(CHUNK));
        let mut loops = Loops::new(self.plan());
        while prepared.len() + others.len() > 0 {
            absorb(
                &mut loops,
                prepared.next().unwrap_or_default(),
                others.next().unwrap_or_default(),
            );
        }
        Gt(loops.finish())
    }
}

/// Takes the loops of one chunk of each kind.
#[inline(never)]
fn absorb(loops: &mut Loops<Prime>, prepared: &[(G1, &PreparedG2)], others: &[(G1, G2)]) {
    let mut pairs = [Arguments { p: Flat::CLEARED, q: Flat::CLEARED }; CHUNK];
    let mut with_lines: [Prepared<'_>; SHARED] = [(Flat::CLEARED, &[]); SHARED];
    normalize(prepared, others, &mut with_lines, &mut pairs);
    loops.absorb(&pairs[..others.len()], &with_lines[..prepared.len()], &mut []);
}

/// Brings the points to affine coordinates, with one inversion for each group.
#[inline(never)]
fn normalize<'a>(
    prepared: &[(G1, &'a PreparedG2)],
    others: &[(G1, G2)],
    with_lines: &mut [Prepared<'a>],
    pairs: &mut [Arguments],
) {
    let p = |i: usize| others.get(i).map_or_else(|| &prepared[i - others.len()].0, |pair| &pair.0);
    let ps = affine::<G1Curve, { CHUNK + SHARED }>(others.len() + prepared.len(), &|i| {
        p(i).coordinates()
    });
    for ((out, (_, q)), p) in with_lines.iter_mut().zip(prepared).zip(&ps[others.len()..]) {
        *out = (argument(p, q.is_identity()), &q.lines);
    }
    if !others.is_empty() {
        let qs = affine::<G2Curve, CHUNK>(others.len(), &|i| others[i].1.coordinates());
        for ((out, p), q) in pairs[..others.len()].iter_mut().zip(&ps).zip(&qs) {
            *out = arguments(p, q);
        }
    }
}

/// What the loop takes of `p`. The pairing is 1 if that is the identity, or if the secret bit is set.
fn argument(p: &Affine<G1Curve>, is_trivial: Bit) -> Parts {
    let minus_x = (-element::<G1Curve>(&p.x)).reduce().store()[0];
    select(is_trivial | p.y.is_zero(), &miller::neutral::<Prime>(), &[p.y, minus_x])
}

/// What the loop takes of two points, where (0, 0) is the identity.
pub(crate) fn arguments(p: &Affine<G1Curve>, q: &Affine<G2Curve>) -> Arguments {
    Arguments { p: argument(p, q.y.is_zero()), q: twist_point(q) }
}
