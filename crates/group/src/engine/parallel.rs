//! Shares long jobs out among rayon's threads, where the feature is on.

/// Into how many shares `count` items go, of at least `least` each.
#[cfg(feature = "rayon")]
pub(super) fn shares(count: usize, least: usize) -> usize {
    // Asking for the number of threads starts them.
    if count < 2 * least { 1 } else { rayon::current_num_threads().min(count / least) }
}

/// The items of share `i`.
#[cfg(feature = "rayon")]
pub(super) fn share(count: usize, shares: usize, i: usize) -> core::ops::Range<usize> {
    let length = count.div_ceil(shares);
    (i * length).min(count)..((i + 1) * length).min(count)
}

/// Calls `fill` with each share of `out`, and the number of its first item.
#[inline(always)]
pub(super) fn fill<T: Send>(out: &mut [T], least: usize, fill: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "rayon")]
    if let shares @ 2.. = shares(out.len(), least) {
        use rayon::prelude::*;

        let length = out.len().div_ceil(shares).next_multiple_of(least.min(8));
        return out.par_chunks_mut(length).enumerate().for_each(|(i, out)| fill(i * length, out));
    }
    let _ = least;
    fill(0, out);
}
