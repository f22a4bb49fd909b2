//! Jacobian coordinates as the thesis has them, with what is known of Z.

use core::marker::PhantomData;

use quadrille_field::{Fe, FieldBackend, outlined};

use crate::curve::BackendFor;
use crate::models::weierstrass::{self, AffineLanes, Linear, WeierstrassCurve};

/// (X : Y : Z), where x = X/Z² and y = Y/Z³.
///
/// With `TRADES`, formulas take 2ab as (a + b)² - a² - b² where they have both squares. That lowers
/// the counts of chapters 3 and 4, and chapter 5 finds that its sums cost more than it saves.
#[derive(Clone, Copy)]
pub struct Point<C, B: FieldBackend, const TRADES: bool> {
    pub(super) x: Fe<B>,
    pub(super) y: Fe<B>,
    pub(super) z: Fe<B>,
    pub(super) powers: Powers<B>,
    curve: PhantomData<C>,
}

/// What spares a formula the powers of Z.
#[derive(Clone, Copy)]
pub(super) enum Powers<B: FieldBackend> {
    /// Z is 1.
    One,
    /// Z² and Z³.
    Stored(Fe<B>, Fe<B>),
    Unknown,
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(x: Fe<B>, y: Fe<B>, z: Fe<B>) -> Self {
        Self { x, y, z, powers: Powers::Unknown, curve: PhantomData }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn with_powers(self, powers: Powers<B>) -> Self {
        Self { powers, ..self }
    }

    /// The point (x, y).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn from_affine(AffineLanes { x, y }: &AffineLanes<B>) -> Self {
        Self::new(*x, *y, Fe::one(x.backend())).with_powers(Powers::One)
    }

    /// The point, unless an addition on the way to it met an exception or gave infinity.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn to_projective_vartime(&self) -> Option<weierstrass::Point<C, B>> {
        let point = weierstrass::Point::new(self.x * self.z, self.y, self.z.square() * self.z);
        (self.z.is_zero()[0].mask() == 0).then_some(point)
    }

    /// -P.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn negated(&self) -> Self {
        Self { y: (-self.y).reduce(), ..*self }
    }

    /// Z², and Z³.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn z_powers(&self) -> (Fe<B>, Fe<B>) {
        outlined!(
            self.z.backend(),
            match self.powers {
                Powers::One => (self.z, self.z),
                Powers::Stored(zz, zzz) => (zz, zzz),
                Powers::Unknown => {
                    let zz = self.z.square();
                    (zz, zz * self.z)
                }
            }
        )
    }

    /// Keeps Z² and Z³ for later additions: 1M + 1S, unless they are known.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn store_powers(&mut self) {
        if matches!(self.powers, Powers::Unknown) {
            let (zz, zzz) = self.z_powers();
            self.powers = Powers::Stored(zz, zzz);
        }
    }

    /// 2ab, from two elements and their squares.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn twice_product([a, aa]: [&Fe<B>; 2], [b, bb]: [&Fe<B>; 2]) -> Fe<B> {
        if const { TRADES } { (*a + *b).square().minus_all([aa, bb]) } else { (*a + *a) * b }
    }

    /// 2Z times an element with this square, given Z².
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn twice_z_times(&self, zz: &Fe<B>, factor: [&Fe<B>; 2]) -> Fe<B> {
        match self.powers {
            Powers::One => factor[0].twice(),
            _ => Self::twice_product([&self.z, zz], factor),
        }
    }
}
