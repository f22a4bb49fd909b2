//! The operations that schemes call, from stored words to stored words.
//!
//! Each is compiled here, once for each curve that needs it, and schemes share that code.

pub(crate) mod dispatch;
pub mod edwards;
pub mod edwards_vartime;
#[cfg(feature = "kummer")]
pub mod kummer;
pub mod maps;
pub mod montgomery;
pub mod products;
#[cfg(feature = "xline")]
pub mod q_curve;
mod root;
pub mod serial;
pub mod sums_vartime;
pub mod weierstrass;

pub use dispatch::{Compiled, Runs};
pub use root::Root;
