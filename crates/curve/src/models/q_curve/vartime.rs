//! Two Euclidean chains for public scalars.
//!
//! Each keeps d·U + e·V equal to the result, along with W = ±(U - V), and shrinks d and e until
//! they are equal. A ladder then multiplies U + V by that, which is mostly a few bits long.

use quadrille_field::{Fe, FieldBackend, Loose, outlined};

use super::curve::{QCurve, double_from, sums, unscaled_sum};
use super::endomorphism::Differences;
use crate::curve::BackendFor;
use crate::models::montgomery::XPoint;

/// How a chain shrinks its scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Euclidean {
    /// Azarderakhsh and Karabina, "A New Double Point Multiplication Algorithm and Its Application
    /// to Binary Elliptic Curves with Endomorphisms". Each step is one addition and one doubling,
    /// and there are about 1.4 for each bit.
    Ak,
    /// PRAC: Montgomery, "Evaluating recurrences of form X_{m+n} = f(X_m, X_n, X_{m-n}) via Lucas
    /// chains". It has nine rules, and takes the fewest operations.
    Prac,
}

/// The x-line, as a chain sees it.
pub trait Line {
    /// A point, up to sign.
    type Point: Copy;

    /// 2P.
    fn double(&self, p: &Self::Point) -> Self::Point;
    /// P + Q given P - Q, or P - Q given P + Q.
    fn add(&self, p: &Self::Point, q: &Self::Point, other: &Self::Point) -> Self::Point;
}

impl Euclidean {
    /// d·U + e·V from U, V and U - V, for a `d` and an `e` that are not 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn run_vartime<L: Line>(
        self,
        line: &L,
        points: [L::Point; 3],
        scalars: [u128; 2],
    ) -> L::Point {
        let ([mut u, mut v, mut w], [mut d, mut e]) = (points, scalars);
        while d != e {
            if d < e {
                (d, e, u, v) = (e, d, v, u);
            }
            let (gap, prac) = (d - e, self == Self::Prac);
            let is_close = prac && gap <= e / 4;
            if is_close && (d % 3 + e % 3) % 3 == 0 {
                let (third, sum) = ((e - gap) / 3, line.add(&u, &v, &w));
                (d, e, u, v) = (third + gap, third, line.add(&sum, &u, &v), line.add(&sum, &v, &u));
            } else if prac && !(is_close && gap % 6 == 0) && (d - 1) / 4 < e {
                (d, v, w) = (gap, line.add(&u, &v, &w), v);
            } else if gap % 2 == 0 {
                (d, u, v) = (gap / 2, line.double(&u), line.add(&u, &v, &w));
            } else if d % 2 == 0 {
                (d, u, w) = (d / 2, line.double(&u), line.add(&u, &w, &v));
            } else if prac && (d % 3 == 0 || e % 3 != 0) {
                let (twice, sum) = (line.double(&u), line.add(&u, &v, &w));
                (d, v, w) = match d % 3 {
                    0 => (d / 3 - e, line.add(&twice, &sum, &w), v),
                    rest if rest == e % 3 => (gap / 3, sum, line.add(&u, &w, &v)),
                    _ => ((gap - e) / 3, line.add(&sum, &u, &v), w),
                };
                u = line.add(&twice, &u, &u);
            } else {
                (e, v, w) = (e / 2, line.double(&v), line.add(&w, &v, &u));
            }
        }
        ladder_vartime(line, &line.add(&u, &v, &w), d)
    }

    /// x(aP + bQ), for an a and a b that are not 0.
    ///
    /// A difference that lies at infinity or at (0, 0) defeats the addition formula, which then
    /// gives X = Z = 0. Every later step keeps that, so the caller can tell.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn multiply_vartime<C: QCurve, B: BackendFor<C>>(
        self,
        Differences { p, q, difference, .. }: &Differences<Fe<B>>,
        scalars: [u128; 2],
    ) -> XPoint<B> {
        let (x, line) = (Fe::one(p.backend()), Projective(Loose::splat(p.backend(), &C::A24)));
        let points = [XPoint { x, z: *p }, XPoint { x, z: *q }, XPoint { x, z: *difference }];
        self.run_vartime(&line, points, scalars)
    }
}

/// kP, for a `k` that is not 0.
#[cfg_attr(not(unoptimized), inline(always))]
fn ladder_vartime<L: Line>(line: &L, p: &L::Point, k: u128) -> L::Point {
    if k == 1 {
        return *p;
    }
    let mut pair = [*p, line.double(p)];
    for i in (0..k.ilog2()).rev() {
        let (bit, sum) = ((k >> i & 1) as usize, line.add(&pair[0], &pair[1], p));
        (pair[bit], pair[1 - bit]) = (line.double(&pair[bit]), sum);
    }
    pair[0]
}

/// The line of the curve with this (A + 2)/4. Each operation has one copy, which all rules call.
struct Projective<B: FieldBackend>(Loose<B>);

impl<B: FieldBackend> Line for Projective<B> {
    type Point = XPoint<B>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn double(&self, p: &XPoint<B>) -> XPoint<B> {
        outlined!(self.0.backend(), move {
            let p = XPoint { x: p.x.hot::<5>(), z: p.z.hot() };
            let XPoint { x, z } = double_from(&sums(&p), &self.0.hot());
            XPoint { x: x.cold(), z: z.cold() }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(&self, p: &XPoint<B>, q: &XPoint<B>, other: &XPoint<B>) -> XPoint<B> {
        outlined!(self.0.backend(), move {
            let (p, q) = (XPoint { x: p.x.hot::<6>(), z: p.z.hot() }, XPoint { x: q.x.hot(), z: q.z.hot() });
            let XPoint { x, z } = unscaled_sum(&sums(&p), &sums(&q));
            XPoint { x: (x * other.z.hot()).cold(), z: (z * other.x.hot()).cold() }
        })
    }
}
