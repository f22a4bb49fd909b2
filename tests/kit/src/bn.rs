//! Slow and plain arithmetic on BN curves: GF(p²), affine points, and the pairing by its definition.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};

use crate::model::le_bytes;
use crate::random::integer;

/// The real and the imaginary part of an element of GF(p²), both below p, and then p.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fp2(pub BigUint, pub BigUint, &'static BigUint);

/// The coefficients of w⁰ to w⁵, where w⁶ = ξ.
pub type Fp12 = [Fp2; 6];

/// x and y of a point, unless it is infinite. Those of G1 are real.
pub type Point = Option<[Fp2; 2]>;

impl Fp2 {
    fn with(&self, real: BigUint, imaginary: BigUint) -> Self {
        Self(real % self.2, imaginary % self.2, self.2)
    }

    /// `self` times a small integer.
    pub fn times(&self, k: u32) -> Self {
        self.with(&self.0 * k, &self.1 * k)
    }

    /// The conjugate.
    pub fn conjugate(&self) -> Self {
        self.with(self.0.clone(), self.2 - &self.1)
    }

    /// `self` to a power.
    pub fn pow(&self, exponent: &BigUint) -> Self {
        power(self.with(1u8.into(), 0u8.into()), self, exponent, |a, b| a * b)
    }

    /// A square root, if there is one. Its real part comes from a root of the norm.
    pub fn sqrt(&self) -> Option<Self> {
        let (p, exponent) = (self.2, (self.2 + 1u8) >> 2);
        let norm = (&self.0 * &self.0 + &self.1 * &self.1).modpow(&exponent, p);
        let candidates = [&self.0 + &norm, &self.0 + p - &norm].map(|twice| {
            let real = (twice * ((p + 1u8) >> 1u8)).modpow(&exponent, p);
            let imaginary = &self.1 * (&real * 2u8).modinv(p).unwrap_or_default();
            self.with(real, imaginary)
        });
        candidates.into_iter().find(|root| &(root * root) == self)
    }

    /// The stored form: each part times 2^256.
    pub fn stored(&self) -> [[u64; 4]; 2] {
        [&self.0, &self.1].map(|part| {
            let bytes: [u8; 32] = le_bytes(&((part << 256) % self.2));
            from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
        })
    }

    /// The encoding of EIP-197.
    pub fn to_bytes(&self) -> [u8; 64] {
        let mut bytes = le_bytes(&(&self.0 + (&self.1 << 256)));
        bytes.reverse();
        bytes
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident: |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl $trait<&Fp2> for &Fp2 {
            type Output = Fp2;

            #[allow(clippy::suspicious_arithmetic_impl)]
            fn $method(self, $b: &Fp2) -> Fp2 {
                let $a = self;
                $value
            }
        }

        impl $trait for Fp2 {
            type Output = Fp2;

            fn $method(self, other: Fp2) -> Fp2 {
                (&self).$method(&other)
            }
        }
    )*};
}

operators! {
    Add add: |a, b| a.with(&a.0 + &b.0, &a.1 + &b.1);
    Sub sub: |a, b| a + &-b;
    Mul mul: |a, b| a.with(&a.0 * &b.0 + &a.1 * (a.2 - &b.1), &a.0 * &b.1 + &a.1 * &b.0);
    Div div: |a, b| {
        let inverse = (b * &b.conjugate()).0.modinv(a.2).expect("a divisor that is not 0");
        a * &b.conjugate() * a.with(inverse, 0u8.into())
    };
}

impl Neg for &Fp2 {
    type Output = Fp2;

    fn neg(self) -> Fp2 {
        self.with(self.2 - &self.0, self.2 - &self.1)
    }
}

fn power<T>(one: T, base: &T, exponent: &BigUint, mul: impl Fn(&T, &T) -> T) -> T {
    (0..exponent.bits()).rev().fold(one, |power, bit| {
        let square = mul(&power, &power);
        if exponent.bit(bit) { mul(&square, base) } else { square }
    })
}

/// The curve y² = x³ + b over GF(p), and its twist y² = x³ + b/ξ over GF(p²).
pub struct Bn {
    /// The parameter.
    pub u: BigInt,
    /// The prime.
    pub p: &'static BigUint,
    /// The order.
    pub n: BigUint,
    /// ξ.
    pub xi: Fp2,
    /// b.
    pub b: Fp2,
}

impl Bn {
    /// Ethereum's curve.
    pub fn ethereum() -> Self {
        static P: OnceLock<BigUint> = OnceLock::new();
        Self::new(4965661367192848881, 9, 3, &P)
    }

    /// The curve of Longa's thesis.
    pub fn nogami() -> Self {
        static P: OnceLock<BigUint> = OnceLock::new();
        Self::new(-((1 << 62) + (1 << 55) + 1), 1, 2, &P)
    }

    fn new(u: i64, xi: u8, b: u8, prime: &'static OnceLock<BigUint>) -> Self {
        let u = BigInt::from(u);
        let value = |terms: [u8; 5]| terms.iter().fold(BigInt::ZERO, |high, &it| high * &u + it);
        let [p, n] = [24, 18].map(|it| value([36, 36, it, 6, 1]).into_parts().1);
        let p = prime.get_or_init(|| p);
        Self { u, p, n, xi: Fp2(xi.into(), 1u8.into(), p), b: Fp2(b.into(), 0u8.into(), p) }
    }

