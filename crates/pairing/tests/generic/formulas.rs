//! What the public API cannot reach: each case of decompression, and the thesis's other variants.

use quadrille_field::Work;
use quadrille_field::pairing::{TowerJob, run_in_software};
use quadrille_pairing::testing::*;
use quadrille_testkit::bn::{Fp2, Fp12};

use super::common::{backends, pairs};
use super::subject::*;

/// Restores two elements, from all but their coefficients of 1 and w³.
struct Decompress([Coefficients; 2]);

impl Formula for Decompress {
    type Output = [Coefficients; 2];

    #[inline(always)]
    fn run<E: Extension, W: Walk<E>>(self, e: E) -> [Coefficients; 2] {
        let mut elements = self.0.map(|g| e.load(&[g[1], g[1], g[2], g[2], g[4], g[5]]));
        e.decompress(&mut elements);
        elements.map(|element| e.stored(&element))
    }
}

/// A member of the cyclotomic subgroup whose g2, the coefficient of w, is 0. With g3 = t·g4, the
/// subgroup's equations give g4 = 6t/(8 + ξt³) and ξ·g5² = 2g3 - 3g4².
fn without_g2() -> Fp12 {
    let bn = &*MODEL;
    let real = |it: u8| bn.element(it, 0u8);
    let member = |t: Fp2| {
        let g4 = t.times(6) / (real(8) + &(&t * &t) * &(&t * &bn.xi));
        let (g3, square) = (&t * &g4, &g4 * &g4);
        let g5 = (&(g3.times(2) - square.times(3)) / &bn.xi).sqrt()?;
        let (g0, g1) = (real(1) - &square.times(2) / &g3, &(&g4 * &g5).times(2) / &g3);
        Some([g0, real(0), g4, g1, g3, g5])
    };
    (1..).map(real).find_map(member).unwrap()
}

#[test]
fn every_case_of_decompression_is_right() {
    let (bn, rare) = (&*MODEL, without_g2());
    assert_eq!(bn.pow(&rare, &(bn.p.pow(4) - bn.p.pow(2) + 1u8)), bn.constant(1));
    let cases = [bn.mul(&rare, &rare), rare, bn.constant(1)].map(|g| g.map(|it| it.stored()));
    assert_ne!(cases[0][1], [[0; 4]; 2]);
    for backend in backends() {
        for both in cases.iter().flat_map(|&first| cases.map(|second| [first, second])) {
            let backend = Backend::for_tower(Some(backend), Work::SecretPoint);
            assert_eq!(backend.run_tower::<Prime, _>(Single(Decompress(both))), both, "{backend}");
        }
    }
}

#[test]
fn the_other_variants_give_the_same_value() {
    fn run<J: TowerJob<Prime>>(job: J) -> J::Output {
        Backend::for_tower(None, Work::Serial).run_tower(job)
    }
    let (p, q) = pairs(1, 6).0[0];
    let ([x, y], twisted) = (MODEL.point(&p.to_bytes()).unwrap(), MODEL.point(&q.to_bytes()).unwrap());
    let pair = &[Arguments { p: [y.stored()[0], (-&x).stored()[0]], q: twisted.map(|it| it.stored()) }];
    let mut ends = [[[[0; 4]; 2]; 3]; 2];
    let (first, second) = ends.split_at_mut(1);
    let mut loops = vec![
        run(InJacobian(MillerLoop(pair, &[], first))),
        run(Basic(MillerLoop(pair, &[], second))),
        run_in_software::<Prime, _>(Single(MillerLoop(pair, &[], &mut []))),
    ];
    for backend in [Backend::avx2x4(), Backend::ifmax4()].into_iter().flatten() {
        let mut product = [loops[0].map(|_| [[0; 4]; 2])];
        backend.run_tower::<Prime, _>(OnFourLanes(MillerLoops(pair, &mut [], &mut product)));
        loops.extend(product);
    }
    for f in &loops {
        let value = run(Basic(FinalExponentiation(f))).map(|it| MODEL.from_stored(&it));
        assert_eq!(MODEL.value_bytes(&value), pairing(&p, &q).to_bytes());
    }
    let [first, second] = ends.map(|end| {
        let [x, y, z] = end.map(|it| MODEL.from_stored(&it));
        [&x / &z, &y / &z]
    });
    assert_eq!(first, second);
}
