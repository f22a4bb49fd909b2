//! The surface of Gaudry and Schost, "Genus 2 point counting over prime fields".

use quadrille_field::P1271;
use quadrille_field::words::from_hex;

use crate::curve::Curve;
use crate::models::kummer::KummerSurface;
use crate::ops::dispatch::compile;
use crate::ops::kummer::{SurfaceLadder, SurfaceLadderEach};

/// The squared Kummer surface over GF(2^127 - 1) whose neutral point is (-11 : 22 : 19 : 3).
#[derive(Clone, Copy, Debug)]
pub struct GaudrySchost;

impl Curve for GaudrySchost {
    type Field = P1271;
}

impl KummerSurface for GaudrySchost {
    const NEUTRAL: [[u64; 2]; 4] = [[11, 0], [22, 0], [19, 0], [3, 0]];
    const RECIPROCALS: [u32; 4] = [114, 57, 66, 418];
    const DUAL_RECIPROCALS: [u32; 4] = [833, 2499, 1617, 561];
    /// 65/41, 1/25, -235/299 and -344574175176/93926925625.
    const EQUATION: [[u64; 2]; 4] = [
        from_hex("6d44aed44aed44aed44aed44aed44aee"),
        from_hex("3d70a3d70a3d70a3d70a3d70a3d70a3d"),
        from_hex("28ab3cca0f694fa01b65e2e3beee0522"),
        from_hex("1c0f8de418b6e710e063c090f877e561"),
    ];
}

compile! {
    GaudrySchost:
    SurfaceLadder,
    SurfaceLadderEach,
}
