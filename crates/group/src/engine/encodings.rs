//! Points to bytes and back, alone or a chunk at a time.

use quadrille_curve::Dispatch;
use quadrille_field::Backend;

use super::{ErrorOf, PointType, backend_for_chains, guard, law};
use crate::GroupError;
use crate::formats::Format;

/// How many points of a batch are converted together.
pub const CHUNK: usize = 16;

/// The encoding of a point of `P`.
pub type Bytes<P> = <<P as PointType>::Format as Format<<P as PointType>::Curve>>::Bytes;

/// The encoding.
#[inline(always)]
pub fn encode<P: PointType>(dispatch: Dispatch<P::Curve>, point: &P) -> Bytes<P> {
    guard::<P, _>(P::Format::TASK, backend::<P>(dispatch, 1), || {
        let mut bytes = [P::Format::BLANK];
        P::Format::encode::<1>(dispatch, &|_| point.coordinates(), &mut bytes);
        bytes[0]
    })
}

/// The encoding of each point.
#[inline(always)]
pub fn encode_all<P: PointType>(
    dispatch: Dispatch<P::Curve>,
    points: &[P],
    out: &mut [Bytes<P>],
) -> Result<(), ErrorOf<P>> {
    GroupError::check_lengths(points.len(), &[out.len()])?;
    guard::<P, _>(P::Format::TASK, backend::<P>(dispatch, points.len()), || {
        for (points, out) in points.chunks(2 * CHUNK).zip(out.chunks_mut(2 * CHUNK)) {
            P::Format::encode::<{ 2 * CHUNK }>(dispatch, &|i| points[i].coordinates(), out);
        }
    });
    Ok(())
}

/// The point. Whether there is one is public, and so is the reason if not.
#[inline(always)]
pub fn decode<P: PointType>(
    dispatch: Dispatch<P::Curve>,
    bytes: &Bytes<P>,
) -> Result<P, ErrorOf<P>> {
    guard::<P, _>(P::Format::TASK, backend::<P>(dispatch, 1), || {
        let mut found = Ok(law::identity::<P::Curve>());
        P::Format::decode::<1>(dispatch, core::slice::from_ref(bytes), &mut |_, point| {
            found = point
        });
        found.map(P::new).map_err(Into::into)
    })
}

/// The same from a slice of any length.
#[inline(always)]
pub fn sized<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], GroupError> {
    bytes.try_into().map_err(|_| GroupError::PointLength { expected: N, found: bytes.len() })
}

/// [`decode`] for up to [`CHUNK`] encodings.
#[inline(always)]
pub fn decode_chunk<P: PointType>(
    dispatch: Dispatch<P::Curve>,
    encodings: &[Bytes<P>],
    out: &mut [Result<P, GroupError>; CHUNK],
) {
    guard::<P, _>(P::Format::TASK, backend::<P>(dispatch, encodings.len()), || {
        P::Format::decode::<CHUNK>(dispatch, encodings, &mut |i, point| out[i] = point.map(P::new));
    });
}

fn backend<P: PointType>(dispatch: Dispatch<P::Curve>, count: usize) -> Backend {
    P::Format::widest_backend(dispatch).unwrap_or_else(|| backend_for_chains(dispatch, count))
}

/// The points of a batch, decoded a chunk at a time as they are asked for.
pub struct Decoding<'a, P: PointType, Decode> {
    encodings: &'a [Bytes<P>],
    next: usize,
    decode: Decode,
    ready: [Result<P, GroupError>; CHUNK],
}

impl<'a, P: PointType, Decode> Decoding<'a, P, Decode> {
    /// `decode` calls [`decode_chunk`].
    pub fn new(encodings: &'a [Bytes<P>], decode: Decode) -> Self {
        Self { encodings, next: 0, decode, ready: [Err(GroupError::InvalidPoint); CHUNK] }
    }
}

impl<P, Decode> Iterator for Decoding<'_, P, Decode>
where
    P: PointType,
    Decode: Fn(&[Bytes<P>], &mut [Result<P, GroupError>; CHUNK]),
{
    type Item = Result<P, ErrorOf<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        let chunk = self.encodings[self.next..].chunks(CHUNK).next()?;
        if self.next.is_multiple_of(CHUNK) {
            (self.decode)(chunk, &mut self.ready);
        }
        self.next += 1;
        Some(self.ready[(self.next - 1) % CHUNK].map_err(Into::into))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.encodings.len() - self.next;
        (left, Some(left))
    }
}

impl<P, Decode> ExactSizeIterator for Decoding<'_, P, Decode>
where
    P: PointType,
    Decode: Fn(&[Bytes<P>], &mut [Result<P, GroupError>; CHUNK]),
{
}

impl<P: PointType, Decode> Drop for Decoding<'_, P, Decode> {
    fn drop(&mut self) {
        self.ready.fill(Ok(P::new(law::identity::<P::Curve>())));
        zeroize::optimization_barrier(&self.ready);
    }
}
