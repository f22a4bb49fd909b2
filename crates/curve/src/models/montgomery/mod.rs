//! The x-line of Montgomery curves, y² = x³ + Ax² + x (Faz-Hernández 2022, section 4.4).
//!
//! Each left-to-right ladder keeps its two points unordered: a step doubles the one that the secret
//! chooses and adds the two, which is symmetric. One swap at the end puts them in order.

mod curve;
mod decoding;
mod eight_way;
mod four_way;
mod ladder;
mod pair;
mod plain;
mod recover;
pub mod right_to_left;
pub(crate) mod steps;
mod three_point;
mod two_way;
mod x_line;

pub use curve::{MontgomeryCurve, XPoint, XdhCurve};
pub use decoding::{clamp, decode_u};
pub use eight_way::ladder_eight_way;
pub use four_way::ladder_four_way;
pub use ladder::ladder;
pub use pair::{LoosePair, Pair};
pub use plain::ladders;
pub use recover::FullPoint;
pub use three_point::{FixedPoints, affine, three_point, three_point_fixed};
pub use two_way::ladder_two_way;
pub use x_line::{XLine, differential_add, triple};
