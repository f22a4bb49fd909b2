//! Between vectors of limbs and the 64-bit words in which elements are stored.

use super::{Limbs, Registers, Simd, Vector, VectorKernels};
use crate::{Prime, Words, outlined};

impl<P: Prime + VectorKernels<LANES>, V: Vector, const LANES: usize> Simd<P, V, LANES> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn limbs_of(self, words: &[P::Words; LANES]) -> Limbs<P, V, LANES> {
        let limbs = if const { Self::LONG || V::TRACKS_BOUNDS } {
            outlined!(
                self,
                self.registers_in_loop(
                    #[inline(always)]
                    |i| self.register(words, i)
                )
            )
        } else {
            let mut out = <Limbs<P, V, LANES>>::filled(V::new(self.0, [0; 4]));
            unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
                if i < Self::REGISTERS {
                    out[i] = self.register(words, i);
                }
            });
            out
        };
        self.reduced(&<P as VectorKernels<LANES>>::enter(&limbs))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn words_of(self, a: &Limbs<P, V, LANES>) -> [P::Words; LANES] {
        let a = <P as VectorKernels<LANES>>::leave(&self.reduced(a));
        let mut out = [P::Words::ZERO; LANES];
        for lane in 0..LANES {
            let (words, top) = join(
                Self::RADIX.starts,
                #[inline(always)]
                |limb| {
                    a[limb % Self::REGISTERS].store()[lane * Self::WIDTH + limb / Self::REGISTERS]
                },
            );
            out[lane] = P::canonical(&words, top);
        }
        out
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn scan_words<const K: usize>(
        self,
        table: &[[P::Words; K]],
        index: u8,
        out: &mut [P::Words; K],
    ) {
        let (index, out) = (V::load(self.0, &[index.into(); 4]), P::Words::flatten_mut(out));
        // An entry is read four words at a time; the last four may overlap those before.
        let (chunks, last) = (out.len().div_ceil(4), out.len() - 4);
        let (mut found, mut position) = ([index; 12], index.constant([0; 4]));
        for i in 0..chunks {
            found[i] = V::load(self.0, four(out, last.min(4 * i)));
        }
        for entry in table {
            position = position + index.constant([1; 4]);
            let (wanted, entry) = (index.equals(position).pin(), P::Words::flatten(entry));
            for i in 0..chunks {
                found[i] =
                    V::select(wanted, V::load(self.0, four(entry, last.min(4 * i))), found[i]);
            }
        }
        for i in 0..chunks {
            out[last.min(4 * i)..][..4].copy_from_slice(&found[i].store());
        }
    }

    /// Word `word` of each lane's integer, in all of that lane's slots.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn column(self, words: &[P::Words; LANES], word: usize) -> V {
        if word >= P::Words::LEN {
            return V::new(self.0, [0; 4]);
        }
        // Four words at a time; the last four may overlap those before.
        let first = (word & !3).min(P::Words::LEN - 4);
        let rows = slots!(s => V::load(self.0, four(words[s / Self::WIDTH].as_ref(), first)));
        V::transpose(rows)[word - first]
    }

    /// The limb that `slot` of `register` holds, in every slot.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn unpack(self, words: &[P::Words; LANES], register: usize, slot: usize) -> V {
        let limb = Self::limb(register, slot);
        self.bits(words, Self::RADIX.starts[limb], Self::RADIX.starts[limb + 1])
    }

    /// Bits `start..end` of each lane's integer, in all of that lane's slots.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::backend) fn bits(self, words: &[P::Words; LANES], start: u32, end: u32) -> V {
        let (word, from) = (start as usize / 64, [start % 64; 4]);
        let bits = if start / 64 == (end - 1) / 64 {
            self.column(words, word).shr(from)
        } else {
            self.column(words, word).funnel(self.column(words, word + 1), from)
        };
        // Knowing the limb's width, the optimiser would widen its products in other blocks.
        bits.low([end - start; 4]).pin()
    }

    /// Register `i` of the limbs of `words`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn register(self, words: &[P::Words; LANES], i: usize) -> V {
        let first = self.unpack(words, i, 0);
        if LANES == 2 {
            V::blend([true, false, true, false], first, self.unpack(words, i, 1))
        } else {
            first
        }
    }
}

/// The integer whose limb `i` starts at bit `starts[i]`, and what it holds beyond its words.
/// Limbs may exceed their width, so they are added up.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::backend) fn join<W: Words>(starts: &[u32], limb: impl Fn(usize) -> u64) -> (W, u64) {
    let (mut words, mut word, mut pending) = (W::ZERO, 0, 0u128);
    for i in 0..starts.len() - 1 {
        let start = starts[i] as usize;
        if start / 64 > word {
            words.as_mut()[word] = pending as u64;
            (word, pending) = (word + 1, pending >> 64);
        }
        pending = pending.wrapping_add(u128::from(limb(i)) << (start % 64));
    }
    for word in word..W::LEN {
        words.as_mut()[word] = pending as u64;
        pending >>= 64;
    }
    (words, pending as u64)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn four(words: &[u64], first: usize) -> &[u64; 4] {
    words[first..].first_chunk().expect("at least four words")
}
