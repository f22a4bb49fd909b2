//! The group law of a short Weierstrass curve, as jobs see it.

use quadrille_field::{Bit, Fe, Field, Words, outlined};

use super::curve::{Entry, PrimeCurve};
use super::formulas::Formulas;
use super::four_way::FourWay;
use super::point::{AffineLanes, Point, cubic};
use super::two_way::TwoWay;
use super::{fixed_base, ladder, precompute, sums, variable_base};
use crate::curve::{Affine, BackendFor, Integer, Scalar, ScalarWords, element};
use crate::law::{GroupCurve, GroupLaw, Terms, by_lane};
use crate::mul::straus::Term;
use crate::mul::{fixed_windows, order};
use crate::on_widest;
use crate::table::Table;

/// Projective coordinates, stored as X, Y and Z. Scalars are below the order.
pub struct WeierstrassLaw;

impl<C: PrimeCurve + GroupCurve<Law = Self>> GroupLaw<C> for WeierstrassLaw {
    type Stored = [Integer<C>; 3];
    type Entry = Entry<C>;
    type Points<B: BackendFor<C>> = Point<C, B>;

    const IDENTITY: Self::Stored = [Words::ZERO, C::Field::ONE, Words::ZERO];
    const ODD_COORDINATES: &[usize] = &[1];
    const BASE_TABLE: Table<'static, Entry<C>> = C::BASE_TABLE;
    const IDENTITY_IS_INFINITE: bool = true;
    const HAS_PRODUCT_EACH: bool = C::LATTICE.is_none();

    /// Without a heap no doublings are shared, so only lanes make up for the complete formulas.
    #[inline]
    fn long_sum_from(lanes: usize) -> usize {
        match lanes {
            4.. => 7,
            _ if cfg!(feature = "alloc") => 3,
            _ => usize::MAX,
        }
    }

    fn from_affine(&Affine { x, y }: &Affine<C>) -> (Self::Stored, Bit) {
        let is_on_curve = element::<C>(&y).square().equals(&cubic::<C, _>(&element::<C>(&x)));
        ([x, y, C::Field::ONE], is_on_curve[0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load<B: BackendFor<C>>(backend: B, points: &B::Lanes<&Self::Stored>) -> Point<C, B> {
        outlined!(backend, move {
            let mut loaded = [Fe::zero(backend); 3];
            for (i, coordinate) in loaded.iter_mut().enumerate() {
                *coordinate = Fe::load(backend, &B::lanes(|lane| points[lane][i]));
            }
            Point::new(loaded[0], loaded[1], loaded[2])
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store<B: BackendFor<C>>(p: &Point<C, B>) -> B::Lanes<Self::Stored> {
        by_lane::<B, _, _>(&[p.x.store(), p.y.store(), p.z.store()])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_uniform<B: BackendFor<C>>(point: &Point<C, B>) -> Self::Stored {
        point.store_uniform()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn fixed_base<B: BackendFor<C>>(
        backend: B,
        entries: &[Entry<C>],
        k: &ScalarWords<C>,
    ) -> Point<C, B> {
        let table = C::BASE_TABLE.with_entries(entries);
        fixed_base::multiply(backend, &table, &Scalar::<C>::from_reduced(*k))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn fill_table<B: BackendFor<C>>(backend: B, point: &Affine<C>, entries: &mut [Entry<C>]) {
        precompute::fill::<C, B>(backend, &[point.x, point.y], C::BASE_TABLE.shape, entries);
    }

    /// The complete formulas are so slow that a few products of full length do better apart, and so
    /// do ladders.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn short_sum<B: BackendFor<C>>(backend: B, terms: &Terms<'_, C>) -> Point<C, B> {
        if const { C::LATTICE.is_some() && !ladder::serves::<C, B>() } {
            return on_widest!(B: Point<C, B>, Point<C, B>, FourWay<C, B> => fixed_windows::short_sum(backend, terms));
        }
        let mut total = Point::infinity(backend);
        for i in 0..terms.count {
            let (k, point) = (terms.term)(i);
            let (point, infinite) =
                finite(&<Self as GroupLaw<C>>::load(backend, &B::lanes(|_| point)));
            let k = Scalar::<C>::from_reduced(Words::select(infinite[0], &Words::ZERO, k));
            total.add_in_place(&variable_base::multiply(&point, &k));
        }
        total
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product_each<B: BackendFor<C>>(
        k: &B::Lanes<ScalarWords<C>>,
        points: &Point<C, B>,
    ) -> Point<C, B> {
        let (points, infinite) = finite(points);
        let k = B::lanes(|lane| Words::select(infinite[lane], &Words::ZERO, &k[lane]));
        variable_base::multiply_each(&points, &B::lanes(|lane| Scalar::<C>::from_reduced(k[lane])))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn times_order<B: BackendFor<C>>(backend: B, point: &Point<C, B>) -> Point<C, B> {
        on_widest!(B: Point<C, B>, TwoWay<C, B>, FourWay<C, B> => order::times_order(backend, point))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn straus_vartime<B: BackendFor<C>>(
        backend: B,
        base: &ScalarWords<C>,
        terms: &[Term<C>],
    ) -> Point<C, B> {
        let lone = if const { B::LANES == 1 && C::LATTICE.is_some() } {
            sums::split_product_vartime(backend, base, terms)
        } else if const { ladder::serves::<C, B>() } {
            sums::long_product_vartime(backend, base, terms)
        } else {
            None
        };
        match lone {
            Some(product) => product,
            None => sums::straus_vartime(backend, base, terms),
        }
    }

    #[cfg(feature = "alloc")]
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pippenger_vartime<B: BackendFor<C>>(backend: B, terms: &[Term<C>]) -> Point<C, B> {
        sums::pippenger_vartime(backend, terms)
    }
}

/// Each lane's point in affine coordinates, and whether it is infinite. The base point stands in for
/// those that are.
#[cfg_attr(not(unoptimized), inline(always))]
fn finite<C: PrimeCurve, B: BackendFor<C>>(
    points: &Point<C, B>,
) -> (AffineLanes<B>, B::Lanes<Bit>) {
    outlined!(points.x.backend(), move {
        let (infinite, inverse) = (points.z.is_zero(), points.z.invert());
        let base = AffineLanes::splat(inverse.backend(), &const { C::BASE_TABLE.entries[0] });
        let x = Fe::select(&infinite, &base.x, &(points.x * inverse));
        (AffineLanes { x, y: Fe::select(&infinite, &base.y, &(points.y * inverse)) }, infinite)
    })
}
