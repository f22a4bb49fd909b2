//! Sums, doublings and comparisons of points. They stay on words, as points are stored.

use quadrille_curve::ops::serial::{Add, Double};
use quadrille_curve::{Dispatch, GroupCurve, GroupLaw, Stored, negated_if};
use quadrille_field::{Backend, Bit, Task, Words};

use super::{Arithmetic, PointType, guard};
use crate::formats::Format;

/// The neutral point of `C`.
pub const fn identity<C: GroupCurve>() -> Stored<C> {
    C::Law::IDENTITY
}

#[inline(always)]
fn on_words<P: PointType, T>(operation: impl FnOnce() -> T) -> T {
    guard::<P, T>(Task::Addition, Backend::portable(), operation)
}

/// P + Q, or P - Q.
#[inline(always)]
pub fn add<P: PointType>(p: &P, q: &P, subtract: bool) -> P {
    on_words::<P, _>(|| {
        P::new(Dispatch::<P::Curve>::FASTEST.run(Add(p.coordinates(), q.coordinates(), subtract)))
    })
}

/// P + Q, inside the caller's guard.
#[inline]
pub fn sum<C: Arithmetic>(p: &Stored<C>, q: &Stored<C>) -> Stored<C> {
    Dispatch::<C>::FASTEST.run(Add(p, q, false))
}

/// P times 2^`count`.
#[inline(always)]
pub fn double<P: PointType>(p: &P, count: usize) -> P {
    on_words::<P, _>(|| P::new(doubled::<P::Curve>(p.coordinates(), count)))
}

/// The same, inside the caller's guard.
#[inline]
pub fn doubled<C: Arithmetic>(p: &Stored<C>, count: usize) -> Stored<C> {
    Dispatch::<C>::FASTEST.run(Double(p, count))
}

/// -P.
#[inline(always)]
pub fn negate<P: PointType>(p: &P) -> P {
    on_words::<P, _>(|| P::new(negated_if::<P::Curve>(Bit::ONE, p.coordinates())))
}

/// Whether two points are the same element of their group.
#[inline(always)]
pub fn equal<P: PointType>(p: &P, q: &P) -> Bit {
    on_words::<P, _>(|| P::Format::equal(p.coordinates(), q.coordinates()))
}

/// `yes` if the secret bit is set, and otherwise `no`.
#[inline(always)]
pub fn select<C: GroupCurve>(bit: Bit, yes: &Stored<C>, no: &Stored<C>) -> Stored<C> {
    let mut out = *no;
    for (out, yes) in out.as_mut().iter_mut().zip(yes.as_ref()) {
        *out = Words::select(bit, yes, out);
    }
    out
}