    /// An element from any two integers.
    pub fn element(&self, real: impl Into<BigUint>, imaginary: impl Into<BigUint>) -> Fp2 {
        self.b.with(real.into(), imaginary.into())
    }

    /// The element that a stored form stands for.
    pub fn from_stored(&self, [real, imaginary]: &[[u64; 4]; 2]) -> Fp2 {
        self.element(integer(real), integer(imaginary))
            / self.element(BigUint::from(1u8) << 256, 0u8)
    }

    /// The point with an encoding of 64 or 128 bytes, which is not checked.
    pub fn point(&self, bytes: &[u8]) -> Point {
        let coordinate = |bytes: &[u8]| {
            let (imaginary, real) = bytes.split_at(bytes.len() - 32);
            self.element(BigUint::from_bytes_be(real), BigUint::from_bytes_be(imaginary))
        };
        let (x, y) = bytes.split_at(bytes.len() / 2);
        bytes.iter().any(|&byte| byte != 0).then(|| [coordinate(x), coordinate(y)])
    }

    /// The encoding of a point in 64 or 128 bytes.
    pub fn point_bytes<const N: usize>(&self, point: &Point) -> [u8; N] {
        let Some(point) = point else { return [0; N] };
        from_fn(|i| point[2 * i / N].to_bytes()[64 - N / 2 + i % (N / 2)])
    }

    /// The points of the twist whose x is 0 + i, 1 + i, 2 + i and so on.
    pub fn twist_points(&self) -> impl Iterator<Item = Point> {
        (0u32..).map(|real| self.element(real, 1u8)).filter_map(|x| {
            let y = (&(&x * &x) * &x + &self.b / &self.xi).sqrt()?;
            Some(Some([x, y]))
        })
    }

    /// The sum of two points of either curve.
    pub fn add(&self, a: &Point, b: &Point) -> Point {
        let (Some(first @ [x1, y1]), Some(second @ [x2, _])) = (a, b) else {
            return a.clone().or(b.clone());
        };
        let slope = slope(first, second)?;
        let x = &slope * &slope - (x1 + x2);
        Some([x.clone(), &(slope * (x1 - &x)) - y1])
    }

    /// k·P.
    pub fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        power(None, point, k, |a, b| self.add(a, b))
    }

    /// A real number as an element of GF(p¹²).
    pub fn constant(&self, real: u8) -> Fp12 {
        from_fn(|j| self.element(if j == 0 { real } else { 0 }, 0u8))
    }

    /// The product in GF(p¹²).
    pub fn mul(&self, a: &Fp12, b: &Fp12) -> Fp12 {
        from_fn(|k| {
            let terms = |from, to| {
                let each = (from..to).map(|i: usize| &a[i] * &b[(6 + k - i) % 6]);
                each.fold(self.element(0u8, 0u8), Add::add)
            };
            terms(0, k + 1) + &terms(k + 1, 6) * &self.xi
        })
    }

    /// A power in GF(p¹²).
    pub fn pow(&self, base: &Fp12, exponent: &BigUint) -> Fp12 {
        power(self.constant(1), base, exponent, |a, b| self.mul(a, b))
    }

    /// The encoding of an element of GF(p¹²).
    pub fn value_bytes(&self, value: &Fp12) -> [u8; 384] {
        let coefficients = [5, 3, 1, 4, 2, 0].map(|j| value[j].to_bytes());
        coefficients.as_flattened().try_into().expect("six coefficients")
    }

    /// The optimal ate pairing, by the bits of |6u + 2| and with the exponent (p¹² - 1)/n.
    pub fn pairing(&self, p: &Point, q: &Point) -> Fp12 {
        let (Some([x, y]), Some(_)) = (p, q) else { return self.constant(1) };
        let (mut f, mut t) = (self.constant(1), q.clone());
        let step = |f: &mut Fp12, t: &mut Point, other: &Point| {
            let (first, mut line) = (t.as_ref().expect("a finite point"), self.constant(0));
            let slope = slope(first, other.as_ref().expect("a finite point")).expect("a slope");
            (line[0], line[1]) = (y.clone(), -&(&slope * x));
            line[3] = &(&slope * &first[0]) - &first[1];
            (*f, *t) = (self.mul(f, &line), self.add(t, other));
        };
        let count = (&self.u * 6u8 + 2u8).into_parts().1;
        for bit in (0..count.bits() - 1).rev() {
            let itself = t.clone();
            f = self.mul(&f, &f);
            step(&mut f, &mut t, &itself);
            if count.bit(bit) {
                step(&mut f, &mut t, q);
            }
        }
        let negated = |point: Point| point.map(|[x, y]| [x, -&y]);
        if self.u < BigInt::ZERO {
            (f, t) = (self.pow(&f, &self.p.pow(6)), negated(t));
        }
        // On G2, Frobenius's map multiplies by p.
        let image = self.multiply(self.p, q);
        step(&mut f, &mut t, &image);
        step(&mut f, &mut t, &negated(self.multiply(self.p, &image)));
        self.pow(&f, &((self.p.pow(12) - 1u8) / &self.n))
    }
}

/// The slope of the line through two points, unless it is vertical.
fn slope([x1, y1]: &[Fp2; 2], [x2, y2]: &[Fp2; 2]) -> Option<Fp2> {
    if x1 != x2 {
        Some((y2 - y1) / (x2 - x1))
    } else {
        (y1 == y2).then(|| (x1 * x1).times(3) / y1.times(2))
    }
}
