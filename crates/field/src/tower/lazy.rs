//! Kernels for GF(p²) with i² = -1, which reduce once for each part of a result. They need a prime
//! that leaves room for unreduced sums.

/// Arithmetic in GF(p) whose products keep their double width.
pub(crate) trait WideProducts: Copy {
    /// A loose element of GF(p), or a sum or difference of two.
    type Narrow;
    /// A sum of products.
    type Wide: Copy;

    fn add(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow;
    /// `a - b`, plus a multiple of p that exceeds any loose `b`.
    fn sub(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Narrow;
    fn mul(self, a: &Self::Narrow, b: &Self::Narrow) -> Self::Wide;
    fn mul_add(self, sum: &mut Self::Wide, a: &Self::Narrow, b: &Self::Narrow);
    /// The prime's reduction, which may overwrite `sum`.
    fn redc(self, sum: &mut Self::Wide) -> Self::Narrow;
}

/// Three products. All differences are taken before multiplying, so no wide sum is ever negative.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn mul<P: WideProducts>(
    parts: P,
    [a0, a1]: [&P::Narrow; 2],
    [b0, b1]: [&P::Narrow; 2],
) -> [P::Narrow; 2] {
    let mut real = parts.mul(a1, &parts.sub(b0, b1));
    let mut imaginary = real;
    parts.mul_add(&mut real, b0, &parts.sub(a0, a1));
    parts.mul_add(&mut imaginary, b1, &parts.add(a0, a1));
    [parts.redc(&mut real), parts.redc(&mut imaginary)]
}

/// Two products.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn square<P: WideProducts>(parts: P, [a0, a1]: [&P::Narrow; 2]) -> [P::Narrow; 2] {
    let mut real = parts.mul(&parts.add(a0, a1), &parts.sub(a0, a1));
    let mut imaginary = parts.mul(&parts.add(a0, a0), a1);
    [parts.redc(&mut real), parts.redc(&mut imaginary)]
}
