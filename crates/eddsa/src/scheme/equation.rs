//! The verification equation of one signature. Everything here is public, and takes variable time.

use quadrille_curve::mul::straus::Term;
use quadrille_curve::ops::{edwards_vartime::Sum, sums_vartime::Straus};
use quadrille_curve::scalars::Fraction;
use quadrille_curve::{Affine, Dispatch, Scalar, ScalarWords, Stored};
use quadrille_field::Portable;

use super::super::parameters::Curve;

/// The point S·B - R - k·A, which has small order if the signature is valid.
#[derive(Clone, Copy)]
pub(crate) struct Equation {
    pub(crate) a: Affine<Curve>,
    pub(crate) r: Affine<Curve>,
    pub(crate) s: Scalar<Curve>,
    pub(crate) k: Scalar<Curve>,
}

impl Equation {
    /// With k = u/v, this is v·S·B - v·R - u·A, whose other scalars have half the length of B's. Since
    /// v is prime to the order, it has small order only if the equation's point has.
    pub(crate) fn shortened_vartime(&self) -> (ScalarWords<Curve>, [Term<Curve>; 2]) {
        let Fraction { numerator, denominator, negative } = Fraction::<Curve>::of_vartime(&self.k);
        let base = self.s * Scalar::<Curve>::from_canonical(&denominator).0;
        let terms = [
            Term { point: self.r, scalar: denominator, negative: true },
            Term { point: self.a, scalar: numerator, negative: !negative },
        ];
        (*base.words(), terms)
    }

    /// Whether the point has small order.
    pub(crate) fn holds_vartime(&self, dispatch: Dispatch<Curve>) -> bool {
        let (base, terms) = self.shortened_vartime();
        has_small_order(&straus_vartime(dispatch, &base, &terms))
    }
}

/// `base`·B plus a few terms.
pub(crate) fn straus_vartime(
    dispatch: Dispatch<Curve>,
    base: &ScalarWords<Curve>,
    terms: &[Term<Curve>],
) -> Sum<Curve> {
    on_words(&dispatch.run(Straus(base, terms)))
}

pub(crate) fn on_words(point: &Stored<Curve>) -> Sum<Curve> {
    Sum::<Curve>::load_stored(Portable::default(), &[point])
}

pub(crate) fn has_small_order(point: &Sum<Curve>) -> bool {
    point.has_small_order()[0].mask() != 0
}
