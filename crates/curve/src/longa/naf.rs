//! The digits of the window NAF, and of fractional windows (Möller, "Improved techniques for fast
//! exponentiation").

/// 0 and the odd digits up to some size.
#[derive(Clone, Copy, Debug)]
pub struct DigitSet {
    largest: i32,
}

impl DigitSet {
    /// The digits of the NAF with windows of `width` bits, from 2 to 10.
    pub const fn window(width: u32) -> Self {
        Self::fractional(1 << (width - 2))
    }

    /// Those for a table of any `count` of odd multiples, from 1 to 256.
    pub const fn fractional(count: usize) -> Self {
        assert!(matches!(count, 1..=256), "a table has from 1 to 256 odd multiples");
        Self { largest: 2 * count as i32 - 1 }
    }

    /// The odd multiples that a table needs.
    pub const fn count(self) -> usize {
        self.largest as usize / 2 + 1
    }

    /// The digit that clears the most low bits of an odd scalar (Algorithm 4.2).
    pub(super) fn clearing(self, low_bits: u32) -> i32 {
        let modulus = 4 << self.largest.ilog2();
        self.congruent(low_bits, modulus)
            .unwrap_or((low_bits % modulus) as i32 - modulus as i32 / 2)
    }

    /// An odd digit that is congruent to `residue`, if one of the two nearest to 0 is in the set.
    pub(super) fn congruent(self, residue: u32, modulus: u32) -> Option<i32> {
        let least = (residue % modulus) as i32;
        [least, least - modulus as i32].into_iter().find(|d| d % 2 != 0 && d.abs() <= self.largest)
    }
}
