//! The vector backends on registers that compute nothing, and write down each slot's instructions for
//! the prover.

extern crate std;

mod doubles;
mod integers;
mod packed;
mod tape;

use std::vec::Vec;

use doubles::RecordedDoubles;
use integers::Recorded;
use packed::Limbs;
pub use tape::{Bound, Operation, Precision, Tape};

use crate::dispatch::kernels::Kernels;
use crate::dispatch::kind::Kind;
use crate::job::{Job, Work};
use crate::vector::doubles::DoubleKernels;
use crate::vector::floating::FloatingKernels;
use crate::vector::mul32::{self, PairedKernels};
use crate::vector::mul32_kernels::Mul32Kernels;
use crate::vector::mul52_kernels::Mul52Kernels;
use crate::vector::{mul52, packed::backend, transposed};

/// A backend that is being recorded. Its elements are arrays of registers.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The name of the real one.
    pub backend: &'static str,
    /// The slots in a register.
    pub slots: usize,
    /// Whether a slot is a `u32` from [`Tape::written`], and not the index of a step.
    pub is_packed: bool,
    /// The bit at which each limb starts, and then where the last one ends.
    pub starts: &'static [u32],
}

/// Runs a job on each of a field's backends on integer vectors. Simd128 is the same as Neon, and
/// Wasm32 is what Portable runs in WebAssembly.
pub fn record<F: Kernels, J: Job<F>>(job: impl Fn(Subject) -> J) -> Vec<J::Output> {
    let mut outputs = Vec::new();
    // The paired kernels have the limbs of the others.
    let starts = F::Mul32::RADIX.starts;
    let whole = |backend, slots| job(Subject { backend, slots, is_packed: false, starts });
    let packed = |backend, slots| job(Subject { backend, slots, is_packed: true, starts });
    if const { F::Mul32::EXIST } {
        outputs.push(mul32::run::<F, F::Mul32, Recorded<4>, J, 4>((), whole("Avx2x4", 4)));
        outputs.push(backend::run::<F, F::Mul32, Limbs<1, 1>, J, 1>(packed("Wasm32", 1)));
        outputs.push(if const { Kind::Neon.lanes_in::<F>() == 4 } {
            backend::run::<F, F::Mul32, Limbs<4, 2>, J, 4>(packed("Neon", 4))
        } else {
            backend::run::<F, F::Mul32, Limbs<4, 2>, J, 2>(packed("Neon", 2))
        });
    }
    if const { F::Mul32Paired::EXIST } {
        outputs.push(F::Mul32Paired::run::<Recorded<4>, J, 2>((), whole("Avx2x2", 4)));
    }
    if const { F::TUNING.names(Kind::Avx512x8, Work::Batch) } {
        outputs.push(mul32::run::<F, F::Mul32, Recorded<8>, J, 8>((), whole("Avx512x8", 8)));
        outputs.push(F::Mul32Paired::run::<Recorded<8>, J, 4>((), whole("Avx512x8:paired", 8)));
    }
    let starts = F::Mul52::RADIX.starts;
    let whole = |backend, slots| job(Subject { backend, slots, is_packed: false, starts });
    outputs.push(mul52::run::<F, F::Mul52, Recorded<4>, J, 4, 2>((), whole("Ifmax4", 4)));
    outputs.push(mul52::run::<F, F::Mul52, Recorded<8>, J, 8, 4>((), whole("Ifmax8", 8)));
    outputs
}

/// [`record`] on doubles.
pub fn record_doubles<F: FloatingKernels, J: Job<F>>(job: impl Fn(Subject) -> J) -> J::Output {
    let subject = Subject { backend: "Fma", slots: 4, is_packed: false, starts: &F::STARTS };
    <F as DoubleKernels>::run::<RecordedDoubles, J>((), job(subject))
}

/// [`record`] for the signed kernels of a tower. Neon's are those of Avx2x4.
#[cfg(feature = "pairing")]
pub fn record_tower<F: crate::pairing::TowerPrime, J: crate::pairing::TowerJob<F>>(
    job: impl Fn(Subject) -> J,
) -> [J::Output; 3] {
    use crate::tower::pairing::{mul32::OnMul32, mul52::OnMul52};
    let job = |backend, slots, starts| job(Subject { backend, slots, is_packed: false, starts });
    let (short, long) = (OnMul32::<F, Recorded<4>>::STARTS, OnMul52::<F, Recorded<4>>::STARTS);
    [
        job("Avx2x4", 4, short).on_vectors(OnMul32::<F, Recorded<4>>::new(())),
        job("Ifmax4", 4, long).on_vectors(OnMul52::<F, Recorded<4>>::new(())),
        job("Ifmax8", 8, long).on_vectors(OnMul52::<F, Recorded<8>>::new(())),
    ]
}

/// The end of `store` on 32×32 products, if the field has those. It runs on words, which no tape sees.
#[inline(always)]
pub fn join<F: Kernels>(limbs: &[u64]) -> Option<F::Words> {
    F::Mul32::EXIST.then(|| transposed::least_residue::<F>(F::Mul32::RADIX.starts, |i| limbs[i]))
}

/// [`join`] on doubles.
#[inline(always)]
pub fn join_doubles<F: FloatingKernels>(limbs: &[u64]) -> F::Words {
    F::join(|i| limbs[i])
}
