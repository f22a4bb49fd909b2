//! The curve's constants and tables, from u. With `QUADRILLE_WRITE_TABLES=1` the tables are written.

use num_bigint::{BigInt, BigUint};
use quadrille_curve::bn::{BnPrime, SHAPE};
use quadrille_curve::mul::endomorphism::Lattice;
use quadrille_field::Modulus;
use quadrille_testkit::bn::Point;
use quadrille_testkit::random::integer;

use super::subject::*;

#[test]
fn the_constants_follow_from_u() {
    let bn = &*MODEL;
    assert_eq!(integer(&Prime::MODULUS), *bn.p);
    assert_eq!(integer(&<Prime as BnPrime>::Order::MODULUS), bn.n);
    assert_eq!(Prime::TWIST_B, (&bn.b / &bn.xi).stored());
    for (k, factors) in (1..).zip(Prime::FROBENIUS) {
        let expected = [0u8, 1, 2, 3, 4, 5].map(|j| bn.xi.pow(&(bn.p.pow(k) / 6u8 * j)).stored());
        assert_eq!(*factors, expected);
    }
    for generator in [&G1::GENERATOR.to_bytes()[..], &G2::GENERATOR.to_bytes()] {
        assert_eq!(bn.multiply(&bn.n, &bn.point(generator)), None);
    }
}

/// Each row holds the odd multiples of a power of two times the generator.
#[test]
fn tables_are_as_generated() {
    for (group, generator) in [("g1", &G1::GENERATOR.to_bytes()[..]), ("g2", &G2::GENERATOR.to_bytes())] {
        let (mut first, mut bytes) = (MODEL.point(generator), Vec::new());
        for _ in 0..SHAPE.rows() {
            let twice = MODEL.add(&first, &first);
            let row = std::iter::successors(Some(first.clone()), |it: &Point| Some(MODEL.add(it, &twice)));
            for coordinate in row.take(SHAPE.row_len()).flatten().flatten() {
                let words = coordinate.stored();
                let words = words[..generator.len() / 64].as_flattened();
                bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            }
            first = MODEL.multiply(&(BigUint::from(1u8) << (SHAPE.window * SHAPE.spacing)), &first);
        }
        let path = format!("{}/../curve/tables/{NAME}-{group}.bin", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("QUADRILLE_WRITE_TABLES").is_some() {
            std::fs::write(&path, &bytes).unwrap();
        }
        assert!(std::fs::read(&path).unwrap() == bytes, "{path} is not as generated");
    }
}

/// Each row must stand for 0, and every scalar's parts must fit their stated length.
fn check_lattice(lattice: &Lattice<[u64; 4]>, lambda: BigInt) {
    let (n, whole): (BigInt, BigInt) = (BigInt::from(MODEL.n.clone()), BigInt::from(1) << 256);
    let signed = |words: &[u64; 4]| -> BigInt { BigInt::from(integer(words)) - &whole * (words[3] >> 63) };
    for row in lattice.basis {
        let value = row.iter().rev().fold(BigInt::ZERO, |high, entry| high * &lambda + signed(entry));
        assert_eq!(value % &n, BigInt::ZERO);
    }
    for i in 0..lattice.basis.len() {
        // Times 2^256: the error of the quotients at the largest scalar, and that of rounding.
        let column = || lattice.basis.iter().map(|row| signed(&row[i]));
        let sum: BigInt = column().zip(lattice.quotients).map(|(it, q)| it * signed(q)).sum();
        let drift: BigUint = (sum - &whole * u8::from(i == 0)).into_parts().1 * &MODEL.n;
        let rounding = column().map(|it| it.into_parts().1).sum::<BigUint>() << 255;
        assert!(BigUint::bits(&(drift + rounding)) <= 256 + lattice.bits as u64);
    }
}

#[test]
fn every_scalar_splits_into_short_parts() {
    let u = &MODEL.u;
    check_lattice(Prime::G1_LATTICE, ((u * 36 + 18) * u + 6) * u + 1);
    check_lattice(Prime::G2_LATTICE, u * u * 6);
}

/// The test of G2 is sound just if the norm of 6u + 2 + π - π² + π³ is prime to the cofactor.
#[test]
fn the_walk_of_no_other_point_ends_as_in_g2() {
    let (p, n) = (BigInt::from(MODEL.p.clone()), BigInt::from(MODEL.n.clone()));
    let trace = &p + 1 - &n;
    // By Horner's rule, as a + b·π with π² = trace·π - p.
    let terms: [BigInt; 4] = [1.into(), (-1).into(), 1.into(), &MODEL.u * 6 + 2];
    let (a, b) = terms.into_iter().fold((BigInt::ZERO, BigInt::ZERO), |(a, b), it| (it - &b * &p, a + b * &trace));
    let norm: BigInt = &a * &a + &a * &b * &trace + &b * &b * &p;
    assert_eq!(&norm % &n, BigInt::ZERO);
    assert!(norm.modinv(&(p * 2 - n)).is_some());
}
