//! Points the tests of `generic/` at bn254_nogami.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::sync::LazyLock;

pub(crate) use quadrille::bn254_nogami::*;
pub(crate) use quadrille_field::Bn254Nogami as Prime;
use quadrille_testkit::bn::Bn;

pub(crate) static MODEL: LazyLock<Bn> = LazyLock::new(Bn::nogami);
pub(crate) const NAME: &str = "bn254-nogami";
pub(crate) const ORDER: &str = "2523648240000001ba344d8000000007ff9f800000000010a10000000000000d";
/// The least prime factor of G2's cofactor.
pub(crate) const SMALL_ORDER: u32 = 13;
