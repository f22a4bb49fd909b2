//! Multiples of the base point G: from the Edwards tables or, under `small-tables`, by the
//! right-to-left ladder.

use quadrille_curve::montgomery::{FullPoint, XPoint};

use crate::engine::{Engine, Operation};
use crate::parameters::{Curve, Scalar, Serial};

// In both forms `multiply_x` gives x(kG), and `multiply` gives kG. Unless k is `SECRET`, they may
// take variable time.
cfg_select! {
    feature = "small-tables" => {
        use quadrille_curve::montgomery::right_to_left::{self, Accumulators};
        use quadrille_field::{FieldBackend, Job, P25519, Work};

        struct Multiply<'a>(&'a Scalar);

        impl Job<P25519> for Multiply<'_> {
            type Output = Accumulators<Curve>;

            const WORK: Work = Work::Chain;

            #[inline(always)]
            fn run<B: FieldBackend<Field = P25519>>(self, backend: B) -> Self::Output {
                right_to_left::multiply_base::<Curve, B>(backend, &Curve::LADDER_TABLE, self.0)
            }
        }

        fn ladder(engine: Engine, k: &Scalar) -> Accumulators<Curve> {
            engine.backend(Operation::Sign).within(crate::BUILD).run(Multiply(k))
        }

        pub(crate) fn multiply_x<const SECRET: bool>(engine: Engine, k: &Scalar) -> XPoint<Serial> {
            ladder(engine, k).x()
        }

        pub(crate) fn multiply<const SECRET: bool>(engine: Engine, k: &Scalar) -> FullPoint<Serial> {
            ladder(engine, k).point(&Curve::LADDER_TABLE)
        }
    }
    _ => {
        use quadrille_curve::edwards::EdwardsCurve;
        use quadrille_curve::edwards::fixed_base_vartime::Term;
        use quadrille_curve::montgomery::XdhCurve;
        use quadrille_curve::ops::{edwards_vartime::TabledSum, products::FixedBase};
        use quadrille_field::words::from_hex;

        use crate::parameters::{Element, element};

        /// The root of -486664 that takes the Edwards base point to G (RFC 7748, section 4.1).
        const ROOT: [u64; 4] =
            from_hex("70d9120b9f5ff9442d84f723fc03b0813a5e2c2eb482e57d3391fb5500ba81e7");

        /// X, Y and Z of kG on edwards25519.
        fn edwards<const SECRET: bool>(engine: Engine, k: &Scalar) -> [Element; 3] {
            if SECRET {
                let backend = engine.backend(Operation::Sign);
                let [x, y, z, _] = &engine.0.run_on(backend, FixedBase::of_generator(k.words()));
 return [x, y, z].map(element);
            }
            let term = Term { table: Curve::BASE_TABLE, scalar: k.words(), negative: false };
            let sum = engine.0.run(TabledSum(&[term]));
            [sum.x, sum.y, sum.z]
        }

        pub(crate) fn multiply_x<const SECRET: bool>(engine: Engine, k: &Scalar) -> XPoint<Serial> {
            Curve::from_edwards(&edwards::<SECRET>(engine, k))
        }

        /// By v = √-486664 · u/x.
        pub(crate) fn multiply<const SECRET: bool>(engine: Engine, k: &Scalar) -> FullPoint<Serial> {
            let [x, y, z] = edwards::<SECRET>(engine, k);
            FullPoint { x: (z + y) * x, y: (z + y) * z * element(&ROOT), z: (z - y) * x }
        }
    }
}
