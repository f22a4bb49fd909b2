//! One uniform chain on four lanes: 3M + 1S a step.

use quadrille_field::Sign::{Minus, Plus};
use quadrille_field::{Bit, Fe, Field, FieldBackend, Loose, P1271Squared};

use super::chain::{Choices, STEPS, Step};
use super::curve::QCurve;
use super::endomorphism::Differences;
use crate::curve::{BackendFor, element};

/// X and Z of aP + bQ, on a backend with at least four lanes.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn chain_four_way<C: QCurve, B: BackendFor<C>>(
    backend: B,
    differences: &Differences<[u64; 4]>,
    scalars: &[u128; 2],
) -> [[u64; 4]; 2] {
    let (Differences { p, q, sum, difference }, choices) = (differences, Choices::of(scalars));
    let (zero, minus_a24) = (&[0; 4], &(-element::<C>(&C::A24)).reduce().store()[0]);
    let yes = Fe::load(backend, &B::lanes(|lane| *[difference, zero, p, minus_a24][lane % 4]));
    let no = Fe::load(backend, &B::lanes(|lane| *[sum, zero, q, minus_a24][lane % 4]));
    let (yes, no) = (yes.hot::<4>(), no.hot::<4>());

    let mut x = Fe::splat(backend, &P1271Squared::ONE).hot();
    let mut z = Fe::select(&B::lanes(|lane| in_upper(lane, choices.starts_at_p)), &yes, &no);
    for i in (0..STEPS).rev() {
        let choice = choices.step(i);
        let bits = B::lanes(|lane| if lane % 4 < 2 { choice.by_difference } else { choice.by_p });
        [x, z] = step(&x, &z, &Fe::select(&bits, &yes, &no).loose(), choice);
    }
    let (x, z) = (result(&x, &choices), result(&z, &choices));
    let words = x.blend(&z, [false, true, false, true]).cold().store();
    [words[0], words[1]]
}

/// In every lane, the one in which the chain ends.
#[cfg_attr(not(unoptimized), inline(always))]
fn result<B: FieldBackend>(points: &Fe<B>, choices: &Choices) -> Fe<B> {
    let points = points.permute_secret(choices.ends_odd, [0, 0, 2, 2], [1, 1, 2, 2]);
    points.permute_secret(choices.ends_mixed, [2; 4], [0; 4])
}

/// `bit` in the upper two lanes of four, and 0 in the others.
#[inline(always)]
fn in_upper(lane: usize, bit: Bit) -> Bit {
    if lane % 4 < 2 { Bit::ZERO } else { bit }
}

/// `x` and `z` hold ⟨odd, even, mixed, ·⟩. `factors` holds 1/x of the two sums' differences in
/// those sums' lanes, and ends in -(A + 2)/4.
///
/// A is X + Z and B is X - Z. Each addition has two cross products, with sum s and difference d.
#[cfg_attr(not(unoptimized), inline(always))]
fn step<B: FieldBackend>(x: &Fe<B>, z: &Fe<B>, factors: &Loose<B>, choice: Step) -> [Fe<B>; 2] {
    const SECOND: [bool; 4] = [false, true, false, false];
    // ⟨A, B⟩ of odd and of mixed, and ⟨B, A⟩ of even twice over.
    let outer =
        x.permute([0, 0, 2, 2]).add_signed(&z.permute([0, 0, 2, 2]), [Plus, Minus, Plus, Minus]);
    let even = x.permute([1; 4]).add_signed(&z.permute([1; 4]), [Minus, Plus, Minus, Plus]);
    let adds_odd = B::lanes(|lane| in_upper(lane, choice.adds_odd));
    let cross = &outer * Loose::select(&adds_odd, &outer.permute([1, 0, 1, 0]), &even);

    let doubled = outer.permute_secret(choice.doubles_mixed, [2, 2, 3, 3], [0, 0, 1, 1]);
    let doubles_even = B::lanes(|_| choice.doubles_even);
    let doubled = Loose::select(&doubles_even, &even.permute([1, 1, 2, 2]), &doubled);
    let swapped = cross.permute([1, 0, 3, 2]);
    let (s, d) = (cross + swapped, cross - swapped);
    let squares = s.blend(&doubled, [false, true, false, true]).square(); // ⟨s², AA, s², BB⟩

    let swapped = squares.permute([0, 3, 2, 1]);
    let e = squares - swapped; // ⟨0, E, 0, -E⟩
    let left = swapped.loose().blend(&e, [false, false, false, true]);
    let x = left * factors.blend(&squares.loose(), SECOND); // ⟨X, AA·BB, X, E·(A + 2)/4⟩
    let z = d.blend(&e, SECOND) * d.blend(&(x.permute([3; 4]) + swapped), SECOND);
    [x, z]
}
