//! The Kummer surface of Gaudry and Schost, slowly and as it is printed.

use std::array::from_fn;

use num_bigint::BigUint;

use crate::mersenne::{Gaussian, P};

/// (x : y : z : t), all real.
pub type Point = [Gaussian; 4];

/// The primes in the orders of the two groups. The base point has the second.
pub fn orders() -> [BigUint; 2] {
    [
        "1809251394333065553414675955050290598923508843635941313077767297801179626051",
        "1809251394333065553571917326471206521441306174399683558571672623546356726339",
    ]
    .map(|order| order.parse().expect("digits"))
}

/// The neutral point.
pub fn neutral() -> Point {
    [11, -22, -19, -3].map(Gaussian::from)
}

/// The point plus each of the four points of order up to 2 that have no zero coordinate.
pub fn translates(point: &Point) -> [Point; 4] {
    from_fn(|by| from_fn(|i| point[i ^ by]))
}

/// The ratios of an encoding, without their top bits.
pub fn ratios(bytes: &[u8; 48]) -> [Gaussian; 3] {
    from_fn(|i| Gaussian::new(u128::from_le_bytes(bytes.as_chunks().0[i]) & P, 0))
}

/// The point with these ratios.
pub fn point([a, b, c]: [Gaussian; 3]) -> Point {
    [a * b * c, b * c, a * c, a * b]
}

/// x/y, x/z and x/t, or zeros if a coordinate is 0.
pub fn encode(&[x, y, z, t]: &Point) -> [u8; 48] {
    let ratios = [z * t, y * t, y * z].map(|others| (x * others / (y * z * t)).0.to_le_bytes());
    ratios.as_flattened().try_into().expect("48 bytes")
}

/// Whether the point satisfies the equation.
pub fn contains(&[x, y, z, t]: &Point) -> bool {
    let over = |a: i64, b: i64| Gaussian::from(a) / b.into();
    let left = x * x + y * y + z * z + t * t
        - over(65, 41) * (x * t + y * z)
        - over(1, 25) * (x * z + y * t)
        - over(-235, 299) * (x * y + z * t);
    left * left == over(-344_574_175_176, 93_926_925_625) * x * y * z * t
}

fn hadamard([x, y, z, t]: Point) -> Point {
    [x + y + z + t, x + y - z - t, x - y + z - t, x - y - z + t]
}

fn times(a: Point, b: Point) -> Point {
    from_fn(|i| a[i] * b[i])
}

/// k times the point with these ratios, by a ladder of at least 251 steps.
pub fn multiply(k: &BigUint, ratios: [Gaussian; 3]) -> Point {
    let [e, dual] = [[-114, 57, 66, 418], [-833, 2499, 1617, 561]].map(|it| it.map(Gaussian::from));
    let w = [1.into(), ratios[0], ratios[1], ratios[2]];
    let combine = |factors: Point, p: Point, q: Point| {
        let root = hadamard(times(dual, times(hadamard(p), hadamard(q))));
        times(factors, times(root, root))
    };
    let (mut p, mut q) = (neutral(), point(ratios));
    for i in (0..k.bits().max(251)).rev() {
        let sum = combine(w, p, q);
        (p, q) = if k.bit(i) { (sum, combine(e, q, q)) } else { (combine(e, p, p), sum) };
    }
    p
}

/// SUPERCOP's function.
pub fn function(k: &[u8; 32], point: &[u8; 48]) -> [u8; 48] {
    encode(&multiply(&(BigUint::from_bytes_le(k) % (BigUint::from(1u8) << 251)), ratios(point)))
}

/// The scalar of a secret key.
pub fn clamp(mut k: [u8; 32]) -> [u8; 32] {
    (k[0], k[31]) = (k[0] & 0xfe, k[31] & 3 | 4);
    k
}
