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
