//! The ladder of RFC 7748, section 5. On a vector backend it is an independent ladder in each lane.

use quadrille_field::{Fe, Loose, Words, outlined};

use super::curve::{MontgomeryCurve, XPoint};
use super::steps::swaps;
use crate::curve::BackendFor;

/// x(kP) and x(kP + P) in each lane, for that lane's x(P) and its `k` below 2^`bits`
/// (Algorithm 4.4.11): 5M + 4S + 1C a bit.
///
/// The RFC swaps both points before each step. Since their sum is symmetric, it is enough to choose
/// which of them is doubled.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn ladders<C: MontgomeryCurve, B: BackendFor<C>, W: Words>(
    x: &Fe<B>,
    k: &B::Lanes<&W>,
    bits: usize,
) -> [XPoint<B>; 2] {
    outlined!(x.backend(), {
        let x = x.hot::<9>();
        let (x1, zero, one) = (x.loose(), Fe::zero(x.backend()), Fe::one(x.backend()));
        let (mut x2, mut z2, mut x3, mut z3) = (one, zero, x, one);
        let swaps = B::lanes(|lane| swaps(k[lane]));
        for t in (0..bits).rev() {
            let swap = B::lanes(|lane| swaps[lane].bit(t));
            // In this order no product waits for the one before it.
            let (a, b) = &x2.sum_and_difference(&z2);
            let (c, d) = &x3.sum_and_difference(&z3);
            let aa = Loose::select(&swap, c, a).square();
            let bb = Loose::select(&swap, d, b).square();
            let cb = c * b;
            let da = d * a;
            x2 = &aa * &bb;
            let e = aa - bb;
            let (sum, difference) = &da.sum_and_difference(&cb);
            let scaled = e.mul_small_add([C::A24; 4], &bb);
            let difference = difference.square();
            x3 = sum.square();
            z2 = e * scaled;
            z3 = difference * &x1;
        }
        let swap = B::lanes(|lane| k[lane].bit(0));
        Fe::swap(&swap, &mut x2, &mut x3);
        Fe::swap(&swap, &mut z2, &mut z3);
        [XPoint { x: x2.cold(), z: z2.cold() }, XPoint { x: x3.cold(), z: z3.cold() }]
    })
}
