//! Multiplication of points by scalars, written once over the operations of [`PointOps`].

#[cfg(feature = "alloc")]
mod digit_queues;
pub mod endomorphism;
pub mod fixed_base;
pub mod fixed_windows;
pub mod order;
#[cfg(feature = "alloc")]
pub mod pippenger;
mod point_ops;
pub mod straus;

pub use point_ops::{Lanewise, PointOps};

/// `vec![*point; count]`, in a fraction of the code, since each curve and backend compiles its own.
#[cfg(feature = "alloc")]
fn copies<S: Copy>(point: &S, count: usize) -> alloc::vec::Vec<S> {
    let mut all = alloc::vec::Vec::with_capacity(count);
    while all.len() < count {
        all.push(*point);
    }
    all
}
