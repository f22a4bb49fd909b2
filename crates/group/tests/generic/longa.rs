//! What Longa's curves have of their own: points outside the group, and published multiples.

use num_bigint::BigUint;
use quadrille_testkit::longa::{Curve, Element};
use quadrille_testkit::mersenne::Gaussian;
use quadrille_testkit::vectors;

use super::common::{edge_scalars, engines, scalar};
use super::subject::{Error, MODEL, Point, Scalar};

/// A point of the curve with this x.
fn lift(x: Element) -> Option<[Element; 2]> {
    let square = MODEL.y_squared(&x)?;
    let y = if MODEL.p.bits() == 127 {
        let [real, imaginary] = square.each_ref().map(|it| it.try_into().unwrap());
        let Gaussian(real, imaginary) = Gaussian::new(real, imaginary).sqrt()?;
        [real.into(), imaginary.into()]
    } else {
        [square[0].modpow(&((&MODEL.p + 1u8) >> 2), &MODEL.p), BigUint::ZERO]
    };
    (MODEL.product(&[&y, &y]) == square).then_some([x, y])
}

#[test]
fn only_points_of_the_group_decode() {
    let mut points: Vec<_> = (0..40).map(|x| lift(Curve::integer(x))).filter(Option::is_some).collect();
    // The parts of small order, alone and beside the generator.
    for point in points.clone() {
        let small = MODEL.multiply(&MODEL.order, &point);
        points.extend([MODEL.add(&small, &MODEL.base), MODEL.add(&point, &point), small]);
    }
    if MODEL.is_edwards {
        points.push(Some([Curve::integer(0), [&MODEL.p - 1u8, BigUint::ZERO]]));
    }
    let mut encodings: Vec<_> = points.iter().filter(|it| it.is_some()).map(|it| MODEL.encode(it)).collect();
    encodings.sort_unstable();
    encodings.dedup();
    let mut refused = 0;
    for encoding in &encodings {
        let expected = MODEL.decode(encoding).map(|_| *encoding).ok_or(Error::NotInSubgroup);
        refused += usize::from(expected.is_err());
        for engine in engines() {
            assert_eq!(engine.point_from_bytes(encoding).map(|it| it.to_bytes()), expected, "{engine:?}");
        }
    }
    assert!(refused < encodings.len() && (refused > 0) == (super::NAME != "jac1271gls"));
}

#[test]
fn bad_coordinates_are_named() {
    let (generator, length) = (Point::GENERATOR.to_bytes(), MODEL.p.bits().div_ceil(8) as usize);
    for start in (0..64).step_by(length) {
        let mut bytes = generator;
        bytes[start] ^= 1;
        assert_eq!(Point::from_bytes(&bytes), Err(Error::InvalidPoint));
        for too_large in [MODEL.p.to_bytes_le(), vec![0xff; length]] {
            bytes[start..][..length].copy_from_slice(&too_large);
            assert_eq!(Point::from_bytes(&bytes), Err(Error::NonCanonicalPoint));
        }
    }
    assert_eq!(Point::IDENTITY.to_bytes(), MODEL.encode(&MODEL.identity()));
    assert_eq!(Point::from_bytes(&[0; 64]).is_ok(), !MODEL.is_edwards);
}

/// Near 0 and the order the last addition meets the point that it adds, or its negative. So do the
/// two halves of a scalar near a multiple of λ, where λ² = -1.
#[test]
fn variable_time_products_may_meet_equal_and_opposite_points() {
    let (order, point) = (&MODEL.order, Point::GENERATOR.double());
    let root = (2u8..).map(|it| BigUint::from(it).modpow(&(order >> 2), order)).find(|it| it * it % order == order - 1u8);
    let lambda = scalar(&root.expect("each order is 1 modulo 4"));
    let near = (0..34).map(Scalar::from).flat_map(|k| [k, -k, lambda * k, lambda * k + k, lambda - k]);
    for k in near.chain(edge_scalars()) {
        for engine in engines() {
            assert_eq!(engine.mul_vartime(&point, &k), Point::mul_base(&(k + k)), "{engine:?}");
            let sum = engine.multiscalar_mul_vartime(&[k, k * lambda], &[point * lambda, point]);
            assert_eq!(sum.unwrap(), Point::mul_base(&(k * lambda * Scalar::from(4))), "{engine:?}");
        }
    }
}

mod conformance {
use super::*;

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn multiples() {
    let file = &vectors::json("companions/longa-curves.json")[super::super::NAME];
    let number = |text: &serde_json::Value| BigUint::parse_bytes(&text.as_str().unwrap().as_bytes()[2..], 16).unwrap();
    let encoding = |point: &serde_json::Value| {
        MODEL.encode(&Some([0, 1].map(|i| match point[i].is_array() {
            true => [0, 1].map(|j| number(&point[i][j])),
            false => [number(&point[i]), BigUint::ZERO],
        })))
    };
    assert_eq!(Point::GENERATOR.to_bytes(), encoding(&file["G"]));
    for case in vectors::cases(&file["cases"]) {
        let (k, opposite) = (scalar(&number(&case["k"])), -Point::GENERATOR);
        for engine in engines() {
            let products = [engine.mul_base(&k), engine.mul(&opposite, &-k), engine.mul_vartime(&opposite, &-k)];
            assert_eq!(products.map(|it| it.to_bytes()), [encoding(&case["kG"]); 3], "{engine:?}");
        }
    }
}
}
