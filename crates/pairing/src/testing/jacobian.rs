//! Miller's steps in Jacobian coordinates (Longa 2011, section 6.3.1). They take more products than
//! the homogeneous ones.

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::LazyQuadratic;

use crate::miller::homogeneous::{first_points, frobenius, store};
use crate::miller::{Projective, TwistPoint, Walk};
use crate::tower::{Fp2, Tower};

/// T = (X : Y : Z) with x = X/Z² and y = Y/Z³, and the affine Q.
#[derive(Clone, Copy)]
pub struct Jacobian<A: LazyQuadratic> {
    t: [Fp2<A>; 3],
    q: [Fp2<A>; 2],
}

impl<A: LazyQuadratic<Prime: BnPrime>> Walk<Tower<A>> for Jacobian<A> {
    fn begin(Tower(arithmetic): Tower<A>, q: &dyn Fn(usize) -> TwistPoint, negative: bool) -> Self {
        let (q, t) = first_points(arithmetic, q, negative);
        Self { t, q }
    }

    /// Six products and five squares (Algorithm 6.5).
    #[inline(always)]
    fn double(&mut self) -> [Fp2<A>; 3] {
        apart!(self.t[0].arithmetic(), {
            let [x, y, z] = &mut self.t;
            let (slope, zz) = (&x.square().reduce().thrice(), &z.square().reduce());
            let yy2 = &y.square().reduce().twice();
            let (v, yyyy4) = (&(&x.twice() * yy2).reduce(), &yy2.square());
            let constant = &(slope * x).reduce() - yy2;

            *z = (&y.twice() * z).reduce();
            *x = &slope.square().reduce() - &v.twice();
            *y = (slope * &(v - x)).minus_both(yyyy4, yyyy4).reduce();
            [(&*z * zz).reduce(), (slope * zz).reduce(), constant]
        })
    }

    /// Ten products and three squares (Algorithm 6.6).
    #[inline(always)]
    fn add(&mut self, negative: bool) -> [Fp2<A>; 3] {
        apart!(self.t[0].arithmetic(), {
            let ([x, y, z], [qx, qy]) = (&mut self.t, &self.q);
            let (qy, zz) = (&if negative { -qy } else { *qy }, &z.square().reduce());
            let theta = &(&(qy * z).reduce() * zz).reduce() - y;
            let lambda = &(&(qx * zz).reduce() - x);
            let square = &lambda.square().reduce();
            let (cube, v) = (&(lambda * square).reduce(), &(&*x * square).reduce());

            *x = &(&theta.square().reduce() - cube) - &v.twice();
            *y = (&(&theta * &(v - x)) - &(&*y * cube)).reduce();
            *z = (&*z * lambda).reduce();
            [*z, theta, (&(&theta * qx) - &(qy * z)).reduce()]
        })
    }

    fn map(&mut self) {
        frobenius(&mut self.q);
    }

    fn end(&self, lanes: &mut [Projective]) {
        let [x, y, z] = &self.t;
        store(&[(x * z).reduce(), *y, (&z.square().reduce() * z).reduce()], lanes);
    }
}
