//! Multiples of affine points on a short Weierstrass curve, for key exchange and verification.

use quadrille_field::{FieldBackend, Job, Work};

use crate::curve::{Integer, Scalar};
use crate::models::weierstrass::{AffineLanes, Entry, PrimeCurve, side_by_side, variable_base};

/// X, Y and Z of k·P, in constant time.
pub struct VariableBase<'a, C: PrimeCurve>(pub &'a Scalar<C>, pub &'a Entry<C>);

impl<C: PrimeCurve> Job<C::Field> for VariableBase<'_, C> {
    type Output = [Integer<C>; 3];

    const WORK: Work = Work::Ladder;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Self::Output {
        variable_base::multiply::<C, B>(&AffineLanes::splat(backend, self.1), self.0)
            .store_uniform()
    }
}

/// k·P for at most as many pairs as there are lanes, in constant time. It writes the affine x of each.
pub struct VariableBaseEach<'a, C: PrimeCurve>(
    pub &'a [(Scalar<C>, Entry<C>)],
    pub &'a mut [Integer<C>],
);

impl<C: PrimeCurve> Job<C::Field> for VariableBaseEach<'_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        if const { B::LANES == 1 } {
            unreachable!("one lane takes no runs");
        }
        let pairs = B::lanes(|lane| &self.0[lane.min(self.0.len() - 1)]);
        let points = AffineLanes::load(backend, &B::lanes(|lane| &pairs[lane].1));
        let products =
            variable_base::multiply_each::<C, B>(&points, &B::lanes(|lane| pairs[lane].0));
        let x = (products.x * products.z.invert()).store();
        self.1.copy_from_slice(&x.as_ref()[..self.0.len()]);
    }
}

/// [Whether](side_by_side::is_sum_vartime) aG + bQ is ±R, from a and b, and R and Q. It needs eight lanes.
pub struct IsSum<'a, C: PrimeCurve>(pub &'a [Scalar<C>; 2], pub [&'a Entry<C>; 2]);

impl<C: PrimeCurve> IsSum<'_, C> {
    /// Whether the curve's table has the rows for it.
    pub const EXISTS: bool = C::BASE_TABLE.shape.spacing == 1;
}

impl<C: PrimeCurve> Job<C::Field> for IsSum<'_, C> {
    type Output = Option<bool>;

    const WORK: Work = Work::PointPair;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Option<bool> {
        if const { B::LANES == 8 && Self::EXISTS } {
            side_by_side::is_sum_vartime::<C, B>(backend, self.0, self.1)
        } else {
            unreachable!("two points take eight lanes")
        }
    }
}
