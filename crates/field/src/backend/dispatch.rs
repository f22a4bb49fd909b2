//! Finds the CPU's backends, and runs generic code on one of them.

use core::fmt;

use crate::{Design, FieldBackend, Portable, Prime};

#[cfg(x86_backends)]
use {
    super::doubles::{Doubles, ymm::Fma, ymm::YmmDoubles},
    super::{adx::Adx, saturated::Saturated, simd::Simd, ymm::Avx2, ymm::Ymm},
    core::marker::PhantomData,
};

/// An implementation of field arithmetic that this CPU can run.
///
/// Only detection makes one, so pinning a scheme's `Engine` to it cannot fail. All backends give
/// the same results, in constant time.
///
/// ```
/// # use quadrille_field::Backend;
/// let backend = Backend::avx2x4().unwrap_or(Backend::portable());
/// assert!(Backend::available().any(|other| other == backend));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Portable,
    #[cfg(x86_backends)]
    Adx(Adx),
    #[cfg(x86_backends)]
    Avx2x2(Avx2),
    #[cfg(x86_backends)]
    Avx2x4(Avx2),
    #[cfg(x86_backends)]
    Fma(Fma),
}

/// The backend `$kind`, if this target has it and the CPU gives the proof.
macro_rules! detect {
    ($kind:ident, $proof:ident) => {
        cfg_select! {
            x86_backends => $proof::detect().map(|proof| Self(Kind::$kind(proof))),
            _ => None,
        }
    };
}

impl Backend {
    /// 64-bit words in safe Rust, for every target.
    #[inline]
    pub const fn portable() -> Self {
        Self(Kind::Portable)
    }

    /// 64-bit words on MULX, ADCX and ADOX, if this is an x86-64 CPU with BMI2 and ADX.
    #[inline]
    pub fn adx() -> Option<Self> {
        detect!(Adx, Adx)
    }

    /// Two field elements in each vector, if this is an x86-64 CPU with AVX2.
    ///
    /// Where the CPU has ADX too, a single ladder on Curve25519 runs half of each step on that.
    #[inline]
    pub fn avx2x2() -> Option<Self> {
        detect!(Avx2x2, Avx2)
    }

    /// Four field elements in each vector, if this is an x86-64 CPU with AVX2.
    #[inline]
    pub fn avx2x4() -> Option<Self> {
        detect!(Avx2x4, Avx2)
    }

    /// Four field elements in each vector, as floating-point numbers, if this is an x86-64 CPU
    /// with AVX2 and FMA.
    ///
    /// Only Curve25519 has such kernels. On other curves this runs those of [`avx2x4`](Self::avx2x4).
    #[inline]
    pub fn fma() -> Option<Self> {
        detect!(Fma, Fma)
    }

    /// Every backend that this CPU can run. Later releases may add more.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::all().into_iter().filter_map(|(_, backend)| backend)
    }

    /// The name: `Portable`, `Adx`, `Avx2x2`, `Avx2x4` or `Fma`.
    pub const fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "Portable",
            #[cfg(x86_backends)]
            Kind::Adx(_) => "Adx",
            #[cfg(x86_backends)]
            Kind::Avx2x2(_) => "Avx2x2",
            #[cfg(x86_backends)]
            Kind::Avx2x4(_) => "Avx2x4",
            #[cfg(x86_backends)]
            Kind::Fma(_) => "Fma",
        }
    }

    /// How many elements one operation computes.
    #[doc(hidden)]
    #[inline]
    pub const fn lanes(self) -> usize {
        match self.0 {
            #[cfg(x86_backends)]
            Kind::Avx2x2(_) => 2,
            #[cfg(x86_backends)]
            Kind::Avx2x4(_) | Kind::Fma(_) => 4,
            _ => 1,
        }
    }

    /// Every backend by name, whether or not this CPU has it.
    #[doc(hidden)]
    pub fn all() -> [(&'static str, Option<Self>); 5] {
        [
            ("Portable", Some(Self::portable())),
            ("Adx", Self::adx()),
            ("Avx2x2", Self::avx2x2()),
            ("Avx2x4", Self::avx2x4()),
            ("Fma", Self::fma()),
        ]
    }

    /// The backend measured fastest for a kind of work modulo `P`.
    #[doc(hidden)]
    #[inline]
    pub fn fastest<P: Prime>(work: Work) -> Self {
        // Vector code loses to words unless the compiler inlines it and unrolls its loops.
        let vectors = !cfg!(any(unoptimized, smallest_code))
            && (!cfg!(small_code) || P::VECTORS_IN_SMALL_CODE);
        let preferred = if vectors { P::preferred(work, Design::detect()) } else { None };
        preferred.unwrap_or_else(Self::fastest_serial)
    }

    /// The fastest backend for work that cannot use lanes.
    #[doc(hidden)]
    #[inline]
    pub fn fastest_serial() -> Self {
        Self::adx().unwrap_or(Self::portable())
    }

    /// Runs `job` on this backend, in a function compiled for its instructions.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run<P: Prime, J: Job<P>>(self, job: J) -> J::Output {
        match self.0 {
            Kind::Portable => run_on(Portable::default(), job),
            #[cfg(x86_backends)]
            Kind::Adx(cpu) => run_on(Saturated(cpu, PhantomData), job),
            #[cfg(x86_backends)]
            Kind::Avx2x2(cpu) => run_on(Simd::<P, Ymm, 2>(cpu, PhantomData), job),
            #[cfg(x86_backends)]
            Kind::Avx2x4(cpu) => run_on(Simd::<P, Ymm, 4>(cpu, PhantomData), job),
            #[cfg(x86_backends)]
            Kind::Fma(cpu) => match P::run_on_doubles::<YmmDoubles, J>(cpu, job) {
                Ok(output) => output,
                Err(job) => {
                    run_on(Simd::<P, Ymm, 4>(YmmDoubles::integer_cpu(cpu), PhantomData), job)
                }
            },
        }
    }
}

#[inline(always)]
pub(super) fn run_on<B: FieldBackend, J: Job<B::Prime>>(backend: B, job: J) -> J::Output {
    backend.outlined(
        #[inline(always)]
        move || job.run(backend),
    )
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How an operation can use lanes. Schemes name this rather than a backend, so that a new backend
/// changes no scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Within the steps of one Montgomery ladder.
    Ladder,
    /// Within the doublings and additions of one point.
    Point,
    /// Across independent sums or operations.
    Across,
}

/// A computation modulo `P` that any backend can run.
pub trait Job<P: Prime> {
    /// Its result.
    type Output;

    /// The computation. Mark it `#[inline(always)]`.
    fn run<B: FieldBackend<Prime = P>>(self, backend: B) -> Self::Output;
}
