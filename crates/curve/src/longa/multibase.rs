//! The multibase NAF (Algorithm 4.1): divide the scalar by the first base that divides it, and
//! otherwise subtract a digit.

use alloc::vec::Vec;

use quadrille_field::Words;
use quadrille_field::constants::negated_inverse;

use super::chain::{Chain, Link};
use super::naf::DigitSet;
use super::refined::Conditions;

/// The bases of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bases {
    /// The NAF.
    Two,
    /// Triplings too.
    TwoThree,
    /// And quintuplings.
    TwoThreeFive,
}

/// Every modulus of a condition divides this.
const MODULUS: u64 = 2048 * 243 * 125;

impl Chain {
    /// The multibase NAF of a public `k`, which a digit cannot make overflow.
    pub fn multibase_naf_vartime(k: &impl Words, digits: DigitSet, bases: Bases) -> Self {
        Self::refined_vartime(k, digits, bases, &Conditions::NONE)
    }

    /// The same, but with another digit wherever a condition asks for it (Algorithm 4.3).
    pub fn refined_vartime<W: Words>(
        k: &W,
        digits: DigitSet,
        bases: Bases,
        conditions: &Conditions,
    ) -> Self {
        let (mut k, mut link, mut links) = (*k, Link::default(), Vec::with_capacity(32 * W::LEN));
        while k != W::ZERO {
            let zeros = k.as_ref()[0].trailing_zeros().min(63) as usize;
            if zeros > 0 {
                (k, link.doublings) = (k.shifted_right(zeros), link.doublings + zeros as u16);
                continue;
            }
            let (residue, usual) = (residue(&k), digits.clearing(k.as_ref()[0] as u32));
            let digit = if bases >= Bases::TwoThree && residue.is_multiple_of(3) {
                let Some(digit) = conditions.instead_of_tripling(residue, digits) else {
                    (k, link.triplings) = (divided::<_, 3>(&k), link.triplings + 1);
                    continue;
                };
                digit
            } else if bases == Bases::TwoThreeFive && residue.is_multiple_of(5) {
                let Some(digit) = conditions.instead_of_quintupling(residue, digits) else {
                    (k, link.quintuplings) = (divided::<_, 5>(&k), link.quintuplings + 1);
                    continue;
                };
                digit
            } else {
                conditions.instead_of_digit(residue, digits, usual).unwrap_or(usual)
            };
            let size = W::from_word(digit.unsigned_abs().into());
            k = if digit < 0 { k.overflowing_add(&size).0 } else { k.overflowing_sub(&size).0 };
            links.push(core::mem::replace(
                &mut link,
                Link { digit: digit as i16, ..Link::default() },
            ));
        }
        links.push(link);
        Self { links }
    }
}

/// `k` modulo [`MODULUS`].
fn residue(k: &impl Words) -> u32 {
    let (mut sum, mut weight) = (0, 1);
    for word in k.as_ref() {
        for half in [word & 0xffff_ffff, word >> 32] {
            (sum, weight) = (sum + half * weight, (weight << 32) % MODULUS);
        }
    }
    (sum % MODULUS) as u32
}

/// A multiple of the odd `BASE`, over that, from the low word up.
fn divided<W: Words, const BASE: u64>(k: &W) -> W {
    let (mut quotient, mut borrow) = (*k, 0);
    for word in quotient.as_mut() {
        let (rest, borrowed) = word.overflowing_sub(borrow);
        *word = rest.wrapping_mul(const { negated_inverse(BASE).wrapping_neg() });
        borrow = word.carrying_mul(BASE, 0).1 + u64::from(borrowed);
    }
    quotient
}
