//! Every schedule of the Kummer ladder, with both orders of products.

use std::array::from_fn;

use proptest::prelude::*;
use quadrille_curve::GaudrySchost;
use quadrille_curve::kummer::{Formulas, SCALAR_BITS, ladder, ladder_four_way, ladders};
use quadrille_field::{FieldBackend, Loaded, P1271, TestJob};
use quadrille_testkit::kummer as model;
use quadrille_testkit::mersenne::Gaussian;
use quadrille_testkit::random::{edge_words, integer, seeded};

use crate::{backends, truncate};

type Coordinates = [[u64; 2]; 4];

/// Two scalars and two points, which the lanes take in turn.
struct Ladders([[u64; 4]; 2], [[[u64; 2]; 3]; 2], Formulas);

impl TestJob<P1271> for Ladders {
    /// The results of the schedules for one ladder, and then of each lane's own.
    type Output = (Vec<Coordinates>, Vec<Coordinates>);

    fn run<B: FieldBackend<Field = P1271>>(self, backend: B) -> Self::Output {
        let Self(k, ratios, formulas) = &self;
        let mut single = vec![ladder::<GaudrySchost, B>(backend, &ratios[0], &k[0], *formulas)];
        if const { B::LANES == 8 } {
            single.push(ladder_four_way::<GaudrySchost, B>(backend, &ratios[0], &k[0], *formulas));
        }
        let ratios = from_fn(|i| Loaded::new(backend, &B::lanes(|lane| ratios[lane % 2][i])));
        let each =
            ladders::<GaudrySchost, B, _>(&ratios, &B::lanes(|lane| &k[lane % 2]), *formulas);
        let each = each.map(|coordinate| coordinate.store());
        (single, (0..B::LANES).map(|lane| each.map(|words| words[lane])).collect())
    }
}

fn real(&[low, high]: &[u64; 2]) -> Gaussian {
    Gaussian::from_stored(&[low, high, 0, 0])
}

/// The ladders hold a point with x negated.
fn encode(coordinates: &Coordinates) -> [u8; 48] {
    let [x, y, z, t] = coordinates.each_ref().map(real);
    model::encode(&[-x, y, z, t])
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn ladders_match_the_model(
        k in prop::array::uniform2(edge_words::<4>()),
        ratios in prop::array::uniform2(prop::array::uniform3(edge_words::<2>())),
    ) {
        let k = k.map(|k| truncate(k, SCALAR_BITS));
        let ratios = ratios.map(|point| point.map(|ratio| truncate(ratio, 127)));
        let expected: [_; 2] = from_fn(|i| {
            model::encode(&model::multiply(&integer(&k[i]), ratios[i].map(|ratio| -real(&ratio))))
        });
        for backend in backends() {
            for formulas in [Formulas::Gaudry, Formulas::Bernstein] {
                let (single, each) = backend.run(Ladders(k, ratios, formulas));
                for (i, result) in single.iter().map(|it| (0, it)).chain(each.iter().enumerate()) {
                    assert_eq!(encode(result), expected[i % 2], "{formulas:?} on {backend}");
                }
            }
        }
    }
}
