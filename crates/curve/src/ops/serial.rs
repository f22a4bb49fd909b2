//! Constant-time operations on a few points, which stay on words.

use quadrille_field::{Fe, FieldBackend, Job, Work};

use crate::curve::Affine;
use crate::law::{GroupCurve, GroupLaw, Stored};
use crate::mul::PointOps;

/// P + Q, or P - Q if the public flag is set.
pub struct Add<'a, C: GroupCurve>(pub &'a Stored<C>, pub &'a Stored<C>, pub bool);

impl<C: GroupCurve> Job<C::Field> for Add<'_, C> {
    type Output = Stored<C>;

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Stored<C> {
        C::Law::add(backend, self.0, self.1, self.2)
    }
}

/// P, doubled so many times.
pub struct Double<'a, C: GroupCurve>(pub &'a Stored<C>, pub usize);

impl<C: GroupCurve> Job<C::Field> for Double<'_, C> {
    type Output = Stored<C>;

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Stored<C> {
        let mut point = C::Law::load(backend, &B::lanes(|_| self.0));
        point.double_assign(self.1);
        C::Law::store_uniform(&point)
    }
}

/// Writes X/Z and Y/Z of each point, which the function gives by its number, with one inversion in
/// all (Montgomery's trick). A point at infinity becomes (0, 0).
pub struct Normalize<'a, C: GroupCurve>(
    pub &'a dyn Fn(usize) -> &'a Stored<C>,
    pub &'a mut [Affine<C>],
);

impl<C: GroupCurve> Job<C::Field> for Normalize<'_, C> {
    type Output = ();

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        let Self(point, out) = self;
        let (zero, one) = (Fe::zero(backend), Fe::one(backend));
        let mut product = one;
        // For now x holds the product of the earlier Zs, and y this Z. At infinity they are 0 and 1.
        for (i, out) in out.iter_mut().enumerate() {
            let z = Fe::splat(backend, &point(i).as_ref()[2]);
            let infinite = z.is_zero();
            let (before, z) =
                (Fe::select(&infinite, &zero, &product), Fe::select(&infinite, &one, &z));
            *out = Affine { x: before.store()[0], y: z.store()[0] };
            product = product * z;
        }
        let mut inverse = product.invert();
        for (i, out) in out.iter_mut().enumerate().rev() {
            let (coordinates, scale) = (point(i).as_ref(), inverse * Fe::splat(backend, &out.x));
            inverse = inverse * Fe::splat(backend, &out.y);
            out.x = (Fe::splat(backend, &coordinates[0]) * scale).store()[0];
            out.y = (Fe::splat(backend, &coordinates[1]) * scale).store()[0];
        }
    }
}
