//! Longa's four curves, which no other crate has, beside graviola's X25519.

use quadrille::Backend;
use quadrille_testkit::random::TestRng;

use crate::race::{INPUTS, Side};
use crate::report::Report;
use crate::yardstick::{X25519, x25519};

/// As in the thesis, a product starts from an affine point and ends in one.
macro_rules! curve_rows {
    ($report:ident: $($module:ident)*) => {$({
        use quadrille::longa::$module::{Engine, Operation, Point, Scalar};

        let mut rng = TestRng(2011);
        let k = &[(); INPUTS].map(|()| Scalar::from_rng(&mut rng));
        let encodings = [(); INPUTS].map(|()| Point::mul_base(&Scalar::from_rng(&mut rng)).to_bytes());
        let p = &encodings.map(|encoding| Point::from_bytes(&encoding).unwrap());
        let row = |name: &str, ours| {
            $report.row(&format!("{} {name}", stringify!($module)), ours, X25519, x25519());
        };

        row("mul_vartime", Side::one(|i| p[i].mul_vartime(&k[i]).to_bytes()));
        row("mul", Side::one(|i| (p[i] * k[i]).to_bytes()));
        row("mul_base", Side::one(|i| Point::mul_base(&k[i]).to_bytes()));
        row("decode", Side::one(|i| Point::from_bytes(&encodings[i]).unwrap()));
        for backend in Backend::available() {
            let engine = Engine::pinned(backend);
            assert_eq!(engine.mul_vartime(&p[0], &k[0]), p[0] * k[0]);
            if engine.backend(Operation::MulVartime) == backend {
                let product = Side::one(move |i| engine.mul_vartime(&p[i], &k[i]).to_bytes());
                row(&format!("mul_vartime on {backend}"), product);
            }
        }
    })*};
}

pub fn rows(report: &Report) {
    curve_rows!(report: ted1271gls jac1271gls ted256189 jac256189);
}
