//! Multiples of affine points on a short Weierstrass curve, for key exchange.

use quadrille_field::{FieldBackend, Job, Work};

use crate::curve::{Integer, Scalar};
use crate::models::weierstrass::{AffineLanes, Entry, PrimeCurve, variable_base};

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
