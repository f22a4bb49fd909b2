//! The primes of pairing towers, and their arithmetic while compiling.

use crate::constants::subtract;
use crate::montgomery::words::MontgomeryPrime;

/// A prime p ≡ 3 mod 4 of 254 bits, whose GF(p²), with i² = -1, carries an extension of degree six.
pub trait TowerPrime: MontgomeryPrime<Words = [u64; 4]> {
    /// The real part of ξ = `XI` + i, which is neither a square nor a cube. It is below 16.
    const XI: u32;
}

/// An element of GF(p²): the stored forms of its real and its imaginary part.
pub type Parts = [[u64; 4]; 2];

/// `a + b` for constants below the prime.
const fn sum<F: TowerPrime>(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
    subtract(&F::MODULUS, a, &subtract(&F::MODULUS, &[0; 4], b))
}

/// `a · b / 2^256` for constants below the prime.
pub(super) const fn product<F: TowerPrime>(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
    let (mut total, mut i) = ([0u64; 4], 0);
    while i < 4 {
        let digit = a[0].wrapping_mul(b[i]).wrapping_add(total[0]).wrapping_mul(F::NEGATED_INVERSE);
        let (mut row, mut reduced, mut j) = (0u128, 0u128, 0);
        while j < 4 {
            row = (row >> 64) + a[j] as u128 * b[i] as u128 + total[j] as u128;
            reduced = (reduced >> 64) + F::MODULUS[j] as u128 * digit as u128 + row as u64 as u128;
            if j > 0 {
                total[j - 1] = reduced as u64;
            }
            j += 1;
        }
        (total[3], i) = (((row >> 64) + (reduced >> 64)) as u64, i + 1);
    }
    // It is below 2p, so this takes p away only if it can.
    subtract(&F::MODULUS, &total, &F::MODULUS)
}

/// The product of two constants of GF(p²).
pub const fn constant_product<F: TowerPrime>([a, b]: &Parts, [c, d]: &Parts) -> Parts {
    [
        subtract(&F::MODULUS, &product::<F>(a, c), &product::<F>(b, d)),
        sum::<F>(&product::<F>(a, d), &product::<F>(b, c)),
    ]
}

/// The conjugate of a constant of GF(p²).
pub const fn constant_conjugate<F: TowerPrime>([real, imaginary]: &Parts) -> Parts {
    [*real, subtract(&F::MODULUS, &[0; 4], imaginary)]
}

/// A little less than 2^`exponent` / p, by which Barrett's method estimates quotients. The exponent
/// is below 318.
pub(super) const fn reciprocal<F: TowerPrime>(exponent: u32) -> u64 {
    ((1u128 << (exponent - 192)) / (F::MODULUS[3] as u128 + 1)) as u64
}
