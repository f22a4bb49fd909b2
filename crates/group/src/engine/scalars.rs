//! Arithmetic on scalars, and their encodings.

use quadrille_field::{Bit, Modulus, Residue, Task, Words};

use super::ScalarType;
use crate::GroupError;

/// How many scalars of a batch share an inversion.
const CHUNK: usize = 32;

/// The most bytes that a scalar is reduced from.
pub const MAX_WIDE: usize = 112;

#[inline(always)]
fn guard<S: ScalarType, T>(operation: impl FnOnce() -> T) -> T {
    S::BUILD.guard(Task::Scalar, operation)
}

/// A function of two scalars.
#[inline(always)]
pub fn combine<S: ScalarType>(
    a: &S,
    b: &S,
    function: impl FnOnce(Residue<S::Order>, Residue<S::Order>) -> Residue<S::Order>,
) -> S {
    guard::<S, _>(|| S::new(function(*a.residue(), *b.residue())))
}

/// Whether two scalars are equal.
#[inline(always)]
pub fn equal<S: ScalarType>(a: &S, b: &S) -> Bit {
    guard::<S, _>(|| a.residue().words().overflowing_sub(b.residue().words()).0.is_zero())
}

/// The scalar of `length` bytes. Whether they are one is public.
#[inline(always)]
pub fn decode<S: ScalarType>(bytes: &[u8], length: usize) -> Result<S, S::Error> {
    guard::<S, _>(|| {
        if bytes.len() != length {
            return Err(GroupError::ScalarLength { expected: length, found: bytes.len() }.into());
        }
        let (residue, is_canonical) = Residue::from_canonical(&S::BYTE_ORDER.read(bytes));
        is_canonical
            .declassify()
            .then_some(S::new(residue))
            .ok_or(GroupError::ScalarOutOfRange.into())
    })
}

/// The encoding.
#[inline(always)]
pub fn encode<S: ScalarType, const N: usize>(scalar: &S) -> [u8; N] {
    guard::<S, _>(|| {
        let mut bytes = [0; N];
        S::BYTE_ORDER.write(scalar.residue().words(), &mut bytes);
        bytes
    })
}

/// An integer of up to [`MAX_WIDE`] bytes, reduced.
#[inline(always)]
pub fn reduce<S: ScalarType>(bytes: &[u8]) -> S {
    guard::<S, _>(|| S::new(S::BYTE_ORDER.reduce(bytes)))
}

/// A uniform scalar, from twice its length in random bytes.
#[inline(always)]
pub fn draw<S: ScalarType>(fill: &mut dyn FnMut(&mut [u8])) -> S {
    S::BUILD.guard(Task::Generator, || {
        let bytes = &mut [0; MAX_WIDE][..2 * size_of::<S>()];
        fill(bytes);
        S::new(S::BYTE_ORDER.reduce(bytes))
    })
}

/// The same from the system's generator.
#[cfg(feature = "getrandom")]
#[inline(always)]
pub fn generate<S: ScalarType>() -> Result<S, S::Error> {
    guard::<S, _>(|| {
        let bytes = &mut [0; MAX_WIDE][..2 * size_of::<S>()];
        getrandom::fill(bytes)
            .map_err(|error| GroupError::Random { os_error: error.raw_os_error() })?;
        Ok(S::new(S::BYTE_ORDER.reduce(bytes)))
    })
}

/// [`decode`] of bytes of the right length, which keeps secret whether they are a scalar.
#[inline(always)]
pub fn decode_secretly<S: ScalarType>(bytes: &[u8]) -> subtle::CtOption<S> {
    guard::<S, _>(|| {
        let (residue, is_canonical) = Residue::from_canonical(&S::BYTE_ORDER.read(bytes));
        subtle::CtOption::new(S::new(residue), crate::types::choice(is_canonical))
    })
}

/// The inverse, or 0 for 0.
#[inline(always)]
pub fn inverse_or_zero<S: ScalarType>(scalar: &S) -> S {
    S::BUILD.guard(Task::Scalars(size_of::<S>()), || S::new(scalar.residue().invert()))
}

/// The inverse. Whether there is one is public.
#[inline(always)]
pub fn invert<S: ScalarType>(scalar: &S) -> Result<S, S::Error> {
    S::BUILD.guard(Task::Scalars(size_of::<S>()), || {
        if scalar.residue().words().is_zero().declassify() {
            return Err(GroupError::InverseOfZero.into());
        }
        Ok(S::new(scalar.residue().invert()))
    })
}

/// Inverts all, or none if one is 0. Which one stays secret.
#[inline(always)]
pub fn invert_all<S: ScalarType>(scalars: &mut [S]) -> Result<(), S::Error> {
    S::BUILD.guard(Task::Scalars(size_of::<S>()), || {
        if scalars
            .iter()
            .fold(Bit::ZERO, |any, it| any | it.residue().words().is_zero())
            .declassify()
        {
            return Err(GroupError::InverseOfZero.into());
        }
        let (mut values, mut scratch) = ([Residue::ZERO; CHUNK], [Residue::ZERO; CHUNK]);
        for chunk in scalars.chunks_mut(CHUNK) {
            values.iter_mut().zip(&*chunk).for_each(|(value, scalar)| *value = *scalar.residue());
            Residue::invert_all(&mut values[..chunk.len()], &mut scratch[..chunk.len()]);
            chunk.iter_mut().zip(&values).for_each(|(scalar, value)| *scalar = S::new(*value));
        }
        Ok(())
    })
}

/// A small integer, as the words of a residue modulo `M`.
pub const fn small<M: Modulus<Words = [u64; N]>, const N: usize>(value: u64) -> [u64; N] {
    let mut words = [0; N];
    words[0] = value;
    words
}
