//! The methods of Longa 2011 on P-256: their results against the model, and their costs against the
//! thesis's.

use num_bigint::{BigInt, BigUint};
use proptest::test_runner::TestRunner;
use quadrille_curve::NistP256;
use quadrille_curve::longa::{
    Bases, Chain, Conditions, DigitSet, Link, Point, Table, lg_scheme, lm_scheme,
};
use quadrille_curve::weierstrass::AffineLanes;
use quadrille_field::{Cost, Counter, Field, FieldBackend, P256, Portable, Words};
use quadrille_testkit::random::{TestRng, edge_words, integer, seeded};
use quadrille_testkit::weierstrass::{MaybeAffine, Weierstrass};

use crate::words;

trait Backend: FieldBackend<Field = P256> {}

impl<B: FieldBackend<Field = P256>> Backend for B {}

fn multiple(k: impl Into<BigInt>) -> MaybeAffine {
    let model = Weierstrass::p256();
    let order = BigInt::from(model.scalars.p.clone());
    model.multiply(((k.into() % &order + &order) % &order).magnitude(), &model.base)
}

fn affine<B: Backend>(backend: B, k: u32) -> AffineLanes<B> {
    AffineLanes::splat(backend, &multiple(k).unwrap().map(|it| P256::from_integer(&words(&it))))
}

fn value<B: Backend, const TRADES: bool>(point: &Point<NistP256, B, TRADES>) -> MaybeAffine {
    let point = point.to_projective_vartime()?;
    let inverse = point.z.invert();
    Some([point.x, point.y].map(|it| integer(&P256::to_integer(&(it * inverse).store()[0]))))
}

fn counting() -> (&'static Counter, impl Backend) {
    let counter: &Counter = Box::leak(Box::default());
    (counter, counter.backend())
}

fn cost(products: usize, squares: usize) -> Cost {
    Cost { products, squares }
}

/// Checks each formula's result, and gives its cost.
fn formulas<const TRADES: bool>() -> Vec<(&'static str, [usize; 2])> {
    let (counter, backend) = counting();
    let [two, seven] =
        [2, 7].map(|k| Point::<NistP256, _, TRADES>::from_affine(&affine(backend, k)));
    let (four, fourteen) = (two.doubled(), seven.doubled());
    let mut stored = [four, fourteen];
    stored.iter_mut().for_each(Point::store_powers);
    let mut costs = Vec::new();
    let mut check =
        |name, formula: &dyn Fn() -> Vec<Point<NistP256, _, TRADES>>, expected: &[i32]| {
            counter.take();
            let (points, Cost { products, squares }) = (formula(), counter.take());
            assert!(points.iter().map(value).eq(expected.iter().map(|&k| multiple(k))), "{name}");
            costs.push((name, [products, squares]));
        };
    check("DBL", &|| vec![four.doubled()], &[8]);
    check("mDBL", &|| two.doubled_with_update().into(), &[4, 2]);
    check("DBL, halving", &|| vec![four.doubled_with_halving(1)], &[8]);
    check("TPL", &|| vec![four.tripled()], &[12]);
    check("mTPL", &|| vec![two.tripled()], &[6]);
    check("QPL", &|| vec![four.quintupled()], &[20]);
    check("ADD", &|| vec![four.plus(&fourteen)], &[18]);
    check("ADD[1,1]", &|| vec![four.plus(&stored[1])], &[18]);
    check("ADD[2,2]", &|| vec![stored[0].plus(&stored[1])], &[18]);
    check("mADD", &|| vec![four.plus(&seven)], &[11]);
    check("ADD-ADD'", &|| four.plus_and_minus(&fourteen).into(), &[18, -10]);
    check("mADD-mADD'", &|| seven.plus_and_minus(&four).into(), &[11, 3]);
    check("mmADD-mmADD'", &|| two.plus_and_minus(&seven).into(), &[9, -5]);
    check("mDBLADD", &|| vec![four.doubled_plus(&seven)], &[15]);
    check("DBLADD[1,1]", &|| vec![four.doubled_plus(&stored[1].negated())], &[-6]);
    costs
}

