//! Rows of affine odd multiples, by the LM scheme with one inversion (Longa 2011, section 3.2, case 2a).

use quadrille_field::{Fe, FieldBackend, WordsOf, outlined};

use super::curve::WeierstrassCurve;
use super::notation::Linear;
use super::point::AffineLanes;
use crate::curve::{BackendFor, Integer};

/// The odd multiples that digits of five bits need.
pub(super) const ROW_LEN: usize = 16;

/// x and y of P, 3P, 5P and so on.
pub(super) type Row<W> = [[W; 2]; ROW_LEN];

/// The first `count` entries of each lane's row, at 9M + 3S an entry and one inversion.
///
/// 2P is added again and again while it shares its Z with the last sum (Meloni, "New point addition
/// formulae for ECC applications"). The order of P is large, so no two of these points share an x.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn odd_multiples<C: WeierstrassCurve, B: BackendFor<C>>(
    point: &AffineLanes<B>,
    count: usize,
    rows: &mut B::Lanes<Row<Integer<C>>>,
) {
    outlined!(point.x.backend(), {
        // P and 2P, both with Z = 2y.
        let mut z = point.y.twice();
        let (zz, slope) =
            (z.square(), point.x.square().thrice().plus(&Fe::splat(z.backend(), &C::A)));
        let mut last = AffineLanes { x: &point.x * &zz, y: &point.y * &z * &zz };
        let x = slope.square().minus(&last.x).minus(&last.x);
        let mut step = AffineLanes { x, y: (&slope * (last.x - x)).minus(&last.y) };
        store(&last, rows, 0);

        // The Z of entry i is `runs[i]` times that of the entry before.
        let mut runs = [z.loose(); ROW_LEN];
        for i in 1..count {
            runs[i] = last.x - step.x;
            let rise = last.y - step.y;
            let (scale, rise_squared) = (runs[i].square(), rise.square());
            let (step_x, last_x) = (&step.x * &scale, &last.x * &scale);
            z = &z * &runs[i];
            step = AffineLanes { x: step_x, y: &step.y * (last_x - step_x) };
            let x = rise_squared.minus(&step_x).minus(&last_x);
            last = AffineLanes { x, y: (&rise * (step_x - x)).minus(&step.y) };
            store(&last, rows, i);
        }

        let mut inverse = z.invert();
        for i in (0..count).rev() {
            let entry = AffineLanes::load(z.backend(), &B::lanes(|lane| &rows[lane][i]));
            let (squared, y) = (inverse.square(), &entry.y * &inverse);
            inverse = &inverse * &runs[i];
            store(&AffineLanes { x: &entry.x * &squared, y: &y * &squared }, rows, i);
        }
    })
}

/// Sets entry `i` of each lane's row. As words it takes less than half the stack of vectors.
#[cfg_attr(not(unoptimized), inline(always))]
fn store<B: FieldBackend>(point: &AffineLanes<B>, rows: &mut B::Lanes<Row<WordsOf<B>>>, i: usize) {
    let (x, y) = (point.x.store(), point.y.store());
    for lane in 0..B::LANES {
        rows[lane][i] = [x[lane], y[lane]];
    }
}
