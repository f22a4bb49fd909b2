//! The Weierstrass formulas and multiplications, for A = -3, 0 and any other.

use std::fmt::Debug;
use std::sync::LazyLock;

use num_bigint::BigUint;
use quadrille_curve::mul::straus::Term;
use quadrille_curve::table::{Shape, Table};
use quadrille_curve::weierstrass::{
    AffineLanes, Entry, Formulas, FourWay, Jacobian, Point, PrimeCurve, TwoWay, Xyzz, fixed_base,
    sums, variable_base,
};
use quadrille_curve::{Affine, BackendFor, Integer, NistP256, NistP384, Scalar, ScalarWords};
use quadrille_field::{Fe, Field, FieldBackend, TestJob, run_in_software};
use quadrille_testkit::random::{TestRng, integer};
use quadrille_testkit::weierstrass::{MaybeAffine, Weierstrass};

use crate::other_curves::{Bls12381, Twin};
use crate::{backends, scalars, tables, words};

/// X, Y and Z of a point in each lane.
type Lanes<C> = Vec<[Integer<C>; 3]>;

/// A curve under test.
trait Subject: PrimeCurve {
    fn model() -> &'static Weierstrass;
    /// A table with few rows.
    fn small_table() -> Table<'static, Entry<Self>>;
    /// The result of `job` on each backend that the curve is tested on, with that backend's name.
    fn run(job: Operation<'_, Self>) -> Vec<(String, Vec<Lanes<Self>>)>;
}

#[derive(Clone, Copy)]
enum Operation<'a, C: PrimeCurve> {
    /// P + Q and 4P, in all coordinates and schedules that the backend's lanes allow.
    Formulas([[Integer<C>; 3]; 2]),
    Fixed(Table<'a, Entry<C>>, Scalar<C>),
    Variable(Entry<C>, Scalar<C>),
    Each(&'a [(Entry<C>, Scalar<C>); 4]),
    Straus(ScalarWords<C>, &'a [Term<C>]),
    Pippenger(&'a [Term<C>]),
}

impl<C: PrimeCurve> TestJob<C::Field> for Operation<'_, C> {
    type Output = Vec<Lanes<C>>;

    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Self::Output {
        let results: Vec<Point<C, B>> = match self {
            Self::Formulas(points) => {
                let points = points.map(|point| point.map(|words| Fe::splat(backend, &words)));
                every_formula(&points.map(|[x, y, z]| Point::new(x, y, z)))
            }
            Self::Fixed(table, k) => vec![fixed_base::multiply(backend, &table, &k)],
            Self::Variable(p, k) => {
                vec![variable_base::multiply(&AffineLanes::splat(backend, &p), &k)]
            }
            Self::Each(pairs) => vec![variable_base::multiply_each(
                &AffineLanes::load(backend, &B::lanes(|lane| &pairs[lane % 4].0)),
                &B::lanes(|lane| pairs[lane % 4].1),
            )],
            Self::Straus(base, terms) => vec![sums::straus_vartime(backend, &base, terms)],
            Self::Pippenger(terms) => vec![sums::pippenger_vartime(backend, terms)],
        };
        let stored = results.iter().map(|p| [p.x.store(), p.y.store(), p.z.store()]);
        stored.map(|point| (0..B::LANES).map(|lane| point.map(|c| c[lane])).collect()).collect()
    }
}

fn every_formula<C: PrimeCurve, B: BackendFor<C>>(points: &[Point<C, B>; 2]) -> Vec<Point<C, B>> {
    fn by<S: Formulas>(points: &[Point<S::On, S::With>; 2]) -> [Point<S::On, S::With>; 2] {
        let [mut sum, q] = points.each_ref().map(S::from_projective);
        let mut fourfold = sum;
        sum.add_in_place_vartime(&q);
        fourfold.double_in_place(2);
        [sum.to_projective(), fourfold.to_projective()]
    }
    let mut results = vec![by::<Point<C, B>>(points), by::<Jacobian<C, B>>(points)];
    if const { B::LANES >= 2 } {
        results.push(by::<TwoWay<C, B>>(points));
    }
    if const { B::LANES >= 4 } {
        results.extend([by::<FourWay<C, B>>(points), by::<Xyzz<C, B>>(points)]);
    }
    results.concat()
}

impl<C: Subject> Operation<'_, C> {
    /// Lane `j` of result `i` must hold `expected[i][j]`, where both lists repeat.
    #[track_caller]
    fn check(self, expected: &[&[MaybeAffine]], what: impl Debug) {
        for (backend, results) in C::run(self) {
            for (i, (lanes, expected)) in results.iter().zip(expected.iter().cycle()).enumerate() {
                for (lane, expected) in lanes.iter().zip(expected.iter().cycle()) {
                    assert!(is_point::<C>(lane, expected), "{what:?}, result {i} on {backend}");
                }
            }
        }
    }
}

/// Whether X, Y and Z stand for `expected`. The factor of their stored form cancels.
fn is_point<C: Subject>(point: &[Integer<C>; 3], expected: &MaybeAffine) -> bool {
    let ([x, y, z], p) = (point.map(|words| integer(words.as_ref())), &C::model().field.p);
    match expected {
        None => x == z && y != z && z == BigUint::ZERO,
        Some([a, b]) => z != BigUint::ZERO && [a * &z % p, b * &z % p] == [x, y],
    }
}

fn stored<C: Subject>(value: &BigUint) -> Integer<C> {
    words(&((value << C::Field::SHIFT) % &C::model().field.p))
}

fn entry<C: Subject>(point: &MaybeAffine) -> Entry<C> {
    point.as_ref().expect("a finite point").each_ref().map(stored::<C>)
}

fn scalar<C: Subject>(k: &BigUint) -> Scalar<C> {
    Scalar::<C>::reduce(&words(k))
}

/// k·G.
fn multiple<C: Subject>(k: &BigUint) -> MaybeAffine {
    C::model().multiply(&(k % &C::model().scalars.p), &C::model().base)
}

/// The odd multiples that a table of this shape holds.
fn generate<C: Subject>(shape: Shape) -> Vec<Entry<C>> {
    let (model, mut entries) = (C::model(), Vec::new());
    let mut first = model.base.clone();
    for _ in 0..shape.rows() {
        let step = model.add(&first, &first);
        let row = std::iter::successors(Some(first.clone()), |point| Some(model.add(point, &step)));
        entries.extend(row.take(shape.row_len()).map(|point| entry::<C>(&point)));
        first = (0..shape.window * shape.spacing).fold(first, |point, _| model.add(&point, &point));
    }
    entries
}

/// Every pair of -2R to 2R: equal, opposite, infinite and unrelated points.
fn check_formulas<C: Subject>(z: &BigUint) {
    let (model, n) = (C::model(), &C::model().scalars.p);
    let r = multiple::<C>(&(z % 1000u32 + 1u8));
    let points = [0u8, 1, 2, 3, 4].map(|i| model.multiply(&((n + i - 2u8) % n), &r));
    let projective = |point: &MaybeAffine, z: BigUint| {
        let [x, y, one] = match point.clone() {
            Some([x, y]) => [x, y, 1u8.into()],
            None => [0u8, 1, 0].map(BigUint::from),
        };
        [x, y, one].map(|coordinate| stored::<C>(&(coordinate * &z)))
    };
    for (p, q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        let job = Operation::<C>::Formulas([projective(p, z.clone()), projective(q, z * z)]);
        job.check(&[&[model.add(p, q)], &[model.multiply(&4u8.into(), p)]], (p, q));
    }
}

/// Every constant-time multiplication of G by each of four scalars.
fn check_multiplications<C: Subject>(k: [BigUint; 4]) {
    let (model, expected) = (C::model(), k.each_ref().map(multiple::<C>));
    for (k, expected) in k.iter().zip(expected.chunks(1)) {
        for table in
            [C::BASE_TABLE, C::small_table()].into_iter().filter(|it| !it.entries.is_empty())
        {
            Operation::<C>::Fixed(table, scalar::<C>(k)).check(&[expected], (table.shape, k));
        }
        let job = Operation::<C>::Variable(entry::<C>(&model.base), scalar::<C>(k));
        job.check(&[expected], ("variable", k));
    }
    // Lane i takes -G if i is odd, so that the lanes' points differ too.
    let signed = |i: usize, p: &MaybeAffine| if i % 2 == 1 { model.negate(p) } else { p.clone() };
    let pairs = std::array::from_fn(|i| (entry::<C>(&signed(i, &model.base)), scalar::<C>(&k[i])));
    let expected = [0, 1, 2, 3].map(|i| signed(i, &expected[i]));
    Operation::<C>::Each(&pairs).check(&[&expected], ("each", k));
}

fn term<C: Subject>(k: &BigUint, point: &MaybeAffine, negative: bool) -> Term<C> {
    let [x, y] = entry::<C>(point);
    Term { point: Affine { x, y }, scalar: words(k), negative }
}

/// a·G + b·(q·G).
fn check_double_base<C: Subject>(a: &BigUint, b: &BigUint, q: &BigUint) {
    let terms = [term(b, &multiple::<C>(q), false)];
    Operation::<C>::Straus(words(a), &terms).check(&[&[multiple::<C>(&(a + b * q))]], (a, b, q));
}

fn check_random<C: Subject>() {
    let (n, mut rng) = (&C::model().scalars.p, TestRng(6));
    for _ in 0..2 {
        let k = [(); 4].map(|()| BigUint::from_bytes_le(&rng.bytes::<64>()) % n);
        check_formulas::<C>(&k[3]);
        check_double_base::<C>(&k[0], &k[1], &(&k[2] % 1000u32 + 1u8));
        check_multiplications::<C>(k);
    }
}

/// The points are the first multiples of G, so buckets meet equal and opposite ones.
fn check_sums<C: Subject>() {
    let (n, mut rng) = (&C::model().scalars.p, TestRng(7));
    let points = [1u8, 2, 3].map(|i| multiple::<C>(&i.into()));
    for count in [0, 1, 5, 60] {
        let (mut total, mut terms) = (BigUint::ZERO, Vec::new());
        for i in 0..count {
            let random = BigUint::from_bytes_le(&rng.bytes::<64>()) % n;
            let (k, negative) = (&[random, n - 1u8, 1u8.into(), BigUint::ZERO][i % 4], i % 5 < 2);
            total += if negative { n - k } else { k.clone() } * (i % 3 + 1);
            terms.push(term::<C>(k, &points[i % 3], negative));
        }
        let expected = [multiple::<C>(&total)];
        Operation::Straus(words(&BigUint::ZERO), &terms).check(&[&expected], ("Straus", count));
        Operation::Pippenger(&terms).check(&[&expected], ("Pippenger", count));
    }
}

/// Among these is the one whose last term equals the sum before it, which Jacobian addition misses.
/// For k = 2·t·2^top - n, with a top digit t, the top term equals the sum of all others.
fn check_exceptional_scalars<C: Subject>() {
    let n = &C::model().scalars.p;
    for i in (0..64u8).step_by(2) {
        check_multiplications::<C>([i.into(), (i + 1).into(), n - i - 1u8, n - i - 2u8]);
    }
    let top = (n.bits() - 1) / 5 * 5;
    let k = (((n >> top) | BigUint::from(1u8)) << (top + 1)) % n;
    check_multiplications::<C>([n - &k, 1u8.into(), 2u8.into(), k]);
}

fn check_exceptional_sums<C: Subject>() {
    let (n, shift) = (&C::model().scalars.p, |k: u32| BigUint::from(k) << 40u32);
    let (one, check) = (BigUint::from(1u8), check_double_base::<C>);
    for q in [one.clone(), n - 1u8] {
        // At the first window and at the last; and with work left to do from infinity.
        check(&one, &one, &q);
        check(&shift(5), &shift(5), &q);
        check(&(shift(5) + 3u8), &shift(5), &q);
        check(&shift(5), &(shift(5) + 3u8), &q);
        check(&(n - 2u8), &(n - 2u8), &q);
        check(&(n - 1u8), &one, &q);
    }
    // After doublings, where Z is not 1.
    check(&shift(1), &one, &shift(1));
    check(&shift(1), &one, &(n - shift(1)));
    for (a, b) in [(0u8, 0u8), (0, 7), (7, 0)] {
        check(&a.into(), &b.into(), &shift(1));
    }
}

fn on_every_backend<C: PrimeCurve>(job: Operation<'_, C>) -> Vec<(String, Vec<Lanes<C>>)> {
    backends().into_iter().map(|backend| (backend.to_string(), backend.run(job))).collect()
}

fn in_software<C: PrimeCurve>(job: Operation<'_, C>) -> Vec<(String, Vec<Lanes<C>>)> {
    ["Portable", "Softwarex8"].map(String::from).into_iter().zip(run_in_software(job)).collect()
}

macro_rules! subject {
    ($module:ident, $curve:ty, $model:expr, $small_shape:expr, $run:ident) => {
        impl Subject for $curve {
            fn model() -> &'static Weierstrass {
                static MODEL: LazyLock<Weierstrass> = LazyLock::new($model);
                &MODEL
            }

            fn small_table() -> Table<'static, Entry<Self>> {
                static ENTRIES: LazyLock<Vec<Entry<$curve>>> =
                    LazyLock::new(|| generate::<$curve>($small_shape));
                Table { shape: $small_shape, entries: &ENTRIES }
            }

            fn run(job: Operation<'_, Self>) -> Vec<(String, Vec<Lanes<Self>>)> {
                $run(job)
            }
        }

        mod $module {
            use super::*;

            #[test]
            fn formulas_and_multiplications_match_the_model() {
                check_random::<$curve>();
            }

            #[test]
            fn straus_and_pippenger_match_the_model() {
                check_sums::<$curve>();
            }

            #[test]
            fn scalars_that_meet_exceptions_are_right() {
                check_exceptional_scalars::<$curve>();
            }

            #[test]
            fn a_double_base_sum_may_meet_equal_and_opposite_points() {
                check_exceptional_sums::<$curve>();
            }
        }
    };
}

