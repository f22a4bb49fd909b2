//! Constant-time sums of multiples of any points, by Straus's method on signed windows of a fixed
//! width. Every read of a table touches all of it, and the formulas have no exceptions.

use quadrille_field::{Bit, Element, FieldBackend, OddModulus, Words, outlined};

use super::point_ops::PointOps;
use crate::curve::{Group, ScalarWords};
use crate::scalars::Digit;

/// The bits in a digit. One more would save about as many additions as its tables take.
const WINDOW: usize = 4;

/// The terms that share their doublings where there is a heap. More would leave the first cache.
#[cfg(feature = "alloc")]
const ON_HEAP: usize = 16;

/// A point times 0, 1, 2 and so on, up to the largest digit.
pub type Multiples<S> = [<S as PointOps>::Addend; (1 << (WINDOW - 1)) + 1];

/// A scalar for each lane. A schedule that spreads one point over the lanes reads only the first.
pub type Scalars<S> =
    <<S as PointOps>::Backend as FieldBackend>::Lanes<ScalarWords<<S as PointOps>::Curve>>;

/// Formulas without exceptions, which can add a secret entry of a table.
pub trait Lookup: PointOps {
    /// Whether each lane has a point of its own, and so a digit of its own.
    const IS_LANEWISE: bool = false;

    /// Adds the chosen one of `multiples`, with its sign.
    fn add_multiple(&mut self, multiples: &Multiples<Self>, choice: &Choice<Self::Backend>);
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

/// A product that is ready to be summed.
#[derive(Clone, Copy)]
struct Term<S: PointOps<Curve: Group>> {
    multiples: Multiples<S>,
    scalars: Scalars<S>,
}

impl<S: Lookup<Curve: Group>> Term<S> {
    /// Zero times the neutral point.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn blank(backend: S::Backend) -> Self {
        let neutral = S::identity(backend).addend();
        Self { multiples: [neutral; _], scalars: S::Backend::lanes(|_| Words::ZERO) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn set(&mut self, backend: S::Backend, scalars: &Scalars<S>, point: &S) {
        outlined!(backend, move {
            let (mut multiple, step) = (*point, point.addend());
            (self.scalars, self.multiples[1]) = (*scalars, step);
            for entry in &mut self.multiples[2..] {
                multiple.add_assign(&step, false);
                *entry = multiple.addend();
            }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn choice(&self, index: usize) -> Choice<S::Backend> {
        let own = |lane: usize| if S::IS_LANEWISE { lane } else { 0 };
        let mut digits = S::Backend::lanes(|_| Digit { magnitude: 0, negative: Bit::ZERO });
        for lane in 0..=own(S::Backend::LANES - 1) {
            digits[lane] = Digit::of(&self.scalars[lane], WINDOW, index);
        }
        let mut bits = [S::Backend::lanes(|_| Bit::ZERO); WINDOW];
        for (i, bit) in bits.iter_mut().enumerate() {
            for lane in 0..S::Backend::LANES {
                bit[lane] = Bit::low(u64::from(digits[own(lane)].magnitude) >> i);
            }
        }
        Choice { bits, negative: S::Backend::lanes(|lane| digits[own(lane)].negative) }
    }
}

/// k·P, for a `k` that is no longer than the order.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn product<S: Lookup<Curve: Group>>(backend: S::Backend, k: &Scalars<S>, point: &S) -> S {
    outlined!(backend, move {
        let mut term = [Term::blank(backend)];
        term[0].set(backend, k, point);
        interleave(backend, &term)
    })
}

/// The sum of `count` such products, in bounded memory. `term` gives each by its number.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sum<S: Lookup<Curve: Group>>(
    backend: S::Backend,
    count: usize,
    term: impl Fn(usize) -> (Scalars<S>, S),
) -> S {
    let mut on_stack = [Term::<S>::blank(backend)];
    #[cfg(feature = "alloc")]
    let mut on_heap = alloc::vec![on_stack[0]; if count > 1 { count.min(ON_HEAP) } else { 0 }];
    let room: &mut [Term<S>] = cfg_select! {
        feature = "alloc" => if count > 1 { &mut on_heap } else { &mut on_stack },
        _ => &mut on_stack,
    };
    let mut total = S::identity(backend);
    for first in (0..count).step_by(room.len()) {
        let length = room.len().min(count - first);
        for (i, slot) in (first..).zip(&mut room[..length]) {
            let (scalars, point) = term(i);
            slot.set(backend, &scalars, &point);
        }
        let part = interleave(backend, &room[..length]);
        if first == 0 {
            total = part;
        } else {
            total.add_assign(&part.addend(), false);
        }
    }
    // The guard wipes only the stack.
    #[cfg(feature = "alloc")]
    {
        on_heap.fill(on_stack[0]);
        zeroize::optimization_barrier(on_heap.as_slice());
    }
    total
}

#[cfg_attr(not(unoptimized), inline(always))]
fn interleave<S: Lookup<Curve: Group>>(backend: S::Backend, terms: &[Term<S>]) -> S {
    outlined!(backend, move {
        let bits = <<S::Curve as Group>::Order as OddModulus>::BIT_LENGTH;
        let mut total = S::identity(backend);
        for index in (0..Digit::count(bits, WINDOW)).rev() {
            for term in terms {
                total.add_multiple(&term.multiples, &term.choice(index));
            }
            if index > 0 {
                total.double_assign(WINDOW);
            }
        }
        total
    })
}
