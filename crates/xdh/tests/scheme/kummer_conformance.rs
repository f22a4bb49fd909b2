//! Answers that SUPERCOP's `crypto_scalarmult/kummer` gives too, on every backend.

use quadrille_testkit::vectors::{self, array, cases};

use super::subject::{batch, engines, function, xdh};

fn check(k: [u8; 32], point: [u8; 48], expected: [u8; 48]) {
    for engine in engines() {
        let mut out = [[0; 48]; 9];
        batch(engine, &[k; 9], &[point; 9], &mut out).unwrap();
        assert_eq!((function(engine, k, point), out), (expected, [expected; 9]), "{engine:?}");
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn the_function() {
    let answers = vectors::json("companions/kummer.json");
    assert_eq!(xdh::BASEPOINT, array(&answers["base"]));
    for small in 0..4 {
        let k = std::array::from_fn(|i| if i == 0 { small } else { 0 });
        check(k, xdh::BASEPOINT, array(&answers["small_multiples"][small.to_string()]));
    }
    for case in cases(&answers["exchanges"]) {
        for (own, other) in [("a", "b"), ("b", "a")] {
            let k = array(&case[format!("secret_{own}")]);
            check(k, xdh::BASEPOINT, array(&case[format!("public_{own}")]));
            check(k, array(&case[format!("public_{other}")]), array(&case["shared"]));
        }
    }
}
