//! The published answers of ristretto255 and decaf448, on every backend.

use quadrille_testkit::vectors::{self, array, cases};

macro_rules! group {
    ($group:ident) => {
        #[test]
        #[ignore = "needs QUADRILLE_VECTORS"]
        fn $group() {
            use quadrille::$group::{Error, Point, Scalar};

            let answers = vectors::json(concat!(stringify!($group), "/rfc9496.json"));
            for engine in crate::$group::common::engines() {
                for (k, encoding) in (0..).zip(cases(&answers["multiples_of_generator"])) {
                    let (k, encoding) = (Scalar::from(k), array(encoding));
                    assert_eq!(engine.point_to_bytes(&engine.mul_base(&k)), encoding);
                    assert_eq!(
                        engine.point_from_bytes(&encoding),
                        Ok(engine.mul(&Point::GENERATOR, &k))
                    );
                }
                for case in cases(&answers["invalid_encodings"]) {
                    let reason = case["reason"].as_str().unwrap();
                    let is_canonical = !["Non-canonical field", "Negative field"]
                        .iter()
                        .any(|it| reason.starts_with(it));
                    let expected =
                        if is_canonical { Error::InvalidPoint } else { Error::NonCanonicalPoint };
                    assert_eq!(
                        engine.point_from_bytes(&array(&case["encoding"])),
                        Err(expected),
                        "{case}"
                    );
                }
                for case in cases(&answers["element_derivation"]) {
                    let point = engine.point_from_uniform_bytes(&array(&case["input"]));
                    assert_eq!(point.to_bytes(), array(&case["output"]), "{engine:?}");
                }
            }
        }
    };
}
group!(ristretto255);
group!(decaf448);

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn sqrt_ratio_m1() {
    use quadrille_field::{P25519, SquareRoot, Words};

    let element = |value| {
        quadrille_curve::element::<quadrille_curve::Curve25519>(&Words::from_le_bytes(
            &vectors::bytes(value),
        ))
    };
    for case in cases(&vectors::json("ristretto255/rfc9496.json")["sqrt_ratio_m1"]) {
        let (root, [is_square]) =
            P25519::sqrt_ratio_or_twisted(&element(&case["u"]), &element(&case["v"]));
        assert_eq!(root.abs().store(), element(&case["r"]).store());
        assert_eq!(case["was_square"], is_square.declassify());
    }
}
