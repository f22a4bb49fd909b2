//! The digits of many public scalars, sorted for Pippenger's method a window at a time.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::straus::Term;
use crate::curve::Group;
use crate::scalars::{Digit, bit_length_vartime};

/// The scalars, laid out so that one window's digits of all lie side by side.
pub(super) struct Scalars {
    /// Longest first: the length of each, and twice its term's number plus 1 if it is negative.
    terms: Vec<(usize, u32)>,
    /// For each j, the 32 bits of twice each scalar from bit 16j on.
    pieces: Vec<u32>,
}

impl Scalars {
    /// The scalars of `terms`, each with its sign.
    pub(super) fn new<C: Group>(terms: &[Term<C>]) -> Self {
        let elements = (0..).step_by(2).zip(terms).map(|(twice, term)| {
            (bit_length_vartime(&term.scalar), twice + u32::from(term.negative))
        });
        let sorted = longest_first(elements.collect());
        let rows = sorted.first().map_or(0, |&(longest, _)| longest / 16 + 1);
        let mut pieces = Vec::with_capacity(rows * terms.len());
        for j in 0..rows {
            pieces.extend(sorted.iter().map(|&(_, element)| {
                Digit::bits_from(&terms[element as usize / 2].scalar, 16 * j) as u32
            }));
        }
        Self { terms: sorted, pieces }
    }

    /// The width and number of windows that cost least on so many lanes.
    pub(super) fn plan(&self, lanes: usize) -> (usize, usize) {
        let longest = self.terms.first().map_or(0, |&(length, _)| length);
        let windows = |bits: usize, width: usize| Digit::count(bits, width).next_multiple_of(lanes);
        let alike = self.terms.chunk_by(|a, b| a.0 == b.0);
        let counts: Vec<_> = alike.map(|terms| (terms[0].0, terms.len())).collect();
        let cost = |&width: &usize| {
            let additions: usize =
                counts.iter().map(|&(bits, count)| count * windows(bits, width)).sum();
            // Taking and adding a snapshot costs about two additions.
            additions + (windows(longest, width) << width)
        };
        let width = (2..=Digit::MAX_WINDOW).min_by_key(cost).expect("some widths");
        (width, Digit::count(longest, width))
    }

    /// The magnitude of each digit that can be other than 0, and its element of [`Queue::order`].
    fn digits(&self, width: usize, window: usize) -> impl Iterator<Item = (u32, u32)> {
        let start = width * window;
        let count = self.terms.partition_point(|&(length, _)| length >= start);
        let pieces = self.pieces.get(start / 16 * self.terms.len()..).unwrap_or_default();
        (pieces.iter().zip(&self.terms[..count])).map(move |(&piece, &(_, element))| {
            let (magnitude, negative) =
                Digit::recode_vartime((piece >> (start % 16)).into(), width);
            (magnitude as u32, element ^ u32::from(negative))
        })
    }
}

/// A function of its own, so that every curve shares one copy of the sort.
fn longest_first(mut terms: Vec<(usize, u32)>) -> Vec<(usize, u32)> {
    terms.sort_unstable_by_key(|&(length, _)| Reverse(length));
    terms
}

/// The terms whose digit in one window is not 0, largest magnitude first.
#[derive(Clone, Default)]
pub(super) struct Queue {
    /// Twice a term's number, plus 1 if it is to be subtracted.
    pub(super) order: Vec<u32>,
    /// For each magnitude from the largest down to 1, where its terms end.
    pub(super) ends: Vec<usize>,
}

impl Queue {
    /// A counting sort.
    pub(super) fn sort(&mut self, scalars: &Scalars, width: usize, window: usize) {
        // Digits of 0 are sorted too, to the end, which costs less than a branch on each digit.
        let largest = 1 << (width - 1);
        self.ends.clear();
        self.ends.resize(largest + 1, 0);
        // Recoding twice costs less than storing the digits.
        let digits = || {
            scalars.digits(width, window).map(|(magnitude, it)| (largest - magnitude as usize, it))
        };
        digits().for_each(|(place, _)| self.ends[place] += 1);
        // Counts become starts, which placing the terms moves to the ends.
        let count =
            self.ends.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
        self.order.resize(count, 0);
        for (place, element) in digits() {
            let end = &mut self.ends[place];
            self.order[*end] = element;
            *end += 1;
        }
        self.ends.pop();
        self.order.truncate(self.ends[largest - 1]);
    }
}
