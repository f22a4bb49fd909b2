//! Arithmetic, lane moves and square roots.

use std::array::from_fn;

use num_bigint::BigUint;
use quadrille_field::Sign::{self, Minus, Plus, Zero};
use quadrille_field::{Bit, Fe, FieldBackend, Kernels, Loaded, Loose, TestJob, WordsOf};
use quadrille_testkit::random::integer;

use crate::{backends, field, value, words};

const SMALL: [u32; 4] = [(1 << 20) - 1, 0, 121_666, 1];
/// Factors for which a kernel may take fewer carries.
const SHORT: [u32; 4] = [(1 << 12) - 1, 0, 57, 1];
const SIGNS: [Sign; 4] = [Minus, Zero, Plus, Minus];
const ODD: [bool; 4] = [false, true, false, true];
const GATHERS: [[usize; 4]; 2] = [[0, 1, 2, 7], [6, 3, 4, 1]];
const PERMUTATIONS: [[usize; 4]; 2] = [[1, 0, 3, 3], [3, 3, 0, 1]];

/// Computes every operation on a, the inputs, and b, the same from the fifth on. Then
/// come the secret bits, and whether to take a square root, which is made of the other operations.
#[derive(Clone)]
struct Everything<P: Kernels>([P::Words; 8], u8, bool);

