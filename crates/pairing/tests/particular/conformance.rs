//! Ethereum's published answers, and those of an independent model for the thesis's curve.

use num_bigint::BigUint;
use quadrille::{bn254, bn254_nogami};
use quadrille_testkit::vectors::{Value, bytes, cases, json};

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn ethereums_contracts() {
    let each = |file: &str, contract: &dyn Fn(&[u8]) -> Vec<u8>| {
        for case in cases(&json(&format!("bn254/bn256{file}.json"))) {
            assert_eq!(
                contract(&bytes(&case["Input"])),
                bytes(&case["Expected"]),
                "{}",
                case["Name"]
            );
        }
    };
    each("Add", &|input| bn254::precompile::add(input).unwrap().into());
    for backend in quadrille_testkit::available(bn254::Backend::all()) {
        let (points, pairings) = (bn254::G1Engine::pinned(backend), bn254::Engine::pinned(backend));
        each("ScalarMul", &|input| points.precompile_mul(input).unwrap().into());
        each("Pairing", &|input| pairings.precompile_pairing(input).unwrap().into());
    }
}

#[test]
#[ignore = "needs QUADRILLE_VECTORS"]
fn the_curve_of_the_thesis() {
    use bn254_nogami::{Backend, Engine, G1, G2, Scalar};

    fn integers<const N: usize>(values: impl IntoIterator<Item = Value>) -> [u8; N] {
        let digits =
            |it: Value| BigUint::parse_bytes(&it.as_str().unwrap().as_bytes()[2..], 16).unwrap();
        let text: String = values.into_iter().map(|it| format!("{:064x}", digits(it))).collect();
        hex::decode(text).unwrap().try_into().unwrap()
    }
    fn complex<const N: usize>(list: &Value, order: &[usize]) -> [u8; N] {
        integers(order.iter().flat_map(|&j| [list[j][1].clone(), list[j][0].clone()]))
    }
    let file = json("companions/bn254.json");
    let second = &file["second"];
    let [a, b] = ["a", "b"].map(|it| Scalar::from_bytes(&integers([second[it].clone()])).unwrap());
    let cases = [
        (Scalar::ONE, &file["G1"], Scalar::ONE, &file["G2"], &file["e_G2_G1"]),
        (a, &second["aG1"], b, &second["bG2"], &second["e"]),
    ];
    for (a, p, b, q, value) in cases {
        let p = G1::from_bytes(&integers([p[0].clone(), p[1].clone()])).unwrap();
        let q = G2::from_bytes(&complex(q, &[0, 1])).unwrap();
        assert_eq!((p, q), (G1::GENERATOR * a, G2::GENERATOR * b));
        for engine in quadrille_testkit::available(Backend::all()).into_iter().map(Engine::pinned) {
            assert_eq!(engine.pairing(&p, &q).to_bytes(), complex(value, &[5, 3, 1, 4, 2, 0]));
        }
    }
}
