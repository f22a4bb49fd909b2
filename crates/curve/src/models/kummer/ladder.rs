//! The choice of a schedule for one ladder.

use quadrille_field::{Loaded, Words};

use super::eight_way::ladder_eight_way;
use super::four_way::ladder_four_way;
use super::plain::ladders;
use super::surface::{Formulas, KummerSurface, Ratios};
use crate::curve::{BackendFor, Integer};

/// kP for a `k` below 2^[`SCALAR_BITS`](super::SCALAR_BITS), on the widest schedule that the lanes
/// allow. Eight lanes have formulas of their own.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn ladder<C: KummerSurface, B: BackendFor<C>>(
    backend: B,
    ratios: &Ratios<C>,
    k: &impl Words,
    formulas: Formulas,
) -> [Integer<C>; 4] {
    if const { B::LANES == 8 } {
        ladder_eight_way::<C, B>(backend, ratios, k)
    } else if const { B::LANES == 4 } {
        ladder_four_way::<C, B>(backend, ratios, k, formulas)
    } else {
        let ratios = ratios.map(|ratio| Loaded::new(backend, &B::lanes(|_| ratio)));
        ladders::<C, B, _>(&ratios, &B::lanes(|_| k), formulas).map(|it| it.store()[0])
    }
}
