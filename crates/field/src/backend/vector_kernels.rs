//! What a prime supplies to the vector backends.

use super::saturated::PortableKernels;
use super::vector::Vector;

/// How a prime is cut into limbs. Each slice has an entry for every limb, low limb first.
pub struct Radix {
    /// The bit at which each limb starts, and then the length of the prime.
    pub starts: &'static [u32],
    /// The most that a limb of a reduced element holds.
    pub reduced: &'static [u64],
    /// A multiple of the prime with no limb below `reduced`, so that subtraction never borrows.
    pub bias: &'static [u64],
}

/// A prime's arithmetic on `LANES` lanes. The bounds are those of [`FieldBackend`](super::FieldBackend)'s methods.
pub trait VectorKernels<const LANES: usize>: PortableKernels {
    /// `[V; REGISTERS]`.
    type Registers<V: Vector>: Registers<V>;

    const RADIX: Radix;
    /// [`super::FieldBackend::FUSE`].
    const FUSE: bool;
    /// [`super::FieldBackend::FUSE_SHORT`].
    const FUSE_SHORT: bool = <Self as VectorKernels<LANES>>::FUSE;

    /// The columns of a product, reduced modulo the prime but not yet carried.
    fn product<V: Vector>(a: &Self::Registers<V>, b: &Self::Registers<V>) -> Self::Registers<V>;
    /// The same for a square.
    fn square<V: Vector>(a: &Self::Registers<V>) -> Self::Registers<V>;
    /// Carries columns into reduced limbs.
    fn carry<V: Vector>(columns: Self::Registers<V>) -> Self::Registers<V>;
    /// Carries loose limbs into reduced ones, which takes less.
    fn reduce<V: Vector>(a: &Self::Registers<V>) -> Self::Registers<V>;

    /// From the limbs of a stored element to reduced ones, if the backend scales it differently.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter<V: Vector>(a: &Self::Registers<V>) -> Self::Registers<V> {
        *a
    }
    /// The way back.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn leave<V: Vector>(a: &Self::Registers<V>) -> Self::Registers<V> {
        *a
    }
    /// Reduces the columns of a small multiple modulo the prime, if `carry` does not.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shrink<V: Vector>(columns: &Self::Registers<V>) -> Self::Registers<V> {
        *columns
    }

    /// A product and its carries, which a kernel may interleave.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carried_product<V: Vector>(
        a: &Self::Registers<V>,
        b: &Self::Registers<V>,
    ) -> Self::Registers<V> {
        Self::carry(Self::product(a, b))
    }
    /// The same for a square, whose register `i` goes through `adjust` before it is carried.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn carried_square<V: Vector>(
        a: &Self::Registers<V>,
        adjust: impl Fn(usize, V) -> V,
    ) -> Self::Registers<V> {
        let mut columns = <Self as VectorKernels<LANES>>::square(a);
        for i in 0..<Self::Registers<V>>::LEN {
            columns[i] = adjust(i, columns[i]);
        }
        Self::carry(columns)
    }
    /// [`carried_product`](Self::carried_product) as a function of its own.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn called_product<V: Vector>(
        a: &Self::Registers<V>,
        b: &Self::Registers<V>,
    ) -> Self::Registers<V> {
        Self::carried_product(a, b)
    }
}

/// `[V; N]`, for code that cannot name `N`.
pub trait Registers<V>: Copy + core::ops::IndexMut<usize, Output = V> {
    const LEN: usize;

    fn filled(value: V) -> Self;
}

impl<V: Copy, const N: usize> Registers<V> for [V; N] {
    const LEN: usize = N;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn filled(value: V) -> Self {
        [value; N]
    }
}
