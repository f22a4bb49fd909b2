//! The group law of an Edwards curve, as jobs see it.

use quadrille_field::{Bit, Fe, Field, Hot, Words};

use super::curve::{EdwardsCurve, Entry};
use super::four_way::FourWay;
use super::point::{Point, finish_h, times_minus_a};
use super::two_way::TwoWay;
use super::{fixed_base, precompute, sums};
use crate::curve::{Affine, BackendFor, Integer, ScalarWords, element, store_uniform};
use crate::law::{GroupCurve, GroupLaw, Terms, by_lane};
use crate::mul::straus::Term;
use crate::mul::{fixed_windows, order};
use crate::on_widest;
use crate::table::Table;

/// Extended coordinates, stored as X, Y, Z and T.
pub struct EdwardsLaw;

impl<C: EdwardsCurve + GroupCurve<Law = Self>> GroupLaw<C> for EdwardsLaw {
    type Stored = [Integer<C>; 4];
    type Entry = Entry<C>;
    type Points<B: BackendFor<C>> = Point<C, B>;

    const IDENTITY: Self::Stored = [Words::ZERO, C::Field::ONE, C::Field::ONE, Words::ZERO];
    const ODD_COORDINATES: &[usize] = &[0, 3];
    const BASE_TABLE: Table<'static, Entry<C>> = C::BASE_TABLE;
    const IDENTITY_IS_INFINITE: bool = false;

    #[inline]
    fn long_sum_from(lanes: usize) -> usize {
        if lanes == 8 { 10 } else { 24 }
    }

    fn from_affine(&Affine { x, y }: &Affine<C>) -> (Self::Stored, Bit) {
        let p = Point::<C, _>::from_affine(element::<C>(&x), element::<C>(&y));
        let excess =
            ((p.y.square() - times_minus_a::<C, _>(&p.x.square())).reduce() - p.z).reduce();
        let is_on_curve = (excess + excess).reduce().equals(&(p.t.square() * element::<C>(&C::D2)));
        ([x, y, C::Field::ONE, p.t.store()[0]], is_on_curve[0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load<B: BackendFor<C>>(backend: B, points: &B::Lanes<&Self::Stored>) -> Point<C, B> {
        Point::load_stored(backend, points)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store<B: BackendFor<C>>(p: &Point<C, B>) -> B::Lanes<Self::Stored> {
        by_lane::<B, _, _>(&[p.x.store(), p.y.store(), p.z.store(), p.t.store()])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_uniform<B: BackendFor<C>>(p: &Point<C, B>) -> Self::Stored {
        store_uniform([&p.x, &p.y, &p.z, &p.t])
    }

    /// In one frame, since copies between calls would take as long as the nine products.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add<B: BackendFor<C>>(
        backend: B,
        p: &Self::Stored,
        q: &Self::Stored,
        subtract: bool,
    ) -> Self::Stored {
        let backend = Hot::<B, 9>(backend);
        let (x, y) = (Fe::splat(backend, &q[0]), Fe::splat(backend, &q[1]));
        let (minus, plus) = if subtract { (y + x, y - x) } else { (y - x, y + x) };
        let c = Fe::splat(backend, &p[3]) * Fe::splat(backend, &q[3]);
        let (x, y, z) =
            (Fe::splat(backend, &p[0]), Fe::splat(backend, &p[1]), Fe::splat(backend, &p[2]));
        let (a, b, d) = ((y - x) * minus, (y + x) * plus, (z + z) * Fe::splat(backend, &q[2]));
        let c = c * Fe::splat(backend, &C::D2);
        let (e, h) = (b - a, finish_h::<C, _>(&a, &b, &x, [&minus, &plus]));
        let (f, g) = if subtract { (d + c, d - c) } else { (d - c, d + c) };
        [(e * f).store()[0], (g * h).store()[0], (f * g).store()[0], (e * h).store()[0]]
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn fixed_base<B: BackendFor<C>>(
        backend: B,
        entries: &[Entry<C>],
        k: &ScalarWords<C>,
    ) -> Point<C, B> {
        fixed_base::multiply(backend, &C::BASE_TABLE.with_entries(entries), k)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn fill_table<B: BackendFor<C>>(backend: B, point: &Affine<C>, entries: &mut [Entry<C>]) {
        if const { C::BASE_TABLE.shape.row_len() == 8 } {
            precompute::fill::<C, B, 8>(backend, point, C::BASE_TABLE.shape, entries);
        } else {
            precompute::fill::<C, B, 16>(backend, point, C::BASE_TABLE.shape, entries);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn short_sum<B: BackendFor<C>>(backend: B, terms: &Terms<'_, C>) -> Point<C, B> {
        on_widest!(B: Point<C, B>, TwoWay<C, B>, FourWay<C, B> => fixed_windows::short_sum(backend, terms))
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
        sums::straus_vartime(backend, base, terms)
    }

    #[cfg(feature = "alloc")]
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pippenger_vartime<B: BackendFor<C>>(backend: B, terms: &[Term<C>]) -> Point<C, B> {
        sums::pippenger_vartime(backend, terms)
    }
}
