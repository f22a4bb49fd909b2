//! The methods of Longa 2011, chapters 3 to 5, on any short Weierstrass curve and any one-lane backend.
//!
//! They are here to be counted and timed. Those that win are in `models/weierstrass` and `scalars`, in
//! the form that suits lanes and secrets: see `docs/thesis.md`.
//!
//! Comments give costs in products (M) and squares (S), for A = -3 and with the thesis's trades of a
//! product for a square. No addition is right for points that share an x, and each then gives Z = 0.

mod chain;
mod co_z;
mod conjugate;
mod doubling;
mod doubling_addition;
mod halving;
pub mod lg_scheme;
pub mod lm_scheme;
mod multibase;
mod naf;
mod point;
mod quintupling;
mod refined;
mod table;
mod tripling;

pub use chain::{Chain, Link};
pub use multibase::Bases;
pub use naf::DigitSet;
pub use point::Point;
pub use refined::Conditions;
pub use table::Table;
