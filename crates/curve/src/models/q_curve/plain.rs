//! The ladder and the uniform chain, one coordinate at a time. On a vector backend each lane has a
//! multiplication of its own.

use quadrille_field::{Bit, Fe, FieldBackend, Loose, Words};

use super::chain::{Choices, STEPS};
use super::curve::{QCurve, Sums, double_from, sums, unscaled_sum};
use super::endomorphism::Differences;
use crate::curve::BackendFor;
use crate::models::montgomery::{XPoint, steps::swap_at};

/// x(aP + bQ) in each lane, for that lane's a and b: 9M + 6S for each of 128 steps.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn chains<C: QCurve, B: BackendFor<C>>(
    differences: &Differences<Fe<B>>,
    scalars: &B::Lanes<&[u128; 2]>,
) -> XPoint<B> {
    let choices = B::lanes(|lane| Choices::of(scalars[lane]));
    let (p, q) = (differences.p.hot::<15>(), differences.q.hot());
    let (sum, difference) = (differences.sum.hot(), differences.difference.hot());
    let (one, a24) = (Fe::one(p.backend()), Loose::splat(p.backend(), &C::A24));
    let mut odd = XPoint { x: one, z: sum };
    let mut even = XPoint { x: one, z: Fe::zero(p.backend()) };
    let starts_at_p = B::lanes(|lane| choices[lane].starts_at_p);
    let mut mixed = XPoint { x: one, z: Fe::select(&starts_at_p, &p, &q) };
    for i in (0..STEPS).rev() {
        let steps = B::lanes(|lane| choices[lane].step(i));
        macro_rules! choice {
            ($name:ident) => {
                &B::lanes(|lane| steps[lane].$name)
            };
        }
        let (o, e, m) = (sums(&odd), sums(&even), sums(&mixed));
        odd = unscaled_sum(&o, &e);
        mixed = unscaled_sum(&m, &select(choice!(adds_odd), &o, &e));
        let doubled = select(choice!(doubles_even), &e, &select(choice!(doubles_mixed), &m, &o));
        even = double_from(&doubled, &a24);
        odd.x = odd.x * Fe::select(choice!(by_difference), &difference, &sum);
        mixed.x = mixed.x * Fe::select(choice!(by_p), &p, &q);
    }
    let result = either(&B::lanes(|lane| choices[lane].ends_odd), &odd, &even);
    let result = either(&B::lanes(|lane| choices[lane].ends_mixed), &mixed, &result);
    XPoint { x: result.x.cold(), z: result.z.cold() }
}

/// x(kP) in each lane by Montgomery's ladder, for that lane's x(P) and `k`: 6M + 4S for each of
/// 256 steps.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn ladders<C: QCurve, B: BackendFor<C>>(x: &Fe<B>, k: &B::Lanes<&[u64; 4]>) -> XPoint<B> {
    let x = x.hot::<10>();
    let (one, a24) = (Fe::one(x.backend()), Loose::splat(x.backend(), &C::A24));
    let (mut p, mut q) = (XPoint { x: one, z: Fe::zero(x.backend()) }, XPoint { x, z: one });
    for i in (0..256).rev() {
        let (first, second) = (sums(&p), sums(&q));
        q = unscaled_sum(&first, &second);
        p = double_from(&select(&B::lanes(|lane| swap_at(k[lane], i)), &second, &first), &a24);
        q.z = q.z * &x;
    }
    let result = either(&B::lanes(|lane| k[lane].bit(0)), &q, &p);
    XPoint { x: result.x.cold(), z: result.z.cold() }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn select<B: FieldBackend>(bits: &B::Lanes<Bit>, yes: &Sums<B>, no: &Sums<B>) -> Sums<B> {
    [Loose::select(bits, &yes[0], &no[0]), Loose::select(bits, &yes[1], &no[1])]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn either<B: FieldBackend>(bits: &B::Lanes<Bit>, yes: &XPoint<B>, no: &XPoint<B>) -> XPoint<B> {
    XPoint { x: Fe::select(bits, &yes.x, &no.x), z: Fe::select(bits, &yes.z, &no.z) }
}
