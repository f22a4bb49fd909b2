//! The steps of Miller's loop, which u alone decides.

use quadrille_curve::bn::BnPrime;

use crate::digits::signed_digits;

/// One step of the point T.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// T becomes 2T.
    Double,
    /// T becomes T ± Q.
    Add {
        /// Whether it is T - Q.
        negative: bool,
        /// Whether Q first becomes π(Q).
        mapped: bool,
    },
}

/// The steps of a curve.
pub(crate) trait Schedule: BnPrime {
    /// From T = ±Q, with the sign of u. Negated digits change the loop's value only by vertical
    /// lines, so a negative u needs no conjugation.
    const STEPS: &[Step] = Self::PADDED.0.split_at(Self::PADDED.1).0;

    const PADDED: &([Step; 96], usize) = &{
        let (mut digits, mut top) = signed_digits((6 * Self::U as i128 + 2).unsigned_abs(), 2);
        // As 2 + 1 in place of 4 - 1, the leading digits save a doubling.
        if digits[top - 3] == -1 {
            (digits[top - 3], top) = (1, top - 1);
        }
        let (mut steps, mut len, mut i) = ([Step::Double; 96], 0, top - 1);
        while i > 0 {
            (i, len) = (i - 1, len + 1);
            if digits[i] != 0 {
                steps[len] =
                    Step::Add { negative: (digits[i] < 0) != (Self::U < 0), mapped: false };
                len += 1;
            }
        }
        steps[len] = Step::Add { negative: false, mapped: true };
        steps[len + 1] = Step::Add { negative: true, mapped: true };
        (steps, len + 2)
    };
}

impl<F: BnPrime> Schedule for F {}
