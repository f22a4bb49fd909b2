//! The x-line with endomorphisms: decomposition, ψ, the chains, and the base point's tables.

use std::cell::Cell;

use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use quadrille_curve::CostelloHisilSmith as Curve;
use quadrille_curve::edwards::EdwardsCurve;
use quadrille_curve::q_curve::vartime::{Euclidean, Line};
use quadrille_curve::q_curve::{Differences, QCurve, chain_eight_way, chain_four_way, chains};
use quadrille_curve::table::Shape;
use quadrille_field::{FieldBackend, P1271Squared, TestJob};
use quadrille_testkit::mersenne::Gaussian;
use quadrille_testkit::random::{TestRng, edge_words, integer, seeded};
use quadrille_testkit::vectors::{self, Value};
use quadrille_testkit::xline as model;

use crate::{backends, tables, words};

fn check_split(m: &BigUint) {
    let ([a, b], [order, _], [lambda, _]) =
        (Curve::LATTICE.split(&words(m)), model::orders(), model::eigenvalues());
    assert_eq!([a, b], model::split(m), "{m:x}");
    assert!(a.min(b) > 1 << 127);
    assert_eq!((lambda * b + a) % &order, m % order);
}

/// Floors would give the powers of two a b of 129 bits. The others lie as near to a half as any.
#[test]
fn scalars_at_the_edges_of_rounding_split_exactly() {
    let [order, _] = model::orders();
    (0..256).for_each(|bit| check_split(&(BigUint::from(1u8) << bit)));
    for factor in [Curve::LATTICE.u, Curve::LATTICE.v] {
        let inverse = BigUint::from(factor).modinv(&order).unwrap();
        for residue in [0u8.into(), &order / 2u8, &order / 2u8 + 1u8] {
            let least = residue * &inverse % &order;
            (0..16u8).for_each(|turns| check_split(&(&least + &order * turns)));
        }
    }
}

/// The same two scalars on two points, which the lanes take in turn.
struct Chains([u128; 2], [[u64; 4]; 2]);

