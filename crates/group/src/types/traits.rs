//! The traits of the crates `ff` and `group`.

/// `Field` and `PrimeField` for the `Scalar` in scope, whose modulus is 2^`$s`·t + 1 with t odd.
/// `$generator` generates its multiplicative group, and the roots are that to the powers t and -t.
#[doc(hidden)]
#[macro_export]
macro_rules! ff_traits {
    (
        repr: $repr:ty, wide: $wide:expr, modulus: $modulus:expr, generator: $generator:expr, s: $s:expr,
        root: $root:expr, inverse_root: $inverse_root:expr, delta: $delta:expr $(,)?
    ) => {
        #[cfg(feature = "group")]
        const _: () = {
            use $crate::engine::{ScalarType, scalars::small};
            use $crate::types::field::words::from_hex;
            use $crate::types::field::{Modulus, OddModulus, Residue, Words, constants};
            use $crate::types::subtle::{Choice, CtOption};
            use $crate::types::{ff, rand_core::TryRng};

            type Order = <Scalar as ScalarType>::Order;

            const fn constant(words: <Order as Modulus>::Words) -> Scalar {
                Scalar(Residue::from_reduced(words))
            }

            impl ff::Field for Scalar {
                const ZERO: Self = Self::ZERO;
                const ONE: Self = Self::ONE;

                fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                    let mut drawn = Ok(());
                    let scalar = Self::draw(&mut |bytes| drawn = rng.try_fill_bytes(bytes));
                    drawn.map(|()| scalar)
                }

                fn square(&self) -> Self {
                    self * self
                }

                fn double(&self) -> Self {
                    self + self
                }

                fn invert(&self) -> CtOption<Self> {
                    CtOption::new(self.inverse_or_zero(), !self.is_zero())
                }

                fn sqrt(&self) -> CtOption<Self> {
                    ff::helpers::sqrt_tonelli_shanks(self, Order::MODULUS.shifted_right($s + 1))
                }

                fn sqrt_ratio(numerator: &Self, divisor: &Self) -> (Choice, Self) {
                    ff::helpers::sqrt_ratio_generic(numerator, divisor)
                }
            }

            impl Scalar {
                #[inline(never)]
                fn inverse_or_zero(&self) -> Self {
                    $crate::engine::scalars::inverse_or_zero(self)
                }

                #[inline(never)]
                fn from_canonical(bytes: &[u8]) -> CtOption<Self> {
                    $crate::engine::scalars::decode_secretly(bytes)
                }
            }

            impl ff::PrimeField for Scalar {
                type Repr = $repr;

                const MODULUS: &'static str = concat!("0x", $modulus);
                const NUM_BITS: u32 = Order::BIT_LENGTH as u32;
                const CAPACITY: u32 = Self::NUM_BITS - 1;
                const TWO_INV: Self = constant(constants::half(&Order::MODULUS));
                const MULTIPLICATIVE_GENERATOR: Self = constant(small::<Order, _>($generator));
                const S: u32 = $s;
                const ROOT_OF_UNITY: Self = constant(from_hex($root));
                const ROOT_OF_UNITY_INV: Self = constant(from_hex($inverse_root));
                const DELTA: Self = constant(from_hex($delta));

                fn from_repr(repr: $repr) -> CtOption<Self> {
                    Self::from_canonical(repr.as_ref())
                }

                fn to_repr(&self) -> $repr {
                    self.to_bytes().into()
                }

                fn is_odd(&self) -> Choice {
                    $crate::types::choice(self.0.words().bit(0))
                }
            }

            impl ff::FromUniformBytes<{ $wide }> for Scalar {
                fn from_uniform_bytes(bytes: &[u8; $wide]) -> Self {
                    Self::from_bytes_wide(bytes)
                }
            }
        };
    };
}

/// `Group` and `GroupEncoding` for `$point`, and with `prime` also `PrimeGroup` and `CofactorGroup`.
/// `$random` turns a uniform element of the prime group, and three random bits, into one of `$point`.
#[doc(hidden)]
#[macro_export]
macro_rules! group_traits {
    (prime $point:ident, $repr:ty) => {
        $crate::group_traits!($point, $repr, |point, _| point);

        #[cfg(feature = "group")]
        const _: () = {
            use $crate::types::group;
            use $crate::types::subtle::{Choice, CtOption};

            impl group::prime::PrimeGroup for $point {}

            impl group::cofactor::CofactorGroup for $point {
                type Subgroup = Self;

                fn clear_cofactor(&self) -> Self {
                    *self
                }

                fn into_subgroup(self) -> CtOption<Self> {
                    CtOption::new(self, 1.into())
                }

                fn is_torsion_free(&self) -> Choice {
                    1.into()
                }
            }
        };
    };
    ($point:ident, $repr:ty, $random:expr) => {
        #[cfg(feature = "group")]
        const _: () = {
            use $crate::types::subtle::{Choice, ConstantTimeEq, CtOption};
            use $crate::types::{ff::Field, group, rand_core::TryRng};

            impl group::Group for $point {
                type Scalar = Scalar;

                fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                    let widen: fn(Self, u32) -> Self = $random;
                    loop {
                        let point = Self::mul_base(&Scalar::try_random(rng)?);
                        let point = widen(point, rng.try_next_u32()? % 8);
                        if point != Self::IDENTITY {
                            return Ok(point);
                        }
                    }
                }

                fn identity() -> Self {
                    Self::IDENTITY
                }

                fn generator() -> Self {
                    Self::GENERATOR
                }

                fn is_identity(&self) -> Choice {
                    self.ct_eq(&Self::IDENTITY)
                }

                fn double(&self) -> Self {
                    Self::double(self)
                }

                fn mul_by_generator(scalar: &Scalar) -> Self {
                    Self::mul_base(scalar)
                }
            }

            /// Whether an encoding is valid does not stay secret.
            impl group::GroupEncoding for $point {
                type Repr = $repr;

                fn from_bytes(bytes: &$repr) -> CtOption<Self> {
                    let point = Self::try_from(AsRef::<[u8]>::as_ref(bytes));
                    CtOption::new(point.unwrap_or(Self::IDENTITY), u8::from(point.is_ok()).into())
                }

                fn from_bytes_unchecked(bytes: &$repr) -> CtOption<Self> {
                    <Self as group::GroupEncoding>::from_bytes(bytes)
                }

                fn to_bytes(&self) -> $repr {
                    Self::to_bytes(self).into()
                }
            }
        };
    };
}
