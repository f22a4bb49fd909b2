//! The answers of an independent model, on every backend and by every chain.

use num_bigint::BigUint;
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::vectors::{self, Value, cases};

use super::subject::{batch, engines, xdh};
use xdh::{BASEPOINT, Error, StaticSecret};

fn number(value: &Value) -> BigUint {
    BigUint::parse_bytes(&value.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

fn point(parts: &Value) -> [u8; 32] {
    le_bytes(&(number(&parts[0]) + (number(&parts[1]) << 128)))
}

fn check(m: &Value, x: [u8; 32], by_chain: &Value, by_ladder: &Value) {
    let (k, expected) = (le_bytes(&number(m)), point(by_chain));
    for engine in engines() {
        let mut out = [[0; 32]; 9];
        batch(engine, &[k; 9], &[x; 9], &mut out).unwrap();
        let single =
            [engine.xline(k, x), engine.xline_ak_vartime(k, x), engine.xline_prac_vartime(k, x)];
        assert_eq!((single, out), ([expected; 3], [expected; 9]), "{engine:?}");
        assert_eq!(engine.xline_ladder(k, x), point(by_ladder), "{engine:?}");
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn the_function() {
    let answers = vectors::json("companions/x-line.json");
    assert_eq!(BASEPOINT, point(&answers["xG"]));
    for case in cases(&answers["cases"]) {
        check(&case["m"], BASEPOINT, &case["x_mG"], &case["x_mG"]);
    }
    let twist = &answers["twist_case"];
    check(&twist["m"], point(&twist["x"]), &twist["chain"], &twist["ladder"]);
    for x in cases(&answers["small_order_x"]) {
        let shared = StaticSecret::from([1; 32]).diffie_hellman(&point(x).into());
        assert_eq!(shared, Err(Error::SmallOrderPeer));
    }
}
