//! Where the lanes of a backend lie in a vector, and the moves between them.

use super::instructions::{Slots, slots};
use crate::backend::Sign;

/// The lanes of a vector, each in one slot or in two neighbouring ones.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    lanes: u8,
    width: u8,
}

impl Layout {
    pub(super) const fn new(slots: usize, lanes: usize) -> Self {
        assert!(lanes <= slots, "a lane needs a slot");
        Self { lanes: lanes as u8, width: (slots / lanes) as u8 }
    }

    /// The slots in a lane.
    #[inline]
    pub(super) const fn width(self) -> usize {
        self.width as usize
    }

    /// The lane that a slot belongs to.
    #[inline]
    pub(super) const fn lane(self, slot: usize) -> usize {
        slot >> (self.width / 2) & (self.lanes as usize - 1)
    }

    /// From a pattern of lanes to one of slots.
    #[inline]
    pub(super) fn spread<T: Copy>(self, pattern: [T; 4]) -> Slots<T> {
        slots!(s => pattern[self.lane(s) % 4])
    }

    /// A pattern of small factors, for each slot.
    #[inline]
    pub(super) fn factors(self, k: [u32; 4]) -> Slots<u64> {
        slots!(s => k[self.lane(s) % 4].into())
    }

    /// The slots whose lanes subtract, and those whose lanes add or subtract.
    #[inline]
    pub(super) fn signs(self, signs: [Sign; 4]) -> (Slots<bool>, Slots<bool>) {
        let signs = self.spread(signs);
        (slots!(s => matches!(signs[s], Sign::Minus)), slots!(s => !matches!(signs[s], Sign::Zero)))
    }

    /// The slot that `slot` takes, if its lane takes lane `source`.
    #[inline]
    pub(super) fn source(self, slot: usize, source: usize) -> u8 {
        (source as u8 & (self.lanes - 1)) * self.width + (slot as u8 & (self.width - 1))
    }

    /// From a permutation within groups of four lanes to one of slots.
    #[inline]
    pub(super) fn moves(self, pattern: [usize; 4]) -> Slots<u8> {
        slots!(s => self.source(s, (self.lane(s) & 4) + pattern[self.lane(s) % 4]))
    }

    /// From a pattern that numbers the lanes of the whole vector to a permutation of slots.
    #[inline]
    pub(super) fn gathers(self, pattern: [usize; 4]) -> Slots<u8> {
        slots!(s => self.source(s, pattern[self.lane(s) % 4]))
    }
}

/// Limbs whose register `i` is the value of an expression.
macro_rules! registers {
    ($backend:expr, $i:ident => $value:expr) => {
        $backend.registers(
            #[inline(always)]
            |$i| $value,
        )
    };
}

/// Rebinds each operand to `$bound` of it. Real vectors skip that, since a long copy would stay.
macro_rules! operands {
    ($backend:ident . $bound:ident : $($operand:ident),+) => {
        $(let $operand = if const { V::TRACKS_BOUNDS } { &$backend.$bound($operand) } else { $operand };)+
    };
}

/// `$a` under `$pattern`, or under the one that a secret bit chooses. `Layout::$slots` reads them.
macro_rules! move_lanes {
    ($backend:ident, $a:ident, $pattern:ident, $other:ident, $slots:ident) => {{
        let pattern = Self::LAYOUT.$slots($pattern);
        let Some(&(bit, other)) = $other else {
            return registers!($backend, i => $a[i].permute_slots(pattern));
        };
        let (mask, other) = (V::broadcast($backend.0, bit.mask()), Self::LAYOUT.$slots(other));
        registers!($backend, i => $a[i].permute_secret(mask, other, pattern))
    }};
}

/// The methods of `FieldBackend` that only move data, for a backend with a `LAYOUT` on vectors `V`.
macro_rules! lane_moves {
    () => {
        #[cfg_attr(not(unoptimized), inline(always))]
        fn lanes<T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
            let mut lanes = [value(0); LANES];
            for lane in 1..LANES {
                lanes[lane] = value(lane);
            }
            lanes
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn simplified<T>(self, code: impl FnOnce() -> T) -> T {
            V::simplified(self.0, code)
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn zero(self) -> Self::Limbs {
            Self::Limbs::filled(V::splat(self.0, 0))
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn scan<E: Flat, const N: usize>(self, table: &[E], indices: [u8; N], out: [&mut E; N]) {
            $crate::vector::scan::scan::<V, E, N>(self.0, table, indices, out);
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn permute(
            self,
            a: &Self::Limbs,
            pattern: [usize; 4],
            other: Option<&(Bit, [usize; 4])>,
        ) -> Self::Limbs {
            $crate::vector::lanes::move_lanes!(self, a, pattern, other, moves)
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn gather(
            self,
            a: &Self::Limbs,
            pattern: [usize; 4],
            other: Option<&(Bit, [usize; 4])>,
        ) -> Self::Limbs {
            $crate::vector::lanes::move_lanes!(self, a, pattern, other, gathers)
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn broadcast(self, a: &Self::Limbs, lane: usize) -> Self::Limbs {
            let pattern = Self::LAYOUT.gathers([lane; 4]);
            registers!(self, i => a[i].permute_slots(pattern))
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn swap_groups(self, a: &Self::Limbs) -> Self::Limbs {
            let pattern = slots!(s => Self::LAYOUT.source(s, Self::LAYOUT.lane(s) ^ 4));
            registers!(self, i => a[i].permute_slots(pattern))
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
            let pattern = Self::LAYOUT.spread(pattern);
            registers!(self, i => V::blend_slots(pattern, yes[i], no[i]))
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn blend_lane(self, lane: usize, yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
            let lanes = V::from_slots(self.0, slots!(s => Self::LAYOUT.lane(s) as u64));
            let mask = lanes.equals(V::broadcast(self.0, lane as u64)).pin();
            registers!(self, i => V::select(mask, yes[i], no[i]))
        }

        #[cfg_attr(not(unoptimized), inline(always))]
        fn select(self, bits: &[Bit; LANES], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
            simplified!(self, {
                let mask = V::mask(self.0, slots!(s => bits[Self::LAYOUT.lane(s)]));
                registers!(self, i => V::select(mask, yes[i], no[i]))
            })
        }
    };
}

pub(super) use {lane_moves, move_lanes, operands, registers};
