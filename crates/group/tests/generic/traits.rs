//! What the traits of `ff` and `group` promise.

use ff::{Field, FromUniformBytes, PrimeField};
use group::cofactor::CofactorGroup;
use group::{Group, GroupEncoding};
use num_bigint::BigUint;
use quadrille_testkit::random::TestRng;

use super::common::{bytes, edge_scalars, integer, order, scalar};
use super::subject::{N, Point, S, Scalar, W};

#[test]
fn the_constants_of_the_field_follow_from_its_generator() {
    let (n, generator) = (order(), integer(&Scalar::MULTIPLICATIVE_GENERATOR.to_bytes()));
    let power = |exponent: BigUint| scalar(&generator.modpow(&exponent, &n));
    assert_eq!(Scalar::MODULUS, format!("0x{n:x}"));
    assert_eq!([Scalar::NUM_BITS, Scalar::CAPACITY + 1].map(u64::from), [n.bits(); 2]);
    assert_eq!(Some(Scalar::S.into()), (&n - 1u8).trailing_zeros());
    assert_eq!(power(&n >> 1), -Scalar::ONE);
    assert_eq!(Scalar::ROOT_OF_UNITY, power(&n >> Scalar::S));
    assert_eq!(Scalar::DELTA, power(BigUint::from(1u8) << Scalar::S));
    assert_eq!([Scalar::TWO_INV.double(), Scalar::ROOT_OF_UNITY * Scalar::ROOT_OF_UNITY_INV], [Scalar::ONE; 2]);
}

#[test]
fn the_field_computes() {
    for k in edge_scalars() {
        assert_eq!(k.square().sqrt().unwrap().square(), k * k);
        let twisted = k.square() * Scalar::MULTIPLICATIVE_GENERATOR;
        assert_eq!(bool::from(twisted.sqrt().is_some()), k == Scalar::ZERO);
        let (is_square, root) = Scalar::sqrt_ratio(&twisted, &Scalar::MULTIPLICATIVE_GENERATOR);
        assert!(bool::from(is_square) && root.square() == k.square());
        assert_eq!(Field::invert(&k).into_option(), k.invert().ok());
        assert_eq!(Scalar::from_repr(k.to_repr()).unwrap(), k);
        assert_eq!(bool::from(k.is_odd()), integer(&k.to_bytes()).bit(0));
    }
    #[allow(clippy::useless_conversion, reason = "past 32 bytes a `Repr` is no array")]
    let out_of_range = bytes::<S>(&order()).into();
    assert!(bool::from(Scalar::from_repr(out_of_range).is_none()));
    assert_eq!(Scalar::random(&mut TestRng(1)), Scalar::from_uniform_bytes(&TestRng(1).bytes::<W>()));
}

#[test]
fn the_group_computes() {
    fn check<G: CofactorGroup>(point: G, k: G::Scalar) {
        assert_eq!(G::mul_by_generator(&k), G::generator() * k);
        assert_eq!(G::from_bytes(&point.to_bytes()).unwrap().double(), point + point);
        assert!(bool::from((point + -point).is_identity() & !point.is_identity()));
        let cleared: G = point.clear_cofactor().into();
        assert!(bool::from(cleared.is_torsion_free() & cleared.into_subgroup().is_some()));
    }
    check(Point::random(&mut TestRng(1)), Scalar::random(&mut TestRng(2)));
    #[allow(clippy::useless_conversion, reason = "past 32 bytes a `Repr` is no array")]
    let invalid = [0xff; N].into();
    assert!(bool::from(<Point as GroupEncoding>::from_bytes(&invalid).is_none()));
}
