//! Operators, by value and by reference.

/// `$left $op $right` in all four forms, where `$function` takes both by reference.
#[doc(hidden)]
#[macro_export]
macro_rules! operator {
    ($trait:ident $method:ident: $left:ty, $right:ty => $output:ty, $function:expr) => {
        $crate::operator!(@ $trait $method: $left, $right => $output, |a, b| $function(&a, &b));
        $crate::operator!(@ $trait $method: $left, &$right => $output, |a, b| $function(&a, b));
        $crate::operator!(@ $trait $method: &$left, $right => $output, |a, b| $function(a, &b));
        $crate::operator!(@ $trait $method: &$left, &$right => $output, |a, b| $function(a, b));
    };
    // The same, and its assigning forms.
    ($trait:ident $method:ident, $assign:ident $assigning:ident: $left:ty, $right:ty, $function:expr) => {
        $crate::operator!($trait $method: $left, $right => $left, $function);

        impl ::core::ops::$assign<$right> for $left {
            #[inline]
            fn $assigning(&mut self, other: $right) {
                *self = $function(self, &other);
            }
        }

        impl ::core::ops::$assign<&$right> for $left {
            #[inline]
            fn $assigning(&mut self, other: &$right) {
                *self = $function(self, other);
            }
        }
    };
    (@ $trait:ident $method:ident: $left:ty, $right:ty => $output:ty, |$a:ident, $b:ident| $value:expr) => {
        impl ::core::ops::$trait<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $value
            }
        }
    };
}

/// What points and scalars have alike, from the neutral element `$zero` and the type's methods
/// `plus`, `minus`, `negated` and `equals`.
#[doc(hidden)]
#[macro_export]
macro_rules! additive_group {
    ($type:ident, $zero:ident) => {
        $crate::operator!(Add add, AddAssign add_assign: $type, $type, $type::plus);
        $crate::operator!(Sub sub, SubAssign sub_assign: $type, $type, $type::minus);

        impl ::core::ops::Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                self.negated()
            }
        }

        impl ::core::ops::Neg for &$type {
            type Output = $type;

            #[inline]
            fn neg(self) -> $type {
                self.negated()
            }
        }

        impl<T: ::core::borrow::Borrow<$type>> ::core::iter::Sum<T> for $type {
            fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold(Self::$zero, |sum, term| sum.plus(term.borrow()))
            }
        }

        impl $crate::types::subtle::ConstantTimeEq for $type {
            #[inline]
            fn ct_eq(&self, other: &Self) -> $crate::types::subtle::Choice {
                $crate::types::choice(self.equals(other))
            }
        }

        /// In constant time.
        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.equals(other).declassify()
            }
        }

        impl Eq for $type {}

        impl Default for $type {
            fn default() -> Self {
                Self::$zero
            }
        }

        /// `Zeroize` leaves the neutral element.
        impl $crate::types::zeroize::DefaultIsZeroes for $type {}
    };
}
