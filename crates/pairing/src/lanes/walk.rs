//! Miller's steps in homogeneous coordinates, two products in GF(p²) at a time. The formulas are those
//! of [`Homogeneous`](crate::miller::Homogeneous).

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::SignedLanes;

use super::extension::{Line, Within};
use super::pair::Pair;
use crate::miller::{Projective, TwistPoint, Walk};

/// The points T and Q.
#[derive(Clone, Copy)]
pub struct PairedWalk<L: SignedLanes> {
    /// ⟨X, Z⟩ of T.
    xz: Pair<L>,
    /// ⟨Y, Y⟩.
    y: Pair<L>,
    /// ⟨x, y⟩ of Q.
    q: Pair<L>,
}

/// `<x·x', y·y'>`.
#[cfg_attr(not(unoptimized), inline(always))]
fn product<L: SignedLanes>(a: &Pair<L>, b: &Pair<L>) -> Pair<L> {
    apart!(a.lanes(), {
        let (left, right) = (a.left(), b.right());
        sum!(a.lanes(); (left, right);)
    })
}

impl<L: SignedLanes<Prime: BnPrime>> Walk<Within<L>> for PairedWalk<L> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn begin(Within(lanes): Within<L>, q: &dyn Fn(usize) -> TwistPoint, negative: bool) -> Self {
        apart!(lanes, {
            let ([x, y], one) = (q(0), [<L::Prime as quadrille_field::Field>::ONE, [0; 4]]);
            let q = Pair::load(lanes, &x, &y);
            let y = if negative { -&q.second() } else { q.second() };
            Self { xz: Pair::load(lanes, &x, &one), y, q }
        })
    }

    /// Eight products and four reductions. With A, B, E and H each ξ times as large, E needs no division
    /// by ξ, and the results gain only factors in GF(p²).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double(&mut self) -> Line<L> {
        apart!(self.y.lanes(), {
            let (lanes, xz, xi_y) = (self.y.lanes(), &self.xz, &self.y.times_xi());
            // ⟨B, H/2⟩ and ⟨A, E⟩.
            let bh = product(xi_y, &self.y.join(xz));
            let ae = product(&xi_y.join(&xz.times(3 * L::Prime::B)), xz);
            let (b, e) = (&bh.first(), &ae.second());
            let f = &e.times(3);

            // ⟨J, (B + F)² - 12E²⟩.
            let (squares, [e0, e1]) = (xz.join(&(b + f)).squares(), e.halves_of_squares());
            let less = [Pair::zero(lanes).join(&-&e0.times(4)).factor(), e1.times(3).factor()];
            let jy = sum!(lanes; ; squares, less);
            self.xz = product(&ae.times(2).join(&bh.times(8)), &(b - f).join(b));
            self.y = jy.second();

            Line { slope: jy.times_xi().times(3).join(&bh.times(2)).swapped(), constant: b - e }
        })
    }

    /// Thirteen products and seven reductions.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(&mut self, negative: bool) -> Line<L> {
        apart!(self.y.lanes(), {
            let (lanes, xz, y) = (self.y.lanes(), &self.xz, &self.y);
            let q = &if negative { self.q.join(&-&self.q) } else { self.q };
            // ⟨λ, θ⟩, and then ⟨D, C⟩.
            let (minus_z, right) = ((-&xz.second()).left(), q.right());
            let slope = sum!(lanes; (minus_z, right); ; plus xz.join(y));
            let cross = product(&slope, &q.swapped());
            let squares = slope.squares();
            let dc = sum!(lanes; ; squares);

            let (e, gf) = (&product(&slope.first(), &dc.first()), product(xz, &dc));
            let g = &gf.first();
            let h = &(&(e + &gf.second()) - &g.times(2));
            let terms = product(&slope.second().join(y), &(g - h).join(e));
            self.xz = product(&slope.join(xz), &h.join(e));
            self.y = &terms.first() - &terms.second();
            Line { slope, constant: &cross.second() - &cross.first() }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn map(&mut self) {
        apart!(self.y.lanes(), {
            let factors = &L::Prime::FROBENIUS[0];
            let factors = Pair::load(self.y.lanes(), &factors[2], &factors[3]);
            self.q = product(&factors, &self.q.conjugate());
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn end(&self, lanes: &mut [Projective]) {
        let [x, z] = self.xz.store();
        lanes[0] = [x, self.y.store()[0], z];
    }
}
