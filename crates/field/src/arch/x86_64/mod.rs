//! The instructions of x86-64, the proofs that a CPU has them, and the kernels in assembly.

pub(crate) mod adx;
pub(crate) mod assembly;
pub(crate) mod avx2;
pub(crate) mod avx512;
pub(crate) mod fma;
#[cfg(any(feature = "p25519", feature = "p256", feature = "p256189"))]
#[macro_use]
mod four_words;
mod montgomery;
pub(crate) mod mulx;
#[cfg(feature = "pairing")]
mod pairing;
pub(crate) mod registers;
mod rows;

#[cfg(feature = "p1271")]
mod p1271 {
    mod mulx;
}
#[cfg(feature = "p25519")]
mod p25519 {
    mod adx;
    mod mulx;
}
#[cfg(feature = "p256")]
mod p256 {
    mod mulx;
}
#[cfg(feature = "p256189")]
mod p256189 {
    mod mulx;
}
#[cfg(feature = "p384")]
mod p384 {
    mod adx;
    mod mulx;
}
#[cfg(feature = "p448")]
mod p448 {
    mod adx;
    mod mulx;
}
#[cfg(feature = "p751")]
mod p751 {
    mod adx;
    mod mulx;
}
