//! The pairing's values.

use core::borrow::Borrow;
use core::fmt;
use core::iter::Product;

use quadrille_field::pairing::{Squared, join, split};
use quadrille_field::{Bit, Flat, Task};
use quadrille_group::engine::ScalarType;
use quadrille_group::operator;
use quadrille_group::types::{bit, choice};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::{Engine, Error, Prime, Result, Scalar};
use crate::encoding::{read, write};
use crate::extension::{self, Coefficients};
use crate::tower::select;
use crate::{BUILD, jobs, power};

/// The powers of w whose coefficients are encoded, in order.
const ORDER: [usize; 6] = [5, 3, 1, 4, 2, 0];

/// A value of the pairing: a member of the multiplicative group of order n in GF(p¹²).
///
/// Everything is constant time and wipes the stack that it used. The type is `Copy`, so your own
/// copies of a secret are yours to zeroize. It prints redacted, since it is often a shared secret.
#[derive(Clone, Copy)]
pub struct Gt(pub(super) Coefficients);

impl Gt {
    /// 1.
    pub const IDENTITY: Self = Self(extension::one::<Prime>());

    /// Reads what [`to_bytes`](Self::to_bytes) writes.
    ///
    /// # Errors
    ///
    /// If a coefficient is not below p, or the element is not of order n or 1.
    pub fn from_bytes(bytes: &[u8; 384]) -> Result<Self> {
        Engine::new().gt_from_bytes(bytes)
    }

    /// The canonical encoding: the coefficients of w⁵, w³, w, w⁴, w² and 1, where w⁶ = ξ. Each is laid
    /// out as a coordinate of [`G2`](super::G2) is.
    #[inline(never)]
    pub fn to_bytes(&self) -> [u8; 384] {
        on_words(|| {
            let mut bytes = [0; 384];
            for (j, bytes) in ORDER.into_iter().zip(bytes.chunks_mut(64)) {
                write::<Squared<Prime>>(&join(self.0[j]), bytes);
            }
            bytes
        })
    }

    /// The value to the power `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: &Scalar) -> Self {
        Engine::new().pow(self, exponent)
    }

    /// The inverse, which costs almost nothing.
    #[must_use]
    #[inline(never)]
    pub fn invert(&self) -> Self {
        on_words(|| Self(power::inverted_if::<Prime>(Bit::ONE, &self.0)))
    }

    /// Whether this is 1. Use `ct_eq` if the answer must stay secret.
    pub fn is_identity(&self) -> bool {
        *self == Self::IDENTITY
    }

    fn times(&self, other: &Self) -> Self {
        Engine::new().mul(self, other)
    }

    #[inline(never)]
    fn equals(&self, other: &Self) -> Bit {
        BUILD.guard(Task::Copy, || power::equal(&self.0, &other.0))
    }
}

#[inline(always)]
fn on_words<T>(operation: impl FnOnce() -> T) -> T {
    BUILD.guard(Task::Addition(size_of::<[u64; 8]>()), operation)
}

impl Engine {
    /// As `a * b`.
    #[inline(never)]
    #[allow(clippy::should_implement_trait)]
    pub fn mul(self, a: &Gt, b: &Gt) -> Gt {
        self.plan().guard(0, || Gt(self.plan().run(jobs::Product(&a.0, &b.0))))
    }

    /// As [`Gt::pow`].
    #[inline(never)]
    pub fn pow(self, base: &Gt, exponent: &Scalar) -> Gt {
        self.plan()
            .guard(0, || Gt(self.plan().run(jobs::Power(&base.0, exponent.residue().words()))))
    }

    /// As [`Gt::from_bytes`].
    #[inline(never)]
    pub fn gt_from_bytes(self, bytes: &[u8; 384]) -> Result<Gt> {
        self.plan().guard(0, || {
            let (mut f, mut all_canonical) = (Coefficients::CLEARED, Bit::ONE);
            for (j, bytes) in ORDER.into_iter().zip(bytes.chunks(64)) {
                let (coefficient, is_canonical) = read::<Squared<Prime>>(bytes);
                (f[j], all_canonical) = (*split(&coefficient), all_canonical & is_canonical);
            }
            if !all_canonical.declassify() {
                Err(Error::NonCanonicalGt)
            } else if !self.plan().run(jobs::IsValue(&f)).declassify() {
                Err(Error::NotInGt)
            } else {
                Ok(Gt(f))
            }
        })
    }
}

operator!(Mul mul, MulAssign mul_assign: Gt, Gt, Gt::times);

impl<T: Borrow<Gt>> Product<T> for Gt {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::IDENTITY, |product, factor| product.times(factor.borrow()))
    }
}

impl TryFrom<&[u8]> for Gt {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(bytes.try_into().or(Err(Error::GtLength { found: bytes.len() }))?)
    }
}

impl ConstantTimeEq for Gt {
    fn ct_eq(&self, other: &Self) -> Choice {
        choice(self.equals(other))
    }
}

/// In constant time.
impl PartialEq for Gt {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other).declassify()
    }
}

impl Eq for Gt {}

impl ConditionallySelectable for Gt {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(select(bit(choice), &b.0, &a.0))
    }
}

impl Default for Gt {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `Zeroize` leaves the identity.
impl zeroize::DefaultIsZeroes for Gt {}

impl fmt::Debug for Gt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gt").finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
quadrille_group::types::keys::serde_as_bytes!(Gt, to_bytes, 384);
