//! The tables and chains of Longa 2011 on P-256 and P-384, beside the methods that ECDH and
//! verification use. All run on the fastest words, and a product includes its recoding and its table.

mod common;

use std::hint::black_box;
use std::marker::PhantomData;

use criterion::BenchmarkGroup;
use criterion_cycles_per_byte::CyclesPerByte;
use quadrille_curve::longa::{Bases, Chain, Conditions, DigitSet, Table, lg_scheme, lm_scheme};
use quadrille_curve::mul::straus::Term;
use quadrille_curve::weierstrass::{AffineLanes, Formulas, Jacobian, PrimeCurve, sums};
use quadrille_curve::{Affine, BackendFor, NistP256, NistP384, Scalar};
use quadrille_field::{Backend, FieldBackend, Job, Words, Work, outlined};
use quadrille_testkit::random::TestRng;

struct Rows<'a, C>(BenchmarkGroup<'a, CyclesPerByte>, PhantomData<C>);

/// A scheme, which gives so many odd multiples.
type Scheme<'a, C, B, const TRADES: bool> = &'a dyn Fn(usize) -> Table<C, B, TRADES>;

impl<C: PrimeCurve> Job<C::Field> for Rows<'_, C> {
    type Output = ();

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(mut self, backend: B) {
        let [x, y] = C::ODD_MULTIPLES[3];
        let p = &AffineLanes::splat(backend, &[x, y]);
        let lm: Scheme<'_, C, B, false> = &|count| lm_scheme::projective(p, count);
        let lm_affine: Scheme<'_, C, B, false> = &|count| lm_scheme::affine(p, count);
        let lg = &|count| outlined!(backend, lg_scheme::odd_multiples(p, count).projective());
        let lg_affine = &|count| lg_scheme::odd_multiples(p, count).affine();

        let mut row = [Jacobian::<C, B>::infinity(backend); 16];
        self.0.bench_function("table of 16, in use", |b| {
            b.iter(|| outlined!(backend, Jacobian::fill_odd_multiples(p, black_box(&mut row))));
        });
        let schemes = [("LM", lm), ("LM affine", lm_affine), ("LG", lg), ("LG affine", lg_affine)];
        for (name, scheme) in schemes {
            self.0.bench_function(format!("table of 16, {name}"), |b| b.iter(|| scheme(16)));
        }

        self.product("in use", &|&scalar| {
            let terms = [Term { point: Affine { x, y }, scalar, negative: false }];
            black_box(outlined!(
                backend,
                sums::straus_vartime::<C, B>(backend, &Words::ZERO, &terms)
            ));
        });
        let (naf, wide, none) = (DigitSet::window(2), DigitSet::window(5), Conditions::NONE);
        for (name, scheme) in schemes {
            self.chain(&format!("wNAF, {name}"), scheme, wide, Bases::Two, none);
        }
        self.chain::<B, true>(
            "wNAF, LM, with trades",
            &|count| lm_scheme::projective(p, count),
            wide,
            Bases::Two,
            none,
        );
        self.chain("fractional wNAF, LM", lm, DigitSet::fractional(9), Bases::Two, none);
        self.chain("wmbNAF, LM", lm, wide, Bases::TwoThreeFive, none);
        self.chain("refined, LM", lm, wide, Bases::TwoThree, Conditions::TWO_THREE_WINDOW_5);
        self.chain("NAF", lm, naf, Bases::Two, none);
        self.chain("mbNAF", lm, naf, Bases::TwoThreeFive, none);
        self.chain("refined", lm, naf, Bases::TwoThreeFive, Conditions::TWO_THREE_FIVE);
        self.product("recoding alone, refined", &|k| {
            black_box(Chain::refined_vartime(
                k,
                naf,
                Bases::TwoThreeFive,
                &Conditions::TWO_THREE_FIVE,
            ));
        });
    }
}

impl<C: PrimeCurve> Rows<'_, C> {
    /// Too many scalars for the CPU to learn their branches.
    fn product(&mut self, name: &str, run: &dyn Fn(&quadrille_curve::ScalarWords<C>)) {
        let mut rng = TestRng(2011);
        let scalars: Vec<_> =
            (0..1024).map(|_| Scalar::<C>::reduce_le_bytes(&rng.bytes::<64>())).collect();
        let mut scalars = scalars.iter().cycle();
        self.0.bench_function(format!("product, {name}"), |b| {
            b.iter(|| run(scalars.next().unwrap().words()))
        });
    }

    fn chain<B: BackendFor<C>, const TRADES: bool>(
        &mut self,
        name: &str,
        scheme: Scheme<'_, C, B, TRADES>,
        digits: DigitSet,
        bases: Bases,
        conditions: Conditions,
    ) {
        self.product(name, &|k| {
            let chain = Chain::refined_vartime(k, digits, bases, &conditions);
            black_box(chain.multiple_vartime(&scheme(digits.count())));
        });
    }
}

fn rows<C: PrimeCurve>(criterion: &mut common::Cycles, name: &str) {
    let group = criterion.benchmark_group(format!("longa/{name}"));
    Backend::fastest::<C::Field>(Work::Serial).run_default(Rows::<C>(group, PhantomData));
}

fn main() {
    common::run(|criterion| {
        rows::<NistP256>(criterion, "p256");
        rows::<NistP384>(criterion, "p384");
    });
}
