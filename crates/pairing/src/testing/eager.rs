//! Lazy reduction below GF(p²) alone, to measure what it gains above (Longa 2011, Table 6.3).

use quadrille_field::pairing::{LazyQuadratic, Multiplier, Parts};

/// The arithmetic `A`, with each product reduced at once. So its sums have single width.
#[derive(Clone, Copy)]
pub struct Eager<A>(pub A);

impl<A: LazyQuadratic> Multiplier for Eager<A> {
    type Prime = A::Prime;

    const LANES: usize = A::LANES;

    #[inline(always)]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        self.0.outlined(code)
    }
}

/// Methods from elements to an element, with `$inner` for `A`'s arithmetic.
macro_rules! methods {
    ($inner:ident; $($name:ident($($operand:ident),* $(; $part:ident)?) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($operand: &A::Narrow,)* $($part: usize)?) -> A::Narrow {
            #[allow(unused_variables)]
            let $inner = self.0;
            $value
        }
    )*};
}

impl<A: LazyQuadratic> LazyQuadratic for Eager<A> {
    type Narrow = A::Narrow;
    type Wide = A::Narrow;

    #[inline(always)]
    fn load(self, parts: impl Fn(usize) -> Parts) -> A::Narrow {
        self.0.load(parts)
    }

    #[inline(always)]
    fn store(self, a: &A::Narrow, parts: impl FnMut(usize, Parts)) {
        self.0.store(a, parts);
    }

    methods! {
        lazy;
        add(a, b) = lazy.add(a, b);
        sub(a, b) = lazy.sub(a, b);
        neg(a) = lazy.neg(a);
        conjugate(a) = lazy.conjugate(a);
        times_xi(a) = lazy.times_xi(a);
        mul(a, b) = lazy.reduce(&lazy.mul(a, b));
        square(a) = lazy.reduce(&lazy.square(a));
        scale(a, b; part) = lazy.reduce(&lazy.scale(a, b, part));
        add_wide(a, b) = lazy.add(a, b);
        sub_wide(a, b) = lazy.sub(a, b);
        sub_both(a, b, c) = lazy.sub(&lazy.sub(a, b), c);
        add_xi_times(a, b) = lazy.add(a, &lazy.times_xi(b));
        reduce(a) = *a;
    }
}
