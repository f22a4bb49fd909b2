//! A surface's constants, and its points.

use quadrille_field::{Bit, Fe, FieldBackend};

use crate::curve::{Curve, Integer, element};

/// The steps of a ladder.
pub const SCALAR_BITS: usize = 251;

/// A squared Kummer surface with small constants. e and ê lack their first entry's minus sign.
pub trait KummerSurface: Curve {
    /// The neutral point, with x negated.
    const NEUTRAL: [Integer<Self>; 4];
    /// e: the reciprocals of the neutral point's coordinates, up to a common factor.
    const RECIPROCALS: [u32; 4];
    /// ê: the same for its Hadamard transform.
    const DUAL_RECIPROCALS: [u32; 4];
    /// F, G, K and L of (x² + y² + z² + t² - F(xt + yz) - G(xz + yt) - K(xy + zt))² = L·xyzt.
    const EQUATION: [Integer<Self>; 4];
}

/// A point with no zero coordinate, as x/y, x/z and x/t.
pub type Ratios<C> = [Integer<C>; 3];

/// The two orders in which a step can take its products. The costs are those in the literature,
/// which scales e and ê so that each starts with 1. Small integers cost a few more m.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formulas {
    /// 10M + 9S + 6m: ê ∘ U first, for both the double and the sum.
    Gaudry,
    /// 7M + 12S + 9m: U² and U ∘ V first.
    Bernstein,
}

/// x, y, z and t of the point with these ratios: 4M.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn coordinates<B: FieldBackend>([w1, w2, w3]: &[Fe<B>; 3]) -> [Fe<B>; 4] {
    let t = w1 * w2;
    [&t * w3, w2 * w3, w1 * w3, t]
}

/// Whether the point with these ratios satisfies the equation. Here x is not negated.
pub fn is_on_surface<C: KummerSurface>(ratios: &Ratios<C>) -> Bit {
    let element = |words| element::<C>(words).hot::<20>();
    let sum = |a: Fe<_>, b: Fe<_>| (a + b).reduce();
    let [x, y, z, t] = coordinates(&ratios.each_ref().map(element));
    let [f, g, k, l] = C::EQUATION.map(|words| Fe::splat(x.backend(), &words));
    let (xy, zt) = (x * y, z * t);
    let squares = sum(sum(x.square(), y.square()), sum(z.square(), t.square()));
    let mixed = sum(sum(f * (x * t + y * z), g * (x * z + y * t)), k * (xy + zt));
    (squares - mixed).square().equals(&(l * xy * zt))[0]
}
