//! The vector backends: what they do alike for every prime.
//!
//! With four lanes, register `i` holds limb `i` of four elements. With two lanes there are half as
//! many registers, and each 128-bit half holds limbs `i` and `i + REGISTERS` of one element
//! (Faz-Hernández 2022, section 3.4.2).

use core::marker::PhantomData;

use super::vector::Vector;
use super::vector_kernels::Registers;
pub(super) use super::vector_kernels::{Radix, VectorKernels};
use super::{FieldBackend, Sealed, Sign};
use crate::{Bit, Prime, outlined};

/// The backend with `LANES` lanes (two or four) for the prime `P`, on the vectors `V`.
#[derive(Clone, Copy)]
pub(super) struct Simd<P, V: Vector, const LANES: usize>(
    pub(super) V::Cpu,
    pub(super) PhantomData<P>,
);

/// An array of the four values of an expression. Closures would not inherit the CPU's features.
macro_rules! slots {
    ($slot:ident => $value:expr) => {
        slots!($slot in 0 1 2 3 => $value)
    };
    ($slot:ident in $($index:literal)* => $value:expr) => {
        [$({
            let $slot: usize = $index;
            $value
        }),*]
    };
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
        $(let $operand = if V::TRACKS_BOUNDS { &$backend.$bound($operand) } else { $operand };)+
    };
}

mod words;

#[cfg(feature = "p25519")]
pub(super) use words::join;

type Limbs<P, V, const LANES: usize> = <P as VectorKernels<LANES>>::Registers<V>;

impl<P: Prime + VectorKernels<LANES>, V: Vector, const LANES: usize> Simd<P, V, LANES> {
    const RADIX: Radix = <P as VectorKernels<LANES>>::RADIX;
    const REGISTERS: usize = <Limbs<P, V, LANES>>::LEN;
    /// How many slots of a register belong to one lane.
    const WIDTH: usize = 4 / LANES;
    /// Whether an element is too long for the CPU's registers, so that inlining gains nothing.
    const LONG: bool = Self::REGISTERS > 16;

    /// Limbs whose register `i` is `value(i)`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn registers(self, value: impl Fn(usize) -> V) -> Limbs<P, V, LANES> {
        if const { V::TRACKS_BOUNDS } {
            // Intervals gain nothing by inlining, and take the compiler minutes.
            return outlined!(self, move self.registers_in_loop(value));
        }
        if const { Self::LONG } {
            // As a loop, this would first fill the limbs and then copy them.
            return outlined!(self, move {
                const { assert!(Self::REGISTERS <= 56) };
                let mut out = <Limbs<P, V, LANES>>::filled(V::new(self.0, [0; 4]));
                unroll!(half in [0, 28] => unroll!(i in 0..28 => if half + i < Self::REGISTERS {
                    out[half + i] = value(half + i);
                }));
                out
            });
        }
        self.registers_in_loop(value)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn registers_in_loop(self, value: impl Fn(usize) -> V) -> Limbs<P, V, LANES> {
        let mut out = <Limbs<P, V, LANES>>::filled(V::new(self.0, [0; 4]));
        for i in 0..Self::REGISTERS {
            out[i] = value(i);
        }
        out
    }

    /// The limb that a slot of a register holds.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn limb(register: usize, slot: usize) -> usize {
        register + slot % Self::WIDTH * Self::REGISTERS
    }

    /// From a pattern of lanes to one of slots.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn spread<T: Copy>(pattern: [T; 4]) -> [T; 4] {
        slots!(slot => pattern[slot / Self::WIDTH])
    }

    /// From a permutation of lanes to one of slots.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn moves(pattern: [usize; 4]) -> [usize; 4] {
        slots!(slot => pattern[slot / Self::WIDTH] % LANES * Self::WIDTH + slot % Self::WIDTH)
    }

    /// States that `a` is reduced. Only intervals act on it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduced(self, a: &Limbs<P, V, LANES>) -> Limbs<P, V, LANES> {
        if const { !V::TRACKS_BOUNDS } {
            return *a;
        }
        registers!(self, i => a[i].bounded_by(slots!(s => Self::RADIX.reduced[Self::limb(i, s)])))
    }

    /// States that `a` is loose: at most a reduced element plus the bias.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn loose(self, a: &Limbs<P, V, LANES>) -> Limbs<P, V, LANES> {
        if const { !V::TRACKS_BOUNDS } {
            return *a;
        }
        let Radix { reduced, bias, .. } = Self::RADIX;
        registers!(self, i => {
            a[i].bounded_by(slots!(s => reduced[Self::limb(i, s)] + bias[Self::limb(i, s)]))
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry(self, columns: Limbs<P, V, LANES>) -> Limbs<P, V, LANES> {
        self.reduced(&<P as VectorKernels<LANES>>::carry(columns))
    }

    /// The columns of `a · k + b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale(
        self,
        a: &Limbs<P, V, LANES>,
        k: [u32; 4],
        b: &Limbs<P, V, LANES>,
    ) -> Limbs<P, V, LANES> {
        let (a, b, k) = (self.loose(a), self.loose(b), Self::spread(k));
        let columns = registers!(self, i => a[i].times(slots!(s => k[s] as u64)) + b[i]);
        <P as VectorKernels<LANES>>::shrink(&columns)
    }
}

