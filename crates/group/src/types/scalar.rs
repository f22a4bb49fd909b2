//! The public type of a group's scalars.

/// Defines `Scalar`, modulo the order of `$curve`. It is encoded in `$length` bytes, and reduced from
/// `$wide`.
#[doc(hidden)]
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! scalar_type {
    ($(#[$doc:meta])* Scalar of $curve:ty, $order:ident endian, $length:expr, wide $wide:expr) => {
        $(#[$doc])*
        ///
        /// All arithmetic is constant time, and wipes the stack that it used. The type is `Copy`, so
        /// your own copies of a secret are yours to zeroize. It prints redacted.
        #[derive(Clone, Copy)]
        pub struct Scalar($crate::types::curve::Scalar<$curve>);

        const _: () = {
            use $crate::engine::{ScalarType, scalars};
            use $crate::types::field::{Bit, Build, Residue, Words};
            use $crate::types::{rand_core, subtle};

            type Order = <$curve as $crate::types::curve::Group>::Order;

            #[doc(hidden)]
            impl ScalarType for Scalar {
                type Order = Order;
                type Error = Error;

                const BUILD: Build = crate::BUILD;
                const BYTE_ORDER: $crate::formats::ByteOrder = $crate::formats::ByteOrder::$order;

                #[inline(always)]
                fn new(residue: Residue<Order>) -> Self {
                    Self(residue)
                }

                #[inline(always)]
                fn residue(&self) -> &Residue<Order> {
                    &self.0
                }
            }

            impl Scalar {
                /// 0.
                pub const ZERO: Self = Self(Residue::ZERO);
                /// 1.
                pub const ONE: Self = Self(Residue::from_reduced(scalars::small::<Order, _>(1)));

                /// A uniform scalar from the system's random generator.
                ///
                /// # Errors
                ///
                /// If the generator fails.
                #[cfg(feature = "getrandom")]
                #[inline(never)]
                pub fn generate() -> Result<Self> {
                    scalars::generate()
                }

                /// A uniform scalar from the caller's random generator.
                pub fn from_rng(rng: &mut (impl rand_core::CryptoRng + ?Sized)) -> Self {
                    Self::draw(&mut |bytes| rng.fill_bytes(bytes))
                }

                #[inline(never)]
                pub(crate) fn draw(fill: &mut dyn FnMut(&mut [u8])) -> Self {
                    scalars::draw(fill)
                }

                /// Reads the canonical encoding.
                ///
                /// # Errors
                ///
                /// If the integer is not below the group's order.
                #[inline]
                pub fn from_bytes(bytes: &[u8; $length]) -> Result<Self> {
                    Self::try_from(bytes.as_slice())
                }

                /// Any integer of an encoding's length, reduced. From random bytes the result may be
                /// biased, where that of [`from_bytes_wide`](Self::from_bytes_wide) is not.
                #[inline(never)]
                pub fn from_bytes_reduced(bytes: &[u8; $length]) -> Self {
                    scalars::reduce(bytes)
                }

                /// An integer of twice the length, in the same byte order, reduced.
                #[inline(never)]
                pub fn from_bytes_wide(bytes: &[u8; $wide]) -> Self {
                    scalars::reduce(bytes)
                }

                /// The canonical encoding.
                #[inline(never)]
                pub fn to_bytes(&self) -> [u8; $length] {
                    scalars::encode(self)
                }

                /// The inverse.
                ///
                /// # Errors
                ///
                /// If the scalar is 0.
                #[inline(never)]
                pub fn invert(&self) -> Result<Self> {
                    scalars::invert(self)
                }

                /// Replaces each scalar by its inverse, for a few products each. It uses no heap.
                ///
                /// # Errors
                ///
                /// If any is 0. All are then unchanged.
                #[inline(never)]
                pub fn invert_batch(scalars: &mut [Self]) -> Result<()> {
                    scalars::invert_all(scalars)
                }

                #[inline(never)]
                fn plus(&self, other: &Self) -> Self {
                    scalars::combine(self, other, |a, b| a + b)
                }

                #[inline(never)]
                fn minus(&self, other: &Self) -> Self {
                    scalars::combine(self, other, |a, b| a - b)
                }

                #[inline]
                fn negated(&self) -> Self {
                    Self::ZERO.minus(self)
                }

                #[inline(never)]
                fn times(&self, other: &Self) -> Self {
                    scalars::combine(self, other, |a, b| a * b)
                }

                #[inline(never)]
                fn equals(&self, other: &Self) -> Bit {
                    scalars::equal(self, other)
                }
            }

            $crate::additive_group!(Scalar, ZERO);
            $crate::operator!(Mul mul, MulAssign mul_assign: Scalar, Scalar, Scalar::times);

            impl<T: ::core::borrow::Borrow<Scalar>> ::core::iter::Product<T> for Scalar {
                fn product<I: Iterator<Item = T>>(factors: I) -> Self {
                    factors.fold(Self::ONE, |product, factor| product.times(factor.borrow()))
                }
            }

            impl From<u64> for Scalar {
                #[inline]
                fn from(value: u64) -> Self {
                    Self(Residue::from_reduced(Words::from_word(value)))
                }
            }

            impl TryFrom<&[u8]> for Scalar {
                type Error = Error;

                #[inline(never)]
                fn try_from(bytes: &[u8]) -> Result<Self> {
                    scalars::decode(bytes, $length)
                }
            }

            impl subtle::ConditionallySelectable for Scalar {
                #[inline]
                fn conditional_select(a: &Self, b: &Self, choice: subtle::Choice) -> Self {
                    Self(Residue::select($crate::types::bit(choice), &b.0, &a.0))
                }
            }

            impl ::core::fmt::Debug for Scalar {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.write_str("Scalar(<redacted>)")
                }
            }

            #[cfg(feature = "serde")]
            $crate::types::keys::serde_as_bytes!(Scalar, to_bytes, $length);
        };
    };
}
