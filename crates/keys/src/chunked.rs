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
    let take = move |(), bytes: &mut [u8; N]| Some(wrap(bytes));
    let (inputs, results) = (inputs.fuse(), [[0; N]; CHUNK]);
    Chunked::<_, _, _, _, _, N> {
        inputs,
        keep: |_| (),
        kept: None,
        compute,
        take,
        results,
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
    secret_keeping(inputs, |_| (), compute, move |(), bytes| take(bytes))
}

/// [`secret`], where `take` sees the input too.
pub fn secret_with_input<I: Iterator<Item: Copy>, T, const N: usize>(
    inputs: I,
    compute: impl FnMut(&[I::Item], &mut [[u8; N]]),
    take: impl FnMut(I::Item, &mut [u8; N]) -> Option<T>,
) -> impl Iterator<Item = T> {
    secret_keeping(inputs, |input| input, compute, take)
}

fn secret_keeping<I: Iterator<Item: Copy>, Kept: Copy, T, const N: usize>(
    inputs: I,
    keep: fn(I::Item) -> Kept,
    compute: impl FnMut(&[I::Item], &mut [[u8; N]]),
    take: impl FnMut(Kept, &mut [u8; N]) -> Option<T>,
) -> impl Iterator<Item = T> {
    let (inputs, results) = (inputs.fuse(), SecretBox::new([[0; N]; CHUNK]));
    Chunked::<_, _, _, _, _, N> { inputs, keep, kept: None, compute, take, results, ready: 0..0 }
}

struct Chunked<I: Iterator, Kept, Compute, Take, Buffer, const N: usize> {
    inputs: Fuse<I>,
    /// What `take` needs of an input. Keeping no more spares the stack, where this is moved about.
    keep: fn(I::Item) -> Kept,
    kept: Option<[Kept; CHUNK]>,
    compute: Compute,
    take: Take,
    results: Buffer,
    ready: core::ops::Range<usize>,
}

impl<I, Kept: Copy, Compute, Take, Buffer, T, const N: usize> Iterator
    for Chunked<I, Kept, Compute, Take, Buffer, N>
where
    I: Iterator<Item: Copy>,
    Compute: FnMut(&[I::Item], &mut [[u8; N]]),
    Take: FnMut(Kept, &mut [u8; N]) -> Option<T>,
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
            (self.kept, self.ready) = (Some(chunk.map(self.keep)), 0..len);
        }
        let next = self.ready.next()?;
        (self.take)(self.kept.as_ref()?[next], &mut results[next])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.inputs.size_hint(), self.ready.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}
