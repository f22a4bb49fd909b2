//! Constant-time sums of multiples of any points, by Straus's method on signed windows of a fixed
//! width. Every read of a table touches all of it, and the formulas have no exceptions.

use quadrille_field::{Bit, Element, FieldBackend, Words, outlined};

use super::endomorphism::{part, part_bits, parts};
use super::point_ops::PointOps;
use crate::curve::{Group, ScalarWords};
use crate::law::{GroupCurve, GroupLaw, Terms};
use crate::scalars::Digit;

/// The bits in a digit. One more would save about as many additions as its tables take.
const WINDOW: usize = 4;

/// The entries of a table.
const MULTIPLES: usize = (1 << (WINDOW - 1)) + 1;

/// The terms that share their doublings where there is a heap. More would only fill the caches.
#[cfg(feature = "alloc")]
const ON_HEAP: usize = 16;

/// A point times 0, 1, 2 and so on, up to the largest digit.
pub type Multiples<S> = [<S as PointOps>::Addend; MULTIPLES];

/// A scalar for each lane. A schedule that spreads one point over the lanes reads only the first.
pub type Scalars<S> =
    <<S as PointOps>::Backend as FieldBackend>::Lanes<ScalarWords<<S as PointOps>::Curve>>;

/// Formulas without exceptions, which can add a secret entry of a table.
pub trait Lookup: PointOps {
    /// Whether each lane has a point of its own, and so a digit of its own.
    const IS_LANEWISE: bool = false;

    /// Adds the chosen one of `multiples`, with its sign.
    fn add_multiple(&mut self, multiples: &Multiples<Self>, choice: &Choice<Self::Backend>);

    /// Doubles `count` times, in whichever coordinates suit a run of doublings.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shift(&mut self, count: usize) {
        self.double_assign(count);
    }
}

/// A secret digit in each lane.
pub struct Choice<B: FieldBackend> {
    /// The bits of its magnitude.
    bits: [B::Lanes<Bit>; WINDOW],
    /// Its sign.
    pub negative: B::Lanes<Bit>,
}

impl<B: FieldBackend> Choice<B> {
    /// The element that `part` finds in the chosen multiple.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn pick<A, const REDUCED: bool>(
        &self,
        multiples: &[A; 9],
        part: impl Fn(&A) -> &Element<B, REDUCED>,
    ) -> Element<B, REDUCED> {
        self.pick_among(&multiples.each_ref().map(part))
    }

    /// A tree of selections, which takes four masks where a scan would take nine.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pick_among<const REDUCED: bool>(
        &self,
        parts: &[&Element<B, REDUCED>; 9],
    ) -> Element<B, REDUCED> {
        outlined!(parts[0].backend(), move {
            let [one, two, four, eight] = &self.bits;
            macro_rules! among_four {
                ($first:literal) => {{
                    let low = Element::select(one, parts[$first + 1], parts[$first]);
                    Element::select(two, &Element::select(one, parts[$first + 3], parts[$first + 2]), &low)
                }};
            }
            let below_eight = Element::select(four, &among_four!(4), &among_four!(0));
            Element::select(eight, parts[8], &below_eight)
        })
    }
}

/// The sum of the terms, split along the curve's endomorphism, with the lanes at work on one point.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn short_sum<S>(backend: S::Backend, terms: &Terms<'_, S::Curve>) -> S::Lanewise
where
    S: Lookup<Curve: GroupCurve<Law: GroupLaw<S::Curve, Points<S::Backend> = S::Lanewise>>>,
{
    let parts = parts::<S::Curve>();
    let term = |i: usize, scalars: &mut Scalars<S>, point: &mut S| {
        let (k, stored) = (terms.term)(i / parts);
        let (k, stored) = part::<S::Curve>(k, stored, i % parts);
        outlined!(backend, {
            let lanes =
                <S::Curve as GroupCurve>::Law::load(backend, &S::Backend::lanes(|_| &stored));
            (scalars[0], *point) = (k, S::from_lane(&lanes, 0));
        });
    };
    sum::<S>(backend, part_bits::<S::Curve>(), parts * terms.count, &term).to_point()
}

