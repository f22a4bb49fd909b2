//! The prime.

use crate::modulus::Modulus;

/// GF(2^256 - 189).
#[derive(Clone, Copy, Debug)]
pub struct P256189;

/// 2^256, reduced.
pub(super) const C: u64 = 189;

impl Modulus for P256189 {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] = [C.wrapping_neg(), u64::MAX, u64::MAX, u64::MAX];
}
