//! Signed sliding windows, from the top of a scalar downwards.

use quadrille_field::Words;

use super::bits::{bit_length_vartime, bits_below};

/// An odd digit, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The digit weighs 2^`position`.
    pub position: usize,
    /// The digit's absolute value is 2 · `index` + 1.
    pub index: usize,
    /// Its sign.
    pub negative: bool,
}

/// The non-zero digits of a public scalar, highest first.
///
/// They have the range and the density, one in `width + 1` bits, of the ω-NAF (Faz-Hernández 2022,
/// Algorithm 4.2.5). But the windows slide over Booth's digits b(i - 1) - b(i), which have no
/// carries, so they come in the order in which they are used and are never stored.
///
/// For a table whose length is no power of two the windows are fractional: one whose digit lies past
/// the table is a bit shorter (Möller, "Fractional windows revisited").
#[derive(Clone, Copy)]
pub struct Windows<W> {
    scalar: W,
    width: usize,
    entries: usize,
    /// Booth's digits below this position are still to be read.
    end: usize,
}

impl<W: Words> Windows<W> {
    /// No digits.
    pub const NONE: Self = Self { scalar: W::ZERO, width: 2, entries: 1, end: 0 };

    /// Digits for a table of `entries` odd multiples.
    pub fn new_vartime(scalar: &W, entries: usize) -> Self {
        let width = entries.next_power_of_two().ilog2() as usize + 2;
        Self { scalar: *scalar, width, entries, end: bit_length_vartime(scalar) + 1 }
    }
}

impl<W: Words> Iterator for Windows<W> {
    type Item = Window;

    #[inline]
    fn next(&mut self) -> Option<Window> {
        while self.end > 0 {
            let bits = bits_below(&self.scalar, self.end);
            // A digit is 0 where a bit equals the one below it.
            let zeros = (bits ^ bits << 1).leading_zeros() as usize;
            if zeros >= 32 {
                self.end = self.end.saturating_sub(32);
                continue;
            }
            let window = |width: usize| {
                let digit = (((bits << zeros) as i64 >> (63 - width)) + 1) >> 1;
                let even = digit.trailing_zeros() as usize;
                (width, digit, even, digit.unsigned_abs() as usize >> (even + 1))
            };
            let wide = window(self.width);
            let (width, digit, even, index) =
                if wide.3 < self.entries { wide } else { window(self.width - 1) };
            let position = self.end + even - zeros - width;
            self.end = position.saturating_sub(even);
            return Some(Window { position, index, negative: digit < 0 });
        }
        None
    }
}
