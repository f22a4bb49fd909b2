//! Scalars as big integers, and seeded points.

#![allow(dead_code, reason = "each test binary uses a part")]

use num_bigint::BigUint;
use quadrille::Backend;
use quadrille_testkit::random::TestRng;

use super::subject::{Engine, IS_BIG_ENDIAN, ORDER, Point, Scalar};

/// Every backend that the CPU has, and default dispatch.
pub(crate) fn engines() -> Vec<Engine> {
    let pinned = quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned);
    pinned.chain([Engine::new()]).collect()
}

pub(crate) fn order() -> BigUint {
    BigUint::parse_bytes(ORDER.as_bytes(), 16).unwrap()
}

/// The integer of these bytes, in the scalars' byte order.
pub(crate) fn integer(bytes: &[u8]) -> BigUint {
    if IS_BIG_ENDIAN { BigUint::from_bytes_be(bytes) } else { BigUint::from_bytes_le(bytes) }
}

/// The reverse.
pub(crate) fn bytes<const LENGTH: usize>(value: &BigUint) -> [u8; LENGTH] {
    let mut bytes = quadrille_testkit::model::le_bytes(value);
    if IS_BIG_ENDIAN {
        bytes.reverse();
    }
    bytes
}

pub(crate) fn scalar(value: &BigUint) -> Scalar {
    Scalar::from_bytes(&bytes(&(value % order()))).unwrap()
}

/// Scalars near 0, the order and its half, and ones whose digits all are extreme.
pub(crate) fn edge_scalars() -> Vec<Scalar> {
    let small = [0u8, 1, 2, 3, 8, 16, 31, 32].map(BigUint::from);
    let repeated = [0x77, 0x88, 0xff].map(|byte| BigUint::from_bytes_le(&[byte; 64]) >> (513 - order().bits()));
    let values = small.into_iter().chain(repeated).chain([order() >> 1]);
    values.map(|value| scalar(&value)).flat_map(|k| [k, -k]).collect()
}

/// Scalars, points, and the logarithm of each point. Every seventh point is a special one.
pub(crate) fn terms(count: usize, seed: u64) -> (Vec<Scalar>, Vec<Point>, Vec<Scalar>) {
    let (mut rng, edges) = (TestRng(seed), edge_scalars());
    let step = Scalar::from_rng(&mut rng);
    let (mut logarithm, stride, mut point) = (Scalar::ZERO, Point::mul_base(&step), Point::IDENTITY);
    let (mut scalars, mut points, mut logarithms) = (Vec::new(), Vec::new(), Vec::new());
    for i in 0..count {
        let special = [
            (Scalar::ZERO, Point::IDENTITY),
            (Scalar::ONE, Point::GENERATOR),
            (logarithm, point),
            (-logarithm, -point),
        ];
        (logarithm, point) = (logarithm + step, point + stride);
        let pair = if i % 7 == 1 { special[(i / 7 + seed as usize) % 4] } else { (logarithm, point) };
        scalars.push(if i % 5 == 2 { edges[i / 5 % edges.len()] } else { Scalar::from_rng(&mut rng) });
        logarithms.push(pair.0);
        points.push(pair.1);
    }
    (scalars, points, logarithms)
}

/// The sum of products of [`terms`], from the logarithms.
pub(crate) fn expected_sum(scalars: &[Scalar], logarithms: &[Scalar]) -> Point {
    Point::mul_base(&scalars.iter().zip(logarithms).map(|(k, logarithm)| k * logarithm).sum())
}

/// Takes an operation, with its name.
pub(crate) type Check<'a> = &'a dyn Fn(&str, &mut (dyn FnMut() + Send));
