//! Points the tests of `generic/` at bn254.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::sync::LazyLock;

pub(crate) use quadrille::bn254::*;
pub(crate) use quadrille_field::Bn254 as Prime;
use quadrille_testkit::bn::Bn;

pub(crate) static MODEL: LazyLock<Bn> = LazyLock::new(Bn::ethereum);
pub(crate) const NAME: &str = "bn254";
pub(crate) const ORDER: &str = "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
/// The least prime factor of G2's cofactor.
pub(crate) const SMALL_ORDER: u32 = 10069;
