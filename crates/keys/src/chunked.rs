//! Lazy batches, in constant memory.

use core::borrow::BorrowMut;
use core::iter::Fuse;

use crate::secret::SecretBox;

/// How many members of a batch are computed together, and share one inversion.
pub const CHUNK: usize = 16;

type Results<const N: usize> = [[u8; N]; CHUNK];

/// Maps inputs to items, a chunk at a time. `compute` fills `N` public bytes for each input of a
/// chunk, and `wrap` makes an item of them.
pub fn public<I: Iterator<Item: Copy>, T, const N: usize>(
    inputs: I,
    compute: impl FnMut(&[I::Item], &mut [[u8; N]]),
    wrap: impl Fn(&[u8; N]) -> T,
) -> impl Iterator<Item = T> {
    let take = move |_, bytes: &mut [u8; N]| Some(wrap(bytes));
    Chunked::<_, _, _, _, N> {
        inputs: inputs.fuse(),
        chunk: None,
        compute,
        take,
        results: [[0; N]; CHUNK],
        ready: 0..0,
    }
}

/// The same for secret results, which wait in a [`SecretBox`]. `take` adds the `Some` too, inside
/// its guard: without a heap, wrapping a secret out here would leave a copy.
pub fn secret<I: Iterator<Item: Copy>, T, const N: usize>(
    inputs: I,
    compute: impl FnMut(&[I::Item], &mut [[u8; N]]),
    mut take: impl FnMut(&mut [u8; N]) -> Option<T>,
) -> impl Iterator<Item = T> {
    secret_with_input(inputs, compute, move |_, bytes| take(bytes))
}

/// [`secret`], where `take` sees the input too.
pub fn secret_with_input<I: Iterator<Item: Copy>, T, const N: usize>(
    inputs: I,
    compute: impl FnMut(&[I::Item], &mut [[u8; N]]),
    take: impl FnMut(I::Item, &mut [u8; N]) -> Option<T>,
) -> impl Iterator<Item = T> {
    let results = SecretBox::new([[0; N]; CHUNK]);
    Chunked::<_, _, _, _, N> {
        inputs: inputs.fuse(),
        chunk: None,
        compute,
        take,
        results,
        ready: 0..0,
    }
}

struct Chunked<I: Iterator, Compute, Take, Buffer, const N: usize> {
    inputs: Fuse<I>,
    chunk: Option<[I::Item; CHUNK]>,
    compute: Compute,
    take: Take,
    results: Buffer,
    ready: core::ops::Range<usize>,
}

impl<I, Compute, Take, Buffer, T, const N: usize> Iterator for Chunked<I, Compute, Take, Buffer, N>
where
    I: Iterator<Item: Copy>,
    Compute: FnMut(&[I::Item], &mut [[u8; N]]),
    Take: FnMut(I::Item, &mut [u8; N]) -> Option<T>,
    Buffer: BorrowMut<Results<N>>,
{
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let results = self.results.borrow_mut();
        if self.ready.is_empty() {
            let (mut chunk, mut len) = ([self.inputs.next()?; CHUNK], 1);
            for input in self.inputs.by_ref().take(CHUNK - 1) {
                chunk[len] = input;
                len += 1;
            }
            (self.compute)(&chunk[..len], &mut results[..len]);
            (self.chunk, self.ready) = (Some(chunk), 0..len);
        }
        let next = self.ready.next()?;
        (self.take)(self.chunk.as_ref()?[next], &mut results[next])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.inputs.size_hint(), self.ready.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}
