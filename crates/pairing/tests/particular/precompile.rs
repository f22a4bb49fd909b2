//! Ethereum's contracts: each rule of EIP-196 and EIP-197, and agreement with arkworks.

use proptest::prelude::*;
use quadrille::bn254::precompile::{add, mul, pairing};
use quadrille::bn254::{G1, G1Engine, G2, Scalar};
use quadrille_testkit::heap;
use quadrille_testkit::random::{edge_bytes, seeded};
use quadrille_testkit::stack::DeadStack;

use crate::arkworks;
use crate::bn254::common::{backends, engines, outsiders, pairs};
use crate::bn254::subject::MODEL;

fn encoded(pairs: &[(G1, G2)]) -> Vec<u8> {
    pairs.iter().flat_map(|(p, q)| [&p.to_bytes()[..], &q.to_bytes()].concat()).collect()
}

/// An input of `count` pairs whose product is 1.
fn balanced(count: usize) -> Vec<u8> {
    let (mut pairs, logarithms) = pairs(count - 1, 8);
    pairs.push((-G1::mul_base(&logarithms.iter().sum()), G2::GENERATOR));
    encoded(&pairs)
}

fn word(value: u8) -> [u8; 32] {
    std::array::from_fn(|i| if i == 31 { value } else { 0 })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sums_and_products_match_arkworks(k in edge_bytes::<64>(), scalar in edge_bytes::<32>(), length in 0..140usize) {
        let p = G1::mul_base(&Scalar::from_bytes_wide(&k));
        for other in [p, -p, p.double(), G1::IDENTITY] {
            for input in [[p, other], [other, p]].map(|both| both.map(|it| it.to_bytes()).concat()) {
                assert_eq!(add(&input), Ok((p + other).to_bytes()));
                let cut = &[&input[..], &scalar].concat()[..length];
                assert_eq!(add(cut).ok(), arkworks::add(cut));
            }
        }
        let input = [&p.to_bytes()[..], &scalar, &k].concat();
        assert_eq!(mul(&input[..length]).ok(), arkworks::mul(&input[..length]));
        let expected = arkworks::mul(&input).unwrap();
        for engine in backends().into_iter().map(G1Engine::pinned) {
            assert_eq!(engine.precompile_mul(&input), Ok(expected));
        }
    }
}

#[test]
fn short_inputs_are_padded_and_scalars_are_any_integers() {
    let g = G1::GENERATOR.to_bytes();
    assert_eq!([add(&[]), mul(&[]), mul(&g), add(&g)], [[0; 64], [0; 64], [0; 64], g].map(Ok));
    assert_eq!(
        mul(&[&g[..], &word(1)[1..]].concat()),
        Ok((G1::GENERATOR * Scalar::from(256)).to_bytes())
    );
    assert_eq!(mul(&[&[0; 64][..], &[0xff; 32]].concat()), Ok([0; 64]));
    for (scalar, expected) in [(MODEL.n.clone(), [0; 64]), (&MODEL.n * 5u8 + 1u8, g)] {
        assert_eq!(mul(&[&g[..], &scalar.to_bytes_be()].concat()), Ok(expected));
    }
}

#[test]
fn a_product_of_pairings_is_compared_with_one() {
    assert_eq!([pairing(&[]), pairing(&[0; 192])], [Ok(word(1)); 2]);
    for count in [2, 4, 8, 13, 37] {
        let (input, wrong) = (balanced(count), &balanced(count)[192..]);
        assert_eq!([&input, wrong].map(arkworks::pairing), [1, 0].map(|it| Some(word(it))));
        for engine in engines() {
            let found = [&input, wrong].map(|input| engine.precompile_pairing(input));
            assert_eq!(found, [1, 0].map(|it| Ok(word(it))), "{count} on {engine:?}");
        }
    }
}

#[test]
fn each_failure_names_its_cause_and_place() {
    let (input, prime) = (balanced(22), MODEL.p.to_bytes_be());
    let message = |offset, fault| format!("the point at byte {offset} {fault}");
    let faults = [
        (&prime[..], "has a coordinate that is not below the prime"),
        (&word(5), "is not on the curve"),
    ];
    let with = |input: &[u8], at: usize, bytes: &[u8]| {
        [&input[..at], bytes, &input[at + bytes.len()..]].concat()
    };
    for (bytes, fault) in faults {
        let two_points = G1::GENERATOR.to_bytes().repeat(2);
        for at in [0, 32, 64, 96] {
            assert_eq!(
                add(&with(&two_points, at, bytes)).unwrap_err().to_string(),
                message(at & 64, fault)
            );
        }
        for at in [0, 32] {
            assert_eq!(
                mul(&with(&two_points[..64], at, bytes)).unwrap_err().to_string(),
                message(0, fault)
            );
        }
        // Pairs 2 and 5 hold an identity, which excuses nothing.
        for (pair, part) in
            [0, 2, 5, 21].into_iter().flat_map(|pair| (0..6).map(move |part| (pair, part)))
        {
            let error = pairing(&with(&input, 192 * pair + 32 * part, bytes)).unwrap_err();
            assert_eq!(
                error.to_string(),
                message(192 * pair + if part < 2 { 0 } else { 64 }, fault)
            );
        }
    }
    let outsiders = outsiders().map(|point| MODEL.point_bytes::<128>(&point));
    for (pair, point) in (0..22).zip(outsiders.iter().cycle()) {
        let (offset, fault) = (192 * pair + 64, "is outside the subgroup of prime order");
        for engine in engines() {
            let error = engine.precompile_pairing(&with(&input, offset, point)).unwrap_err();
            assert_eq!(error.to_string(), message(offset, fault), "{engine:?}");
        }
    }
    for length in [1, 191, 193, 383] {
        let error = pairing(&input[..length]).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the input's length must be a multiple of 192 bytes, not {length}")
        );
    }
}

#[test]
fn ten_thousand_pairs_take_constant_memory() {
    let (short, long) = (balanced(50), balanced(50).repeat(200));
    let depth = |input: &[u8]| {
        let check = || assert_eq!(heap::peak(|| assert_eq!(pairing(input), Ok(word(1)))), 0);
        let stack = DeadStack::after(check);
        stack.assert_fits("the contract");
        stack.depth()
    };
    assert!(depth(&long) <= depth(&short) + 1024);
}
