//! The maps of RFC 9380 at the field elements that no message can be found for.

use num_bigint::BigUint;
use quadrille_curve::maps::{Elligator2, Sswu, ToCurve};
use quadrille_curve::{
    Curve448, Curve25519, FieldOf, GroupCurve, Integer, NistP256, NistP384, element,
};
use quadrille_field::{Field, Words};
use quadrille_testkit::model::{Affine, Montgomery};
use quadrille_testkit::random::integer;
use quadrille_testkit::weierstrass::Weierstrass;

fn image<C: GroupCurve, M: ToCurve<C>>(u: &BigUint) -> Affine {
    let u = FieldOf::<C>::from_integer(&Integer::<C>::from_le_bytes(&u.to_bytes_le()));
    let point = M::point(&element::<C>(&u)).0[0];
    let [x, y, z] = [0, 1, 2].map(|i| element::<C>(&point.as_ref()[i]));
    [x, y].map(|it| integer(FieldOf::<C>::to_integer(&(it * z.invert()).store()[0]).as_ref()))
}

/// Where Z²u⁴ + Zu² is 0, x is B/(Z·A) and y has the parity of u.
#[test]
fn sswu_has_its_poles() {
    fn check<C: GroupCurve>(model: &Weierstrass, minus_z: u8)
    where
        Sswu: ToCurve<C>,
    {
        let (f, p) = (&model.field, &model.field.p);
        let root = f.div(&1u8.into(), &minus_z.into()).modpow(&((p + 1u8) >> 2), p);
        let point = model.with_x(&f.div(&model.b, &(3 * minus_z).into()));
        for u in [BigUint::ZERO, p - &root, root] {
            let is_right = |point: &Affine| point[1].bit(0) == u.bit(0);
            assert_eq!(
                Some(image::<C, Sswu>(&u)),
                point.clone().filter(is_right).or(model.negate(&point))
            );
        }
    }
    check::<NistP256>(&Weierstrass::p256(), 10);
    check::<NistP384>(&Weierstrass::p384(), 12);
}

/// These reach (0, 0) on the Montgomery curve, which the RFC sends to the identity.
#[test]
fn elligator_sends_its_poles_to_the_identity() {
    let identity = [BigUint::ZERO, 1u8.into()];
    assert_eq!(image::<Curve25519, Elligator2>(&BigUint::ZERO), identity);
    for u in [BigUint::ZERO, 1u8.into(), Montgomery::curve448().field.p - 1u8] {
        assert_eq!(image::<Curve448, Elligator2>(&u), identity, "{u}");
    }
}

/// The maps of RFC 9496 take raw bytes, so callers can reach their special values.
#[test]
fn element_derivation_matches_the_peers_at_small_values() {
    macro_rules! check {
        ($group:ident, $model:expr, $half:literal) => {
            let (p, mut bytes) = ($model.field.p, [0; 2 * $half]);
            for t in [BigUint::ZERO, 1u8.into(), &p - 1u8, p.clone(), &p + 1u8] {
                bytes[..$half].copy_from_slice(&quadrille_testkit::model::le_bytes::<$half>(&t));
                let [theirs, ours] = crate::$group::subject::images(Default::default(), &bytes);
                assert_eq!(ours, theirs, "{t}");
            }
        };
    }
    check!(ristretto255, Montgomery::curve25519(), 32);
    check!(decaf448, Montgomery::curve448(), 56);
}
