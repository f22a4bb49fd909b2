//! Sums of multiples of public points, on the widest schedule that the backend has.

use super::curve::PrimeCurve;
use super::jacobian::Jacobian;
use super::optimistic::Optimistic;
use super::point::Point;
use super::two_way::TwoWay;
use super::xyzz::Xyzz;
use crate::curve::{BackendFor, ScalarWords};
use crate::mul::straus::{self, TabledTerm, Term};
use crate::on_widest;

/// `base` · G plus the terms, in every lane, by Straus's method.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn straus_vartime<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    base: &ScalarWords<C>,
    terms: &[Term<C>],
) -> Point<C, B> {
    let base = [TabledTerm { odd_multiples: C::ODD_MULTIPLES, scalar: *base }];
    if const { B::LANES >= 4 } {
        // On vectors, looking for a Z of 0 takes about as long as the addition.
        let sum = straus::sum_vartime::<Optimistic<Xyzz<C, B>>>(backend, &base, terms);
        if sum.z.is_zero()[0].mask() == 0 {
            return sum;
        }
    }
    on_widest!(B: Jacobian<C, B>, TwoWay<C, B>, Xyzz<C, B> => straus::sum_vartime(backend, &base, terms))
}

/// The sum of the terms, in every lane, by Pippenger's method.
#[cfg(feature = "alloc")]
#[cfg_attr(not(unoptimized), inline(always))]
pub fn pippenger_vartime<C: PrimeCurve, B: BackendFor<C>>(
    backend: B,
    terms: &[Term<C>],
) -> Point<C, B> {
    use crate::mul::pippenger;

    on_widest!(B: Jacobian<C, B>, TwoWay<C, B>, Xyzz<C, B> => pippenger::sum_vartime(backend, terms))
}