subject!(p256, NistP256, Weierstrass::p256, NistP256::SMALL_SHAPE, on_every_backend);
subject!(p384, NistP384, Weierstrass::p384, NistP384::SMALL_SHAPE, on_every_backend);
subject!(general_a, Twin, Twin::model, Twin::BASE_TABLE.shape, in_software);
subject!(short_scalars, Bls12381, Bls12381::model, Bls12381::BASE_TABLE.shape, in_software);

/// The ladder recovers Z from a point's x and from x² - 1, and either may be 0.
#[test]
fn a_base_may_have_an_x_of_0_or_1_in_size() {
    fn check<C: Subject>() {
        let (model, k) = (C::model(), &C::model().scalars.p / 7u8);
        let points = [0u8.into(), 1u8.into(), &model.field.p - 1u8].map(|x| model.with_x(&x));
        assert!(points[0].is_some());
        for point in points.iter().filter(|point| point.is_some()) {
            let job = Operation::<C>::Variable(entry::<C>(point), scalar::<C>(&k));
            job.check(&[&[model.multiply(&k, point)]], point);
        }
    }
    check::<NistP256>();
    check::<NistP384>();
}

#[test]
fn tables_are_as_generated() {
    fn check<C: Subject>(name: &str, shapes: [Shape; 3]) {
        for (suffix, shape) in ["", "-small", "-odd"].into_iter().zip(shapes) {
            tables::check(&format!("{name}{suffix}"), &generate::<C>(shape));
        }
    }
    check::<NistP256>("p256", [NistP256::SHAPE, NistP256::SMALL_SHAPE, NistP256::ODD_SHAPE]);
    check::<NistP384>("p384", [NistP384::SHAPE, NistP384::SMALL_SHAPE, NistP384::ODD_SHAPE]);
}

#[test]
fn scalars_match_big_integers() {
    scalars::check::<NistP256, 4>();
    scalars::check::<NistP384, 6>();
    scalars::check::<Bls12381, 4>();
}
