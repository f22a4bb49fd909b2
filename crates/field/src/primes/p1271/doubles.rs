//! Six signed doubles in radix 2^(127/6), as in Bernstein, Chuengsatiansup, Lange and Schwabe,
//! "Kummer strikes back: new DH speed records".
//!
//! Each limb carries its weight in its exponent, so products are exact and need no shifts. A term
//! that wraps gains 2^-127.

use super::modulus::P1271;
use super::portable::{Plain, SemiReduced};
use crate::field::PortableKernels;
use crate::multiprecision::Baseline;
use crate::vector::doubles::{Doubles, power_of_two};
use crate::vector::floating::{FloatingKernels, Limbs, any, limbs};
use crate::vector::transposed;

/// Limb `i` is a small multiple of 2^`STARTS[i]`.
const STARTS: [u32; 7] = [0, 22, 43, 64, 85, 106, 127];
const WRAP: f64 = power_of_two(-127);
/// The most that a reduced limb holds, of either sign, over the weight of the next.
const REDUCED: f64 = 1.0 + 1.0 / 64.0;
/// One round of carries is enough for a multiple by less than this.
const SHORT_FACTOR: u32 = 1 << 12;

#[inline(always)]
const fn weight(limb: usize) -> f64 {
    power_of_two(STARTS[limb] as i32)
}

/// Limb `i` plus the excess of the one below it.
#[cfg_attr(not(unoptimized), inline(always))]
fn receive<D: Doubles>(limb: D, i: usize, excess: D) -> D {
    if i == 0 { excess.mul_add(excess.constant(WRAP), limb) } else { limb + excess }
}

/// Carries columns, in two interleaved chains.
#[cfg_attr(not(unoptimized), inline(always))]
fn carry_columns<D: Doubles>(mut c: Limbs<D>) -> Limbs<D> {
    unroll!(i in [0, 3, 1, 4, 2, 5, 3, 0] => {
        let (next, (excess, rest)) = ((i + 1) % 6, c[i].split(STARTS[i + 1]));
        (c[i], c[next]) = (rest, receive(c[next], next, excess));
    });
    c
}

#[cfg_attr(not(unoptimized), inline(always))]
fn square_columns<D: Doubles>(a: &Limbs<D>) -> Limbs<D> {
    let (twice, wrapped) = (limbs!(i => a[i] + a[i]), limbs!(i => a[i] * a[i].constant(WRAP)));
    let mut c = *a;
    unroll!(i in 0..6 => unroll!(j in 0..6 => if i <= j {
        let (k, left) = ((i + j) % 6, if i < j { twice[i] } else { a[i] });
        let right = if i + j < 6 { a[j] } else { wrapped[j] };
        c[k] = if i == 0 { left * right } else { left.mul_add(right, c[k]) };
    }));
    c
}

/// The least residue of a few times p, from limbs that start at these bits.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn least_residue(starts: &[u32], limbs: &[u64]) -> [u64; 2] {
    let mut words = [0; 2];
    let top = transposed::join(
        &mut words,
        starts,
        #[inline(always)]
        |i| limbs[i],
    );
    P1271::canonical(&Plain(Baseline).fold(&[words[0], words[1], top, 0]), 0)
}

impl FloatingKernels for P1271 {
    const STARTS: [u32; 7] = STARTS;
    const INLINE_BUDGET: usize = 8;
    const LOOSE_TERMS: u32 = 4;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<D: Doubles>(cpu: D::Cpu, bits: D::Integers, i: usize) -> D {
        D::from_fixed(cpu, bits, 0) * D::new(cpu, [weight(i); 4])
    }

    /// Adds 2p.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<D: Doubles>(limb: D, i: usize) -> D::Integers {
        let bias = limb.constant(2.0 * (weight(i + 1) / weight(i) - 1.0));
        limb.mul_add(limb.constant(1.0 / weight(i)), bias).to_fixed(0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn join(limb: impl Fn(usize) -> u64) -> [u64; 2] {
        least_residue(&STARTS, &limbs!(i => limb(i)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn bounded<D: Doubles>(limb: D, i: usize, terms: f64) -> D {
        limb.bounded_by(terms * REDUCED * weight(i + 1), -(STARTS[i] as i32))
    }

    /// All limbs at once.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry<D: Doubles>(a: &Limbs<D>) -> Limbs<D> {
        let parts = limbs!(i => a[i].split(STARTS[i + 1]));
        limbs!(i => receive(parts[i].1, i, parts[(i + 5) % 6].0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn product<D: Doubles>(a: &Limbs<D>, b: &Limbs<D>) -> Limbs<D> {
        let mut c = limbs!(j => a[0] * b[j]);
        unroll!(i in [1, 2, 3, 4, 5] => {
            let wrapped = a[i] * a[i].constant(WRAP);
            unroll!(j in 0..6 => {
                c[(i + j) % 6] = if i + j < 6 { a[i] } else { wrapped }.mul_add(b[j], c[(i + j) % 6]);
            });
        });
        carry_columns(c)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_or_scale<D: Doubles>(
        a: &Limbs<D>,
        square: [bool; 4],
        [k0, k1, k2, k3]: [u32; 4],
        b: &Limbs<D>,
    ) -> Limbs<D> {
        if !any(square, false) {
            return carry_columns(square_columns(a));
        }
        let k = D::new(a[0].cpu(), [k0.into(), k1.into(), k2.into(), k3.into()]);
        let scaled = limbs!(i => a[i].mul_add(k, b[i]));
        if any(square, true) {
            let squared = square_columns(a);
            carry_columns(limbs!(i => D::blend(square, squared[i], scaled[i])))
        } else if k0 | k1 | k2 | k3 < SHORT_FACTOR {
            Self::carry(&scaled)
        } else {
            carry_columns(scaled)
        }
    }
}
