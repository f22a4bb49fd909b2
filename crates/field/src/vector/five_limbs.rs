//! Integers of 256 bits in five limbs of 52, which fill the multiplier.
//!
//! A factor must be carried exactly, from the lowest limb up. The products of its low limbs need not
//! wait for the rest, so that chain costs little.

use super::instructions::{Vector, Vector52};

pub(crate) const STARTS: &[u32] = &[0, 52, 104, 156, 208, 256];

/// The ten columns of a product, with the low and the high halves of their terms apart.
pub(crate) struct Halves<V> {
    pub(crate) low: [V; 10],
    pub(crate) high: [V; 10],
}

impl<V: Vector52> Halves<V> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn new(like: V) -> Self {
        Self { low: [like.constant(0); 10], high: [like.constant(0); 10] }
    }

    /// Adds `a · b`, which weighs as column `k`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn add(&mut self, k: usize, a: V, b: V) {
        (self.low[k], self.high[k + 1]) =
            (self.low[k].add_low(a, b), self.high[k + 1].add_high(a, b));
    }

    /// Adds the terms of `a · b` that wait for limb `last` of either. Column `last` is then whole.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn add_terms_up_to(&mut self, last: usize, a: &[V; 5], b: &[V; 5]) {
        unroll!(i in 0..5 => if i <= last {
            self.add(i + last, a[i], b[last]);
            if i < last {
                self.add(i + last, a[last], b[i]);
            }
        });
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn column(&self, k: usize) -> V {
        self.low[k] + self.high[k]
    }
}

/// The ten columns of `a²`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn square<V: Vector52>(a: &[V; 5]) -> [V; 10] {
    let mut once = [a[0].constant(0); 10];
    let mut twice = once;
    unroll!(j in 0..5 => unroll!(i in 0..5 => if i <= j {
        let sums = if i == j { &mut once } else { &mut twice };
        sums[i + j] = sums[i + j].add_low(a[i], a[j]);
        sums[i + j + 1] = sums[i + j + 1].add_high(a[i], a[j]);
    }));
    unroll!(k in 0..10 => once[k] = (once[k] + twice[k]) + twice[k]);
    once
}

/// Cuts every limb but the top one to 52 bits.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn carry<V: Vector>(mut c: [V; 5]) -> [V; 5] {
    unroll!(i in 0..4 => (c[i], c[i + 1]) = (c[i].low(52), c[i + 1] + c[i].shr(52)));
    c
}
