//! The conditions of the refined chains (section 4.4), under which a digit that the multibase NAF
//! would not take leads to a run of cheaper operations.

use super::naf::DigitSet;

/// Lists of pairs, as the thesis writes them: (9-8 | 32-9) is `[(9, 8)]` and `[(32, 9)]`. Every number
/// divides 2^11 · 3^5 · 5^3.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// Take a digit d with k ≡ d modulo the first, unless the usual one is so modulo the second
    /// (Equations 4.8 and 4.14).
    pub digit: &'static [(u32, u32)],
    /// Rather than triple, take a digit with k ≡ d modulo the first, unless the second divides k
    /// (Equations 4.11 and 4.15). A k that 5 divides too is always tripled, if there is a third list.
    pub tripling: &'static [(u32, u32)],
    /// The same, rather than quintuple (Equation 4.16).
    pub quintupling: &'static [(u32, u32)],
}

impl Conditions {
    /// Those of the multibase NAF.
    pub const NONE: Self = Self { digit: &[], tripling: &[], quintupling: &[] };

    /// For bases 2 and 3 and no table (Example 4.5).
    pub const TWO_THREE: Self = Self { digit: &[(9, 8)], tripling: &[(32, 9)], quintupling: &[] };

    /// For bases 2 and 3 and windows of five bits (Example 4.6).
    pub const TWO_THREE_WINDOW_5: Self =
        Self { digit: &[(144, 64)], tripling: &[(64, 9)], quintupling: &[] };

    /// For bases 2, 3 and 5 and no table. The thesis gives only their form, so these come from a
    /// search over the costs of Jacobian coordinates.
    pub const TWO_THREE_FIVE: Self = Self {
        digit: &[(15, 8), (9, 16), (125, 32)],
        tripling: &[(32, 9), (64, 27), (128, 81)],
        quintupling: &[(16, 25)],
    };

    pub(super) fn instead_of_digit(&self, k: u32, digits: DigitSet, usual: i32) -> Option<i32> {
        let rest = k.wrapping_add_signed(-usual);
        let open = self.digit.iter().filter(|(_, power)| rest & (power - 1) != 0);
        open.filter_map(|&(modulus, _)| digits.congruent(k, modulus)).next()
    }

    pub(super) fn instead_of_tripling(&self, k: u32, digits: DigitSet) -> Option<i32> {
        let has_longer_run = !self.quintupling.is_empty() && k.is_multiple_of(5);
        instead_of_dividing(self.tripling, k, digits).filter(|_| !has_longer_run)
    }

    pub(super) fn instead_of_quintupling(&self, k: u32, digits: DigitSet) -> Option<i32> {
        instead_of_dividing(self.quintupling, k, digits)
    }
}

fn instead_of_dividing(pairs: &[(u32, u32)], k: u32, digits: DigitSet) -> Option<i32> {
    let open = pairs.iter().filter(|(_, run)| !k.is_multiple_of(*run));
    open.filter_map(|&(modulus, _)| digits.congruent(k, modulus)).next()
}
