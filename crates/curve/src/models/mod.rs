//! The formulas of each model of a curve.

pub mod edwards;
#[cfg(feature = "kummer")]
pub mod kummer;
pub mod montgomery;
#[cfg(feature = "xline")]
pub mod q_curve;
pub mod weierstrass;
