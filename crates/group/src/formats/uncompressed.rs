//! A subgroup of prime order, with both affine coordinates of its points.

use quadrille_curve::ops::Runs;
use quadrille_curve::ops::products::TimesOrder;
use quadrille_curve::{Affine, Dispatch, FieldOf, GroupLaw, Stored};
use quadrille_field::{Backend, Bit, Field, Modulus, Task, Words, Work};

use super::{Format, Sink, Source, affine, verdict};
use crate::GroupError;
use crate::engine::{Arithmetic, law};

/// A curve over a field whose elements are stored as they are encoded, in four words.
pub trait UncompressedCurve:
    Arithmetic<Field: Modulus<Words = [u64; 4]>> + for<'a> Runs<TimesOrder<'a, Self>>
{
    /// The generator.
    const GENERATOR: Stored<Self>;
    /// Whether the curve has points outside the group.
    const HAS_COFACTOR: bool;
}

/// x and then y, each coefficient little-endian. The point at infinity is all zeros.
pub struct Uncompressed;

impl<C: UncompressedCurve> Format<C> for Uncompressed {
    type Bytes = [u8; 64];

    const BLANK: [u8; 64] = [0; 64];
    const GENERATOR: Stored<C> = C::GENERATOR;
    const TASK: fn(usize) -> Task = Task::Product;

    fn widest_backend(dispatch: Dispatch<C>) -> Option<Backend> {
        Some(dispatch.backend(if C::HAS_COFACTOR { Work::SecretPoint } else { Work::Serial }))
    }

    fn encode<const MOST: usize>(_: Dispatch<C>, point: Source<'_, C>, out: &mut [[u8; 64]]) {
        for (point, bytes) in affine::<C, MOST>(out.len(), point).iter().zip(out) {
            point.x.write_le_bytes(&mut bytes[..32]);
            point.y.write_le_bytes(&mut bytes[32..]);
        }
    }

    fn decode<const MOST: usize>(dispatch: Dispatch<C>, encodings: &[[u8; 64]], out: Sink<'_, C>) {
        for (i, bytes) in encodings.iter().enumerate() {
            out(i, decode_one(dispatch, bytes));
        }
    }
}

fn decode_one<C: UncompressedCurve>(
    dispatch: Dispatch<C>,
    bytes: &[u8; 64],
) -> Result<Stored<C>, GroupError> {
    let [x, y] = [&bytes[..32], &bytes[32..]].map(<[u64; 4]>::from_le_bytes);
    // No kernel may see a coordinate that is out of range.
    verdict((), is_canonical::<C>(&x) & is_canonical::<C>(&y), Bit::ONE)?;
    let (point, is_on_curve) = C::Law::from_affine(&Affine { x, y });
    let is_infinite = x.is_zero() & y.is_zero() & Bit::from(C::Law::IDENTITY_IS_INFINITE);
    let identity = law::identity::<C>();
    let point = law::select::<C>(is_infinite, &identity, &point);
    verdict((), Bit::ONE, is_on_curve | is_infinite)?;
    if C::HAS_COFACTOR {
        // After an exception all coordinates are 0, and those equal any point.
        let multiple = dispatch.run(TimesOrder(&point));
        let is_identity = <Uncompressed as Format<C>>::equal(&multiple, &identity);
        if !(is_identity & !multiple.as_ref()[1].is_zero()).declassify() {
            return Err(GroupError::NotInSubgroup);
        }
    }
    Ok(point)
}

/// Whether each coefficient is below the prime.
fn is_canonical<C: UncompressedCurve>(element: &[u64; 4]) -> Bit {
    let prime = FieldOf::<C>::MODULUS;
    if FieldOf::<C>::BITS > 128 {
        return element.is_below(&prime);
    }
    let (parts, prime) = (element.as_chunks::<2>().0, [prime[0], prime[1]]);
    parts[0].is_below(&prime) & parts[1].is_below(&prime)
}
