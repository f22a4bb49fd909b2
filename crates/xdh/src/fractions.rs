//! From X and Z on an x-line to the bytes of x.

use quadrille_curve::{Curve, Element, Integer, element};
use quadrille_field::{Field, Words, invert_all};
use quadrille_keys::chunked::CHUNK;

/// X and Z of a result, in their stored form.
pub(crate) type Fraction<C> = [Integer<C>; 2];

/// X/Z, which is 0 at infinity.
pub(crate) fn encode<C: Curve, const N: usize>([x, z]: &Fraction<C>) -> [u8; N] {
    to_bytes::<C, N>(element::<C>(x) * element::<C>(&C::Field::invert(z)))
}

/// [`encode`] for as many fractions as there are outputs, with one inversion.
#[inline(never)]
pub(crate) fn encode_all<C: Curve, const N: usize>(
    fractions: &[Fraction<C>; CHUNK],
    out: &mut [[u8; N]],
) {
    let mut inverses = fractions.each_ref().map(|[_, z]| element::<C>(z));
    let mut scratch = inverses;
    invert_all(&mut inverses[..out.len()], &mut scratch);
    for (out, ([x, _], inverse)) in out.iter_mut().zip(fractions.iter().zip(&inverses)) {
        *out = to_bytes::<C, N>(element::<C>(x) * inverse);
    }
}

fn to_bytes<C: Curve, const N: usize>(x: Element<C>) -> [u8; N] {
    let mut bytes = [0; N];
    x.store()[0].write_le_bytes(&mut bytes);
    bytes
}
