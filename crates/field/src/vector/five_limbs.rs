//! Integers of 256 bits in five limbs of 52, which fill the multiplier.
//!
//! A factor must be carried exactly, from the lowest limb up. The products of its low limbs need not
//! wait for the rest, so that chain costs little.

use super::instructions::{Vector, Vector52};

pub(crate) const STARTS: &[u32] = &[0, 52, 104, 156, 208, 256];

/// The ten columns of `a · b`. Terms come in the order in which a carry gives their limbs.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn product<V: Vector52>(a: &[V; 5], b: &[V; 5]) -> [V; 10] {
    let mut low = [a[0].constant(0); 10];
    let mut high = low;
    unroll!(later in 0..5 => unroll!(i in 0..5 => unroll!(j in 0..5 => if i.max(j) == later {
        low[i + j] = low[i + j].add_low(a[i], b[j]);
        high[i + j + 1] = high[i + j + 1].add_high(a[i], b[j]);
    })));
    unroll!(k in 0..10 => low[k] = low[k] + high[k]);
    low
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