/// Tables 2.2 and 3.3.
#[test]
fn formulas_are_right_and_cost_what_the_thesis_says() {
    let expected = [
        ("DBL", [3, 5]),
        ("mDBL", [1, 5]),
        ("DBL, halving", [4, 4]),
        ("TPL", [7, 7]),
        ("mTPL", [5, 7]),
        ("QPL", [10, 12]),
        ("ADD", [11, 5]),
        ("ADD[1,1]", [10, 4]),
        ("ADD[2,2]", [9, 3]),
        ("mADD", [7, 4]),
        ("ADD-ADD'", [12, 6]),
        ("mADD-mADD'", [8, 5]),
        ("mmADD-mmADD'", [5, 3]),
        ("mDBLADD", [11, 7]),
        ("DBLADD[1,1]", [13, 8]),
    ];
    assert_eq!(formulas::<true>(), expected);
    // A trade exchanges a square for a product, and no more.
    for ((name, [products, squares]), (_, traded)) in formulas::<false>().into_iter().zip(expected)
    {
        assert!(products + squares == traded[0] + traded[1] && squares <= traded[1], "{name}");
    }
}

/// The cost of a table that holds these multiples.
fn table_cost<B: Backend>(
    counter: &Counter,
    build: impl Fn() -> Table<NistP256, B, true>,
    multiples: impl Iterator<Item = i32>,
) -> Cost {
    counter.take();
    let (table, cost) = (build(), counter.take());
    // Stored powers count too, so each point is read through an addition.
    let offset = Point::from_affine(&affine(
        table.points[0].to_projective_vartime().unwrap().x.backend(),
        4000,
    ));
    assert!(
        table
            .points
            .iter()
            .map(|it| value(&offset.plus(it)))
            .eq(multiples.map(|k| multiple(4000 + k)))
    );
    cost
}

fn odd(count: usize) -> impl Iterator<Item = i32> + Clone {
    (1..).step_by(2).take(count)
}

#[test]
fn the_lm_scheme_costs_what_the_thesis_says() {
    let (counter, backend) = counting();
    let p = &affine(backend, 1);
    for l in [1, 2, 7, 15] {
        let projective = table_cost(counter, || lm_scheme::projective(p, l + 1), odd(l + 1));
        assert_eq!(projective, cost(6 * l + 1, 3 * l + 5));
        assert_eq!(
            table_cost(counter, || lm_scheme::affine(p, l + 1), odd(l + 1)),
            cost(9 * l, 2 * l + 6)
        );
    }
}

#[test]
fn the_lg_scheme_costs_what_the_thesis_says() {
    let (counter, backend) = counting();
    let p = &affine(backend, 1);
    let costs: Vec<_> = (1..=18)
        .map(|count| {
            let table = || lg_scheme::odd_multiples(p, count);
            let projective = table_cost(counter, || table().projective(), odd(count));
            [projective, table_cost(counter, || table().affine(), odd(count))]
        })
        .collect();
    assert_eq!(costs[3], [cost(17, 17), cost(27, 18)]);
    assert_eq!(costs[7], [cost(40, 32), cost(64, 33)]);
    // The thesis has 139M + 60S.
    assert_eq!(costs[15], [cost(85, 57), cost(138, 59)]);
}

/// The thesis has 6M + 4S, 42M + 32S and 107M + 65S: see `docs/thesis.md`.
#[test]
fn the_lg_scheme_gives_sums_and_differences() {
    let (counter, backend) = counting();
    let points = [&affine(backend, 1), &affine(backend, 100)];
    let costs = [1, 2, 3].map(|count| {
        let pairs =
            odd(count).flat_map(|c| odd(count).flat_map(move |d| [c + 100 * d, c - 100 * d]));
        let multiples = odd(count).chain(odd(count).map(|d| 100 * d)).chain(pairs);
        let table = || lg_scheme::sums_and_differences(points, count);
        table_cost(counter, || table().affine(), multiples.clone());
        table_cost(counter, || table().projective(), multiples)
    });
    assert_eq!(costs, [cost(5, 3), cost(42, 32), cost(107, 75)]);
}

/// Digits, then doublings, triplings and quintuplings, from the lowest link up.
fn links(chain: &Chain) -> Vec<[i32; 4]> {
    let numbers = |it: &Link| {
        [it.digit.into(), it.doublings.into(), it.triplings.into(), it.quintuplings.into()]
    };
    chain.links.iter().map(numbers).collect()
}

