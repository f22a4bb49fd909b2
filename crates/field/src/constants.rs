//! Modular arithmetic while compiling, which derives a modulus's other constants from it. None of it
//! is constant time.

/// The number of bits up to the highest that is set. The top word must not be 0.
pub const fn bit_length<const N: usize>(integer: &[u64; N]) -> usize {
    64 * N - integer[N - 1].leading_zeros() as usize
}

/// `-1 / odd` modulo 2^64, by Newton's iteration.
pub const fn negated_inverse(odd: u64) -> u64 {
    let (mut inverse, mut bits) = (odd, 3);
    while bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        bits *= 2;
    }
    inverse.wrapping_neg()
}

/// 2^`exponent`, modulo the modulus.
pub const fn power_of_two<const N: usize>(modulus: &[u64; N], exponent: usize) -> [u64; N] {
    // Doublings below the modulus's length need no reduction.
    let start = if exponent < bit_length(modulus) { exponent } else { bit_length(modulus) - 1 };
    let mut power = [0; N];
    power[start / 64] = 1 << (start % 64);
    shift(modulus, &power, exponent - start)
}

/// `a · 2^bits` modulo the modulus, for an `a` below it.
pub const fn shift<const N: usize>(modulus: &[u64; N], a: &[u64; N], mut bits: usize) -> [u64; N] {
    let mut a = *a;
    while bits > 0 {
        let (mut less, mut carry, mut borrow, mut i) = ([0; N], 0, 0, 0);
        while i < N {
            (a[i], carry) = (a[i] << 1 | carry, a[i] >> 63);
            let difference = a[i] as i128 - modulus[i] as i128 + borrow;
            (less[i], borrow, i) = (difference as u64, difference >> 64, i + 1);
        }
        if carry == 1 || borrow == 0 {
            a = less;
        }
        bits -= 1;
    }
    a
}

/// 1/2 modulo an odd modulus.
pub const fn half<const N: usize>(modulus: &[u64; N]) -> [u64; N] {
    let (mut below, mut i) = ([0; N], 0);
    while i < N {
        below[i] = modulus[i] >> 1 | if i + 1 < N { modulus[i + 1] << 63 } else { 0 };
        i += 1;
    }
    subtract(modulus, &[0; N], &below)
}

/// `a - b` modulo the modulus, for both below it.
pub const fn subtract<const N: usize>(modulus: &[u64; N], a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    let (mut plain, mut raised, mut borrow, mut carry, mut i) = ([0; N], [0; N], 0i128, 0i128, 0);
    while i < N {
        borrow += a[i] as i128 - b[i] as i128;
        carry += a[i] as i128 - b[i] as i128 + modulus[i] as i128;
        (plain[i], raised[i]) = (borrow as u64, carry as u64);
        (borrow, carry, i) = (borrow >> 64, carry >> 64, i + 1);
    }
    if borrow < 0 { raised } else { plain }
}

/// `a · k` modulo the modulus, for an `a` below it.
pub const fn multiple<const N: usize>(modulus: &[u64; N], a: &[u64; N], k: i32) -> [u64; N] {
    let term = if k < 0 { *a } else { subtract(modulus, &[0; N], a) };
    let (mut multiple, mut bit) = ([0; N], i32::BITS);
    while bit > 0 {
        bit -= 1;
        multiple = shift(modulus, &multiple, 1);
        if k.unsigned_abs() >> bit & 1 == 1 {
            multiple = subtract(modulus, &multiple, &term);
        }
    }
    multiple
}
