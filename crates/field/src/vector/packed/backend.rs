//! [`FieldBackend`] on packed limbs.

use core::marker::PhantomData;

use quadrille_platform::Bit;

use super::registers::Narrow;
use super::widened::Widened;
use crate::arch::{Native, opaque_limb};
use crate::backend::{FieldBackend, Sealed, Sign, hadamard_by_sums};
use crate::field::Field;
use crate::job::{Job, run_on};
use crate::multiprecision::Multiprecision;
use crate::outlined;
use crate::vector::instructions::{Registers, Vector, group};
use crate::vector::mul32_kernels::{Mul32Kernels, Radix};
use crate::vector::scan::scan;
use crate::vector::transposed::{self, Transposed};
use crate::words::{Flat, Words, scan_words};

/// Runs `job` with the kernels `K`, on `LANES` lanes in registers `R`.
#[inline(always)]
pub(crate) fn run<F: Field, K: Mul32Kernels<4, F>, R: Narrow, J: Job<F>, const LANES: usize>(
    job: J,
) -> J::Output {
    run_on(PackedBackend::<F, K, R, LANES>(PhantomData), job)
}

struct PackedBackend<F, K, R, const LANES: usize>(PhantomData<(F, K, R)>);

impl<F, K, R, const LANES: usize> Clone for PackedBackend<F, K, R, LANES> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, K, R, const LANES: usize> Copy for PackedBackend<F, K, R, LANES> {}

impl<F, K, R, const LANES: usize> Sealed for PackedBackend<F, K, R, LANES> {}

/// The vector on which kernels run.
type V<R> = Widened<<R as Narrow>::Wide>;
/// The limbs of the lanes that one such vector holds.
type Part<F, K, R> = <K as Mul32Kernels<4, F>>::Registers<V<R>>;
/// Limb 0 of each lane, then limb 1 of each, and so on.
type Limbs<F, K, R, const LANES: usize> = <Part<F, K, R> as Registers<V<R>>>::Of<[u32; LANES]>;

/// `$body` for each `$i` below a constant count of up to 56.
macro_rules! each {
    ($i:ident in $count:expr => $body:expr) => {
        if const { $count > 16 } {
            for $i in 0..$count {
                $body;
            }
        } else {
            unroll!($i in 0..16 => if $i < $count { $body });
        }
    };
}

/// Limbs whose register `$i` is the value of an expression.
macro_rules! registers {
    ($i:ident => $value:expr) => {{
        let mut limbs = Self(PhantomData).zero();
        each!($i in Self::REGISTERS => Self::set_register(&mut limbs, $i, $value));
        limbs
    }};
}

/// Limbs from an expression on each `$part` of the lanes, in which the operands are widened.
macro_rules! by_parts {
    ($part:ident: $($operand:ident),* => $kernel:expr) => {{
        let mut parts = [<Part<F, K, R>>::filled(V::<R>::splat((), 0)); 2];
        unroll!($part in [0, 1] => if $part < Self::PARTS {
            $(let $operand = &Self::widen($operand, $part);)*
            parts[$part] = $kernel;
        });
        registers!(i => {
            let half = |half: usize| parts[(2 * i + half) % Self::PARTS][Self::limb(i, 2 * half)].0;
            R::narrow([half(0), half(1)])
        })
    }};
}

impl<F: Field, K: Mul32Kernels<4, F>, R: Narrow, const LANES: usize> PackedBackend<F, K, R, LANES> {
    const RADIX: Radix = K::RADIX;
    const LIMBS: usize = <Part<F, K, R>>::LEN;
    /// How many times a kernel runs, to cover all lanes.
    const PARTS: usize = LANES / V::<R>::SLOTS;
    const REGISTERS: usize = {
        let Radix { reduced, bias, .. } = Self::RADIX;
        let (terms, mut i) = (if K::LONG_SUMS { 3 } else { 1 }, 0);
        while K::EXIST && i < Self::LIMBS {
            assert!(
                reduced[i] + terms * bias[i] <= u32::MAX as u64,
                "a loose limb must fit its slot"
            );
            i += 1;
        }
        (Self::LIMBS * LANES).div_ceil(R::SLOTS)
    };

