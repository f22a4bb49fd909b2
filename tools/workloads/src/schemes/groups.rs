//! The groups of prime order, whose points may be as secret as their scalars.

macro_rules! workloads {
    ($name:literal, [$($module:ident)::+], $point:ident, $engine:ident, $operation:ident $(, $hashes:ident)?) => {{
        use core::array::from_fn;

        use quadrille::Backend;
        use quadrille::$($module)::+::{
            $engine as Engine, $operation as Operation, $point as Point, Scalar,
        };

        use crate::case::Source;
        use crate::schemes::BATCH;
        use crate::workload::{DEFAULT, engine, workload};

        fn scalar(source: &mut Source) -> Scalar {
            Scalar::from_bytes_wide(&source.bytes())
        }

        fn terms(source: &mut Source) -> ([Scalar; BATCH], [Point; BATCH]) {
            (from_fn(|_| scalar(source)), [Point::mul_base(&scalar(source)); BATCH])
        }

        &[
            workload!(secret $name " group mul", Field, |case| {
                let (engine, ([k, ..], [p, ..])) = (engine!(case, Mul), terms(&mut case.secret));
                let product = case.span(|| engine.point_to_bytes(&engine.mul(&p, &k)));
                case.result(&product);
            }),
            workload!(secret $name " group base mul", Field, |case| {
                let (engine, k) = (engine!(case, MulBase), scalar(&mut case.secret));
                let product = case.span(|| engine.point_to_bytes(&engine.mul_base(&k)));
                case.result(&product);
            }),
            workload!(secret $name " group batch" * BATCH, Field, |case| {
                let (engine, (k, p)) = (engine!(case, Batch), terms(&mut case.secret));
                let mut products = p;
                case.span(|| engine.mul_batch(&k, &p, &mut products)).unwrap();
                products.iter().for_each(|product| case.result(&product.to_bytes()));
            }),
            workload!(secret $name " group sum" * BATCH, Field, |case| {
                let (engine, (k, p)) = (engine!(case, Mul), terms(&mut case.secret));
                let sum = case.span(|| engine.multiscalar_mul(&k, &p));
                case.result(&sum.unwrap().to_bytes());
            }),
            workload!(secret $name " group decode and add", Field, |case| {
                let (engine, (_, [p, ..])) = (engine!(case, Encoding), terms(&mut case.secret));
                let encoding = (p + Point::GENERATOR).to_bytes();
                let sum = case.span(|| engine.point_from_bytes(&encoding).unwrap() + p);
                case.result(&sum.to_bytes());
            }),
            workload!(secret $name " group scalars", Only(DEFAULT), |case| {
                let wide = case.secret.bytes();
                let result = case.span(|| {
                    let k = Scalar::from_bytes_wide(&wide);
                    ((k + Scalar::ONE).invert().unwrap() * k - k).to_bytes()
                });
                case.result(&result);
            }),
            $(workload!(secret $name " group hash", Field, |case| {
                let (engine, message) = (engine!(case, HashToCurve), case.secret.bytes::<32>());
                let point = case.span(|| engine.hash_to_curve(&message, stringify!($hashes).as_bytes()));
                case.result(&point.unwrap().to_bytes());
            }),)?
            workload!(public $name " group vartime mul", Field, |case| {
                let (engine, ([k, ..], [p, ..])) = (engine!(case, MulVartime), terms(&mut case.public));
                let product = case.span(|| engine.point_to_bytes(&engine.mul_vartime(&p, &k)));
                case.result(&product);
            }),
        ]
    }};
}
pub(super) use workloads;
