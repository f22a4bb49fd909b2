//! The four curves of Longa 2011, slow and plain on big integers.

use num_bigint::BigUint;

/// A real and an imaginary part. In a prime field the second is 0.
pub type Element = [BigUint; 2];
/// An affine point, or `None` for one at infinity.
pub type Point = Option<[Element; 2]>;

/// y² = x³ + ax + b, or ax² + y² = 1 + b·x²y².
pub struct Curve {
    /// The prime.
    pub p: BigUint,
    /// Which of the two models it has.
    pub is_edwards: bool,
    /// a.
    pub a: Element,
    /// b.
    pub b: Element,
    /// The base point.
    pub base: Point,
    /// Its order.
    pub order: BigUint,
}

fn hex(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).expect("hex")
}

impl Curve {
    /// The curve with this name.
    pub fn named(name: &str) -> Self {
        let is_gls = name.ends_with("gls");
        let p = if is_gls {
            (BigUint::from(1u8) << 127) - 1u8
        } else {
            (BigUint::from(1u8) << 256) - 189u8
        };
        let small = |parts: [i32; 2]| -> Element {
            parts.map(|it| if it < 0 { &p - it.unsigned_abs() } else { it.unsigned_abs().into() })
        };
        let (a, b, base, order) = match name {
            "jac256189" => (
                small([-3, 0]),
                [
                    hex("fd63c3319814da55e88e9328e96273c483dca6cc84df53ec8d91b1b3e0237064"),
                    BigUint::ZERO,
                ],
                [
                    ["664478fd44f70c0bcf8dda4f46745bc0b4e0b67a92d63755b4289e18626d988b", "0"],
                    ["e2b0c1103cf87b6c37c0526f078885de71a7864e6e0bea7f6a4bc93da0405972", "0"],
                ],
                "19999999999999999999999999999999cc6bd10647eac1cb50d2ffe01b869d35",
            ),
            "ted256189" => (
                small([-1, 0]),
                small([358, 0]),
                [
                    ["fb63bccd3786b408af50b4946f243c70c467cfa16122265c2ddad48217a7db4d", "0"],
                    ["429244592535d467d44bc6062885d2fdac933a47240cfaf56af5d0de46689b0f", "0"],
                ],
                "40000000000000000000000000000000304447e4b9c528a59da0c73c6565e08d",
            ),
            "jac1271gls" => (
                small([-9, -12]),
                small([88, 484]),
                [
                    ["1", "0"],
                    ["71aa58d2a80314fc5cc86b8a07f3e256", "3eec4782536161379124313fb47fc1ad"],
                ],
                "3ffffffffffffffffffffffffffffffe09c5f010948d9d930e79156d8ba3caf5",
            ),
            "ted1271gls" => (
                small([-2, -1]),
                small([218, 109]),
                [
                    ["2860200b9280c3243729d51c232a55f8", "535eaa0ca01dc52837fa39c254421f69"],
                    ["68a7a7cd9b1fc85b1d607fa3bb9fab5c", "3e3c677ba90bb4e2c03f656cb529a19c"],
                ],
                "fffffffffffffffffffffffffffffffa6261414c0dc87d3ce9b68e3b09e01a5",
            ),
            _ => panic!("the thesis has no curve {name}"),
        };
        let base = Some(base.map(|parts: [&str; 2]| parts.map(hex)));
        Self { is_edwards: name.starts_with("ted"), p, a, b, base, order: hex(order) }
    }

    /// A small integer.
    pub fn integer(value: u32) -> Element {
        [value.into(), BigUint::ZERO]
    }

    /// a + b.
    pub fn sum(&self, a: &Element, b: &Element) -> Element {
        [0, 1].map(|i| (&a[i] + &b[i]) % &self.p)
    }

    /// a - b.
    pub fn difference(&self, a: &Element, b: &Element) -> Element {
        [0, 1].map(|i| (&a[i] + &self.p - &b[i]) % &self.p)
    }

