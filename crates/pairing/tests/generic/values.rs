//! The group Gt.

use num_bigint::BigUint;
use proptest::prelude::*;
use quadrille_testkit::random::{edge_bytes, seeded};
use subtle::ConditionallySelectable;
use zeroize::Zeroize;

use super::common::{engines, expected};
use super::g1::common::{edge_scalars, integer};
use super::subject::*;

/// By squaring and multiplying, with no endomorphism.
fn power(base: Gt, exponent: &Scalar) -> Gt {
    let exponent = integer(&exponent.to_bytes());
    let step = |power: Gt, bit| power * power * if exponent.bit(bit) { base } else { Gt::IDENTITY };
    (0..exponent.bits()).rev().fold(Gt::IDENTITY, step)
}

fn check_power(exponent: &Scalar) {
    let base = pairing(&G1::GENERATOR, &G2::GENERATOR);
    let expected = power(base, exponent);
    for engine in engines() {
        assert_eq!(engine.pow(&base, exponent), expected, "{engine:?}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn powers_match_repeated_products(exponent in edge_bytes::<64>()) {
        check_power(&Scalar::from_bytes_wide(&exponent));
    }
}

#[test]
fn powers_at_the_edges_are_right() {
    edge_scalars().iter().for_each(check_power);
    assert_eq!(Gt::IDENTITY.pow(&-Scalar::ONE), Gt::IDENTITY);
}

#[test]
fn the_group_computes() {
    let [a, b, ab] = [3, 4, 7].map(|k| expected(&[Scalar::from(k)]));
    let mut product = a;
    product *= &b;
    assert_eq!([product, [a, b].iter().product()], [ab; 2]);
    engines().into_iter().for_each(|engine| assert_eq!(engine.mul(&ab, &b.invert()), a));
    assert_eq!([0, 1].map(|bit| Gt::conditional_select(&a, &b, bit.into())), [a, b]);
    product.zeroize();
    assert!(a != b && product == Gt::default() && product.is_identity());
    assert_eq!(format!("{a:?}"), "Gt { .. }");
    assert_eq!(serde_json::from_value::<Gt>(serde_json::to_value(a).unwrap()).unwrap(), a);
}

#[test]
fn only_members_are_decoded() {
    let (bn, value) = (&*MODEL, expected(&[Scalar::from(5)]));
    let any = std::array::from_fn(|j| bn.element(j as u32 + 2, 7u8));
    let cyclotomic = bn.pow(&any, &((bn.p.pow(6) - 1u8) * (bn.p.pow(2) + 1u8)));
    // Roots of unity of order 2 and 3, of which only the first is its own inverse.
    let third = (2u8..).map(|it| BigUint::from(it).modpow(&(bn.p / 3u8), bn.p)).find(|it| it.bits() > 1);
    let roots = [bn.p - 1u8, third.unwrap()].map(|root| {
        let mut element = bn.constant(0);
        element[0] = bn.element(root, 0u8);
        element
    });
    let outsiders = [bn.constant(0), any, cyclotomic].into_iter().chain(roots);
    let outsiders: Vec<_> = outsiders.map(|it| bn.value_bytes(&it)).collect();
    for engine in engines() {
        for member in [value, Gt::IDENTITY] {
            assert_eq!(engine.gt_from_bytes(&member.to_bytes()), Ok(member));
        }
        for bytes in &outsiders {
            assert_eq!(engine.gt_from_bytes(bytes), Err(Error::NotInGt));
        }
    }
    for at in (0..384).step_by(32) {
        let mut bytes = value.to_bytes();
        let raised = BigUint::from_bytes_be(&bytes[at..at + 32]) + bn.p;
        bytes[at..at + 32].copy_from_slice(&raised.to_bytes_be());
        assert_eq!(Gt::from_bytes(&bytes), Err(Error::NonCanonicalGt));
    }
    // Several coefficients out of range must not cancel.
    assert_eq!(Gt::from_bytes(&[0xff; 384]), Err(Error::NonCanonicalGt));
    assert!(Gt::try_from(&[0; 383][..]).unwrap_err().to_string().contains("384 bytes, not 383"));
}
