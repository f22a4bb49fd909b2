//! Squares in the cyclotomic subgroup, on words (Granger and Scott, "Faster squaring in the cyclotomic
//! subgroup of sixth degree extensions"; Karabina, "Squaring in cyclotomic subgroups"; Longa 2011,
//! Appendix C1).
//!
//! Over GF(p⁴), the square of A + B·w + C·w² is (3A² - 2Ā) + (3s·C² + 2B̄)·w + (3B² - 2C̄)·w², where a
//! bar negates s. So B and C, the compressed form, can do without A.

use quadrille_field::apart;
use quadrille_field::pairing::LazyQuadratic;

use super::dodecic::Fp12;
use super::quadratic::Fp2;

/// x² + ξ·y² and x·y, of which (x + y·s)² is the first plus twice the second times s. A third square
/// would save a product in GF(p), but its sums cost more.
#[cfg_attr(not(unoptimized), inline(always))]
fn halves_of_square<A: LazyQuadratic>(x: &Fp2<A>, y: &Fp2<A>) -> [Fp2<A>; 2] {
    apart!(x.arithmetic(), {
        let (squares, mixed) = (&x.square().plus_xi_times(&y.square()), &(x * y));
        [squares.reduce(), mixed.reduce()]
    })
}

/// See [`Extension::cyclotomic_squares`](crate::extension::Extension::cyclotomic_squares).
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn squares<A: LazyQuadratic>(g: &mut Fp12<A>, count: usize, compressed: bool) {
    const { assert!(A::LANES == 1, "vectors would never reduce the terms in 2g") };
    for _ in 0..count {
        let (b, c) = (&halves_of_square(&g[1], &g[4]), &halves_of_square(&g[2], &g[5]));
        if !compressed {
            let a = &halves_of_square(&g[0], &g[3]);
            g[0].thrice_less_twice(&a[0]);
            g[3].twice_thrice_plus(&a[1]);
        }
        g[2].thrice_less_twice(&b[0]);
        g[5].twice_thrice_plus(&b[1]);
        g[4].thrice_less_twice(&c[0]);
        g[1].twice_thrice_plus(&c[1].times_xi());
    }
}

/// Recovers A = g0 + g1·s from B = g2 + g3·s and C = g4 + g5·s, with one inversion for both elements.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn decompress<A: LazyQuadratic>(elements: &mut [Fp12<A>; 2]) {
    let one = &Fp2::one(elements[0][0].arithmetic());
    // g1 is (ξ·g5² + 3g4² - 2g3) / 4g2, or 2g4·g5 / g3 if g2 = 0. Only 1 has g2 = g3 = 0. There the
    // numerator is 0, so any denominator will do.
    let [first, second] = elements.each_ref().map(|[_, g2, g4, _, g3, g5]| {
        let squares = (&g4.thrice() * g4).plus_xi_times(&g5.square()).reduce();
        let (usual, rare) = (&squares - &g3.twice(), (&g4.twice() * g5).reduce());
        let denominator = Fp2::select(g2.is_zero(), g3, &g2.twice().twice());
        (
            Fp2::select(g2.is_zero(), &rare, &usual),
            Fp2::select(denominator.is_zero(), one, &denominator),
        )
    });
    let inverse = (&first.1 * &second.1).reduce().invert();
    let fractions = [(&first.0, &second.1), (&second.0, &first.1)];
    for ([g0, g2, g4, g1, g3, g5], (numerator, other)) in elements.iter_mut().zip(fractions) {
        *g1 = (&(numerator * other).reduce() * &inverse).reduce();
        let sum = &(&(&g1.twice() * g1) + &(&*g2 * g5)) - &(&g3.thrice() * g4);
        *g0 = &sum.reduce().times_xi() + one;
    }
}
