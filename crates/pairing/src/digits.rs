//! Signed digits of the public integers that a curve fixes.

/// The digits of `k`, lowest first, and their number. Those that are not 0 are odd, below
/// 2^(`width` - 1) in size, and at least `width` places apart.
pub(crate) const fn signed_digits(mut k: u128, width: u32) -> ([i8; 68], usize) {
    let (mut digits, mut len) = ([0; 68], 0);
    while k != 0 {
        if k % 2 == 1 {
            digits[len] = (k as i8) << (8 - width) >> (8 - width);
            k = k.wrapping_sub(digits[len] as u128);
        }
        (k, len) = (k / 2, len + 1);
    }
    (digits, len)
}
