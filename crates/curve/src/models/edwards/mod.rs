//! Twisted Edwards curves with a = -1, and their twists, in extended coordinates (Faz-Hernández 2022, section 4.5;
//! Hisil, Wong, Carter and Dawson, "Twisted Edwards Curves Revisited").

mod curve;
pub mod fixed_base;
pub mod fixed_base_vartime;
mod four_way;
mod law;
mod point;
pub mod precompute;
mod standard;
#[cfg(feature = "alloc")]
pub mod sum_each;
pub mod sums;
mod two_way;

pub use curve::{EdwardsCurve, Entry};
pub use four_way::FourWay;
pub use law::EdwardsLaw;
pub use point::{Addend, AffineAddend, Point};
pub use standard::{Lifted, StandardCurve};
pub use two_way::TwoWay;
