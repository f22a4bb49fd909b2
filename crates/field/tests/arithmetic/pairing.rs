//! GF(p²) over the BN primes: as a field, and with the double-width products of the towers.

use std::array::from_fn;
use std::sync::LazyLock;

use num_bigint::BigUint;
use proptest::prelude::*;
use quadrille_field::Sign::{Minus, Plus, Zero};
use quadrille_field::pairing::{
    Across, COLUMN_LIMIT, FACTOR_LIMIT, LazyQuadratic, Parts, SignedLanes, Squared, TowerJob,
    TowerPrime, constant_product, join, run_in_software, split,
};
use quadrille_field::{Backend, Bn254, Bn254Nogami, Fe, FieldBackend, SquareRoot, TestJob, Work};
use quadrille_testkit::bn::{Bn, Fp2};
use quadrille_testkit::random::{edge_words, integer, seeded};

use crate::operations::around_the_modulus;
use crate::{backends, words};

static ETHEREUM: LazyLock<Bn> = LazyLock::new(Bn::ethereum);
static NOGAMI: LazyLock<Bn> = LazyLock::new(Bn::nogami);

type Inputs = [[u64; 4]; 8];

/// The elements whose stored forms are these integers, cut to 254 bits and reduced.
fn elements(bn: &Bn, real: Inputs, imaginary: Inputs) -> [Parts; 8] {
    let reduced = |it: [u64; 4]| words(&(integer(&it) % (BigUint::from(1u8) << 254) % bn.p));
    from_fn(|i| [reduced(real[i]), reduced(imaginary[i])])
}

/// The operations of a field, on lanes `i` and `i + 4`.
#[derive(Clone)]
struct AsField([Parts; 8]);

impl<F: TowerPrime> TestJob<Squared<F>> for AsField {
    type Output = Vec<Vec<[u64; 8]>>;

    fn run<B: FieldBackend<Field = Squared<F>>>(self, backend: B) -> Self::Output {
        let a = Fe::load(backend, &B::lanes(|lane| join(self.0[lane])));
        let b = Fe::load(backend, &B::lanes(|lane| join(self.0[(4 + lane) % 8])));
        let (sum, difference) = (a + b, a - b);
        let results = [
            a.add_signed(&b, [Minus, Plus, Zero, Minus]).reduce(),
            a.add_all([(&b, [Minus; 4]); 3]) * difference,
            sum * a.add_all([(&b, [Minus; 4]); 3]),
            a.add_all([(&b, [Minus; 4]); 3]).square(),
            difference.mul_small_add([(1 << 20) - 1; 4], &sum),
            a.invert() * a * a,
        ];
        results.iter().map(|result| result.store().as_ref().to_vec()).collect()
    }
}

fn check_as_field(inputs: [Parts; 8]) {
    let values = inputs.each_ref().map(|parts| ETHEREUM.from_stored(parts));
    for backend in backends() {
        let results = backend.run::<Squared<Bn254>, _>(AsField(inputs));
        for lane in 0..results[0].len() {
            let (a, b) = (&values[lane], &values[(4 + lane) % 8]);
            let long = &(a - &b.times(3));
            let expected = [
                [a - b, a + b, a.clone(), a - b][lane % 4].clone(),
                long * &(a - b),
                &(a + b) * long,
                long * long,
                (a - b).times((1 << 20) - 1) + (a + b),
                a.clone(),
            ];
            for (i, (expected, result)) in expected.iter().zip(&results).enumerate() {
                assert_eq!(
                    *split(&result[lane]),
                    expected.stored(),
                    "{i}, lane {lane} of {backend}"
                );
            }
        }
    }
}

/// The operations of a tower, on lanes `i` and `i + 1`. On vectors it adds [`at_the_limits`].
struct Lazy<const WITHIN: bool>([Parts; 8]);

/// Each result, in each lane.
type Results = Vec<Vec<Parts>>;

fn lazy<A: LazyQuadratic>(k: A, inputs: &[Parts; 8]) -> Results {
    let (a, b) = (&k.load(|lane| inputs[lane]), &k.load(|lane| inputs[(lane + 1) % 8]));
    let (ab, aa) = (&k.mul(a, b), &k.square(a));
    // On words, the negative of a small product is the largest wide value.
    let (zero, scaled) = (&k.sub_wide(ab, ab), &k.scale(a, b, 1));
    let (minus_ab, minus_scaled) = (&k.sub_wide(zero, ab), &k.sub_wide(zero, scaled));
    let results = [
        k.add(a, b),
        k.sub(a, b),
        k.neg(&k.conjugate(a)),
        k.times_xi(a),
        k.reduce(ab),
        k.reduce(aa),
        k.reduce(&k.scale(a, b, 0)),
        k.reduce(&k.add_wide(minus_ab, minus_scaled)),
        k.reduce(&k.sub_both(aa, minus_ab, scaled)),
        k.reduce(&k.add_xi_times(minus_ab, minus_scaled)),
        k.reduce(&k.add_xi_times(aa, ab)),
    ];
    let lanes = |result| {
        let mut lanes = Vec::new();
        k.store(result, |_, parts| lanes.push(parts));
        lanes
    };
    results.iter().map(lanes).collect()
}

