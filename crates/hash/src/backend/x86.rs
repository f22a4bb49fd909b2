//! Detection on x86-64, and the sharing of messages among its kernels.

use core::array;

use super::groups::{Kernel, full_groups};
use super::kind::Kind;
use super::{avx512, sha_ni, sha_ni_digest, vector};
use crate::blocks::{Block, State};
use crate::rounds;

pub(crate) const MAX_LANES: usize = 16;

cpufeatures::new!(cpuid_ssse3, "ssse3");
cpufeatures::new!(cpuid_avx2, "avx2");
// With all that the compiler takes AVX-512 to imply.
cpufeatures::new!(cpuid_avx512, "avx512vl", "avx512bw", "avx512f", "avx2", "fma", "f16c");
cpufeatures::new!(cpuid_sha, "sha", "ssse3");

/// A kind of backend whose instructions the CPU has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Detected(Kind);

impl Detected {
    #[inline]
    pub(super) fn new(kind: Kind) -> Option<Self> {
        let present = match kind {
            Kind::Ssex4 => cpuid_ssse3::get(),
            Kind::Avx2x8 => cpuid_avx2::get(),
            Kind::Avx512x8 | Kind::Avx512x16 => cpuid_avx512::get(),
            Kind::ShaNi | Kind::ShaNix2 | Kind::ShaNix4 | Kind::ShaNix8 => cpuid_sha::get(),
            Kind::Armv8 | Kind::Armv8x2 | Kind::Armv8x4 => false,
        };
        present.then_some(Self(kind))
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        self.0
    }

    /// SHA-NI, if this is one of its backends. AVX-512 takes it too, where the CPU has both.
    #[inline]
    pub(super) fn single(self) -> Option<Self> {
        match self.0 {
            Kind::Avx512x8 | Kind::Avx512x16 => Self::new(Kind::ShaNi),
            Kind::ShaNi | Kind::ShaNix2 | Kind::ShaNix4 | Kind::ShaNix8 => Some(Self(Kind::ShaNi)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn digest_in_registers_or(self, message: &[u8], guarded: impl FnOnce() -> State) -> State {
        match self.single() {
            // SAFETY: SHA-NI was detected.
            Some(_) => unsafe { sha_ni_digest::digest(message) },
            None => guarded(),
        }
    }

    #[inline]
    pub(super) fn compress_one(self, state: &mut State, blocks: &[Block]) {
        match self.single() {
            // SAFETY: SHA-NI was detected.
            Some(_) => unsafe { sha_ni::x1(array::from_mut(state), &[blocks]) },
            None => rounds::portable(state, blocks),
        }
    }

    /// Absorbs `blocks(i)` into `states[i]` as far as lanes are of use, and returns how far.
    #[inline(always)]
    pub(super) fn compress<'a>(
        self,
        states: &mut [State],
        blocks: &impl Fn(usize) -> &'a [Block],
    ) -> usize {
        match self.0 {
            // SAFETY: SHA-NI was detected.
            Kind::ShaNix2 => return unsafe { full_groups(sha_ni::x2, states, 0, blocks) },
            Kind::ShaNi => return 0,
            _ if states.len() < 2 => return 0,
            _ => {}
        }
        let mut done = 0;
        for group in states.chunks_mut(MAX_LANES) {
            let last = group.len() - 1;
            done += self.compress_group(group, &array::from_fn(|lane| blocks(done + lane.min(last))));
        }
        done
    }

    /// The same for the kernels that are long enough to hide a call, so that all callers share them.
    /// A group of [`MAX_LANES`] leaves no message over.
    #[inline(never)]
    fn compress_group(self, states: &mut [State], blocks: &[&[Block]; MAX_LANES]) -> usize {
        let blocks = &|lane: usize| blocks[lane];
        // SAFETY: each kernel needs only what was detected for its kind.
        unsafe {
            let done = match self.0 {
                Kind::Ssex4 => return with_idle_lanes(vector::ssex4, 2, states, 0, blocks),
                Kind::Avx2x8 => return with_idle_lanes(vector::avx2x8, 2, states, 0, blocks),
                Kind::Avx512x8 | Kind::Avx512x16 => {
                    let done = match self.0 {
                        Kind::Avx512x16 => with_idle_lanes(avx512::x16, 9, states, 0, blocks),
                        _ => 0,
                    };
                    if self.single().is_none() {
                        return with_idle_lanes(avx512::x8, 2, states, done, blocks);
                    }
                    with_idle_lanes(avx512::x8, 6, states, done, blocks)
                }
                Kind::ShaNix4 => full_groups(sha_ni::x4, states, 0, blocks),
                Kind::ShaNix8 => {
                    let done = full_groups(sha_ni::x8, states, 0, blocks);
                    full_groups(sha_ni::x4, states, done, blocks)
                }
                _ => return 0,
            };
            full_groups(sha_ni::x2, states, done, blocks)
        }
    }
}

/// As [`full_groups`], and then a group that is not full, if it has the `fewest` messages that
/// beat a narrower kernel.
///
/// # Safety
///
/// The CPU has the instructions of `kernel`.
#[inline(always)]
unsafe fn with_idle_lanes<'a, const L: usize>(
    kernel: Kernel<L>,
    fewest: usize,
    states: &mut [State],
    done: usize,
    blocks: &impl Fn(usize) -> &'a [Block],
) -> usize {
    // SAFETY: the caller vouches for the CPU.
    let done = unsafe { full_groups(kernel, states, done, blocks) };
    let rest = &mut states[done..];
    if rest.len() < fewest {
        return done;
    }
    let mut group = [[0; 32]; L];
    group[..rest.len()].copy_from_slice(rest);
    let blocks = array::from_fn(|lane| blocks(done + lane.min(rest.len() - 1)));
    // SAFETY: the caller vouches for the CPU.
    unsafe { kernel(&mut group, &blocks) };
    rest.copy_from_slice(&group[..rest.len()]);
    states.len()
}
