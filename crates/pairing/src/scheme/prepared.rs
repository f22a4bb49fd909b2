//! Points of G2 with their lines.

use core::fmt;

use quadrille_field::{Bit, Flat, Words};
use quadrille_group::engine::PointType;
use quadrille_group::formats::affine;
use zeroize::Zeroize;

use super::{Engine, G2, G2Curve, Prime};
use crate::encoding::twist_point;
use crate::extension::StoredLine;
use crate::jobs::Lines;
use crate::miller::schedule::Schedule;

/// A point of G2 with the lines of its Miller loop, for one that is paired often, such as a part of a
/// verifying key. See [`multi_pairing_prepared`](super::multi_pairing_prepared).
///
/// It takes up to 17 KiB and needs no heap. It is wiped on drop, but a move may leave a copy, so put
/// one of a secret point in a `Box`, with [`Engine::prepare_into`].
#[derive(Clone)]
pub struct PreparedG2 {
    point: G2,
    pub(super) lines: [StoredLine; Prime::STEPS.len()],
}

impl PreparedG2 {
    /// Computes the lines of `point`, in constant time.
    pub fn new(point: &G2) -> Self {
        Engine::new().prepare(point)
    }

    /// The point that was prepared.
    pub fn point(&self) -> &G2 {
        &self.point
    }

    pub(super) fn is_identity(&self) -> Bit {
        self.point.coordinates()[2].is_zero()
    }
}

impl Engine {
    /// As [`PreparedG2::new`].
    #[inline]
    pub fn prepare(self, point: &G2) -> PreparedG2 {
        let mut prepared = PreparedG2 { point: G2::IDENTITY, lines: Flat::CLEARED };
        self.prepare_into(point, &mut prepared);
        prepared
    }

    /// Prepares `point` in the place of another, so that no copy of its lines is made.
    #[inline(never)]
    pub fn prepare_into(self, point: &G2, prepared: &mut PreparedG2) {
        self.plan().guard(0, || {
            let [q] = &affine::<G2Curve, 1>(1, &|_| point.coordinates());
            self.plan().run(Lines(&twist_point(q), &mut prepared.lines));
            prepared.point = *point;
        });
    }
}

impl From<&G2> for PreparedG2 {
    fn from(point: &G2) -> Self {
        Self::new(point)
    }
}

impl Drop for PreparedG2 {
    fn drop(&mut self) {
        self.point.zeroize();
        self.lines.as_words_mut().fill(0);
        zeroize::optimization_barrier(&self.lines);
    }
}

impl fmt::Debug for PreparedG2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedG2").field(&self.point).finish()
    }
}
