//! Slow and plain arithmetic in GF(p) and GF(p²), for p = 2^127 - 1.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::BigUint;

/// 2^127 - 1.
pub const P: u128 = u128::MAX >> 1;

/// The real and the imaginary part of an element of GF(p²), both below p. GF(p) is the real line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gaussian(pub u128, pub u128);

/// By halves, since 2^127 ≡ 1. Big integers allocate, which would hold the fuzzer to a few inputs a second.
fn product(a: u128, b: u128) -> u128 {
    let [(a0, a1), (b0, b1)] = [a, b].map(|it| (it % (1 << 64), it >> 64));
    let middle = a0 * b1 + a1 * b0;
    let terms = [a0 * b0, 2 * a1 * b1, (middle % (1 << 63)) << 64, middle >> 63];
    terms.into_iter().fold(0, |sum, term| (sum + term % P) % P)
}

impl Gaussian {
    /// An element from any two integers.
    pub const fn new(real: u128, imaginary: u128) -> Self {
        Self(real % P, imaginary % P)
    }

    /// The element with this stored form.
    pub fn from_stored(words: &[u64; 4]) -> Self {
        let part = |i: usize| u128::from(words[i]) | u128::from(words[i + 1]) << 64;
        Self::new(part(0), part(2))
    }

    /// The stored form.
    pub fn stored(self) -> [u64; 4] {
        [self.0 as u64, (self.0 >> 64) as u64, self.1 as u64, (self.1 >> 64) as u64]
    }

    /// The square.
    pub fn square(self) -> Self {
        self * self
    }

    /// The p-th power.
    pub fn conjugate(self) -> Self {
        Self::new(self.0, P - self.1)
    }

    /// Whether it has a square root, as it has exactly if its norm has one in GF(p).
    pub fn is_square(self) -> bool {
        BigUint::from((self * self.conjugate()).0).modpow(&(P / 2).into(), &P.into()) <= 1u8.into()
    }

    /// A square root, if there is one: from the roots of its norm and of half a trace.
    pub fn sqrt(self) -> Option<Self> {
        let root = |real: Self| (0..125).fold(real, |power, _| power.square());
        let (norm, real) = (root(self * self.conjugate()), Self(self.0, 0));
        let halves = [real + norm, real - norm].map(|twice| root(twice / 2.into()));
        let roots = halves.map(|x| x + Self(0, self.1) / (x + x));
        roots.into_iter().chain([Self(0, root(-real).0)]).find(|root| root.square() == self)
    }
}

impl From<i64> for Gaussian {
    fn from(real: i64) -> Self {
        Self(i128::from(real).rem_euclid(P as i128) as u128, 0)
    }
}

impl Add for Gaussian {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Gaussian {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(P - self.0, P - self.1)
    }
}

impl Sub for Gaussian {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Gaussian {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (Self(a, b), Self(c, d)) = (self, other);
        if (b, d) == (0, 0) {
            return Self(product(a, c), 0);
        }
        Self::new(product(a, c) + product(P - b, d), product(a, d) + product(b, c))
    }
}

impl Div for Gaussian {
    type Output = Self;

    /// A quotient by 0 is 0.
    fn div(self, other: Self) -> Self {
        // The norm to the power p - 2 = 4·(2^125 - 1) + 1.
        let norm = (other * other.conjugate()).0;
        let ones = (1..125).fold(norm, |power, _| product(product(power, power), norm));
        self * other.conjugate() * Self(ones, 0).square().square() * Self(norm, 0)
    }
}
