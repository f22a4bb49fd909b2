//! [`Doubles`] on ranges. A kernel that runs here without panicking is exact for every input.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use super::intervals::Intervals;
use crate::vector::doubles::{Doubles, power_of_two};

/// The bits of a double's significand.
const PRECISION: u32 = 53;

/// Some multiple of 2^`unit`, from `min` to `max` times that.
#[derive(Clone, Copy, Debug)]
struct Range {
    min: i128,
    max: i128,
    unit: i32,
}

impl Range {
    fn constant(value: f64) -> Self {
        let (mut multiple, mut unit) = (value, 0);
        while multiple.abs() > power_of_two(PRECISION as i32) {
            (multiple, unit) = (multiple / 2.0, unit + 1);
        }
        while multiple != multiple as i128 as f64 {
            (multiple, unit) = (2.0 * multiple, unit - 1);
        }
        let multiple = multiple as i128;
        let zeros = if multiple == 0 { 0 } else { multiple.trailing_zeros() };
        Self { min: multiple >> zeros, max: multiple >> zeros, unit: unit + zeros as i32 }
    }

    fn is_zero(self) -> bool {
        (self.min, self.max) == (0, 0)
    }

    /// The least range of multiples of 2^`unit` that covers this one.
    fn in_units(self, unit: i32) -> Self {
        if self.is_zero() {
            return Self { unit, ..self };
        }
        let scale = 1i128.strict_shl(unit.abs_diff(self.unit));
        if unit <= self.unit {
            Self { min: self.min.strict_mul(scale), max: self.max.strict_mul(scale), unit }
        } else {
            Self { min: self.min.div_euclid(scale), max: -(-self.max).div_euclid(scale), unit }
        }
    }

    /// Both in the finer of their units.
    fn aligned(self, other: Self) -> (Self, Self) {
        let unit = match (self.is_zero(), other.is_zero()) {
            (true, _) => other.unit,
            (_, true) => self.unit,
            _ => self.unit.min(other.unit),
        };
        (self.in_units(unit), other.in_units(unit))
    }

    fn plus(self, other: Self) -> Self {
        let (a, b) = self.aligned(other);
        Self { min: a.min.strict_add(b.min), max: a.max.strict_add(b.max), unit: a.unit }
    }

    fn negated(self) -> Self {
        Self { min: -self.max, max: -self.min, unit: self.unit }
    }

    fn times(self, other: Self) -> Self {
        let [a, b] = [self.min, self.max].map(|x| [other.min, other.max].map(|y| x.strict_mul(y)));
        let (min, max) = (a[0].min(a[1]).min(b[0].min(b[1])), a[0].max(a[1]).max(b[0].max(b[1])));
        Self { min, max, unit: self.unit + other.unit }
    }

    fn or(self, other: Self) -> Self {
        let (a, b) = self.aligned(other);
        Self { min: a.min.min(b.min), max: a.max.max(b.max), unit: a.unit }
    }

    /// Fails unless every value in the range is a normal double or zero.
    fn exact(self) -> Self {
        let most = self.max.max(-self.min);
        assert!(most <= 1 << PRECISION, "no rounding, but a significand may reach {most:#x}");
        assert!(self.unit >= f64::MIN_EXP, "a number may be subnormal");
        self
    }

    /// The weight of the last bit of a positive range, as a double. Fails if that may vary.
    fn last_bit(self) -> i32 {
        assert!(self.min > 0 && self.min.ilog2() == self.max.ilog2(), "the exponent may change");
        self.unit + self.min.ilog2() as i32 + 1 - PRECISION as i32
    }
}

/// What each slot may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranges([Range; 4]);

impl Ranges {
    fn exact(range: impl Fn(usize) -> Range) -> Self {
        Self(from_fn(|i| range(i).exact()))
    }
}

impl Add for Ranges {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::exact(|i| self.0[i].plus(other.0[i]))
    }
}

impl Sub for Ranges {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::exact(|i| self.0[i].plus(other.0[i].negated()))
    }
}

impl Mul for Ranges {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::exact(|i| self.0[i].times(other.0[i]))
    }
}

impl Doubles for Ranges {
    type Cpu = ();
    type Integers = Intervals;

    #[inline(never)]
    fn outlined<T>((): (), code: impl FnOnce() -> T) -> T {
        code()
    }

    fn cpu(self) {}

    fn integer_cpu((): ()) {}

    fn new((): (), slots: [f64; 4]) -> Self {
        Self(slots.map(Range::constant))
    }

    fn from_fixed((): (), slots: Intervals, point: u32) -> Self {
        Self::exact(|i| {
            let slot = slots.read(i);
            assert!(slot.max >> (PRECISION - 1) == 0, "an integer may exceed 52 bits");
            Range { min: slot.min, max: slot.max, unit: -(point as i32) }
        })
    }

    fn to_fixed(self, point: u32) -> Intervals {
        Intervals::between(self.0.map(|range| {
            assert!(range.unit >= -(point as i32), "a fraction may be left");
            let Range { min, max, .. } = range.in_units(-(point as i32));
            assert!(min >= 0 && max >> (PRECISION - 1) == 0, "an integer may exceed 52 bits");
            (min, max)
        }))
    }