/// With the real parts as the very limbs of x, and the imaginary ones as those of y: x and y, then
/// ±[`FACTOR_LIMIT`]·x·y, and ±[`COLUMN_LIMIT`]·x·y.
fn at_the_limits<L: SignedLanes>(l: L, inputs: &[Parts; 8]) -> Results {
    let [x, y] = [0, 1].map(|part| l.load_multiple(&inputs.map(|parts| parts[part])));
    let largest = (1..FACTOR_LIMIT).fold(x, |sum, _| l.add(&sum, &x));
    let factors = [largest, l.sub(&l.zero(), &largest), x, y].map(|it| l.factor(&it));
    let sums = [0, 1].map(|i| l.products(&[[&factors[i], &factors[3]]]));
    let longest = l.products(&[[&factors[2], &factors[3]]; COLUMN_LIMIT as usize]);
    let long_sums = [longest, l.sub_columns(&longest, &l.times_columns(&longest, 2))];
    let results =
        [[x, y], sums.map(|it| l.reduce(&it, None)), long_sums.map(|it| l.reduce(&it, None))];
    let lanes = |[a, b]: &[L::Limbs; 2]| {
        l.store(a).into_iter().zip(l.store(b)).map(Parts::from).take(L::LANES).collect()
    };
    results.iter().map(lanes).collect()
}

impl<F: TowerPrime, const WITHIN: bool> TowerJob<F> for Lazy<WITHIN> {
    type Output = Results;

    const WORK: Work = if WITHIN { Work::SecretPoint } else { Work::Batch };

    fn on_words<A: LazyQuadratic<Prime = F>>(self, arithmetic: A) -> Results {
        lazy(arithmetic, &self.0)
    }

    fn on_vectors<L: SignedLanes<Prime = F>>(self, lanes: L) -> Results {
        [lazy(Across(lanes), &self.0), at_the_limits(lanes, &self.0)].concat()
    }
}

fn check_lazy<F: TowerPrime>(bn: &Bn, inputs: [Parts; 8]) {
    let values = inputs.each_ref().map(|parts| bn.from_stored(parts));
    let real = |part: &BigUint| bn.element(part.clone(), 0u8);
    let check = |name: &str, results: Results| {
        for lane in 0..results[0].len() {
            let (a, b) = (&values[lane], &values[(lane + 1) % 8]);
            let (ab, aa, scaled) = (&(a * b), &(a * a), &(a * &real(&b.1)));
            let mut expected =
                vec![a + b, a - b, -&a.conjugate(), a * &bn.xi, ab.clone(), aa.clone()];
            expected.extend([a * &real(&b.0), -&(ab + scaled), &(aa + ab) - scaled]);
            expected.extend([-&(ab + &(scaled * &bn.xi)), aa + &(ab * &bn.xi)]);
            if let Some(factors) = results.get(expected.len()) {
                let factors = bn.from_stored(&factors[lane]);
                let product: Fp2 = real(&(&factors.0 * &factors.1)) * bn.element(1u8, bn.p - 1u8);
                // A load scales both parts alike.
                assert_eq!(real(&(&factors.0 * &a.1)), real(&(&factors.1 * &a.0)));
                expected.push(factors);
                expected.extend([FACTOR_LIMIT, COLUMN_LIMIT].map(|it| product.times(it as u32)));
            }
            for (i, (expected, result)) in expected.iter().zip(&results).enumerate() {
                assert_eq!(result[lane], expected.stored(), "{i}, lane {lane} of {name}");
            }
        }
    };
    for backend in quadrille_testkit::available(Backend::all()) {
        if Backend::for_tower(Some(backend), Work::SecretPoint) == backend {
            check(backend.name(), backend.run_tower::<F, _>(Lazy::<true>(inputs)));
        } else if Backend::ifmax8() == Some(backend) {
            check(backend.name(), backend.run_tower::<F, _>(Lazy::<false>(inputs)));
        }
    }
    check("software", run_in_software::<F, _>(Lazy::<false>(inputs)));
    assert_eq!(constant_product::<F>(&inputs[0], &inputs[1]), (&values[0] * &values[1]).stored());
}

fn check(real: Inputs, imaginary: Inputs) {
    check_as_field(elements(&ETHEREUM, real, imaginary));
    check_lazy::<Bn254>(&ETHEREUM, elements(&ETHEREUM, real, imaginary));
    check_lazy::<Bn254Nogami>(&NOGAMI, elements(&NOGAMI, real, imaginary));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn operations_match_big_integers(
        real in prop::array::uniform8(edge_words()),
        imaginary in prop::array::uniform8(edge_words()),
    ) {
        check(real, imaginary);
    }
}

#[test]
fn parts_around_the_modulus_are_right() {
    let edges: Vec<_> =
        around_the_modulus::<Bn254>().chain(around_the_modulus::<Bn254Nogami>()).collect();
    for (i, &real) in edges.iter().enumerate() {
        check(real, real);
        check(real, edges[(7 * i + 3) % edges.len()]);
    }
    // Every limb is full, or the halves that Karatsuba's method subtracts are as far apart as can be.
    let patterns = [[!0, !0, !0, !0 >> 3], [!0, !0, 3, 0], [0, 0, !3, !0 >> 3], [1, 0, 0, 0]];
    for real in patterns {
        check([real; 8], from_fn(|i| patterns[i / 2]));
    }
}

#[test]
fn vector_limbs_keep_their_bounds_for_all_inputs() {
    quadrille_field::prove_bounds::<Squared<Bn254>>(AsField([[[1; 4]; 2]; 8]));
    quadrille_field::prove_bounds::<Squared<Bn254Nogami>>(AsField([[[1; 4]; 2]; 8]));
}

#[test]
fn roots_are_found_where_they_exist() {
    let load = |it: &Fp2| Fe::splat(quadrille_field::Portable::default(), &join(it.stored()));
    for square in (0..9u8).map(|real| ETHEREUM.element(real, 1u8)) {
        let one = ETHEREUM.element(1u8, 0u8);
        let (root, exists) = Squared::<Bn254>::sqrt_ratio(&load(&square), &load(&one));
        let root = ETHEREUM.from_stored(split(&root.store()[0]));
        assert_eq!([exists[0].declassify(), &root * &root == square], [square.sqrt().is_some(); 2]);
    }
}
