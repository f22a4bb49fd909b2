//! All of edwards25519, encoded as in RFC 8032, sections 5.1.2 and 5.1.3.

use quadrille_curve::maps::RecoverX;
use quadrille_curve::{Curve25519, Dispatch, Stored, negated_if};
use quadrille_field::{Bit, Modulus, P25519, Words};

use super::{Format, Sink, Source, affine, map_all, verdict};

/// y, with the parity of x in the top bit.
pub struct Rfc8032;

impl Format<Curve25519> for Rfc8032 {
    type Bytes = [u8; 32];

    const BLANK: [u8; 32] = [0; 32];
    const GENERATOR: Stored<Curve25519> = Curve25519::BASE;

    fn encode<const MOST: usize>(
        _: Dispatch<Curve25519>,
        point: Source<'_, Curve25519>,
        out: &mut [[u8; 32]],
    ) {
        for (point, bytes) in affine::<Curve25519, MOST>(out.len(), point).iter().zip(out) {
            point.y.write_le_bytes(bytes);
            bytes[31] |= (point.x[0] as u8) << 7;
        }
    }

    fn decode<const MOST: usize>(
        dispatch: Dispatch<Curve25519>,
        encodings: &[[u8; 32]],
        out: Sink<'_, Curve25519>,
    ) {
        let y = |i: usize| {
            let mut y = <[u64; 4]>::from_le_bytes(&encodings[i]);
            y[3] &= u64::MAX >> 1;
            y
        };
        let found = map_all::<Curve25519, RecoverX, MOST>(dispatch, encodings.len(), y);
        for (i, (point, exists)) in found[..encodings.len()].iter().enumerate() {
            let is_odd = Bit::low((encodings[i][31] >> 7).into());
            let is_canonical =
                y(i).is_below(&P25519::MODULUS) & !(*exists & is_odd & point[0].is_zero());
            out(i, verdict(negated_if::<Curve25519>(is_odd, point), is_canonical, *exists));
        }
    }
}