impl<P, V: Vector, const LANES: usize> Sealed for Simd<P, V, LANES> {}

impl<P: Prime + VectorKernels<LANES>, V: Vector, const LANES: usize> FieldBackend
    for Simd<P, V, LANES>
{
    type Prime = P;
    type Limbs = Limbs<P, V, LANES>;
    type Lanes<T: Copy> = [T; LANES];

    const LANES: usize = LANES;
    const FUSE: bool = <P as VectorKernels<LANES>>::FUSE && !V::TRACKS_BOUNDS;
    const FUSE_SHORT: bool = <P as VectorKernels<LANES>>::FUSE_SHORT && !V::TRACKS_BOUNDS;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
        let mut lanes = [value(0); LANES];
        for lane in 1..LANES {
            lanes[lane] = value(lane);
        }
        lanes
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        if const { LANES == 2 } {
            V::outlined::<Self, T>(self.0, code)
        } else {
            V::outlined::<V, T>(self.0, code)
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, words: &[P::Words; LANES]) -> Self::Limbs {
        self.limbs_of(words)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Limbs) -> [P::Words; LANES] {
        self.words_of(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<const K: usize>(self, table: &[[P::Words; K]], index: u8, out: &mut [P::Words; K]) {
        self.scan_words(table, index, out);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(self, a: &Self::Limbs, b: &Self::Limbs, signs: [Sign; 4]) -> Self::Limbs {
        operands!(self.reduced: a, b);
        let signs = Self::spread(signs);
        let minus = slots!(s => matches!(signs[s], Sign::Minus));
        let zero = slots!(s => matches!(signs[s], Sign::Zero));
        self.loose(&registers!(self, i => {
            let negated = b[i].constant(slots!(s => Self::RADIX.bias[Self::limb(i, s)])) - b[i];
            a[i] + V::blend(zero, b[i].constant([0; 4]), V::blend(minus, negated, b[i]))
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a);
        self.reduced(&<P as VectorKernels<LANES>>::reduce(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a, b);
        self.reduced(&<P as VectorKernels<LANES>>::carried_product(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a);
        self.reduced(&<P as VectorKernels<LANES>>::carried_square(
            a,
            #[inline(always)]
            |_, column| column,
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn called_mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a, b);
        self.reduced(&<P as VectorKernels<LANES>>::called_product(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_small_add(self, a: &Self::Limbs, k: [u32; 4], b: &Self::Limbs) -> Self::Limbs {
        self.carry(self.scale(a, k, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square_or_scale(
        self,
        a: &Self::Limbs,
        square: [bool; 4],
        k: [u32; 4],
        b: &Self::Limbs,
    ) -> Self::Limbs {
        let (scaled, square) = (self.scale(a, k, b), Self::spread(square));
        self.reduced(&<P as VectorKernels<LANES>>::carried_square(
            &self.loose(a),
            #[inline(always)]
            |i, column| V::blend(square, column, scaled[i]),
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn permute(
        self,
        a: &Self::Limbs,
        pattern: [usize; 4],
        other: Option<(Bit, [usize; 4])>,
    ) -> Self::Limbs {
        let pattern = Self::moves(pattern);
        let Some((bit, other)) = other else { return registers!(self, i => a[i].permute(pattern)) };
        let (mask, other) = (V::load(self.0, &[bit.mask(); 4]), Self::moves(other));
        registers!(self, i => a[i].permute_secret(mask, other, pattern))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn broadcast(self, a: &Self::Limbs, lane: usize) -> Self::Limbs {
        self.permute(a, [lane; 4], None)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        registers!(self, i => V::blend(Self::spread(pattern), yes[i], no[i]))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(self, bits: &[Bit; LANES], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        let mask = V::load(self.0, &slots!(s => bits[s / Self::WIDTH].mask()));
        registers!(self, i => V::select(mask, yes[i], no[i]))
    }
}
