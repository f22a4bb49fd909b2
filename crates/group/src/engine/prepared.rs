//! A point with a table of its multiples, like the generator's.

use alloc::{boxed::Box, vec};

use quadrille_curve::ops::products::{FillTable, FixedBase};
use quadrille_curve::ops::serial::Normalize;
use quadrille_curve::{Affine, Dispatch, GroupCurve, GroupLaw, TableEntry};
use quadrille_field::{Bit, Flat, Task, Words, Work};

use super::{PointType, ScalarType, guard, law};
use crate::formats::Format;

/// The point may be secret, so all is on the heap and is wiped on drop.
#[derive(Clone)]
pub struct Prepared<P: PointType> {
    point: Box<P>,
    entries: Box<[TableEntry<P::Curve>]>,
}

impl<P: PointType> Prepared<P> {
    /// Computes the table. The generator's stands in for that of a point at infinity.
    #[inline(always)]
    pub fn new(dispatch: Dispatch<P::Curve>, point: &P) -> Self {
        let length = <P::Curve as GroupCurve>::Law::BASE_TABLE.entries.len();
        let mut prepared = Self {
            point: Box::new(P::new(law::identity::<P::Curve>())),
            entries: vec![Flat::CLEARED; length].into(),
        };
        let backend = dispatch.backend(Work::FixedBase);
        guard::<P, _>(Task::ProductBatch, backend, || {
            *prepared.point = *point;
            let finite = law::select::<P::Curve>(
                prepared.is_infinite(),
                &P::Format::GENERATOR,
                point.coordinates(),
            );
            let mut affine = [Affine { x: Words::ZERO, y: Words::ZERO }];
            dispatch.run(Normalize(&|_| &finite, &mut affine));
            dispatch.run_on(backend, FillTable(&affine[0], &mut prepared.entries));
        });
        prepared
    }

    /// The point.
    pub fn point(&self) -> &P {
        &self.point
    }

    /// k times the point.
    #[inline(always)]
    pub fn product(&self, dispatch: Dispatch<P::Curve>, k: &P::Scalar) -> P {
        let backend = dispatch.backend(Work::FixedBase);
        guard::<P, _>(Task::FixedBase, backend, || {
            let k = Words::select(self.is_infinite(), &Words::ZERO, k.residue().words());
            P::new(dispatch.run_on(backend, FixedBase(&self.entries, &k)))
        })
    }

    fn is_infinite(&self) -> Bit {
        self.point.coordinates().as_ref()[2].is_zero()
    }
}

impl<P: PointType> Drop for Prepared<P> {
    fn drop(&mut self) {
        *self.point = P::new(law::identity::<P::Curve>());
        self.entries.fill(Flat::CLEARED);
        zeroize::optimization_barrier(&*self.point);
        zeroize::optimization_barrier(&*self.entries);
    }
}
