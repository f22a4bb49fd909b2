//! Each formula and schedule against plain big-integer arithmetic, and on intervals.

mod conformance;
mod edwards;
mod kummer;
mod ladders;
mod longa_curves;
mod longa_methods;
mod other_curves;
mod q_curve;
mod scalars;
mod tables;
mod three_point;
mod vartime;
mod weierstrass;
mod x_line;

use num_bigint::BigUint;
use quadrille_field::{Fe, FieldBackend, TestBackend, Words};
use quadrille_testkit::random::integer;

fn backends() -> Vec<TestBackend> {
    quadrille_testkit::available(TestBackend::all())
}

fn words<W: Words>(value: &BigUint) -> W {
    W::from_le_bytes(&value.to_bytes_le())
}

/// The low `bits` of `words`.
fn truncate<W: Words>(value: W, bits: usize) -> W {
    words(&(integer(value.as_ref()) % (BigUint::from(1u8) << bits)))
}

/// `numerator / denominator` in each lane.
fn quotients<B: FieldBackend>(numerator: &Fe<B>, denominator: &Fe<B>) -> Vec<BigUint> {
    let quotient = (numerator * denominator.invert()).store();
    quotient.as_ref().iter().map(|words| integer(words.as_ref())).collect()
}

/// The tests of one curve with Montgomery and Edwards models, over a field of `$len` words.
macro_rules! curve {
    ($module:ident, $curve:ty, $len:literal, $montgomery:expr, $edwards:expr, $tables:literal) => {
        mod $module {
            use proptest::prelude::*;
            use quadrille_testkit::model::{Edwards, Montgomery};
            use quadrille_testkit::random::{edge_words, seeded};

            use super::*;

            proptest! {
                #![proptest_config(seeded(12))]

                #[test]
                fn ladders_match_the_model(
                    k in prop::array::uniform4(edge_words::<$len>()),
                    x in prop::array::uniform4(edge_words::<$len>()),
                ) {
                    ladders::check::<$curve>(&$montgomery, k, x);
                }

                #[test]
                fn edwards_schedules_match_the_model(a in 0..200u32, b in 0..200u32) {
                    edwards::check_schedules::<$curve>(&$edwards, a, b);
                }
            }

            #[test]
            fn right_to_left_ladders_match_affine_arithmetic() {
                x_line::check_ladders::<$curve>(&$montgomery);
            }

            #[test]
            fn recovered_points_match_affine_arithmetic() {
                x_line::check_recovery::<$curve>(&$montgomery);
            }

            #[test]
            fn fixed_base_matches_the_model_with_any_table() {
                edwards::check_fixed_base::<$curve>(&$edwards, <$curve>::SMALL_SHAPE);
            }

            #[test]
            fn tables_are_as_generated() {
                let (name, model) = ($tables, $edwards);
                tables::check(name, &tables::edwards::<$curve>(&model, <$curve>::SHAPE));
                let small = tables::edwards::<$curve>(&model, <$curve>::SMALL_SHAPE);
                tables::check(&format!("{name}-small"), &small);
            }

            #[test]
            fn scalars_match_big_integers() {
                scalars::check::<$curve, $len>();
            }

            #[test]
            fn limbs_keep_their_bounds_through_every_formula() {
                ladders::prove::<$curve>();
                edwards::prove::<$curve>();
            }
        }
    };
}

curve!(
    curve25519,
    quadrille_curve::Curve25519,
    4,
    Montgomery::curve25519(),
    Edwards::edwards25519(),
    "edwards25519"
);

/// The tests of a curve on which signatures are verified. `$counts` are its tables' odd multiples.
macro_rules! signature_curve {
    ($module:ident, $curve:ty, $len:literal, $edwards:expr, $tables:literal, $counts:expr) => {
        mod $module {
            use quadrille_testkit::model::Edwards;

            use super::*;

            #[test]
            fn odd_multiples_are_as_generated() {
                vartime::check_tables::<$curve>(&$edwards, $tables, $counts);
            }

            #[test]
            fn sliding_windows_add_up_to_the_scalar() {
                vartime::check_windows::<$len>();
            }

            #[test]
            fn fractions_are_short_and_equal_the_scalar() {
                vartime::check_fractions::<$curve, $len>();
            }

            #[test]
            fn straus_and_pippenger_match_the_model() {
                vartime::check_sums::<$curve>(&$edwards);
            }

            #[test]
            fn a_sum_in_each_lane_matches_the_model() {
                vartime::check_sum_each::<$curve>(&$edwards);
            }

            #[test]
            fn a_table_made_at_run_time_matches_the_model() {
                vartime::check_precompute::<$curve>(&$edwards);
            }
        }
    };
}

signature_curve!(
    verify25519,
    quadrille_curve::Curve25519,
    4,
    Edwards::edwards25519(),
    "edwards25519",
    [64, 8]
);

curve!(
    curve448,
    quadrille_curve::Curve448,
    7,
    Montgomery::curve448(),
    Edwards::twisted448(),
    "twisted448"
);
signature_curve!(
    verify448,
    quadrille_curve::Curve448,
    7,
    Edwards::twisted448(),
    "twisted448",
    [64, 8]
);
