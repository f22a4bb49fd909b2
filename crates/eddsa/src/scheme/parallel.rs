//! Long batches on rayon's threads.

use alloc::vec::Vec;

use quadrille_keys::chunked::CHUNK;
use rayon::prelude::*;

use super::super::parameters::SIGNATURE_LENGTH;
use super::engine::Engine;
use super::sign::Request;
use super::signature::Signature;

/// Fewer members than this do not repay a thread.
const FOR_A_THREAD: usize = 128;
/// The most signatures that are made before the first of them is handed out.
const AHEAD: usize = 4096;

/// How many threads take a batch of `count`.
pub(super) fn threads(count: usize) -> usize {
    // Asking for their number starts them.
    if count < 2 * FOR_A_THREAD {
        1
    } else {
        rayon::current_num_threads().min(count / FOR_A_THREAD)
    }
}

/// The results of `work` on each group of `size`, in order. Only one for each thread is held at a time.
pub(super) fn flat_map<'a, T: Sync, R: Send>(
    batch: &'a [T],
    size: usize,
    work: &'a (impl Fn(&[T]) -> Vec<R> + Sync),
) -> impl Iterator<Item = R> {
    batch.chunks(size * threads(batch.len())).flat_map(move |round| {
        let results: Vec<_> = match round.len() > size {
            true => round.par_chunks(size).map(work).collect(),
            false => alloc::vec![work(round)],
        };
        results.into_iter().flatten()
    })
}

/// Signs on every thread for as long as `size_hint` promises enough requests, so it never waits for
/// one that a lazy source has yet to produce. `in_chunks` signs the rest.
pub(super) fn sign<
    'k,
    'm,
    I: Iterator<Item = Request<'k, 'm>>,
    Rest: Iterator<Item = Signature>,
>(
    engine: Engine,
    requests: I,
    in_chunks: impl Fn(I) -> Rest,
) -> impl Iterator<Item = Signature> {
    Ahead { engine, requests: Some(requests), ready: Vec::new().into_iter(), in_chunks, rest: None }
}

struct Ahead<I, InChunks, Rest> {
    engine: Engine,
    /// Until `rest` takes them over.
    requests: Option<I>,
    ready: alloc::vec::IntoIter<[u8; SIGNATURE_LENGTH]>,
    in_chunks: InChunks,
    rest: Option<Rest>,
}

impl<'k, 'm, I: Iterator<Item = Request<'k, 'm>>, InChunks: Fn(I) -> Rest, Rest>
    Ahead<I, InChunks, Rest>
{
    /// Signs ahead, or hands the requests over. Inlined, its large frame would stay above the guard.
    #[inline(never)]
    fn refill(&mut self) {
        let Some(requests) = &mut self.requests else { return };
        let (count, engine) = (requests.size_hint().0.min(AHEAD), self.engine);
        if threads(count) == 1 {
            self.rest = self.requests.take().map(&self.in_chunks);
        } else {
            let requests: Vec<_> = requests.take(count).collect();
            let mut signatures = alloc::vec![[0; SIGNATURE_LENGTH]; requests.len()];
            let chunks = requests.par_chunks(CHUNK).zip(signatures.par_chunks_mut(CHUNK));
            chunks.for_each(|(requests, out)| engine.sign_chunk(requests, out));
            self.ready = signatures.into_iter();
        }
    }
}

impl<'k, 'm, I, InChunks, Rest> Iterator for Ahead<I, InChunks, Rest>
where
    I: Iterator<Item = Request<'k, 'm>>,
    InChunks: Fn(I) -> Rest,
    Rest: Iterator<Item = Signature>,
{
    type Item = Signature;

    fn next(&mut self) -> Option<Signature> {
        if self.ready.len() == 0 && self.requests.is_some() {
            self.refill();
        }
        self.ready.next().map(Signature::from).or_else(|| self.rest.as_mut()?.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rest = self.rest.as_ref().map(Iterator::size_hint);
        let (least, most) =
            rest.or(self.requests.as_ref().map(Iterator::size_hint)).unwrap_or_default();
        (
            least.saturating_add(self.ready.len()),
            most.and_then(|most| most.checked_add(self.ready.len())),
        )
    }
}
