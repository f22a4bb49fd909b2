//! Membership of G2, which Miller's loop tests for free.
//!
//! On G2, π acts as p, and 6u + 2 + p - p² + p³ is a multiple of n. On the whole twist π has the
//! polynomial x² - (6u² + 1)·x + p, whose resultant with 6u + 2 + x - x² + x³ is prime to the cofactor
//! 2p - n on both curves, as a test confirms. So Q is in G2 just if the walk ends at -π³(Q).

use quadrille_curve::bn::BnPrime;
use quadrille_field::Bit;
use quadrille_field::pairing::PortableQuadratic;

use super::{Projective, TwistPoint};
use crate::tower::Fp2;

/// Whether `q`, a point of the twist whose walk came to `end`, is in G2.
pub(crate) fn contains<F: BnPrime>(q: &TwistPoint, end: &Projective) -> Bit {
    let element = |parts| Fp2::splat(PortableQuadratic::<F>::default(), parts);
    let [x, y, z] = end.each_ref().map(element);
    // A coordinate of π³(Q), over Z.
    let image = |coordinate, j: usize| {
        let factor = (&z * &element(&F::FROBENIUS[2][j])).reduce();
        (&element(coordinate).conjugate() * &factor).reduce()
    };
    // A walk that met an exception has Z = 0.
    (&x - &image(&q[0], 2)).is_zero() & (&y + &image(&q[1], 3)).is_zero() & !z.is_zero()
}
