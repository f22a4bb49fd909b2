//! Products of floating-point limbs of 43 bits, modulo a number just below a power of two.
//!
//! Limb `i` is a signed fraction, and weighs 2^(43i + 43). So limbs `i` and `j` make a fraction of
//! 86 bits with the weight of limb `i + j + 1`, and its low half belongs to limb `i + j`.

use core::marker::PhantomData;

use super::doubles::Doubles;

/// The bits of a limb.
pub(crate) const BITS: u32 = 43;
/// The most that a reduced limb holds, of either sign.
pub(crate) const REDUCED: f64 = 0.5 + 1.0 / 4096.0;
const RADIX: f64 = (1u64 << BITS) as f64;
/// The greatest `MIDDLE` whose columns fit a double together with the 43 bits of a fraction.
const NARROW: f64 = 3072.0;

/// Integers of `N` limbs, modulo 2^(43N) - `WRAP`.
pub(crate) trait Fractions<const N: usize> {
    /// What a unit above the top limb is worth.
    const WRAP: f64;
    /// Where a column starts. It is three times a power of two that the column's terms cannot sum to,
    /// so they never change the exponent.
    const MIDDLE: f64;
}

/// An array of `N` values, of up to six, like `$shape`.
macro_rules! each {
    ($i:ident in $shape:expr => $value:expr) => {{
        let mut values = $shape;
        unroll!($i in 0..6 => if $i < N {
            values[$i] = $value;
        });
        values
    }};
}

/// Exact sums of products: each is `high - MIDDLE + low`.
///
/// A term takes two fused products and two sums, which on AMD's cores issue in one cycle.
#[derive(Clone, Copy)]
pub(crate) struct Columns<F, D, const N: usize> {
    high: [D; N],
    low: [D; N],
    modulus: PhantomData<F>,
}

impl<F: Fractions<N>, D: Doubles, const N: usize> Columns<F, D, N> {
    /// Column `j` starts with `first[j] · b[j]`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn new(first: &[D; N], b: &[D; N]) -> Self {
        let mut columns = Self { high: *b, low: *b, modulus: PhantomData };
        unroll!(j in 0..6 => if j < N {
            let (high, low) = b[j].constant(F::MIDDLE).add_product(first[j], b[j]);
            (columns.high[j], columns.low[j]) = (high, low.in_order());
        });
        columns
    }

    /// The columns of `a · b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn product(a: &[D; N], b: &[D; N]) -> Self {
        let mut columns = Self::new(&[a[0]; N], b);
        columns.add_rows(1, a, b);
        columns
    }

    /// The same from factors that lie in memory, which leaves the registers to the columns.
    #[allow(dead_code, reason = "a build may have no prime on six fractions")]
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn product_from_memory(a: &[D; N], b: &[D; N]) -> Self {
        let middle = a[0].constant(F::MIDDLE);
        let mut columns = Self { high: [middle; N], low: [middle; N], modulus: PhantomData };
        unroll!(i in 0..6 => if i < N {
            let mut factor = a[i].fetch();
            unroll!(j in 0..6 => if j < N {
                if i + j == N {
                    factor = factor * factor.constant(F::WRAP);
                }
                let k = (i + j) % N;
                let (high, lost) = columns.high[k].add_product_from(factor, &b[j]);
                columns.high[k] = high;
                columns.low[k] = if i == 0 { lost } else { columns.low[k] + lost }.in_order();
            });
        });
        columns
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn add(&mut self, column: usize, a: D, b: D) {
        let (high, lost) = self.high[column].add_product(a, b);
        (self.high[column], self.low[column]) = (high, (self.low[column] + lost).in_order());
    }

    /// Adds `b` times the limbs of `a` from `first` on.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn add_rows(&mut self, first: usize, a: &[D; N], b: &[D; N]) {
        unroll!(i in 0..6 => if first <= i && i < N {
            let wrapped = a[i] * a[i].constant(F::WRAP);
            unroll!(j in 0..6 => if j < N {
                self.add((i + j) % N, if i + j < N { a[i] } else { wrapped }, b[j]);
            });
        });
    }

    /// The high part that limb `i` gets from the column below it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn high(&self, i: usize) -> D {
        let high = self.high[(i + N - 1) % N];
        if i == 0 {
            high.mul_add(high.constant(F::WRAP), high.constant(-F::WRAP * F::MIDDLE))
        } else {
            high - high.constant(F::MIDDLE)
        }
    }

    /// The reduced limbs of the sum, plus the loose `addend`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn finish(&self, addend: Option<&[D; N]>) -> [D; N] {
        let radix = self.low[0].constant(RADIX);
        spread::<F, D, N>(&each!(i in [(radix, radix); N] => {
            // A wide high part gives up its whole part first. It is ready before the low part.
            let (mut whole, mut high) = (radix, self.high(i));
            if const { F::MIDDLE > NARROW } {
                (whole, high) = high.round();
            }
            if let Some(addend) = addend {
                high = high + addend[i];
            }
            let (more, left) = self.low[i].mul_add(radix, high).round();
            (if const { F::MIDDLE > NARROW } { whole + more } else { more }, left)
        }))
    }
}

/// From loose to reduced.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn carry<F: Fractions<N>, D: Doubles, const N: usize>(a: &[D; N]) -> [D; N] {
    spread::<F, D, N>(&each!(i in [(a[0], a[0]); N] => a[i].round()))
}

/// Moves the whole part of every limb into the fraction of the next, all at once. It leaves about ±1/2.
#[cfg_attr(not(unoptimized), inline(always))]
fn spread<F: Fractions<N>, D: Doubles, const N: usize>(parts: &[(D, D); N]) -> [D; N] {
    each!(i in [parts[0].1; N] => {
        let (whole, fraction) = (parts[(i + N - 1) % N].0, parts[i].1);
        whole.mul_add(whole.constant(if i == 0 { F::WRAP } else { 1.0 } / RADIX), fraction).in_order()
    })
}

/// A small factor for each lane, as a lowest limb.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn small<D: Doubles>(cpu: D::Cpu, k: [u32; 4]) -> D {
    let mut fractions = [0.0; 4];
    unroll!(lane in 0..4 => fractions[lane] = f64::from(k[lane]) / RADIX);
    D::new(cpu, fractions)
}

/// Limb `i` of a reduced integer, with the modulus added to make every limb positive.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn leave<F: Fractions<N>, D: Doubles, const N: usize>(limb: D, i: usize) -> D::Integers {
    (limb + limb.constant(1.0 - if i == 0 { F::WRAP } else { 1.0 } / RADIX)).to_fixed(BITS)
}
