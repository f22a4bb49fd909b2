//! A Weierstrass curve of prime order, with the compressed points of SEC 1, section 2.3.

use quadrille_curve::maps::RecoverY;
use quadrille_curve::ops::Runs;
use quadrille_curve::ops::maps::ToPoints;
use quadrille_curve::weierstrass::{PrimeCurve, WeierstrassLaw};
use quadrille_curve::{Dispatch, GroupCurve, Integer, Stored, negated_if};
use quadrille_field::{Bit, Field, Modulus, Words, declassify};

use super::{ByteOrder, Format, Sink, Source, affine, map_all, verdict};
use crate::GroupError;
use crate::engine::{Arithmetic, law};

/// 2 or 3 for the parity of y, and then x: `N` bytes in all. The identity is `N` zeros.
pub struct Sec1<const N: usize>;

impl<C, const N: usize> Format<C> for Sec1<N>
where
    C: Arithmetic
        + PrimeCurve
        + GroupCurve<Law = WeierstrassLaw>
        + for<'a> Runs<ToPoints<'a, C, RecoverY>>,
{
    type Bytes = [u8; N];

    const BLANK: [u8; N] = [0; N];
    const GENERATOR: Stored<C> =
        [C::BASE_TABLE.entries[0][0], C::BASE_TABLE.entries[0][1], C::Field::ONE];

    fn encode<const MOST: usize>(_: Dispatch<C>, point: Source<'_, C>, out: &mut [[u8; N]]) {
        for (point, bytes) in affine::<C, MOST>(out.len(), point).iter().zip(out) {
            // No finite point has y = 0.
            let tag = 2 | C::Field::to_integer(&point.y).as_ref()[0] & 1;
            bytes[0] = point.y.is_zero().select(0, tag) as u8;
            ByteOrder::Big.write(&C::Field::to_integer(&point.x), &mut bytes[1..]);
        }
    }

    fn decode<const MOST: usize>(dispatch: Dispatch<C>, encodings: &[[u8; N]], out: Sink<'_, C>) {
        let x = |i: usize| ByteOrder::Big.read::<Integer<C>>(&encodings[i][1..]);
        let found = map_all::<C, RecoverY, MOST>(dispatch, encodings.len(), |i| {
            C::Field::from_integer(&x(i))
        });
        for (i, (point, exists)) in found[..encodings.len()].iter().enumerate() {
            let tag = u64::from(encodings[i][0]);
            let is_identity = Bit::zero(tag) & x(i).is_zero();
            if !(is_identity | Bit::zero(tag >> 1 ^ 1)).declassify() {
                out(i, Err(GroupError::PointFormat { found: declassify(encodings[i][0]) }));
                continue;
            }
            let point = negated_if::<C>(Bit::low(tag), point);
            let point = law::select::<C>(is_identity, &law::identity::<C>(), &point);
            out(i, verdict(point, x(i).is_below(&C::Field::MODULUS), *exists | is_identity));
        }
    }
}