    fn mul_add(self, factor: Self, addend: Self) -> Self {
        Self::exact(|i| self.0[i].times(factor.0[i]).plus(addend.0[i]))
    }

    /// Both sums are multiples of one last bit, so their difference is exact.
    fn add_product(self, a: Self, b: Self) -> (Self, Self) {
        let product = |i: usize| a.0[i].times(b.0[i]);
        let sum = Self::exact(|i| self.0[i].plus(product(i)).in_units(self.0[i].last_bit()));
        let lost = Self::exact(|i| {
            let unit = self.0[i].last_bit();
            assert_eq!(sum.0[i].last_bit(), unit, "the exponent may change");
            Range { min: -1, max: 1, unit }.in_units(unit.min(product(i).unit))
        });
        (sum, lost)
    }

    fn round(self) -> (Self, Self) {
        let half = Range { min: -1, max: 1, unit: -1 };
        let left = Self::exact(|i| half.in_units(self.0[i].unit.min(half.unit)));
        (Self::exact(|i| self.0[i].in_units(0)), left)
    }

    fn split(self, bit: u32) -> (Self, Self) {
        let unit = bit as i32;
        let multiple = Self::exact(|i| self.0[i].in_units(unit));
        let fits = |range: &Range| range.max.max(-range.min) <= 1 << 50;
        assert!(multiple.0.iter().all(fits), "the exponent may change");
        let left = |i: usize| match self.0[i] {
            whole if whole.is_zero() || whole.unit >= unit => Range::constant(0.0),
            whole => Range { min: -1, max: 1, unit }.in_units(whole.unit),
        };
        (multiple, Self::exact(left))
    }

    fn permute(self, pattern: [usize; 4]) -> Self {
        Self(pattern.map(|slot| self.0[slot]))
    }

    fn permute_secret(self, mask: Intervals, yes: [usize; 4], no: [usize; 4]) -> Self {
        Self::select(mask, self.permute(yes), self.permute(no))
    }

    fn blend(pattern: [bool; 4], yes: Self, no: Self) -> Self {
        Self(from_fn(|i| if pattern[i] { yes.0[i] } else { no.0[i] }))
    }

    fn select(_: Intervals, yes: Self, no: Self) -> Self {
        Self(from_fn(|i| yes.0[i].or(no.0[i])))
    }

    fn in_order(self) -> Self {
        self
    }

    fn bounded_by(self, max: f64, point: i32) -> Self {
        let unit = -point;
        let max = Range::constant(max).in_units(unit).max;
        Self(self.0.map(|range| {
            let is_multiple = range.is_zero() || range.unit >= unit;
            assert!(is_multiple, "a limb may have more than {point} bits of fraction");
            let range = range.in_units(unit);
            assert!(range.max.max(-range.min) <= max, "a limb may reach {range:x?}, past {max:#x}");
            Range { min: -max, max, unit }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn up_to(max: f64, point: i32) -> Ranges {
        Ranges::new((), [0.0; 4]).bounded_by(max, point)
    }

    #[test]
    #[should_panic(expected = "no rounding")]
    fn a_sum_that_may_round_is_found() {
        let _ = up_to(1024.0, 43) + up_to(1.0, 43);
    }

    #[test]
    #[should_panic(expected = "no rounding")]
    fn a_product_that_may_round_is_found() {
        let _ = up_to(1.0, 27) * up_to(1.0, 27);
    }

    #[test]
    #[should_panic(expected = "the exponent may change")]
    fn a_sum_that_may_leave_its_exponent_is_found() {
        let one = up_to(1.0, 43);
        one.constant(6.0).add_product(one, one).0.add_product(one, one);
    }

    #[test]
    #[should_panic(expected = "the exponent may change")]
    fn a_number_too_large_to_split_is_found() {
        up_to(power_of_two(53), 0).split(2);
    }

    #[test]
    #[should_panic(expected = "a limb may reach")]
    fn a_broken_bound_is_found() {
        (up_to(0.5, 43) - up_to(0.5, 43)).bounded_by(0.75, 43);
    }

    #[test]
    #[should_panic(expected = "bits of fraction")]
    fn a_longer_fraction_is_found() {
        up_to(0.5, 44).bounded_by(0.5, 43);
    }

    #[test]
    #[should_panic(expected = "may exceed 52 bits")]
    fn a_negative_integer_is_found() {
        up_to(0.5, 43).to_fixed(43);
    }

    #[test]
    fn a_rounded_sum_loses_at_most_its_last_bit() {
        let one = up_to(1.0, 43);
        let (sum, lost) = one.constant(6.0).add_product(one, one);
        let [sum, lost] = [sum, lost].map(|Ranges([r, ..])| (r.min, r.max, r.unit));
        assert_eq!((sum, lost), ((5 << 50, 7 << 50, -50), (-1 << 36, 1 << 36, -86)));
    }
}
