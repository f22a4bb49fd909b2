//! Miller's steps in homogeneous coordinates (Costello, Lange and Naehrig, "Faster pairing computations
//! on curves with high-degree twists"; Longa 2011, section 6.3.2).
//!
//! The lines are divided by w³ where Longa's equations 6.10 and 6.11 have them, and a doubling is
//! multiplied by 4 so that it needs no halves.

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::{LazyQuadratic, TowerPrime};

use super::{Projective, TwistPoint, Walk};
use crate::tower::{Fp2, Tower};

/// T = (X : Y : Z) with x = X/Z and y = Y/Z, and the affine Q.
#[derive(Clone, Copy)]
pub struct Homogeneous<A: LazyQuadratic> {
    t: [Fp2<A>; 3],
    q: [Fp2<A>; 2],
    /// Three times the twist's constant, which vectors would be slow to load at each step.
    b3: Fp2<A>,
}

/// Each lane's Q, and ±Q with Z = 1.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn first_points<A: LazyQuadratic>(
    arithmetic: A,
    q: &dyn Fn(usize) -> TwistPoint,
    negative: bool,
) -> ([Fp2<A>; 2], [Fp2<A>; 3]) {
    let [x, y] = [0, 1].map(|i| Fp2::load(arithmetic, |lane| q(lane)[i]));
    ([x, y], [x, if negative { -&y } else { y }, Fp2::one(arithmetic)])
}

/// Replaces an affine point by its image under π.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn frobenius<A: LazyQuadratic<Prime: BnPrime>>(q: &mut [Fp2<A>; 2]) {
    apart!(q[0].arithmetic(), {
        for (coordinate, factor) in q.iter_mut().zip(&A::Prime::FROBENIUS[0][2..]) {
            let factor = Fp2::splat(coordinate.arithmetic(), factor);
            *coordinate = (&coordinate.conjugate() * &factor).reduce();
        }
    });
}

/// Writes the point of each of the first lanes.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn store<A: LazyQuadratic>(point: &[Fp2<A>; 3], lanes: &mut [Projective]) {
    for (i, coordinate) in point.iter().enumerate() {
        coordinate.store(|lane, parts| {
            if let Some(lane) = lanes.get_mut(lane) {
                lane[i] = parts;
            }
        });
    }
}

impl<A: LazyQuadratic<Prime: BnPrime>> Walk<Tower<A>> for Homogeneous<A> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn begin(Tower(arithmetic): Tower<A>, q: &dyn Fn(usize) -> TwistPoint, negative: bool) -> Self {
        apart!(arithmetic, {
            let (q, t) = first_points(arithmetic, q, negative);
            Self { t, q, b3: Fp2::splat(arithmetic, &A::Prime::TWIST_B3) }
        })
    }

    /// Four products and five squares, and one product by a constant (after Algorithm 6.7).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double(&mut self) -> [Fp2<A>; 3] {
        apart!(self.b3.arithmetic(), {
            let [x, y, z] = &mut self.t;
            let c = z.square().reduce();
            let b = y.square().reduce();
            let j = x.square().reduce();
            let a = (&x.twice() * y).reduce();
            let h = (&y.twice() * z).reduce();
            let e = &if const { A::LANES == 1 && A::Prime::XI == 1 && A::Prime::B == 2 } {
                // The twist's constant is then the conjugate of ξ.
                c.conjugate().times_xi().conjugate().thrice()
            } else {
                (&c * &self.b3).reduce()
            };
            let e2 = &e.twice();
            let (f, e2_squared) = (&(e2 + e), &e2.square());

            (&a * &(&b - f)).reduce_into(x);
            (&(&b + f).square().minus_both(e2_squared, e2_squared) - e2_squared).reduce_into(y);
            (&b.twice() * &h.twice()).reduce_into(z);
            [h, j.thrice(), &b - e]
        })
    }

    /// Eleven products and two squares (Algorithm 6.8).
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(&mut self, negative: bool) -> [Fp2<A>; 3] {
        apart!(self.b3.arithmetic(), {
            let ([x, y, z], [qx, qy]) = (&mut self.t, &self.q);
            let qy = &if negative { -qy } else { *qy };
            let lambda = &*x - &(qx * z).reduce();
            let theta = &*y - &(qy * z).reduce();
            let c = theta.square().reduce();
            let d = lambda.square().reduce();
            let e = (&lambda * &d).reduce();
            let g = (&*x * &d).reduce();
            let h = &(&e + &(&*z * &c).reduce()) - &g.twice();

            (&lambda * &h).reduce_into(x);
            (&(&theta * &(&g - &h)) - &(&*y * &e)).reduce_into(y);
            (&*z * &e).reduce_into(z);
            let constant = (&(&theta * qx) - &(&lambda * qy)).reduce();
            [lambda, theta, constant]
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn map(&mut self) {
        frobenius(&mut self.q);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn end(&self, lanes: &mut [Projective]) {
        store(&self.t, lanes);
    }
}
