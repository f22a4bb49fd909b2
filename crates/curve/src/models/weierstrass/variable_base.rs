//! Constant-time multiplication of any point, by fixed windows (Faz-Hernández 2022, section 5.1.2).

use quadrille_field::{Words, outlined};

use super::curve::PrimeCurve;
use super::formulas::Formulas;
use super::jacobian::Jacobian;
use super::ladder;
use super::point::{AffineLanes, Point};
use super::rows::{ROW_LEN, Row, odd_multiples};
use super::two_way::TwoWay;
use super::xyzz::Xyzz;
use crate::curve::{BackendFor, Integer, Scalar};
use crate::mul::Lanewise;
use crate::mul::fixed_base::scan;
use crate::scalars::OddScalar;

/// k·P in every lane, for a `point` that is the same in every lane.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn multiply<C: PrimeCurve, B: BackendFor<C>>(
    point: &AffineLanes<B>,
    k: &Scalar<C>,
) -> Point<C, B> {
    if const { ladder::serves::<C, B>() } {
        ladder::multiply(point, k)
    } else if const { B::LANES >= 4 } {
        windows::<C, B, Xyzz<C, B>>(point, &B::lanes(|_| *k))
    } else if const { B::LANES == 2 } {
        windows::<C, B, TwoWay<C, B>>(point, &B::lanes(|_| *k))
    } else {
        multiply_each(point, &B::lanes(|_| *k))
    }
}

/// k·P in each lane, for that lane's point and `k`.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn multiply_each<C: PrimeCurve, B: BackendFor<C>>(
    points: &AffineLanes<B>,
    k: &B::Lanes<Scalar<C>>,
) -> Point<C, B> {
    windows::<C, B, Jacobian<C, B>>(points, k)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn windows<C: PrimeCurve, B: BackendFor<C>, S: Formulas<On = C, With = B>>(
    points: &AffineLanes<B>,
    k: &B::Lanes<Scalar<C>>,
) -> Point<C, B> {
    let (backend, mut rows) = (points.x.backend(), B::lanes(|_| [[Words::ZERO; 2]; ROW_LEN]));
    odd_multiples::<C, B>(points, ROW_LEN, &mut rows);
    outlined!(backend, {
        let k = B::lanes(|lane| OddScalar::<C>::new(&k[lane]));
        let (top, window) = (OddScalar::<C>::TOP, OddScalar::<C>::WINDOW);
        let mut total = S::from_affine(&term(backend, &rows, &k, top));
        // Before digit i > 0 is added the sum is m·P, with 32 ≤ m ≤ (n >> 5i) + 32. A digit is below
        // 32 in size, so the sum is neither infinity nor ± the term.
        for index in (1..top).rev() {
            let term = term(backend, &rows, &k, index);
            total.double_in_place(window);
            total.add_affine(&term);
        }
        total.double_in_place(window);
        // The last term may equal the sum, for k near 0 or n. So the complete formula adds it.
        let mut product = total.to_projective();
        product.add_affine(&term(backend, &rows, &k, 0));
        product
    })
}

/// Digit `index` of each lane's scalar, times its point. It reads the whole row.
#[cfg_attr(not(unoptimized), inline(always))]
fn term<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    rows: &B::Lanes<Row<Integer<C>>>,
    k: &B::Lanes<OddScalar<C>>,
    index: usize,
) -> AffineLanes<B> {
    outlined!(backend, {
        let (digits, mut found) =
            (B::lanes(|lane| k[lane].digit(index)), B::lanes(|_| [Words::ZERO; 2]));
        for lane in 0..B::LANES {
            scan(backend, &rows[lane], [digits[lane].magnitude], [&mut found[lane]]);
        }
        let negative = B::lanes(|lane| digits[lane].negative);
        Point::<C, B>::load_entries(backend, &B::lanes(|lane| &found[lane]), &negative)
    })
}
