//! The macros that define a group's public types.
//!
//! They use the `Error` and `Result` in scope, and the calling crate's `BUILD` and features.

#[macro_use]
mod operators;
#[macro_use]
mod hashing;
#[macro_use]
mod point;
#[macro_use]
mod products;
#[macro_use]
mod scalar;
#[macro_use]
mod traits;

#[cfg(feature = "group")]
pub use {ff, group};
pub use {quadrille_curve as curve, quadrille_field as field, quadrille_keys as keys};
pub use {rand_core, subtle, zeroize};

/// A secret bit, as other crates take it.
#[inline(always)]
pub fn choice(bit: field::Bit) -> subtle::Choice {
    subtle::Choice::from(bit.mask() as u8 & 1)
}

/// The reverse.
#[inline(always)]
pub fn bit(choice: subtle::Choice) -> field::Bit {
    field::Bit::low(choice.unwrap_u8().into())
}

/// An encoding, for the traits of `ff` and `group`. They need `Default`, which arrays lack past 32
/// bytes.
#[cfg(feature = "group")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Repr<const N: usize>(pub [u8; N]);

#[cfg(feature = "group")]
const _: () = {
    impl<const N: usize> Default for Repr<N> {
        fn default() -> Self {
            Self([0; N])
        }
    }

    impl<const N: usize> AsRef<[u8]> for Repr<N> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    impl<const N: usize> AsMut<[u8]> for Repr<N> {
        fn as_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }

    impl<const N: usize> From<[u8; N]> for Repr<N> {
        fn from(bytes: [u8; N]) -> Self {
            Self(bytes)
        }
    }
};
