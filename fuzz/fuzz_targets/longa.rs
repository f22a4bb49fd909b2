//! Longa's curves: decoding against the model, and each way to multiply against the others.

#![no_main]

use std::sync::LazyLock;

use quadrille::Backend;
use quadrille_testkit::longa::Curve;

macro_rules! curves {
    ($($module:ident)*) => {[$(|data: &[u8]| {
        use quadrille::longa::$module::{Engine, Point, Scalar};

        static MODEL: LazyLock<Curve> = LazyLock::new(|| Curve::named(stringify!($module)));
        let (encoding, data) = data.split_first_chunk::<64>()?;
        assert_eq!(Point::from_bytes(encoding).is_ok(), MODEL.decode(encoding).is_some());

        // Short inputs give short scalars, whose sums meet equal and opposite points.
        let (a, b) = data.split_at(data.len() / 2);
        let [a, b] = [a, b].map(|bytes| {
            let mut wide = [0; 64];
            wide.iter_mut().zip(bytes).for_each(|(wide, byte)| *wide = *byte);
            Scalar::from_bytes_wide(&wide)
        });
        let engine = Engine::pinned(Backend::available().nth(usize::from(encoding[0]) % Backend::available().count())?);
        let (point, expected) = (engine.mul_base(&a), Point::mul_base(&(a * b)));
        assert_eq!(engine.point_from_bytes(&point.to_bytes()), Ok(point));
        assert_eq!([engine.mul(&point, &b), engine.mul_vartime(&-point, &-b)], [expected; 2]);
        let sum = engine.multiscalar_mul_vartime(&[b, -a, b], &[point, point, Point::GENERATOR]);
        assert_eq!(sum, Ok(Point::mul_base(&(a * b - a * a + b))), "{engine:?}");
        Some(())
    }),*]};
}

/// The check of one curve, which needs enough bytes.
type Check = fn(&[u8]) -> Option<()>;

const CURVES: [Check; 4] = curves!(jac256189 ted256189 jac1271gls ted1271gls);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&choice, data)) = data.split_first() {
        CURVES[usize::from(choice) % 4](data);
    }
});
