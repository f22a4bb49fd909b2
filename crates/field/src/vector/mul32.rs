//! The backends on 32×32 vector products: what they do alike for every field.
//!
//! With four lanes in a group of four slots, register `i` holds limb `i` of each element. With two
//! there are half as many registers, and each 128 bits hold limbs `i` and `i + REGISTERS` of one
//! element (Faz-Hernández 2022, section 3.4.2 and Figure 3.4.19).

use core::marker::PhantomData;

use quadrille_platform::Bit;

use super::instructions::{Registers, Vector, group, slots};
use super::lanes::{Layout, lane_moves, operands, registers};
use super::mul32_kernels::{Mul32Kernels, Radix};
use super::transposed::{self, Transposed};
use crate::backend::{FieldBackend, Sealed, Sign, hadamard_by_sums, simplified};
use crate::field::Field;
use crate::job::{Declined, Job, run_on};
use crate::outlined;
use crate::words::{Flat, Words};

/// Runs `job` with the kernels `K`, and an element in each of the `LANES` slots of `V`.
#[inline(always)]
pub(crate) fn run<F: Field, K: Mul32Kernels<4, F>, V: Vector, J: Job<F>, const LANES: usize>(
    cpu: V::Cpu,
    job: J,
) -> J::Output {
    const { assert!(LANES == V::SLOTS) };
    run_on(Mul32Backend::<F, K, V, 4, LANES>(cpu, PhantomData), job)
}

/// A field's kernels for an element in each pair of slots: [`Paired`], or [`Declined`].
pub trait PairedKernels<F: Field> {
    /// Whether there are any.
    const EXIST: bool;

    /// Runs `job` on them, with a lane for each pair of slots.
    fn run<V: Vector, J: Job<F>, const LANES: usize>(cpu: V::Cpu, job: J) -> J::Output;
}

/// The kernels of `K` for an element in each pair of slots.
#[allow(dead_code, unreachable_pub, reason = "a build may have no prime that names it")]
pub struct Paired<K>(PhantomData<K>);

impl<F: Field, K: Mul32Kernels<2, F>> PairedKernels<F> for Paired<K> {
    const EXIST: bool = true;

    #[inline(always)]
    fn run<V: Vector, J: Job<F>, const LANES: usize>(cpu: V::Cpu, job: J) -> J::Output {
        const { assert!(2 * LANES == V::SLOTS) };
        run_on(Mul32Backend::<F, K, V, 2, LANES>(cpu, PhantomData), job)
    }
}

impl<F: Field> PairedKernels<F> for Declined {
    const EXIST: bool = false;

    fn run<V: Vector, J: Job<F>, const LANES: usize>(_: V::Cpu, _: J) -> J::Output {
        unreachable!("dispatch passes over kernels that do not exist")
    }
}

struct Mul32Backend<F, K, V: Vector, const GROUP: usize, const LANES: usize>(
    V::Cpu,
    PhantomData<(F, K)>,
);

