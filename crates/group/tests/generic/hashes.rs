//! The hashes of a group, as operations on a secret message.

use std::hint::black_box;

use super::common::Check;
use super::subject::{Engine, Point, Scalar};

/// Calls `check` with each. The batch fills `out`.
pub(crate) fn each(engine: Engine, message: &[u8], out: &mut [Point], check: Check<'_>) {
    let messages = vec![message; out.len()];
    check("hash_to_curve", &mut || _ = black_box(engine.hash_to_curve(message, b"tag")));
    check("its batch", &mut || engine.hash_to_curve_batch(&messages, b"tag", out).unwrap());
    check("hash_to_scalar", &mut || _ = black_box(Scalar::hash_to_scalar(message, b"tag")));
}
