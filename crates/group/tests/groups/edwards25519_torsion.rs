//! Points outside the subgroup of prime order.

use curve25519_dalek::constants::EIGHT_TORSION;
use curve25519_dalek::edwards::CompressedEdwardsY;
use quadrille::edwards25519::{Error, Point, Scalar, SubgroupPoint};

use crate::edwards25519::common::{engines, terms};

#[test]
fn torsion_is_found_and_cleared() {
    let point = Point::mul_base(&Scalar::from(77));
    for (i, torsion) in Point::EIGHT_TORSION.iter().enumerate() {
        assert_eq!(torsion.to_bytes(), EIGHT_TORSION[i].compress().0);
        assert_eq!(torsion + Point::EIGHT_TORSION[1], Point::EIGHT_TORSION[(i + 1) % 8]);
        let mixed = Point::from_bytes(&(point + torsion).to_bytes()).unwrap();
        assert!(torsion.has_small_order() && !mixed.has_small_order());
        assert_eq!(
            [mixed.is_torsion_free(), torsion.is_torsion_free(), mixed == point],
            [i == 0; 3]
        );
        assert_eq!(mixed.clear_cofactor(), SubgroupPoint::mul_base(&Scalar::from(8 * 77)));
        let expected = if i == 0 { Ok(point) } else { Err(Error::NotInSubgroup) };
        assert_eq!(SubgroupPoint::from_bytes(&mixed.to_bytes()).map(Point::from), expected);
    }
}

#[test]
fn every_method_keeps_the_torsion_of_a_product() {
    let (scalars, mut points, _) = terms(70, 3);
    points
        .iter_mut()
        .zip(Point::EIGHT_TORSION.iter().cycle().skip(1))
        .for_each(|(p, torsion)| *p += torsion);
    let product = |(k, point): (&Scalar, &Point)| {
        let k = curve25519_dalek::Scalar::from_bytes_mod_order(k.to_bytes());
        let product = CompressedEdwardsY(point.to_bytes()).decompress().unwrap() * k;
        Point::from_bytes(&product.compress().0).unwrap()
    };
    let expected: Vec<_> = scalars.iter().zip(&points).map(product).collect();
    for engine in engines() {
        let mut out = [Point::IDENTITY; 9];
        engine.mul_batch(&scalars[..9], &points[..9], &mut out).unwrap();
        assert_eq!(out, expected[..9]);
        assert_eq!(engine.mul_prepared(&engine.prepare_base(&points[0]), &scalars[0]), expected[0]);
        for count in [3, 70] {
            let (scalars, points, sum) =
                (&scalars[..count], &points[..count], expected[..count].iter().sum());
            assert_eq!(
                [
                    engine.multiscalar_mul(scalars, points),
                    engine.multiscalar_mul_vartime(scalars, points)
                ],
                [Ok(sum); 2]
            );
        }
    }
}
