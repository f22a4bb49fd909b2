//! Tables for a point that is not known until run time.

use quadrille_field::Words;

use super::curve::{Entry, PrimeCurve};
use super::formulas::Formulas;
use super::jacobian::Jacobian;
use super::point::AffineLanes;
use super::rows::{ROW_LEN, odd_multiples};
use crate::curve::BackendFor;
use crate::mul::Lanewise;
use crate::table::Shape;

/// Fills `entries` with the table of this shape for `point`, a row of odd multiples in each lane.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn fill<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    point: &Entry<C>,
    shape: Shape,
    entries: &mut [Entry<C>],
) {
    assert!(shape.row_len() == ROW_LEN && shape.entries() == entries.len());
    let mut next = Jacobian::<C, B>::from_affine(&AffineLanes::splat(backend, point));
    let mut rows = B::lanes(|_| [[Words::ZERO; 2]; ROW_LEN]);
    for group in entries.as_chunks_mut().0.chunks_mut(B::LANES) {
        let mut firsts = next;
        for lane in 0..group.len() {
            firsts.set_lane(lane, &next);
            next.double_in_place(shape.window * shape.spacing);
        }
        let firsts = firsts.to_projective();
        let inverse = firsts.z.invert();
        let firsts = AffineLanes { x: firsts.x * inverse, y: firsts.y * inverse };
        odd_multiples::<C, B>(&firsts, ROW_LEN, &mut rows);
        group.copy_from_slice(&rows.as_ref()[..group.len()]);
    }
}
