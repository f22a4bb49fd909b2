//! Tables of multiples of a fixed point.

use crate::scalars::Digit;

/// Which multiples a table holds (Faz-Hernández 2022, section 4.5.3).
///
/// Row `r` holds v · 2^(window · spacing · r) · P for 1 ≤ v ≤ 2^(window - 1). So one row serves
/// `spacing` digits, at the price of `window · (spacing - 1)` doublings.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Scalars are below 2^`bits`.
    pub bits: usize,
    /// The bits in a digit.
    pub window: usize,
    /// The digits that share a row. On an Edwards curve it is a power of two.
    pub spacing: usize,
}

impl Shape {
    /// The number of rows.
    pub const fn rows(self) -> usize {
        Digit::count(self.bits, self.window).div_ceil(self.spacing)
    }

    /// The entries in a row.
    pub const fn row_len(self) -> usize {
        1 << (self.window - 1)
    }

    /// The entries in all.
    pub const fn entries(self) -> usize {
        self.rows() * self.row_len()
    }
}

/// A table whose entries have the type `E`.
#[derive(Clone, Copy)]
pub struct Table<'a, E> {
    /// Which multiples it holds.
    pub shape: Shape,
    /// Its rows, end to end.
    pub entries: &'a [E],
}

impl<'a, E> Table<'a, E> {
    /// A table of the same shape, for another point.
    #[inline(always)]
    pub fn with_entries<'b>(&self, entries: &'b [E]) -> Table<'b, E> {
        Table { shape: self.shape, entries: &entries[..self.shape.entries()] }
    }

    /// A row. Past the end it is the last one, which suits the zero digits there.
    #[inline]
    pub fn row(&self, row: usize) -> &'a [E] {
        let len = self.shape.row_len();
        &self.entries[row.min(self.shape.rows() - 1) * len..][..len]
    }
}

/// Decodes a file of `tables/` while compiling: little-endian words, entry after entry.
pub const fn decode<const N: usize, const K: usize, const LEN: usize>(
    bytes: &[u8],
) -> [[[u64; N]; K]; LEN] {
    assert!(bytes.len() == 8 * N * K * LEN, "the file does not fit the table's shape");
    let (words, _) = bytes.as_chunks();
    let (mut entries, mut i) = ([[[0; N]; K]; LEN], 0);
    while i < words.len() {
        entries[i / (N * K)][i / N % K][i % N] = u64::from_le_bytes(words[i]);
        i += 1;
    }
    entries
}

/// Starts at a cache line, so that no vector read of a row straddles two.
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Aligned<T>(pub T);

/// The entries in the file `tables/$file`, as a read-only static.
#[allow(unused_macros)]
macro_rules! stored_entries {
    ($file:literal, $entry:ty, $count:expr) => {{
        static ENTRIES: $crate::table::Aligned<[$entry; $count]> =
            $crate::table::Aligned($crate::table::decode(include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tables/",
                $file
            ))));
        &ENTRIES.0
    }};
}

/// The [`Table`] of this shape in such a file.
#[allow(unused_macros)]
macro_rules! stored_table {
    ($file:literal, $entry:ty, $shape:expr) => {
        $crate::table::Table {
            shape: $shape,
            entries: $crate::table::stored_entries!($file, $entry, $shape.entries()),
        }
    };
}
#[allow(unused_imports)]
pub(crate) use {stored_entries, stored_table};