impl<P: Kernels> TestJob<P> for Everything<P> {
    /// For each operation, the result in each lane.
    type Output = Vec<(&'static str, Vec<P::Words>)>;

    fn run<B: FieldBackend<Field = P>>(self, backend: B) -> Self::Output {
        let a = Fe::load(backend, &B::lanes(|lane| self.0[lane]));
        let b = Fe::load(backend, &B::lanes(|lane| self.0[(4 + lane) % 8]));
        let bits = B::lanes(|lane| Bit::low((self.1 >> lane).into()));
        let (sum, difference, (mut left, mut right)) = (a + b, a - b, (a, b));
        Fe::swap(&bits, &mut left, &mut right);
        let (root, is_root) = if self.2 { P::sqrt_ratio(&a, &b) } else { (a, bits) };
        let (zero, one) = (Fe::zero(backend), Fe::one(backend));
        let (hot, mut product) = (difference.hot::<1>(), zero);
        product.set_product(&sum, &difference);
        let results = [
            ("load", a),
            ("load", Loose::load_loose(backend, &B::lanes(|lane| self.0[lane])).reduce()),
            ("add", sum.reduce()),
            ("sub", difference.reduce()),
            ("add_signed", a.add_signed(&b, SIGNS).reduce()),
            ("add_all", a.add_all([(&b, [Minus; 4]), (&b, SIGNS), (&a, [Minus; 4])]).reduce()),
            ("thrice_sum", a.thrice_sum(&b, [Minus; 4], [true, false, true, true]).square()),
            ("half", a.half()),
            ("add_all plus", a.add_all([(&b, [Plus; 4]); 3]).square()),
            ("hadamard", if const { B::LANES >= 4 } { a.hadamard().square() } else { a }),
            (
                "square_by",
                hot.square_by(&Loaded::new(backend, &B::lanes(|lane| self.0[lane])).hot()).cold(),
            ),
            ("swap_groups", a.swap_groups()),
            ("negate_if", a.negate_if(&bits).reduce()),
            ("mul", a * b),
            ("mul loose", sum * difference),
            ("mul hot", (hot * hot).cold()),
            ("square hot", hot.square().cold()),
            ("set_product", product),
            if const { B::WORDS_BESIDE } {
                ("mul_lane", on_words(&(a * b), &self.0[7]))
            } else {
                ("load", a)
            },
            ("sum_of_products", Fe::sum_of_products([[&sum, &difference]; 4])),
            ("square", a.square()),
            ("square loose", difference.square()),
            ("square_times", b.square_times(3).square_times(0)),
            ("mul_small_add", difference.mul_small_add(SMALL, &sum)),
            ("mul_small_add short", difference.mul_small_add(SHORT, &sum)),
            ("square_or_scale", sum.square_or_scale(ODD, SMALL, &b).reduce()),
            ("square_or_scale any", sum.square_or_scale(squared(self.1), SMALL, &b).reduce()),
            ("permute", a.permute(PERMUTATIONS[0])),
            ("permute_secret", a.permute_secret(bits[0], PERMUTATIONS[1], PERMUTATIONS[0])),
            ("gather_secret", a.gather_secret(bits[0], GATHERS[1], GATHERS[0])),
            ("broadcast", a.broadcast(B::LANES - 1)),
            ("blend", a.blend(&b, ODD)),
            ("swap left", left),
            ("swap right", right),
            ("equals", Fe::select(&a.equals(&b), &one, &zero)),
            ("is_root", Fe::select(&is_root, &one, &zero)),
            ("root", Fe::select(&is_root, &(root.square() * b), &a)),
        ];
        let mut stored = Vec::new();
        for (name, result) in &results {
            stored.push((*name, result.store().as_ref().to_vec()));
        }
        stored
    }
}

/// Multiplies lane 1 on words, and squares the result so that its limbs must be within their bounds.
fn on_words<B: FieldBackend>(a: &Fe<B>, factor: &WordsOf<B>) -> Fe<B> {
    let (product, zero) = a.mul_lane(1, factor, || Fe::zero(a.backend()));
    (zero - product).square()
}

/// A pattern of lanes, from the upper four bits.
fn squared(bits: u8) -> [bool; 4] {
    from_fn(|lane| bits >> (4 + lane) & 1 == 1)
}

/// Cuts inputs down to what `load` takes: below 2^`BITS`, and perhaps above the modulus.
pub(crate) fn loadable<P: Kernels>(inputs: [P::Words; 8]) -> [P::Words; 8] {
    inputs.map(|input| words(&(integer(input.as_ref()) % (BigUint::from(1u8) << P::BITS))))
}

pub(crate) fn check<P: Kernels>(inputs: [P::Words; 8], bits: u8) {
    let (inputs, f) = (loadable::<P>(inputs), field::<P>());
    let values = inputs.map(|input| value::<P>(&input));
    // The model's slowest steps, once for all backends.
    let halves = values.each_ref().map(|a| f.div(a, &2u8.into()));
    let is_square: [_; 4] = from_fn(|lane| f.is_square(&(&values[lane] * &values[4 + lane])));
    for backend in backends() {
        for (name, results) in backend.run(Everything::<P>(inputs, bits, true)) {
            for (lane, result) in results.iter().enumerate() {
                let (a, b, bit) = (&values[lane], &values[(4 + lane) % 8], bits >> lane & 1 == 1);
                let (sum, difference, lanes) = (a + b, f.sub(a, b), results.len());
                let moved =
                    |pattern: [usize; 4]| values[((lane & 4) + pattern[lane % 4]) % lanes].clone();
                let either = |take_b: bool| if take_b { b.clone() } else { a.clone() };
                let expected = match name {
                    "load" | "root" => a.clone(),
                    "add" => sum,
                    "sub" => difference,
                    "add_signed" => [&difference, a, &sum, &difference][lane % 4].clone(),
                    "add_all" => (&f.p - b) * [2u8, 1, 0, 2][lane % 4],
                    "thrice_sum" => (f.sub(a, b) * [3u8, 1, 3, 3][lane % 4]).pow(2),
                    "mul_lane" if lane == 1 => (a * b * &values[7]).pow(2),
                    "mul_lane" => (a * b).pow(2),
                    "half" => halves[lane].clone(),
                    "add_all plus" => (a + b * 3u8).pow(2),
                    "hadamard" if lanes < 4 => a.clone(),
                    "hadamard" => f.sub(&values[lane & 4..][..4].iter().sum(), &(a + a)).pow(2),
                    "square_by" => difference.pow(2) * a,
                    "swap_groups" => values[(lane ^ 4) % lanes].clone(),
                    "negate_if" if bit => &f.p - a,
                    "negate_if" => a.clone(),
                    "mul" => a * b,
                    "mul loose" | "set_product" => sum * difference,
                    "sum_of_products" => sum * difference * 4u8,
                    "mul hot" | "square hot" | "square loose" => difference.pow(2),
                    "square" => a.pow(2),
                    "square_times" => b.pow(8),
                    "mul_small_add" => difference * SMALL[lane % 4] + sum,
                    "mul_small_add short" => difference * SHORT[lane % 4] + sum,
                    "square_or_scale" if ODD[lane % 4] => sum.pow(2),
                    "square_or_scale any" if squared(bits)[lane % 4] => sum.pow(2),
                    "square_or_scale" | "square_or_scale any" => sum * SMALL[lane % 4] + b,
                    "permute" => moved(PERMUTATIONS[0]),
                    "permute_secret" => moved(PERMUTATIONS[usize::from(bits & 1)]),
                    "gather_secret" => {
                        values[GATHERS[usize::from(bits & 1)][lane % 4] % lanes].clone()
                    }
                    "broadcast" => values[lanes - 1].clone(),
                    "blend" => either(ODD[lane % 4]),
                    "swap left" => either(bit),
                    "swap right" => either(!bit),
                    "equals" => (a == b).into(),
                    "is_root" if *b == BigUint::ZERO => (*a == BigUint::ZERO).into(),
                    "is_root" => is_square[lane % 4].into(),
                    _ => panic!("no model of {name}"),
                };
                let canonical = expected * integer(P::ONE.as_ref()) % &f.p;
                assert_eq!(integer(result.as_ref()), canonical, "{name}, lane {lane} of {backend}");
            }
        }
    }
}

/// Every pair from 0, 1, 2, p - 2 to p + 1, and the two largest inputs, in rotating lanes.
pub(crate) fn around_the_modulus<P: Kernels>() -> impl Iterator<Item = [P::Words; 8]> {
    let (p, top) = (field::<P>().p, BigUint::from(1u8) << P::BITS);
    let small = [0u8, 1, 2].map(BigUint::from);
    let large = [&p - 2u8, &p - 1u8, &p + 1u8, p, &top - 2u8, top - 1u8];
    let edges: Vec<P::Words> = small.iter().chain(&large).map(words).collect();
    (0..81).map(move |pair| from_fn(|i| edges[(if i < 4 { pair / 9 } else { pair } + i) % 9]))
}

/// Each operation widens its operands to the whole range of their type and checks its result's,
/// so this one run covers every formula that compiles.
pub(crate) fn prove<P: Kernels>() {
    quadrille_field::prove_bounds(Everything::<P>([P::ONE; 8], 0, false));
}