impl<F, K, V: Vector, const GROUP: usize, const LANES: usize> Clone
    for Mul32Backend<F, K, V, GROUP, LANES>
{
    #[cfg_attr(not(unoptimized), inline(always))]
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, K, V: Vector, const GROUP: usize, const LANES: usize> Copy
    for Mul32Backend<F, K, V, GROUP, LANES>
{
}

impl<F: Field, K: Mul32Kernels<GROUP, F>, V: Vector, const GROUP: usize, const LANES: usize>
    Mul32Backend<F, K, V, GROUP, LANES>
{
    const RADIX: Radix = K::RADIX;
    const REGISTERS: usize = <K::Registers<V>>::LEN;
    const LAYOUT: Layout = Layout::new(V::SLOTS, LANES);
    /// Whether an element is too long for the CPU's registers.
    const LONG: bool = Self::REGISTERS > 16;

    /// Limbs whose register `i` is `value(i)`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn registers(self, value: impl Fn(usize) -> V) -> K::Registers<V> {
        if const { !V::IS_NATIVE } {
            // Inlined, these vectors take the compiler minutes.
            return outlined!(self, move self.registers_in_loop(value));
        }
        if const { !Self::LONG } {
            return self.registers_in_loop(value);
        }
        // As a loop, this would first fill the limbs and then copy them.
        const { assert!(Self::REGISTERS <= 56) };
        let mut out = <K::Registers<V>>::filled(V::splat(self.0, 0));
        unroll!(half in [0, 28] => unroll!(i in 0..28 => if half + i < Self::REGISTERS {
            out[half + i] = value(half + i);
        }));
        out
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn registers_in_loop(self, value: impl Fn(usize) -> V) -> K::Registers<V> {
        let mut out = <K::Registers<V>>::filled(V::splat(self.0, 0));
        for i in 0..Self::REGISTERS {
            out[i] = value(i);
        }
        out
    }

    /// The limb that a slot of a register holds.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn limb(register: usize, slot: usize) -> usize {
        register + slot % Self::LAYOUT.width() * Self::REGISTERS
    }

    /// Register `i` of the limbs of `integers`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn register(self, integers: &Transposed<V>, i: usize) -> V {
        let (starts, other) = (Self::RADIX.starts, Self::limb(i, 1));
        let first = integers.bits(starts[i], starts[i + 1]);
        if const { GROUP == 4 } {
            return first;
        }
        let second = integers.bits(starts[other], starts[other + 1]);
        V::blend([true, false, true, false], first, second)
    }

    /// Register `i` of the multiple of the prime that a subtraction adds.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bias(self, i: usize) -> V {
        let first = V::splat(self.0, Self::RADIX.bias[i]);
        if const { GROUP == 4 } {
            return first;
        }
        first.constants(group!(s => Self::RADIX.bias[Self::limb(i, s)]))
    }

    /// States that `a` is reduced. Only intervals act on it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduced(self, a: &K::Registers<V>) -> K::Registers<V> {
        if const { !V::TRACKS_BOUNDS } {
            return *a;
        }
        registers!(self, i => a[i].bounded_by_each(group!(s => Self::RADIX.reduced[Self::limb(i, s)])))
    }

    /// States that `a` is loose: at most a reduced element plus the bias of each term.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn loose(self, a: &K::Registers<V>) -> K::Registers<V> {
        if const { !V::TRACKS_BOUNDS } {
            return *a;
        }
        let Radix { reduced, bias, .. } = Self::RADIX;
        let terms = if K::LONG_SUMS { 3 } else { 1 };
        registers!(self, i => a[i].bounded_by_each(group!(s => {
            reduced[Self::limb(i, s)] + terms * bias[Self::limb(i, s)]
        })))
    }

    /// `a ± b`, with no carry.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_term(
        self,
        a: &K::Registers<V>,
        b: &K::Registers<V>,
        signs: [Sign; 4],
    ) -> K::Registers<V> {
        operands!(self.reduced: b);
        let (minus, wanted) = Self::LAYOUT.signs(signs);
        registers!(self, i => {
            let term = V::blend_slots(minus, self.bias(i) - b[i], b[i]);
            a[i] + V::blend_slots(wanted, term, term.constant(0))
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn carry(self, columns: K::Registers<V>) -> K::Registers<V> {
        self.reduced(&K::carry(columns))
    }

    /// The columns of `a · k + b`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn scale(self, a: &K::Registers<V>, k: [u32; 4], b: &K::Registers<V>) -> K::Registers<V> {
        operands!(self.loose: a, b);
        K::scale(a, V::from_slots(self.0, Self::LAYOUT.factors(k)).pin(), b)
    }
}

impl<F, K, V: Vector, const GROUP: usize, const LANES: usize> Sealed
    for Mul32Backend<F, K, V, GROUP, LANES>
{
}

impl<F: Field, K: Mul32Kernels<GROUP, F>, V: Vector, const GROUP: usize, const LANES: usize>
    FieldBackend for Mul32Backend<F, K, V, GROUP, LANES>
{
    type Field = F;
    type Limbs = K::Registers<V>;
    type Lanes<T: Copy> = [T; LANES];

    const LANES: usize = LANES;
    const INLINE_BUDGET: usize = if V::IS_NATIVE { K::INLINE_BUDGET } else { 0 };
    const LONG_SUMS: bool = K::LONG_SUMS;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn outlined<T>(self, code: impl FnOnce() -> T) -> T {
        if const { GROUP == 2 } {
            V::outlined::<Self, T>(self.0, code)
        } else {
            V::outlined::<V, T>(self.0, code)
        }
    }

    #[inline(always)]
    fn start_on_page(self) {
        V::start_on_page();
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, words: &[F::Words; LANES]) -> Self::Limbs {
        let integers =
            &Transposed::load(self.0, &slots!(s => words[Self::LAYOUT.lane(s)].as_ref()));
        let limbs = if const { Self::LONG || !V::IS_NATIVE } {
            outlined!(
                self,
                self.registers_in_loop(
                    #[inline(always)]
                    |i| self.register(integers, i)
                )
            )
        } else {
            let mut out = <K::Registers<V>>::filled(V::splat(self.0, 0));
            unroll!(i in 0..16 => if i < Self::REGISTERS {
                out[i] = self.register(integers, i);
            });
            out
        };
        self.reduced(&K::enter(&limbs))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn splat(self, words: &F::Words) -> Self::Limbs {
        if const { GROUP == 2 || Self::LONG } {
            return outlined!(self, move self.load(&[*words; LANES]));
        }
        simplified!(self, {
            let limbs =
                registers!(self, i => transposed::limb::<V>(self.0, words, Self::RADIX.starts, i));
            self.reduced(&K::enter(&limbs))
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, a: &Self::Limbs) -> [F::Words; LANES] {
        let a = K::leave(&self.reduced(a));
        let mut out = [F::Words::ZERO; LANES];
        for lane in 0..LANES {
            let first = lane * Self::LAYOUT.width();
            out[lane] = transposed::least_residue::<F>(
                Self::RADIX.starts,
                #[inline(always)]
                |limb| a[limb % Self::REGISTERS].store()[first + limb / Self::REGISTERS],
            );
        }
        out
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(self, a: &Self::Limbs, b: &Self::Limbs, signs: [Sign; 4]) -> Self::Limbs {
        operands!(self.reduced: a);
        self.loose(&self.add_term(a, b, signs))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_all<const N: usize>(
        self,
        a: &Self::Limbs,
        terms: [(&Self::Limbs, [Sign; 4]); N],
    ) -> Self::Limbs {
        operands!(self.reduced: a);
        let mut sum = self.add_term(a, terms[0].0, terms[0].1);
        unroll!(i in [1, 2] => if i < N {
            // Until it is multiplied a sum has all 64 bits, so one carry before the last term will do.
            if const { !K::LONG_SUMS } && i + 1 == N {
                sum = self.reduced(&K::reduce(&sum));
            }
            sum = self.add_term(&sum, terms[i].0, terms[i].1);
        });
        self.loose(&sum)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn hadamard(self, a: &Self::Limbs) -> Self::Limbs {
        if const { !K::LONG_SUMS || GROUP != 4 } {
            return hadamard_by_sums(self, a);
        }
        operands!(self.reduced: a);
        self.loose(&registers!(self, i => a[i].hadamard(self.bias(i))))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reduce(self, a: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a);
        self.reduced(&simplified!(self, if !Self::LONG, K::reduce(a)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a, b);
        self.reduced(&K::carried_product(a, b))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a);
        self.reduced(&K::whole_square(a))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul_from_memory(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        operands!(self.loose: a, b);
        self.reduced(&K::called_product(a, b))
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
        let (scaled, square) = (self.scale(a, k, b), Self::LAYOUT.spread(square));
        operands!(self.loose: a);
        self.reduced(&K::carried_square(
            a,
            #[inline(always)]
            |i, column| V::blend_slots(square, column, scaled[i]),
        ))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum_of_products<const N: usize>(self, pairs: [[&Self::Limbs; 2]; N]) -> Option<Self::Limbs> {
        if const { V::TRACKS_BOUNDS } {
            let pairs = pairs.map(|pair| pair.map(|factor| self.loose(factor)));
            let sum = K::sum_of_products(pairs.each_ref().map(|pair| pair.each_ref()));
            return sum.map(|sum| self.reduced(&sum));
        }
        K::sum_of_products(pairs)
    }

    lane_moves!();
}