#[test]
fn the_chains_of_the_examples_come_out() {
    let chain = |k, digits| links(&Chain::multibase_naf_vartime(&[k, 0], digits, Bases::TwoThree));
    let (naf, top) = (DigitSet::window(2), [1, 0, 0, 0]);
    assert_eq!(chain(9750, naf), [[0, 1, 1, 0], [1, 3, 0, 0], [-1, 2, 1, 0], [1, 4, 0, 0], top]);
    let fractional = chain(9750, DigitSet::fractional(3));
    assert_eq!(fractional, [[0, 1, 1, 0], [1, 3, 0, 0], [-5, 4, 0, 0], [-3, 4, 0, 0], top]);

    // Example 4.4, as doublings, triplings and additions.
    let totals = |links: Vec<[i32; 4]>| {
        [1, 2]
            .map(|i| links.iter().map(|it| it[i]).sum::<i32>())
            .into_iter()
            .chain([links.len() as i32 - 2])
    };
    assert!(totals(chain(8821, naf)).eq([8, 3, 4]));
    let refined = Chain::refined_vartime(&[8821, 0], naf, Bases::TwoThree, &Conditions::TWO_THREE);
    assert!(totals(links(&refined)).eq([10, 2, 3]));
}

const METHODS: [(DigitSet, Bases, Conditions); 9] = [
    (DigitSet::window(2), Bases::Two, Conditions::NONE),
    (DigitSet::window(2), Bases::TwoThreeFive, Conditions::NONE),
    (DigitSet::window(2), Bases::TwoThreeFive, Conditions::TWO_THREE_FIVE),
    (DigitSet::window(2), Bases::TwoThree, Conditions::TWO_THREE),
    (DigitSet::window(5), Bases::Two, Conditions::NONE),
    (DigitSet::window(5), Bases::TwoThree, Conditions::TWO_THREE_WINDOW_5),
    (DigitSet::fractional(9), Bases::Two, Conditions::NONE),
    (DigitSet::fractional(9), Bases::TwoThreeFive, Conditions::NONE),
    (DigitSet::fractional(7), Bases::TwoThreeFive, Conditions::TWO_THREE_FIVE),
];

#[test]
fn chains_add_up_to_their_scalar_and_give_its_multiple() {
    let (p, order) = (affine(Portable::default(), 1), Weierstrass::p256().scalars.p);
    let check = |k: BigUint, with_points: bool| {
        let expected = with_points.then(|| multiple(k.clone()));
        for (digits, bases, conditions) in &METHODS {
            let chain = Chain::refined_vartime(&words::<[u64; 4]>(&k), *digits, *bases, conditions);
            let sum = links(&chain).iter().rev().fold(BigInt::ZERO, |sum, &[digit, a, b, c]| {
                assert!(digit.unsigned_abs() as usize / 2 < digits.count());
                (sum << a) * BigInt::from(3).pow(b as u32) * BigInt::from(5).pow(c as u32) + digit
            });
            assert_eq!(sum, k.clone().into());
            if let Some(expected) = &expected {
                let plain = chain
                    .multiple_vartime(&lm_scheme::projective::<_, _, false>(&p, digits.count()));
                let traded =
                    chain.multiple_vartime(&lm_scheme::affine::<_, _, true>(&p, digits.count()));
                // An exception shows, and is never a wrong point. Only short scalars meet one.
                for point in [value(&plain), value(&traded)] {
                    assert!(point == *expected || point.is_none() && k.bits() < 8, "{k}");
                }
            }
        }
        Ok(())
    };
    (0..40u8).try_for_each(|k| check(k.into(), true)).unwrap();
    TestRunner::new(seeded(1000))
        .run(&edge_words::<4>(), |k| check(integer(&k) % &order, false))
        .unwrap();
    let mut rng = TestRng(1);
    (0..8)
        .try_for_each(|_| check(BigUint::from_bytes_le(&rng.bytes::<32>()) % &order, true))
        .unwrap();
}

/// Table 4.4 has 2601M, 2387M and 2330M without a table, where S is 0.8M.
#[test]
fn chains_cost_within_a_hundredth_of_what_the_thesis_says() {
    let (counter, backend) = counting();
    let table = lm_scheme::projective::<NistP256, _, true>(&affine(backend, 1), 1);
    for ((digits, bases, conditions), printed) in METHODS.iter().zip([2601.0, 2387.0, 2330.0]) {
        let mut rng = TestRng(2);
        counter.take();
        for _ in 0..500 {
            let mut k = <[u64; 4]>::from_le_bytes(&rng.bytes::<32>());
            k[3] |= 1 << 63;
            Chain::refined_vartime(&k, *digits, *bases, conditions).multiple_vartime(&table);
        }
        let Cost { products, squares } = counter.take();
        let mean = (products as f64 + 0.8 * squares as f64) / 500.0;
        println!("{mean:.0}M, against {printed}M");
        assert!((mean / printed - 1.0).abs() < 0.01);
    }
}
