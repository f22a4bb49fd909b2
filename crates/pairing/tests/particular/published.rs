//! Values that others give.

use ark_ec::pairing::Pairing;
use hex_literal::hex;
use quadrille::{bn254, bn254_nogami};

use crate::arkworks;

/// The generators of EIP-196 and EIP-197, and twice the first.
#[test]
fn ethereums_curve_gives_the_published_points() {
    let one_and_two = [[0; 31].as_slice(), &[1], &[0; 31], &[2]].concat();
    assert_eq!(bn254::G1::GENERATOR.to_bytes()[..], one_and_two);
    let doubled = hex!(
        "030644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd3
         15ed738c0e0a7c92e7845f96b2ae9c0a68a6a449e3538fc7ff3ebf7a5a18a2c4"
    );
    assert_eq!(bn254::precompile::add(&one_and_two.repeat(2)), Ok(doubled));
    let generator = hex!(
        "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2
         1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed
         090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b
         12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"
    );
    assert_eq!(bn254::G2::GENERATOR.to_bytes(), generator);
}

/// The power 2u(6u² + 3u + 1) of our value, which mcl and arkworks return.
macro_rules! their_exponent {
    ($module:ident, $u:expr) => {{
        let ([one, two, three, six], u) = ([1, 2, 3, 6].map($module::Scalar::from), $u);
        two * u * (six * u * u + three * u + one)
    }};
}

/// The coefficient of 1 in mcl's pairing of the generators.
#[test]
fn the_curve_of_the_thesis_gives_the_published_value() {
    use bn254_nogami::{G1, G2, Scalar};

    let exponent = their_exponent!(bn254_nogami, -Scalar::from((1 << 62) + (1 << 55) + 1));
    let expected = hex!(
        "1472cab66bcbbfc516dcdded7b1e6d2c9b0b4dbe306a5ac37f0f8b6a2bda299c
         07f35908a135ddc2de6fc897e166523eeba135a053448fb52c5dfe64b4474185"
    );
    for engine in crate::bn254_nogami::common::engines() {
        let value = engine.pow(&engine.pairing(&G1::GENERATOR, &G2::GENERATOR), &exponent);
        assert_eq!(value.to_bytes()[320..], expected, "{engine:?}");
    }
}

#[test]
fn ethereums_curve_gives_the_published_product_of_arkworks() {
    let exponent = their_exponent!(bn254, bn254::Scalar::from(4965661367192848881));
    let pairs = crate::bn254::common::pairs(12, 7).0;
    let theirs = |(p, q): &(bn254::G1, bn254::G2)| {
        arkworks::g1(&p.to_bytes()).zip(arkworks::g2(&q.to_bytes()))
    };
    let (p, q): (Vec<_>, Vec<_>) = pairs.iter().map(|pair| theirs(pair).unwrap()).unzip();
    let expected = arkworks::gt_bytes(ark_bn254::Bn254::multi_pairing(p, q).0);
    for engine in crate::bn254::common::engines() {
        assert_eq!(engine.multi_pairing(&pairs).pow(&exponent).to_bytes(), expected, "{engine:?}");
    }
}
