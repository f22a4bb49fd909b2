//! [`SignedLanes`] on symbols. Each value is its form in reduced values, each of which is an unknown
//! between 0 and 1. A formula that runs here without panicking keeps the kernels' limits.

use std::array::from_fn;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::marker::PhantomData;

use quadrille_field::Bn254;
use quadrille_field::pairing::{COLUMN_LIMIT, FACTOR_LIMIT, Multiplier, SignedLanes, TowerPrime};

/// A term of a form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Reduced(u32),
    /// The product of two reduced values, which is what a signed multiplier sums.
    Product(u32, u32),
    /// One product of two carried factors, which is what IFMA sums.
    Carried(u32),
}

type Form = BTreeMap<Term, i64>;

thread_local! {
    /// Values must be `Copy`, so they are places in this list.
    static VALUES: RefCell<Vec<[Form; 4]>> = RefCell::default();
    static UNKNOWNS: Cell<u32> = Cell::default();
}

#[derive(Clone, Copy)]
pub(crate) struct Value {
    place: usize,
    is_factor: bool,
}

impl Value {
    fn new(lane: impl FnMut(usize) -> Form) -> Self {
        let lanes = from_fn(lane);
        VALUES.with_borrow_mut(|values| {
            values.push(lanes);
            Self { place: values.len() - 1, is_factor: false }
        })
    }

    fn reduced() -> Self {
        Self::new(|_| Form::from([(Term::Reduced(unknown()), 1)]))
    }

    fn lane(self, lane: usize) -> Form {
        VALUES.with_borrow(|values| values[self.place][lane].clone())
    }

    fn combination(terms: &[(i64, &Self)]) -> Self {
        assert!(terms.iter().all(|(_, it)| !it.is_factor), "a factor is added to");
        Self::new(|lane| {
            let mut sum = Form::new();
            for (k, value) in terms {
                for (term, coefficient) in value.lane(lane) {
                    *sum.entry(term).or_default() += k * coefficient;
                }
            }
            sum
        })
    }

    /// The most that the sizes of some coefficients sum to, in any lane.
    fn weight(self, counts: impl Fn(Term, i64) -> bool) -> u64 {
        let weight = |form: Form| {
            form.into_iter().filter(|it| counts(it.0, it.1)).map(|it| it.1.unsigned_abs()).sum()
        };
        (0..4).map(|lane| weight(self.lane(lane))).max().unwrap()
    }
}

fn unknown() -> u32 {
    UNKNOWNS.replace(UNKNOWNS.get() + 1)
}

#[derive(Clone, Copy)]
pub(crate) struct Forms<F>(PhantomData<F>);

impl<F> Forms<F> {
    pub(crate) fn new() -> Self {
        VALUES.take();
        Self(PhantomData)
    }
}

impl<F: TowerPrime> Multiplier for Forms<F> {
    type Prime = F;

    const LANES: usize = 4;

    #[inline(never)]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }
}

impl<F: TowerPrime> SignedLanes for Forms<F> {
    type Limbs = Value;
    type Columns = Value;

    fn load(self, _: &[[u64; 4]; 8]) -> Value {
        Value::reduced()
    }

    fn load_multiple(self, _: &[[u64; 4]; 8]) -> Value {
        Value::reduced()
    }

    fn store(self, a: &Value) -> [[u64; 4]; 8] {
        self.factor(a);
        [[1; 4]; 8]
    }

    fn zero(self) -> Value {
        Value::combination(&[])
    }

    fn add(self, a: &Value, b: &Value) -> Value {
        Value::combination(&[(1, a), (1, b)])
    }

    fn sub(self, a: &Value, b: &Value) -> Value {
        Value::combination(&[(1, a), (-1, b)])
    }

    fn times(self, a: &Value, k: u32) -> Value {
        assert!((1..16).contains(&k));
        Value::combination(&[(k.into(), a)])
    }

    #[inline(never)]
    fn permute(self, a: &Value, pattern: [usize; 4]) -> Value {
        Value { is_factor: a.is_factor, ..Value::new(|lane| a.lane(pattern[lane])) }
    }

    #[inline(never)]
    fn blend(self, pattern: [bool; 4], yes: &Value, no: &Value) -> Value {
        assert_eq!(yes.is_factor, no.is_factor);
        let chosen = Value::new(|lane| if pattern[lane] { yes } else { no }.lane(lane));
        Value { is_factor: yes.is_factor, ..chosen }
    }

    #[inline(never)]
    fn factor(self, a: &Value) -> Value {
        let weight = a.weight(|_, _| true);
        assert!(!a.is_factor && weight <= FACTOR_LIMIT, "a factor weighs {weight}");
        Value { is_factor: true, ..*a }
    }

    #[inline(never)]
    fn products(self, pairs: &[[&Value; 2]]) -> Value {
        Value::new(|lane| {
            let mut sum = Form::new();
            for [a, b] in pairs {
                assert!(a.is_factor && b.is_factor, "a sum is multiplied");
                sum.insert(Term::Carried(unknown()), 1);
                for (x, j) in a.lane(lane) {
                    for (y, k) in b.lane(lane) {
                        let (Term::Reduced(x), Term::Reduced(y)) = (x, y) else {
                            panic!("columns")
                        };
                        *sum.entry(Term::Product(x.min(y), x.max(y))).or_default() += j * k;
                    }
                }
            }
            sum
        })
    }

    fn add_columns(self, a: &Value, b: &Value) -> Value {
        self.add(a, b)
    }

    fn sub_columns(self, a: &Value, b: &Value) -> Value {
        self.sub(a, b)
    }

    fn times_columns(self, a: &Value, k: u32) -> Value {
        self.times(a, k)
    }

    #[inline(never)]
    fn reduce(self, sum: &Value, addend: Option<&Value>) -> Value {
        let sum = addend.map_or(*sum, |addend| self.add(sum, addend));
        for sign in [1, -1] {
            let signed = sum.weight(|term, k| k * sign > 0 && !matches!(term, Term::Carried(_)));
            let carried = sum.weight(|term, k| k * sign > 0 && !matches!(term, Term::Product(..)));
            assert!(signed.max(carried) <= COLUMN_LIMIT, "a sum weighs {signed} or {carried}");
        }
        Value::reduced()
    }
}

#[test]
#[should_panic(expected = "a factor weighs 32")]
fn a_large_factor_is_found() {
    let l = Forms::<Bn254>::new();
    l.factor(&l.times(&l.sub(&l.times(&Value::reduced(), 15), &Value::reduced()), 2));
}

#[test]
#[should_panic(expected = "a sum weighs 225 or 1")]
fn a_large_sum_is_found() {
    let l = Forms::<Bn254>::new();
    let factor = &l.factor(&l.times(&Value::reduced(), 15));
    l.reduce(&l.products(&[[factor, factor]]), None);
}

#[test]
#[should_panic(expected = "a sum weighs 0 or 201")]
fn a_long_sum_is_found() {
    let l = Forms::<Bn254>::new();
    let zero = &l.factor(&l.zero());
    l.reduce(&l.products(&[[zero, zero]; 201]), None);
}
