//! Constant-time multiples of points, and their sums, on any model.

use quadrille_field::{FieldBackend, Job, Words, Work};

use crate::curve::{Affine, ScalarWords};
use crate::law::{GroupCurve, GroupLaw, Points, Stored, TableEntry, Terms};
use crate::mul::{PointOps, fixed_windows};

/// k·P, for a P whose table is at hand. On an Edwards curve `k` may be as long as the prime.
pub struct FixedBase<'a, C: GroupCurve>(pub &'a [TableEntry<C>], pub &'a ScalarWords<C>);

impl<'a, C: GroupCurve> FixedBase<'a, C> {
    /// For the curve's base point.
    #[inline(always)]
    pub fn of_generator(k: &'a ScalarWords<C>) -> Self {
        Self(C::Law::BASE_TABLE.entries, k)
    }
}

impl<C: GroupCurve> Job<C::Field> for FixedBase<'_, C> {
    type Output = Stored<C>;

    const WORK: Work = Work::FixedBase;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Stored<C> {
        C::Law::store_uniform(&C::Law::fixed_base(backend, self.0, self.1))
    }
}

/// Computes the table of a point for [`FixedBase`]. It is as long as the base point's.
pub struct FillTable<'a, C: GroupCurve>(pub &'a Affine<C>, pub &'a mut [TableEntry<C>]);

impl<C: GroupCurve> Job<C::Field> for FillTable<'_, C> {
    type Output = ();

    const WORK: Work = Work::FixedBase;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        C::Law::fill_table(backend, self.0, self.1);
    }
}

/// One product, or the sum of a few, with the lanes at work on one point.
pub struct ShortSum<'a, C: GroupCurve>(pub Terms<'a, C, Stored<C>>);

impl<C: GroupCurve> Job<C::Field> for ShortSum<'_, C> {
    type Output = Stored<C>;

    const WORK: Work = Work::SecretPoint;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Stored<C> {
        C::Law::store_uniform(&C::Law::short_sum(backend, &self.0))
    }
}

/// A sum of products, of which each lane takes a share.
pub struct LongSum<'a, C: GroupCurve>(pub Terms<'a, C, Stored<C>>);

impl<C: GroupCurve> Job<C::Field> for LongSum<'_, C> {
    type Output = Stored<C>;

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Stored<C> {
        let term = {
            #[inline(always)]
            |group| load_group::<C, B>(backend, &self.0, group * B::LANES)
        };
        let shares = fixed_windows::sum(backend, self.0.count.div_ceil(B::LANES), term);
        let shares = C::Law::store(&shares);
        let mut total = C::Law::load(backend, &B::lanes(|_| &shares[0]));
        for share in &shares.as_ref()[1..] {
            total.add_assign(&C::Law::load(backend, &B::lanes(|_| share)).addend(), false);
        }
        C::Law::store_uniform(&total)
    }
}

/// A product in each lane. The function takes each result, with its number.
pub struct ProductEach<'a, C: GroupCurve>(
    pub Terms<'a, C, Stored<C>>,
    pub &'a mut dyn FnMut(usize, &Stored<C>),
);

impl<C: GroupCurve> Job<C::Field> for ProductEach<'_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        if const { B::LANES == 1 } {
            unreachable!("one lane takes no runs");
        }
        for first in (0..self.0.count).step_by(B::LANES) {
            let (k, points) = load_group::<C, B>(backend, &self.0, first);
            let products = C::Law::store(&C::Law::product_each(backend, &k, &points));
            for (i, product) in (first..self.0.count).zip(products.as_ref()) {
                self.1(i, product);
            }
        }
    }
}

/// The terms from `first` on, one in each lane. Past the last they have a scalar of 0.
#[cfg_attr(not(unoptimized), inline(always))]
fn load_group<C: GroupCurve, B: FieldBackend<Field = C::Field>>(
    backend: B,
    terms: &Terms<'_, C, Stored<C>>,
    first: usize,
) -> (B::Lanes<ScalarWords<C>>, Points<C, B>) {
    let group = B::lanes(|lane| (terms.term)((first + lane).min(terms.count - 1)));
    let k = B::lanes(|lane| if first + lane < terms.count { *group[lane].0 } else { Words::ZERO });
    (k, C::Law::load(backend, &B::lanes(|lane| group[lane].1)))
}
