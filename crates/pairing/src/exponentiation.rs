//! The final exponentiation, to exactly (p¹² - 1)/n.

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::PortableQuadratic;

use crate::digits::signed_digits;
use crate::extension::Extension;
use crate::tower::Fp2;

/// `f`, which is not 0, to the power (p⁶ - 1)(p² + 1)(p⁴ - p² + 1)/n.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn final_exponentiation<E: Extension>(e: E, f: &E::Element) -> E::Element {
    hard_part(e, &easy_part(e, f))
}

/// `f` to the power (p⁶ - 1)(p² + 1), which is in the cyclotomic subgroup.
#[cfg_attr(not(unoptimized), inline(always))]
fn easy_part<E: Extension>(e: E, f: &E::Element) -> E::Element {
    apart!(e, {
        // 1/f is the product of its five other conjugates over GF(p²), divided by its norm.
        let mut conjugate = e.conjugate(f);
        let in_sextic = e.mul(f, &conjugate);
        let mut others = e.frobenius(&in_sextic, 2);
        times_image(e, &mut others, None, 2);
        let mut norm = e.stored(&e.mul(&in_sextic, &others));
        norm[0] = Fp2::splat(PortableQuadratic::<E::Prime>::default(), &norm[0]).invert().parts();
        e.mul_assign(&mut others, &e.load(&norm));
        e.square_assign(&mut conjugate);
        e.mul_assign(&mut others, &conjugate);
        times_image(e, &mut others, None, 2);
        others
    })
}

/// `g` to the power (p⁴ - p² + 1)/n, as y0·y1²·y2⁶·y3¹²·y4¹⁸·y5³⁰·y6³⁶ (Scott, Benger, Charlemagne,
/// Dominguez Perez and Kachisa, "On the final exponentiation for calculating pairings on ordinary
/// elliptic curves").
#[cfg_attr(not(unoptimized), inline(always))]
fn hard_part<E: Extension>(e: E, g: &E::Element) -> E::Element {
    apart!(e, {
        let a = &power_u(e, g);
        let b = &power_u(e, a);
        // y1 and y3 to y6 are inverses, so `t0` and `t1` are those of the paper's, inverted.
        let mut t0 = power_u(e, b);
        times_image(e, &mut t0, None, 1); // 1/y6
        e.cyclotomic_squares(&mut t0, 1, false);
        e.mul_assign(&mut t0, a);
        times_image(e, &mut t0, Some(b), 1); // 1/y4
        e.mul_assign(&mut t0, b); // 1/y5
        let mut t1 = e.mul(&t0, b);
        times_image(e, &mut t1, Some(a), 1); // 1/y3
        times_image(e, &mut t0, Some(&e.conjugate(b)), 2); // 1/y2
        e.cyclotomic_squares(&mut t1, 1, false);
        e.mul_assign(&mut t1, &t0);
        e.cyclotomic_squares(&mut t1, 1, false);
        t0 = e.mul(&t1, g); // 1/y1
        e.cyclotomic_squares(&mut t0, 1, false);
        e.mul_assign(&mut t0, &t1);
        t0 = e.conjugate(&t0);
        for k in 1..=3 {
            times_image(e, &mut t0, Some(g), k); // y0
        }
        t0
    })
}

/// Multiplies `product` by `factor` to the power p^k. Without a factor it takes the product itself.
#[cfg_attr(not(unoptimized), inline(always))]
fn times_image<E: Extension>(
    e: E,
    product: &mut E::Element,
    factor: Option<&E::Element>,
    k: usize,
) {
    apart!(e, {
        let image = e.frobenius(factor.unwrap_or(product), k);
        e.mul_assign(product, &image);
    });
}

/// `g`, of the cyclotomic subgroup, to the power u.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn power_u<E: Extension>(e: E, g: &E::Element) -> E::Element {
    apart!(e, {
        let power = if const { E::Prime::U.unsigned_abs().count_ones() == 3 } {
            by_compressed_squares(e, g)
        } else {
            by_windows(e, g)
        };
        if E::Prime::U < 0 { e.conjugate(&power) } else { power }
    })
}

/// `g` to the power |u|, which is odd and has three bits set. Each further bit would need a
/// decompression of its own.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_compressed_squares<E: Extension>(e: E, g: &E::Element) -> E::Element {
    let u = E::Prime::U.unsigned_abs();
    let (middle, top) = ((u - 1).trailing_zeros() as usize, u.ilog2() as usize);
    let mut powers = [*g; 2];
    e.cyclotomic_squares(&mut powers[0], middle, true);
    powers[1] = powers[0];
    e.cyclotomic_squares(&mut powers[1], top - middle, true);
    e.decompress(&mut powers);
    let mut power = e.mul(g, &powers[0]);
    e.mul_assign(&mut power, &powers[1]);
    power
}

/// `g` to the power |u|, which is odd, by signed windows of four bits.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_windows<E: Extension>(e: E, g: &E::Element) -> E::Element {
    let (digits, len) = &const { signed_digits(E::Prime::U.unsigned_abs() as u128, 4) };
    let (mut odd_powers, mut power) = ([*g; 4], *g);
    e.cyclotomic_squares(&mut power, 1, false);
    for i in 1..odd_powers.len() {
        odd_powers[i] = e.mul(&odd_powers[i - 1], &power);
    }
    let entry = |digit: i8| &odd_powers[usize::from(digit.unsigned_abs()) / 2];
    let mut place = len - 1;
    power = *entry(digits[place]);
    for (next, &digit) in digits[..place].iter().enumerate().rev().filter(|(_, digit)| **digit != 0)
    {
        e.cyclotomic_squares(&mut power, place - next, false);
        if digit < 0 {
            e.mul_assign(&mut power, &e.conjugate(entry(digit)));
        } else {
            e.mul_assign(&mut power, entry(digit));
        }
        place = next;
    }
    power
}
