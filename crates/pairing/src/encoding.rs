//! Points as EIP-196 and EIP-197 lay them out: x and then y, big-endian, with the imaginary part of a
//! coordinate first. The identity is all zeros.

use quadrille_curve::bn::{BnPrime, G2Curve};
use quadrille_curve::weierstrass::{PrimeCurve, cubic};
use quadrille_curve::{Affine, Integer, element};
use quadrille_field::pairing::split;
use quadrille_field::{Bit, Field, Flat, Words};
use quadrille_group::GroupError;
use quadrille_group::formats::ByteOrder;

use crate::miller::TwistPoint;
use crate::tower::select;

/// Writes an element of `F` or of its extension.
pub(crate) fn write<F: Field>(element: &F::Words, bytes: &mut [u8]) {
    // The imaginary part is the high half of the words, so it comes first.
    ByteOrder::Big.write(&F::to_integer(element), bytes);
}

/// Reads one, and tells whether each of its parts is below p. If not, the element is 0.
pub(crate) fn read<F: Field>(bytes: &[u8]) -> (F::Words, Bit) {
    let (integer, modulus): (F::Words, _) = (ByteOrder::Big.read(bytes), F::MODULUS);
    let parts = integer.as_ref().as_chunks::<4>().0.iter().zip(modulus.as_ref().as_chunks().0);
    let is_canonical = parts.fold(Bit::ONE, |all, (part, p)| all & part.is_below(p));
    (F::from_integer(&Words::select(is_canonical, &integer, &Words::ZERO)), is_canonical)
}

/// Writes an affine point, or (0, 0) for the identity.
pub(crate) fn write_point<C: PrimeCurve>(point: &Affine<C>, bytes: &mut [u8]) {
    let (x, y) = bytes.split_at_mut(bytes.len() / 2);
    write::<C::Field>(&point.x, x);
    write::<C::Field>(&point.y, y);
}

/// Reads a point of the curve, and tells whether it is the identity. Only a failure is public.
pub(crate) fn read_point<C: PrimeCurve>(bytes: &[u8]) -> Result<(Affine<C>, Bit), GroupError> {
    let (x, y) = bytes.split_at(bytes.len() / 2);
    let ((x, x_is_canonical), (y, y_is_canonical)) = (read::<C::Field>(x), read::<C::Field>(y));
    if !(x_is_canonical & y_is_canonical).declassify() {
        return Err(GroupError::NonCanonicalPoint);
    }
    let is_identity = x.is_zero() & y.is_zero();
    let is_on_curve = cubic::<C, _>(&element::<C>(&x)).equals(&element::<C>(&y).square())[0];
    if !(is_identity | is_on_curve).declassify() {
        return Err(GroupError::InvalidPoint);
    }
    Ok((Affine { x, y }, is_identity))
}

/// The point that Miller's loop starts from: `q`, or the generator in place of the identity.
pub(crate) fn twist_point<F: BnPrime>(q: &Affine<G2Curve<F>>) -> TwistPoint {
    // The twist has odd order, so no finite point has y = 0.
    let [x, y] = select(q.y.is_zero(), &F::G2_TABLE.entries[0], &[q.x, q.y]);
    [*split(&x), *split(&y)]
}

/// The generator, with Z = 1.
pub(crate) const fn generator<C: PrimeCurve>() -> [Integer<C>; 3] {
    [C::BASE_TABLE.entries[0][0], C::BASE_TABLE.entries[0][1], C::Field::ONE]
}

/// What [`read_point`] found, as X, Y and Z.
pub(crate) fn projective<C: PrimeCurve>((point, is_identity): (Affine<C>, Bit)) -> [Integer<C>; 3] {
    let (zero, one) = (Flat::CLEARED, C::Field::ONE);
    select(is_identity, &[zero, one, zero], &[point.x, point.y, one])
}