impl TestJob<P1271Squared> for Chains {
    /// The first point's differences, and each result with the number of its point.
    type Output = (Differences<[u64; 4]>, Vec<(usize, [[u64; 4]; 2])>);

    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> Self::Output {
        let differences = Differences::of::<Curve>(backend, &B::lanes(|lane| self.1[lane % 2]));
        let each = chains::<Curve, B>(&differences, &B::lanes(|_| &self.0));
        let (x, z, stored) = (each.x.store(), each.z.store(), differences.store());
        let mut results: Vec<_> =
            (0..B::LANES).map(|lane| (lane % 2, [x[lane], z[lane]])).collect();
        if const { B::LANES >= 4 } {
            results.push((0, chain_four_way::<Curve, B>(backend, &stored, &self.0)));
        }
        if const { B::LANES == 8 } {
            results.push((0, chain_eight_way::<Curve, B>(backend, &stored, &self.0)));
        }
        (stored, results)
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn scalars_split_as_in_the_model(m in edge_words::<4>()) {
        check_split(&integer(&m));
    }

    #[test]
    fn euclidean_chains_add_only_where_they_know_the_difference(scalars in edge_words::<4>()) {
        let [a, b] = halves(scalars).map(|half| half.max(1));
        for rules in [Euclidean::Ak, Euclidean::Prac] {
            Plane::default().check(rules, [a, b]);
            Plane::default().check(rules, [a % 64 + 1, b % 64 + 1]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    /// The chain takes any two scalars of up to 128 bits.
    #[test]
    fn uniform_chains_match_chord_and_tangent(scalars in edge_words::<4>(), seed: u64) {
        let (scalars, mut rng) = (halves(scalars), TestRng(seed));
        let x = [(); 2].map(|()| model::decode(&rng.bytes()));
        let expected = x.map(|x| model::multiply_twice(scalars, x));
        for backend in backends() {
            for (i, [x, z]) in backend.run(Chains(scalars, x.map(Gaussian::stored))).1 {
                assert_eq!(Gaussian::from_stored(&x) / Gaussian::from_stored(&z), expected[i], "{backend}");
            }
        }
    }
}

fn halves([a, b, c, d]: [u64; 4]) -> [u128; 2] {
    [u128::from(a) << 64 | u128::from(b), u128::from(c) << 64 | u128::from(d)]
}

/// Pairs of integers up to sign, on which a chain's operations are checked and counted.
#[derive(Default)]
struct Plane {
    points: std::cell::RefCell<Vec<[BigInt; 2]>>,
    operations: Cell<u32>,
}

impl Plane {
    fn push(&self, point: [BigInt; 2]) -> usize {
        let flips = point < [0, 0].map(BigInt::from);
        self.points.borrow_mut().push(if flips { point.map(|it| -it) } else { point });
        self.points.borrow().len() - 1
    }

    fn get(&self, point: usize) -> [BigInt; 2] {
        self.points.borrow()[point].clone()
    }

    fn check(&self, rules: Euclidean, scalars: [u128; 2]) {
        let start = [[1, 0], [0, 1], [1, -1]].map(|point| self.push(point.map(BigInt::from)));
        assert_eq!(self.get(rules.run_vartime(self, start, scalars)), scalars.map(BigInt::from));
    }
}

impl Line for Plane {
    type Point = usize;

    fn double(&self, p: &usize) -> usize {
        self.operations.update(|count| count + 1);
        self.push(self.get(*p).map(|it| 2 * it))
    }

    fn add(&self, p: &usize, q: &usize, other: &usize) -> usize {
        self.operations.update(|count| count + 1);
        let ([a, b], [c, d]) = (self.get(*p), self.get(*q));
        let both = [self.push([&a + &c, &b + &d]), self.push([a - c, b - d])];
        let known = both.iter().position(|&it| self.get(it) == self.get(*other));
        both[1 - known.expect("the third point is the sum or the difference")]
    }
}

/// For each bit, Costello, Hisil and Smith count about 1.4 steps of 2 operations for AK, and 0.9
/// steps of 2.2 for PRAC.
#[test]
fn euclidean_chains_are_as_short_as_published() {
    for (rules, published) in [(Euclidean::Ak, 1.4 * 2.0), (Euclidean::Prac, 0.9 * 2.2)] {
        let (plane, mut rng) = (Plane::default(), TestRng(1));
        (0..100).for_each(|_| {
            plane.check(rules, model::split(&BigUint::from_bytes_le(&rng.bytes::<32>())))
        });
        let operations = f64::from(plane.operations.get()) / (100.0 * 128.0);
        assert!(operations < 1.03 * published, "{rules:?}: {operations}");
    }
}

#[test]
fn tables_are_as_generated() {
    let (one, d) = (Gaussian::from(1), (model::A - 2.into()) / 4.into());
    let add = |[x1, y1]: [Gaussian; 2], [x2, y2]: [Gaussian; 2]| {
        let t = d * x1 * x2 * y1 * y2;
        [(x1 * y2 + y1 * x2) / (one + t), (y1 * y2 + x1 * x2) / (one - t)]
    };
    let entries = |shape: Shape| {
        let (mut first, mut entries) =
            (Curve::EDWARDS_BASE.each_ref().map(Gaussian::from_stored), Vec::new());
        for _ in 0..shape.rows() {
            let row = std::iter::successors(Some(first), |&point| Some(add(point, first)));
            let entry = |[x, y]: [Gaussian; 2]| [(y - x) / 2.into(), (y + x) / 2.into(), d * x * y];
            entries
                .extend(row.take(shape.row_len()).map(|point| entry(point).map(Gaussian::stored)));
            first = (0..shape.window * shape.spacing).fold(first, |point, _| add(point, point));
        }
        entries
    };
    tables::check("xline", &entries(Curve::SHAPE));
    tables::check("xline-small", &entries(Curve::SMALL_SHAPE));
    assert_eq!([Curve::D2, Curve::HALF], [d + d, one / 2.into()].map(Gaussian::stored));
}

mod conformance {
    use super::*;

    fn number(value: &Value) -> BigUint {
        BigUint::parse_bytes(&value.as_str().unwrap().as_bytes()[2..], 16).unwrap()
    }

    fn element(parts: &Value) -> Gaussian {
        Gaussian(number(&parts[0]).try_into().unwrap(), number(&parts[1]).try_into().unwrap())
    }

    #[test]
    #[ignore = "needs QUADRILLE_VECTORS"]
    fn the_endomorphism_and_the_decomposition() {
        let answers = vectors::json("companions/x-line.json");
        let expected =
            ["xG", "x_psiG", "x_psiG_plus_G", "x_psiG_minus_G"].map(|name| element(&answers[name]));
        for backend in backends() {
            let Differences { p, q, sum, difference } =
                backend.run(Chains([1; 2], [expected[0].stored(); 2])).0;
            let found =
                [p, q, sum, difference].map(|it| Gaussian::from(1) / Gaussian::from_stored(&it));
            assert_eq!(found, expected, "{backend}");
        }
        for case in vectors::cases(&answers["cases"]) {
            let halves = Curve::LATTICE.split(&words(&number(&case["m"])));
            assert_eq!(halves.map(BigUint::from), [number(&case["a"]), number(&case["b"])]);
        }
    }
}
