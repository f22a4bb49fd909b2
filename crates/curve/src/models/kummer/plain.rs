//! The ladder, one coordinate at a time. On a vector backend it is an independent ladder in each lane.

use quadrille_field::Sign::{Minus, Plus};
use quadrille_field::{Fe, FieldBackend, Loaded, Loose, Words, outlined};

use super::surface::{Formulas, KummerSurface, SCALAR_BITS, coordinates};
use crate::curve::BackendFor;
use crate::models::montgomery::steps::swap_at;

/// The four values of an expression. Closures would not inherit the CPU's features.
macro_rules! each {
    ($i:ident => $value:expr) => { each!($i in 0 1 2 3 => $value) };
    ($i:ident in $($index:literal)* => $value:expr) => {
        [$({
            let $i: usize = $index;
            $value
        }),*]
    };
}

/// kP in each lane, from that lane's `k` and the ratios of its P.
///
/// The sum is symmetric, so a step only chooses which point to double. One choice at the end puts
/// the two in order.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn ladders<C: KummerSurface, B: BackendFor<C>, W: Words>(
    ratios: &[Loaded<B>; 3],
    k: &B::Lanes<&W>,
    formulas: Formulas,
) -> [Fe<B>; 4] {
    let start = coordinates(&each!(i in 0 1 2 => ratios[i].reduce()));
    let backend = start[0].backend();
    backend.start_on_page();
    let (e, dual) = (C::RECIPROCALS, C::DUAL_RECIPROCALS);
    let mut p = each!(i => Fe::splat(backend, &C::NEUTRAL[i]).hot::<19>());
    let (mut q, w) = (each!(i => start[i].hot()), each!(i in 0 1 2 => ratios[i].hot()));
    for bit in (0..SCALAR_BITS).rev() {
        let swap = B::lanes(|lane| swap_at(k[lane], bit));
        let (u, v) = (hadamard(&p), hadamard(&q));
        let doubled = each!(i => Loose::select(&swap, &v[i], &u[i]));
        let (double, sum) = match formulas {
            Formulas::Gaudry => {
                let scaled = each!(i => doubled[i].mul_small([dual[i]; 4]));
                let other = each!(i => Loose::select(&swap, &u[i], &v[i]));
                (each!(i => &scaled[i] * &doubled[i]), each!(i => &scaled[i] * &other[i]))
            }
            Formulas::Bernstein => (
                each!(i => doubled[i].square().mul_small([dual[i]; 4])),
                each!(i => (&u[i] * &v[i]).mul_small([dual[i]; 4])),
            ),
        };
        let (double, sum) = (hadamard(&double), hadamard(&sum));
        p = each!(i => double[i].square().mul_small([e[i]; 4]));
        q = each!(i => if i == 0 { sum[i].square() } else { sum[i].square_by(&w[i - 1]) });
    }
    let is_odd = B::lanes(|lane| k[lane].bit(0));
    outlined!(backend, each!(i => Fe::select(&is_odd, &q[i].cold(), &p[i].cold())))
}

/// The sum of the other three coordinates, less each.
#[cfg_attr(not(unoptimized), inline(always))]
fn hadamard<B: FieldBackend>(p: &[Fe<B>; 4]) -> [Loose<B>; 4] {
    if const { B::LONG_SUMS } {
        return each!(i => {
            p[i & 2 ^ 2].add_all([(&p[i & 2 ^ 3], [Plus; 4]), (&p[i ^ 1], [Plus; 4]), (&p[i], [Minus; 4])])
        });
    }
    let [x, y, z, t] = *p;
    let (low, high) = ((x + y).reduce(), (z + t).reduce());
    let (left, right) = ((x - y).reduce(), (z - t).reduce());
    [high - left, high + left, low - right, low + right]
}