    /// The limb that a slot of a register holds. Slots past the end repeat the last one.
    #[inline(always)]
    fn limb(register: usize, slot: usize) -> usize {
        ((register * R::SLOTS + slot % R::SLOTS) / LANES).min(Self::LIMBS - 1)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn register(a: &Limbs<F, K, R, LANES>, i: usize) -> R {
        match &a.as_ref().as_flattened()[i * R::SLOTS..] {
            &[x, y] if R::SLOTS == 4 => R::load(&[x, y, x, y]),
            limbs => R::load(limbs),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn set_register(a: &mut Limbs<F, K, R, LANES>, i: usize, value: R) {
        match &mut a.as_mut().as_flattened_mut()[i * R::SLOTS..] {
            [x, y] if R::SLOTS == 4 => {
                let mut slots = [0; 4];
                value.store(&mut slots);
                (*x, *y) = (slots[0], slots[1]);
            }
            limbs => value.store(limbs),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn slots(a: &Limbs<F, K, R, LANES>, register: usize) -> [u32; 4] {
        let mut slots = [0; 4];
        Self::register(a, register).store(&mut slots);
        slots
    }

    /// A value for the slots of each lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn spread(value: impl Fn(usize) -> u32) -> R {
        R::load(&group!(slot => value(slot % LANES)))
    }

    /// All ones in the lanes that a public pattern names.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mask(pattern: [bool; 4]) -> R {
        Self::spread(|lane| u32::from(pattern[lane]).wrapping_neg())
    }

    /// The bytes with which [`Narrow::shuffle`] permutes lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn moves(pattern: [usize; 4]) -> R {
        R::load(&group!(slot => {
            let source = slot - slot % LANES + pattern[slot % LANES] % LANES;
            0x0302_0100 + 0x0404_0404 * source as u32
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn widen(a: &Limbs<F, K, R, LANES>, part: usize) -> Part<F, K, R> {
        let mut wide = <Part<F, K, R>>::filled(V::<R>::splat((), 0));
        each!(i in Self::REGISTERS => {
            let register = Self::register(a, i);
            let register = if const { LANES == 4 } { register.in_order() } else { register };
            unroll!(half in [1, 0] => if 2 * half < R::SLOTS && half % Self::PARTS == part {
                wide[Self::limb(i, 2 * half)] = Widened(register.widen(half));
            });
        });
        wide
    }

    /// A pattern, from the first lane of a part on.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_part<T: Copy>(pattern: [T; 4], part: usize) -> [T; 4] {
        group!(slot => pattern[(part * V::<R>::SLOTS + slot) % 4])
    }

    /// The columns of `a · k + b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale(a: &Part<F, K, R>, k: [u32; 4], b: &Part<F, K, R>) -> Part<F, K, R> {
        K::scale(a, a[0].constants(group!(slot => k[slot].into())), b)
    }

    /// `a ± b`, with no carry.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_term(
        a: &Limbs<F, K, R, LANES>,
        b: &Limbs<F, K, R, LANES>,
        signs: [Sign; 4],
    ) -> Limbs<F, K, R, LANES> {
        let minus = Self::mask(group!(lane => matches!(signs[lane], Sign::Minus)));
        let wanted = Self::mask(group!(lane => !matches!(signs[lane], Sign::Zero)));
        registers!(i => {
            // The bias less a limb is the bias, plus 1, plus the limb's complement.
            let bias = R::load(&group!(slot => Self::RADIX.bias[Self::limb(i, slot)] as u32 + 1));
            let term = Self::register(b, i).xor(minus).and(wanted);
            Self::register(a, i).add(bias.and(minus)).add(term)
        })
    }
}

impl<F: Field, K: Mul32Kernels<4, F>, R: Narrow, const LANES: usize> FieldBackend
    for PackedBackend<F, K, R, LANES>
{
    type Field = F;
    type Limbs = Limbs<F, K, R, LANES>;
    type Lanes<T: Copy> = [T; LANES];

    const LANES: usize = LANES;
    /// WebAssembly's engine allocates registers itself, and does better on short functions.
    const INLINE_BUDGET: usize = if Self::LIMBS > 10 {
        0
    } else if cfg!(target_family = "wasm") {
        1
    } else {
        2 * K::INLINE_BUDGET
    };
    const INLINES_SUMS: bool = LANES == 1 && Self::LIMBS <= 10;
    const LONG_SUMS: bool = K::LONG_SUMS;
    const WORDS_BESIDE: bool = K::FITS_WORDS && LANES == 2 && Native::IN_ASSEMBLY;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lanes<T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
        let mut lanes = [value(0); LANES];
        unroll!(lane in [1, 2, 3] => if lane < LANES { lanes[lane] = value(lane) });
        lanes
    }

    #[inline(never)]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, words: &[F::Words; LANES]) -> Self::Limbs {
        by_parts!(part: => {
            let integers = Transposed::<V<R>>::gather(&words[part * V::<R>::SLOTS..]);
            let mut limbs = <Part<F, K, R>>::filled(V::<R>::splat((), 0));
            let starts = Self::RADIX.starts;
            each!(i in Self::LIMBS => limbs[i] = integers.bits(starts[i], starts[i + 1]));
            K::enter(&limbs)
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(self, words: &F::Words) -> Self::Limbs {
        if const { Self::LIMBS > 16 } {
            return outlined!(self, move self.load(&[*words; LANES]));
        }
        self.load(&[*words; LANES])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn zero(self) -> Self::Limbs {
        Registers::filled([0; LANES])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Limbs) -> [F::Words; LANES] {
        let mut out = [F::Words::ZERO; LANES];
        for (part, out) in out.chunks_mut(V::<R>::SLOTS).enumerate() {
            let a = K::leave(&Self::widen(a, part));
            for (slot, out) in out.iter_mut().enumerate() {
                *out = transposed::least_residue::<F>(Self::RADIX.starts, |i| a[i].store()[slot]);
            }
        }
        out
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn scan<E: Flat, const N: usize>(self, table: &[E], indices: [u8; N], out: [&mut E; N]) {
        if const { LANES > 1 } {
            return scan::<V<R>, E, N>((), table, indices, out);
        }
        for n in 0..N {
            scan_words(table, indices[n], out[n]);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(self, a: &Self::Limbs, b: &Self::Limbs, signs: [Sign; 4]) -> Self::Limbs {
        Self::add_term(a, b, signs)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_all<const N: usize>(
        self,
        a: &Self::Limbs,
        terms: [(&Self::Limbs, [Sign; 4]); N],
    ) -> Self::Limbs {
        let mut sum = Self::add_term(a, terms[0].0, terms[0].1);
        unroll!(i in [1, 2] => if i < N {
            if const { !K::LONG_SUMS } {
                sum = self.reduce(&sum);
            }
            sum = Self::add_term(&sum, terms[i].0, terms[i].1);
        });
        sum
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn hadamard(self, a: &Self::Limbs) -> Self::Limbs {
        if const { !K::LONG_SUMS || LANES != 4 } {
            return hadamard_by_sums(self, a);
        }
        registers!(i => {
            let (own, bias) = (Self::register(a, i), R::load(&[Self::RADIX.bias[i] as u32; 4]));
            let near = own.shuffle(Self::moves([1, 0, 3, 2]));
            near.add(bias.sub(own)).add(near.add(own).shuffle(Self::moves([2, 3, 0, 1])))
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &Self::Limbs) -> Self::Limbs {
        by_parts!(part: a => K::reduce(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        by_parts!(part: a, b => if const { LANES == 2 } { K::packed_product(a, b) } else { K::carried_product(a, b) })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        by_parts!(part: a => if const { LANES == 2 } {
            K::packed_square(a)
        } else {
            K::whole_square(a)
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_small_add(self, a: &Self::Limbs, k: [u32; 4], b: &Self::Limbs) -> Self::Limbs {
        by_parts!(part: a, b => {
            let columns = Self::scale(a, Self::from_part(k, part), b);
            if const { LANES == 2 } { K::packed_carry(columns) } else { K::carry(columns) }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum_of_products<const N: usize>(self, pairs: [[&Self::Limbs; 2]; N]) -> Option<Self::Limbs> {
        Some(by_parts!(part: => {
            let pairs = pairs.map(|pair| pair.map(|factor| Self::widen(factor, part)));
            K::sum_of_products(pairs.each_ref().map(|pair| pair.each_ref()))?
        }))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lane_product(self, a: &Self::Limbs, lane: usize, factor: &F::Words) -> F::Words {
        // A limb may overlap the next, but not the one after that.
        let mut alternate = [F::Words::ZERO; 2];
        each!(i in Self::LIMBS => {
            let (start, limb) = (Self::RADIX.starts[i] as usize, u64::from(Self::slots(a, i / 2)[i % 2 * 2 + lane]));
            let words = alternate[i % 2].as_mut();
            words[start / 64] |= limb << (start % 64);
            if start % 64 > 32 && start / 64 + 1 < words.len() {
                words[start / 64 + 1] |= limb >> (64 - start % 64);
            }
        });
        F::mul(Native, &Native.wrapping_add(&alternate[0], &alternate[1]), factor)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn with_lane(self, a: &Self::Limbs, lane: usize, product: &F::Words) -> Self::Limbs {
        let starts = Self::RADIX.starts;
        registers!(i => {
            let mut slots = Self::slots(a, i);
            unroll!(half in [0, 1] => {
                let limb = Self::limb(i, 2 * half);
                let width = if limb + 1 < Self::LIMBS { starts[limb + 1] - starts[limb] } else { 32 };
                slots[2 * half + lane] = opaque_limb(product.bits_from(starts[limb] as usize) as u32 & u32::MAX >> (32 - width));
            });
            R::load(&slots)
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn permute(
        self,
        a: &Self::Limbs,
        pattern: [usize; 4],
        other: Option<&(Bit, [usize; 4])>,
    ) -> Self::Limbs {
        let mut moves = Self::moves(pattern);
        if let Some(&(bit, other)) = other {
            moves = R::select(Self::spread(|_| bit.mask() as u32), Self::moves(other), moves);
        }
        registers!(i => Self::register(a, i).shuffle(moves))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn broadcast(self, a: &Self::Limbs, lane: usize) -> Self::Limbs {
        self.permute(a, [lane; 4], None)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, pattern: [bool; 4], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        let mask = Self::mask(pattern);
        registers!(i => R::select(mask, Self::register(yes, i), Self::register(no, i)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(self, bits: &[Bit; LANES], yes: &Self::Limbs, no: &Self::Limbs) -> Self::Limbs {
        let mask = Self::spread(|lane| bits[lane].mask() as u32);
        registers!(i => R::select(mask, Self::register(yes, i), Self::register(no, i)))
    }
}