/// The sum of `count` products, in bounded memory. `term` gives each by its number, with scalars below
/// 2^`bits`. Without a heap, products share no doublings.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sum<S: Lookup<Curve: Group>>(
    backend: S::Backend,
    bits: usize,
    count: usize,
    term: &dyn Fn(usize, &mut Scalars<S>, &mut S),
) -> S {
    let blank = S::Backend::lanes(|_| Words::ZERO);
    #[cfg(feature = "alloc")]
    if count > 1 {
        return outlined!(backend, {
            let (room, neutral) = (count.min(ON_HEAP), S::identity(backend).addend());
            let mut multiples = super::copies(&neutral, room * MULTIPLES);
            let mut scalars = alloc::vec![blank; room];
            let total =
                sum_in(backend, bits, count, term, multiples.as_chunks_mut().0, &mut scalars);
            // The guard wipes only the stack.
            multiples.fill(neutral);
            scalars.fill(blank);
            zeroize::optimization_barrier(&(multiples.as_slice(), scalars.as_slice()));
            total
        });
    }
    outlined!(backend, {
        let mut multiples = [S::identity(backend).addend(); MULTIPLES];
        sum_in(backend, bits, count, term, core::slice::from_mut(&mut multiples), &mut [blank])
    })
}

/// [`sum`], with room for so many terms at a time. Each table starts with the neutral point.
#[cfg_attr(not(unoptimized), inline(always))]
fn sum_in<S: Lookup<Curve: Group>>(
    backend: S::Backend,
    bits: usize,
    count: usize,
    term: &dyn Fn(usize, &mut Scalars<S>, &mut S),
    multiples: &mut [Multiples<S>],
    scalars: &mut [Scalars<S>],
) -> S {
    outlined!(backend, move {
        let (mut total, mut part) = (S::identity(backend), S::identity(backend));
        for first in (0..count).step_by(scalars.len()) {
            let length = scalars.len().min(count - first);
            for i in 0..length {
                term(first + i, &mut scalars[i], &mut part);
                fill(backend, &mut part, &mut multiples[i]);
            }
            let sum = if first == 0 { &mut total } else { &mut part };
            interleave(backend, bits, &multiples[..length], &scalars[..length], sum);
            if first > 0 {
                let (total, part) = (&mut total, &part);
                outlined!(backend, move total.add_assign(&part.addend(), false));
            }
        }
        total
    })
}

/// Fills the table of `point`, which it overwrites.
#[cfg_attr(not(unoptimized), inline(always))]
fn fill<S: PointOps>(backend: S::Backend, point: &mut S, multiples: &mut Multiples<S>) {
    outlined!(backend, move {
        for i in 1..MULTIPLES {
            if i > 1 {
                point.add_assign(&multiples[1], false);
            }
            multiples[i] = point.addend();
        }
    })
}

#[cfg_attr(not(unoptimized), inline(always))]
fn interleave<S: Lookup<Curve: Group>>(
    backend: S::Backend,
    bits: usize,
    multiples: &[Multiples<S>],
    scalars: &[Scalars<S>],
    total: &mut S,
) {
    outlined!(backend, move {
        *total = S::identity(backend);
        for index in (0..Digit::count(bits, WINDOW)).rev() {
            for (multiples, scalars) in multiples.iter().zip(scalars) {
                total.add_multiple(multiples, &choice::<S>(scalars, index));
            }
            if index > 0 {
                total.shift(WINDOW);
            }
        }
    })
}

/// Digit `index` of each lane's scalar.
#[cfg_attr(not(unoptimized), inline(always))]
fn choice<S: Lookup<Curve: Group>>(scalars: &Scalars<S>, index: usize) -> Choice<S::Backend> {
    let own = |lane: usize| if S::IS_LANEWISE { lane } else { 0 };
    let mut digits = S::Backend::lanes(|_| Digit { magnitude: 0, negative: Bit::ZERO });
    for lane in 0..=own(S::Backend::LANES - 1) {
        digits[lane] = Digit::of(&scalars[lane], WINDOW, index);
    }
    let mut bits = [S::Backend::lanes(|_| Bit::ZERO); WINDOW];
    for (i, bit) in bits.iter_mut().enumerate() {
        for lane in 0..S::Backend::LANES {
            bit[lane] = Bit::low(u64::from(digits[own(lane)].magnitude) >> i);
        }
    }
    Choice { bits, negative: S::Backend::lanes(|lane| digits[own(lane)].negative) }
}