    /// The product of all.
    pub fn product(&self, factors: &[&Element]) -> Element {
        factors.iter().fold(Self::integer(1), |[a, b], [c, d]| {
            [(&a * c + (&self.p - &b) * d) % &self.p, (a * d + b * c) % &self.p]
        })
    }

    /// a / b, unless b is 0.
    pub fn quotient(&self, a: &Element, [c, d]: &Element) -> Option<Element> {
        let inverse = ((c * c + d * d) % &self.p).modinv(&self.p)?;
        Some(self.product(&[a, &[c * &inverse, (&self.p - d) * inverse]]))
    }

    /// The neutral point.
    pub fn identity(&self) -> Point {
        self.is_edwards.then(|| [0, 1].map(Self::integer))
    }

    /// P + Q. On an Edwards curve that is `None` after any exception, which no point of the group meets.
    pub fn add(&self, p: &Point, q: &Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else {
            return p.clone().or(q.clone()).filter(|_| !self.is_edwards);
        };
        if self.is_edwards {
            let (one, t) = (Self::integer(1), self.product(&[&self.b, x1, x2, y1, y2]));
            let x = self.sum(&self.product(&[x1, y2]), &self.product(&[y1, x2]));
            let y = self.difference(&self.product(&[y1, y2]), &self.product(&[&self.a, x1, x2]));
            let x = self.quotient(&x, &self.sum(&one, &t))?;
            return Some([x, self.quotient(&y, &self.difference(&one, &t))?]);
        }
        let slope = if p == q {
            let rise = self.sum(&self.product(&[&Self::integer(3), x1, x1]), &self.a);
            self.quotient(&rise, &self.sum(y1, y1))?
        } else {
            self.quotient(&self.difference(y2, y1), &self.difference(x2, x1))?
        };
        let x = self.difference(&self.product(&[&slope, &slope]), &self.sum(x1, x2));
        let y = self.difference(&self.product(&[&slope, &self.difference(x1, &x)]), y1);
        Some([x, y])
    }

    /// k·P.
    pub fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        (0..k.bits()).rev().fold(self.identity(), |sum, bit| {
            let twice = self.add(&sum, &sum);
            if k.bit(bit) { self.add(&twice, point) } else { twice }
        })
    }

    /// y², for a point of the curve with this x.
    pub fn y_squared(&self, x: &Element) -> Option<Element> {
        let (one, xx) = (Self::integer(1), self.product(&[x, x]));
        if !self.is_edwards {
            return Some(self.sum(&self.product(&[&self.sum(&xx, &self.a), x]), &self.b));
        }
        let [above, below] =
            [&self.a, &self.b].map(|it| self.difference(&one, &self.product(&[it, &xx])));
        self.quotient(&above, &below)
    }

    /// The bytes of one coefficient.
    fn length(&self) -> usize {
        self.p.bits().div_ceil(8) as usize
    }

    /// The encoding of an element.
    pub fn bytes(&self, element: &Element) -> [u8; 32] {
        crate::model::le_bytes(&(&element[0] + (&element[1] << (8 * self.length()))))
    }

    /// The encoding of a point.
    pub fn encode(&self, point: &Point) -> [u8; 64] {
        let halves =
            point.as_ref().map_or([[0; 32]; 2], |it| it.each_ref().map(|it| self.bytes(it)));
        halves.as_flattened().try_into().expect("two halves")
    }

    /// The point of the group with this encoding.
    pub fn decode(&self, bytes: &[u8; 64]) -> Option<Point> {
        let [x, y] = [&bytes[..32], &bytes[32..]].map(|half| {
            let (real, imaginary) = half.split_at(self.length());
            [real, imaginary].map(BigUint::from_bytes_le)
        });
        let is_on_curve = x.iter().chain(&y).all(|it| *it < self.p)
            && self.y_squared(&x) == Some(self.product(&[&y, &y]));
        let point = Some([x, y]);
        if is_on_curve && self.multiply(&self.order, &point) == self.identity() {
            return Some(point);
        }
        (!self.is_edwards && *bytes == [0; 64]).then_some(None)
    }
}
