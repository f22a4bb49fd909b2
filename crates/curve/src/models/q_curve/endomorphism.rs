//! ψ and ψ ± 1 on the x-line.

use quadrille_field::{Fe, FieldBackend, P1271Squared, outlined};

use super::curve::QCurve;
use crate::curve::BackendFor;

/// The four points that a two-dimensional chain meets as differences, where Q = ψP. Each is 1/x,
/// so that it scales the X of a sum. `T` is an element, or its stored form.
#[derive(Clone, Copy)]
pub struct Differences<T> {
    /// P.
    pub p: T,
    /// Q.
    pub q: T,
    /// Q + P.
    pub sum: T,
    /// Q - P.
    pub difference: T,
}

impl<B: FieldBackend<Field = P1271Squared>> Differences<Fe<B>> {
    /// From each lane's x(P), on the curve or on its twist: 126 squares, one inversion and about 20
    /// products. If P has [small order](super::has_small_order), the result means nothing.
    ///
    /// Here x(Q) = S/x̄, and x(Q ∓ P) = (t ± z) / (x·x̄ - S)². The term z has the product of the two
    /// points' y, which is a multiple of y^(p + 1) = (x³ + Ax² + x)^(2^126). The product of the
    /// two numerators is that of the squares of x·x̄ - S and x·S - x̄.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of<C: QCurve>(backend: B, words: &B::Lanes<[u64; 4]>) -> Self
    where
        B: BackendFor<C>,
    {
        outlined!(backend, move {
            let (x, one, a) = (Fe::load(backend, words), Fe::one(backend), Fe::splat(backend, &C::A));
            let bar = Fe::load(backend, &B::lanes(|lane| P1271Squared::conjugate_stored(&words[lane])));
            let quadratic = (x * (x + a) + one).reduce();
            let norm = (x * quadratic).square_times(126);
            let s = Fe::splat(backend, &C::C) * P1271Squared::conjugate(&quadratic);
            let (xs, half_z) = (x * s, Fe::splat(backend, &C::KAPPA) * (bar.square() - one) * norm);
            let t = ((xs + bar) * (x * bar + s) + (a + a) * xs * bar).reduce();
            let (z, denominator) = ((half_z + half_z).reduce(), (xs - bar).square());

            let inverse = (xs * denominator).invert();
            let (over_xs, over_denominator) = (inverse * denominator, inverse * xs);
            Self {
                p: s * over_xs,
                q: x * bar * over_xs,
                sum: (t + z) * over_denominator,
                difference: (t - z) * over_denominator,
            }
        })
    }

    /// The first lane's, in their stored form.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn store(&self) -> Differences<[u64; 4]> {
        let [p, q, sum, difference] =
            [&self.p, &self.q, &self.sum, &self.difference].map(|it| it.store()[0]);
        Differences { p, q, sum, difference }
    }

    /// The same in every lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn splat(backend: B, stored: &Differences<[u64; 4]>) -> Self {
        Self {
            p: Fe::splat(backend, &stored.p),
            q: Fe::splat(backend, &stored.q),
            sum: Fe::splat(backend, &stored.sum),
            difference: Fe::splat(backend, &stored.difference),
        }
    }
}
