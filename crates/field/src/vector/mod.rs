//! The backends whose lanes are the slots of vectors, written once over a trait of instructions.

pub(crate) mod columns;
pub(crate) mod doubles;
#[cfg(any(feature = "p256", feature = "p256189"))]
pub(crate) mod five_limbs;
pub(crate) mod floating;
#[cfg(any(feature = "p1271", feature = "p25519", feature = "p256189"))]
pub(crate) mod fractions;
pub(crate) mod instructions;
mod lanes;
pub(crate) mod mul32;
pub(crate) mod mul32_kernels;
pub(crate) mod mul52;
pub(crate) mod mul52_kernels;
#[cfg_attr(x86_backends, allow(dead_code))]
pub(crate) mod packed;
pub(crate) mod radix;
pub(crate) mod scan;
#[cfg(any(feature = "p25519", feature = "p256189"))]
pub(crate) mod six_fractions;
#[cfg(feature = "testing")]
pub(crate) mod testing;
pub(crate) mod transposed;
