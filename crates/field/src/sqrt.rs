//! Square roots, and powers with public exponents.

use quadrille_platform::Bit;

use crate::backend::FieldBackend;
use crate::element::Fe;
use crate::field::Field;
use crate::outlined;
use crate::words::Words;

/// A field with square roots. The defaults serve any prime p ≡ 3 mod 4.
pub trait SquareRoot: Field {
    /// In each lane, a square root of `u / v` and whether it is one: whether `v · root² = u`.
    ///
    /// By default that is u·(uv)^((p - 3) / 4).
    #[inline(always)]
    fn sqrt_ratio<B: FieldBackend<Field = Self>>(u: &Fe<B>, v: &Fe<B>) -> (Fe<B>, B::Lanes<Bit>) {
        assert!(Self::MODULUS.as_ref()[0] % 4 == 3, "this prime needs a square root of its own");
        outlined!(u.backend(), {
            let root = u * Self::power_p34(&(u * v));
            (root, (v * root.square()).equals(u))
        })
    }

    /// [`sqrt_ratio`](Self::sqrt_ratio), but where `u / v` is no square the result is a root of ζ
    /// times that. ζ is -1 if p ≡ 3 mod 4, and otherwise the even root of -1.
    #[inline(always)]
    fn sqrt_ratio_or_twisted<B: FieldBackend<Field = Self>>(
        u: &Fe<B>,
        v: &Fe<B>,
    ) -> (Fe<B>, B::Lanes<Bit>) {
        Self::sqrt_ratio(u, v)
    }

    /// x^((p - 3) / 4), for which a prime may have a shorter chain.
    #[inline(always)]
    fn power_p34<B: FieldBackend<Field = Self>>(x: &Fe<B>) -> Fe<B> {
        power(x, &Self::MODULUS.shifted_right(2))
    }
}

/// [`SquareRoot::sqrt_ratio`] in GF(p²), for p ≡ 3 mod 4 and the stored form of i = √-1.
///
/// For a = uv, the guess u·a^((p - 3) / 4) squares to α·u/v with α = a^((p - 1) / 2). If a is
/// a square then α has norm 1, and (1 + α)^(p - 1) = 1/α unless α = -1.
#[allow(dead_code, reason = "a build may have no extension field")]
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn complex_sqrt_ratio<F: SquareRoot, B: FieldBackend<Field = F>>(
    u: &Fe<B>,
    v: &Fe<B>,
    i: &F::Words,
) -> (Fe<B>, B::Lanes<Bit>) {
    outlined!(u.backend(), {
        let (backend, a) = (u.backend(), u * v);
        let power = F::power_p34(&a);
        let shifted = (power.square() * a + Fe::one(backend)).reduce();
        let inverse_root = F::power_p34(&shifted).square() * shifted;
        let root =
            u * power * Fe::select(&shifted.is_zero(), &Fe::splat(backend, i), &inverse_root);
        (root, (v * root.square()).equals(u))
    })
}

/// x^(2^n - 1) for n = 15, 30 and 32, with which the chains of NIST's primes start.
#[allow(dead_code, reason = "a build may have neither prime")]
#[inline(always)]
pub(crate) fn runs_of_ones<B: FieldBackend>(x: &Fe<B>) -> [Fe<B>; 3] {
    let ones_2 = x.square() * x;
    let ones_3 = ones_2.square() * x;
    let ones_6 = ones_3.square_times(3) * ones_3;
    let ones_12 = ones_6.square_times(6) * ones_6;
    let ones_15 = ones_12.square_times(3) * ones_3;
    let ones_30 = ones_15.square_times(15) * ones_15;
    [ones_15, ones_30, ones_30.square_times(2) * ones_2]
}

/// `x` to a public power, by fixed windows of three bits.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn power<B: FieldBackend, W: Words>(x: &Fe<B>, exponent: &W) -> Fe<B> {
    outlined!(x.backend(), {
        let mut powers = [*x; 7];
        for i in 1..powers.len() {
            powers[i] = &powers[i - 1] * x;
        }
        let mut power = Fe::one(x.backend());
        for start in (0..64 * W::LEN).step_by(3).rev() {
            power = power.square_times(3);
            if let digit @ 1.. = exponent.bits_from(start) as usize % 8 {
                power = power * &powers[digit - 1];
            }
        }
        power
    })
}
