//! GF(p²) with an independent element in each lane of a vector.

use core::array::from_fn;

use super::arithmetic::{LazyQuadratic, Multiplier, SignedLanes};
use super::prime::{Parts, TowerPrime};
use crate::apart;

/// The real parts in one vector of `L`, and the imaginary parts in another.
#[derive(Clone, Copy)]
pub struct Across<L>(pub L);

impl<L: SignedLanes> Multiplier for Across<L> {
    type Prime = L::Prime;

    const LANES: usize = L::LANES;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }
}

/// The real and the imaginary part of an expression in which `$part` numbers them, by a call.
macro_rules! each_part {
    ($across:ident, $part:ident => $value:expr) => {
        apart!($across, {
            let $part = 0;
            let real = $value;
            let $part = 1;
            [real, $value]
        })
    };
}

impl<L: SignedLanes> LazyQuadratic for Across<L> {
    type Narrow = [L::Limbs; 2];
    type Wide = [L::Columns; 2];

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, parts: impl Fn(usize) -> Parts) -> Self::Narrow {
        let parts: [Parts; 8] = from_fn(|lane| parts(lane % L::LANES));
        let parts = &parts;
        each_part!(self, i => self.0.load(&parts.map(|parts| parts[i])))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Narrow, mut parts: impl FnMut(usize, Parts)) {
        let (real, imaginary) = (self.0.store(&a[0]), self.0.store(&a[1]));
        for lane in 0..L::LANES {
            parts(lane, [real[lane], imaginary[lane]]);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow {
        each_part!(self, i => self.0.add(&a[i], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow {
        each_part!(self, i => self.0.sub(&a[i], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn neg(self, a: &Self::Narrow) -> Self::Narrow {
        each_part!(self, i => self.0.sub(&self.0.zero(), &a[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn conjugate(self, a: &Self::Narrow) -> Self::Narrow {
        apart!(self, [a[0], self.0.sub(&self.0.zero(), &a[1])])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn times_xi(self, a: &Self::Narrow) -> Self::Narrow {
        apart!(self, {
            let (l, xi) = (self.0, L::Prime::XI);
            [l.sub(&l.times(&a[0], xi), &a[1]), l.add(&l.times(&a[1], xi), &a[0])]
        })
    }

    /// Karatsuba's three products.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Wide {
        apart!(self, {
            let l = self.0;
            let real = l.products(&[[&l.factor(&a[0]), &l.factor(&b[0])]]);
            let imaginary = l.products(&[[&l.factor(&a[1]), &l.factor(&b[1])]]);
            let sums = [l.factor(&l.add(&a[0], &a[1])), l.factor(&l.add(&b[0], &b[1]))];
            let mixed = l.sub_columns(&l.products(&[[&sums[0], &sums[1]]]), &real);
            [l.sub_columns(&real, &imaginary), l.sub_columns(&mixed, &imaginary)]
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &Self::Narrow) -> Self::Wide {
        apart!(self, {
            let (l, [real, imaginary]) = (self.0, a);
            [
                l.products(&[[
                    &l.factor(&l.add(real, imaginary)),
                    &l.factor(&l.sub(real, imaginary)),
                ]]),
                l.products(&[[&l.factor(&l.add(real, real)), &l.factor(imaginary)]]),
            ]
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale(self, a: &Self::Narrow, b: &Self::Narrow, part: usize) -> Self::Wide {
        let b = &self.0.factor(&b[part]);
        each_part!(self, i => self.0.products(&[[&self.0.factor(&a[i]), b]]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_wide(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide {
        each_part!(self, i => self.0.add_columns(&a[i], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub_wide(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide {
        each_part!(self, i => self.0.sub_columns(&a[i], &b[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub_both(self, a: &Self::Wide, b: &Self::Wide, c: &Self::Wide) -> Self::Wide {
        each_part!(self, i => self.0.sub_columns(&self.0.sub_columns(&a[i], &b[i]), &c[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_xi_times(self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide {
        apart!(self, {
            let (l, xi) = (self.0, L::Prime::XI);
            [
                l.add_columns(&a[0], &l.sub_columns(&l.times_columns(&b[0], xi), &b[1])),
                l.add_columns(&a[1], &l.add_columns(&l.times_columns(&b[1], xi), &b[0])),
            ]
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &Self::Wide) -> Self::Narrow {
        [self.0.reduce(&a[0], None), self.0.reduce(&a[1], None)]
    }
}
