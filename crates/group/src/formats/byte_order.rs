//! Integers as bytes, in either order.

use quadrille_field::{OddModulus, Residue, Words};

use crate::engine::scalars::MAX_WIDE;

/// Which end of an integer comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    /// The low one.
    Little,
    /// The high one.
    Big,
}

impl ByteOrder {
    /// The integer of bytes that fit its words.
    #[inline(always)]
    pub fn read<W: Words>(self, bytes: &[u8]) -> W {
        self.with_low_end_first(bytes, W::from_le_bytes)
    }

    /// Fills `bytes` with an integer that fits them.
    #[inline(always)]
    pub fn write(self, integer: &impl Words, bytes: &mut [u8]) {
        integer.write_le_bytes(bytes);
        if self == Self::Big {
            bytes.reverse();
        }
    }

    /// An integer of up to [`MAX_WIDE`] bytes, reduced.
    #[inline(always)]
    pub fn reduce<M: OddModulus>(self, bytes: &[u8]) -> Residue<M> {
        self.with_low_end_first(bytes, Residue::reduce_le_bytes)
    }

    #[inline(always)]
    fn with_low_end_first<T>(self, bytes: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
        if self == Self::Little {
            return read(bytes);
        }
        let reversed = &mut [0; MAX_WIDE][..bytes.len()];
        reversed.copy_from_slice(bytes);
        reversed.reverse();
        read(reversed)
    }
}
