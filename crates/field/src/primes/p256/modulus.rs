//! The prime.

use crate::modulus::Modulus;
use crate::words::from_hex;

/// The field of NIST P-256.
#[derive(Clone, Copy, Debug)]
pub struct P256;

impl Modulus for P256 {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
}
