//! The semi-reduced kernels of 2^127 - 1, on every combination of corner words.

use quadrille_field::{Fe, FieldBackend, P1271, P1271Squared, TestBackend, TestJob};
use quadrille_testkit::mersenne::Gaussian;

use crate::backends;

const SMALL: u32 = (1 << 20) - 1;

/// Every part whose words are corners. The last low word times `SMALL` ends in a full word.
fn corners() -> Vec<[u64; 2]> {
    let low = [0, 1, 1 << 63, u64::MAX - 1, u64::MAX, 0x1000_0100_0010_0001];
    let high = [0, 1, 1 << 62, (1 << 63) - 2, (1 << 63) - 1, 0x1000_0100_0010_0001];
    low.iter().flat_map(|&low| high.map(|high| [low, high])).collect()
}

/// Each result goes through one more sum, which a result above p would overflow.
struct Kernels<W>(W, W, W);

impl<F: quadrille_field::Field> TestJob<F> for Kernels<F::Words> {
    type Output = [F::Words; 5];

    fn run<B: FieldBackend<Field = F>>(self, backend: B) -> Self::Output {
        let [a, b, p] = [self.0, self.1, self.2].map(|words| Fe::splat(backend, &words));
        [(a + b).reduce(), (a - b).reduce(), a * b, a.square(), a.mul_small_add([SMALL; 4], &b)]
            .map(|result| (result + p).reduce().store()[0])
    }
}

fn on_words() -> Vec<TestBackend> {
    let one_lane =
        |backend: &TestBackend| matches!(backend, TestBackend::Cpu(cpu) if cpu.lanes() == 1);
    backends().into_iter().filter(one_lane).collect()
}

fn model(a: &[u64; 4], b: &[u64; 4]) -> [[u64; 4]; 5] {
    let (a, b) = (Gaussian::from_stored(a), Gaussian::from_stored(b));
    [a + b, a - b, a * b, a.square(), a * i64::from(SMALL).into() + b].map(Gaussian::stored)
}

#[test]
fn corners_of_the_prime_field_are_right() {
    let (corners, backends, p) = (corners(), on_words(), [u64::MAX, u64::MAX >> 1]);
    for (&a, &b) in corners.iter().flat_map(|a| corners.iter().map(move |b| (a, b))) {
        let expected = model(&[a[0], a[1], 0, 0], &[b[0], b[1], 0, 0]).map(|it| [it[0], it[1]]);
        for backend in &backends {
            assert_eq!(
                backend.run::<P1271, _>(Kernels(a, b, p)),
                expected,
                "{a:x?} {b:x?} on {backend}"
            );
        }
    }
}

#[test]
fn corners_of_the_extension_are_right() {
    let (corners, backends) = (corners(), on_words());
    let p = P1271Squared::from_parts([[u64::MAX, u64::MAX >> 1]; 2]);
    let n = corners.len();
    for i in 0..n.pow(3) {
        let [a0, a1, b0, b1] =
            [i, i / n, i / n / n, i + 5 * (i / n) + i / n / n].map(|i| corners[i % n]);
        let (a, b) = (P1271Squared::from_parts([a0, a1]), P1271Squared::from_parts([b0, b1]));
        let expected = model(&a, &b);
        for backend in &backends {
            let results = backend.run::<P1271Squared, _>(Kernels(a, b, p));
            assert_eq!(results, expected, "{a:x?} {b:x?} on {backend}");
        }
    }
}
