//! Products in GF(p⁶), left at double width. An element is its coefficients of 1, v and v².

// A block ends the life of its temporaries, so that the next can have their stack.
#![allow(unused_braces)]

use quadrille_field::apart;
use quadrille_field::pairing::LazyQuadratic;

use super::quadratic::{Fp2, Wide};

/// The coefficients of a factor, wherever they lie.
pub(super) type Fp6<'a, A> = [&'a Fp2<A>; 3];

/// `a + b`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn add<A: LazyQuadratic>(a: Fp6<'_, A>, b: Fp6<'_, A>) -> [Fp2<A>; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// a0·b1 + a1·b0 in one product, given a0·b0 and a1·b1.
#[cfg_attr(not(unoptimized), inline(always))]
fn mixed<A: LazyQuadratic>(a: [&Fp2<A>; 2], b: [&Fp2<A>; 2], [v0, v1]: [&Wide<A>; 2]) -> Wide<A> {
    (&(a[0] + a[1]) * &(b[0] + b[1])).minus_both(v0, v1)
}

/// Karatsuba's six products (Longa 2011, Algorithm 6.2).
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn mul<A: LazyQuadratic>(a: &Fp6<'_, A>, b: &Fp6<'_, A>) -> [Wide<A>; 3] {
    apart!(a[0].arithmetic(), {
        let (v0, v1, v2) = (&(a[0] * b[0]), &(a[1] * b[1]), &(a[2] * b[2]));
        [
            { v0.plus_xi_times(&mixed([a[1], a[2]], [b[1], b[2]], [v1, v2])) },
            { mixed([a[0], a[1]], [b[0], b[1]], [v0, v1]).plus_xi_times(v2) },
            { &mixed([a[0], a[2]], [b[0], b[2]], [v0, v2]) + v1 },
        ]
    })
}

/// `a · (b0 + b1·v)`, in five products.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn mul_sparse<A: LazyQuadratic>(a: &Fp6<'_, A>, b: &[&Fp2<A>; 2]) -> [Wide<A>; 3] {
    apart!(b[0].arithmetic(), {
        let (v0, v1) = (&(a[0] * b[0]), &(a[1] * b[1]));
        [{ v0.plus_xi_times(&(a[2] * b[1])) }, mixed([a[0], a[1]], *b, [v0, v1]), {
            &(a[2] * b[0]) + v1
        }]
    })
}
