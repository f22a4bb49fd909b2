//! Every method of multiplication, on points whose logarithms are known.

use quadrille_platform::Microarchitecture;
use quadrille_testkit::heap;

use super::common::{edge_scalars, engines, expected_sum, terms};
use super::subject::{Engine, Point, PreparedBase, Scalar};

#[test]
fn single_products_agree() {
    let (scalars, (_, points, logarithms)) = (edge_scalars(), terms(2, 0));
    for (point, logarithm) in points.iter().zip(logarithms).chain([(&Point::GENERATOR, Scalar::ONE)]) {
        let expected: Vec<_> = scalars.iter().map(|k| Point::mul_base(&(k * logarithm))).collect();
        for engine in engines() {
            let base = engine.prepare_base(point);
            assert_eq!(base.point(), point);
            for (k, &expected) in scalars.iter().zip(&expected) {
                let found = [
                    engine.mul(point, k),
                    engine.mul_vartime(point, k),
                    engine.mul_prepared(&base, k),
                    engine.mul_base(&(k * logarithm)),
                ];
                assert_eq!(found, [expected; 4], "{engine:?}");
            }
        }
        let base = PreparedBase::from(point);
        assert_eq!([&base * scalars[20], scalars[20] * base.clone()], [expected[20]; 2]);
    }
}

#[test]
fn a_batch_has_each_product() {
    let (scalars, points, logarithms) = terms(133, 0);
    let expected: Vec<_> = scalars.iter().zip(&logarithms).map(|(k, it)| Point::mul_base(&(k * it))).collect();
    let check = |engine: Engine, count: usize| {
        let mut out = vec![Point::GENERATOR; count];
        engine.mul_batch(&scalars[..count], &points[..count], &mut out).unwrap();
        assert_eq!(out, expected[..count], "{engine:?}");
    };
    for engine in engines() {
        [0, 1, 3, 5, 11, 18].into_iter().for_each(|count| check(engine, count));
    }
    // Enough for two threads.
    check(Engine::new(), 133);
}

#[test]
fn sums_of_any_length_are_right() {
    for (seed, count) in (0..).zip([0, 1, 2, 2, 3, 7, 10, 15, 16, 25, 64, 137, 200]) {
        let (scalars, points, logarithms) = terms(count, seed);
        let expected = expected_sum(&scalars, &logarithms);
        for engine in engines() {
            let what = format!("{count} on {engine:?}");
            assert_eq!(engine.multiscalar_mul_vartime(&scalars, &points), Ok(expected), "{what}");
            if count <= 25 || engine == Engine::new() {
                assert_eq!(engine.multiscalar_mul(&scalars, &points), Ok(expected), "{what}");
            }
        }
    }
}

/// Equal and opposite terms meet in every addition, and the points need no inversion.
#[test]
fn sums_that_cancel_or_repeat_are_right() {
    let (scalars, points, _) = terms(1, 9);
    let (k, point) = (scalars[0], Point::from_bytes(&points[0].to_bytes()).unwrap());
    for count in [2, 4, 200] {
        let alternating: Vec<_> = (0..count).map(|i| if i % 2 == 0 { point } else { -point }).collect();
        let cases = [
            (vec![k; count], alternating, Point::IDENTITY),
            (vec![k; count], vec![point; count], point * (k * Scalar::from(count as u64))),
            (vec![k; count], vec![Point::IDENTITY; count], Point::IDENTITY),
            (vec![Scalar::ZERO; count], vec![point; count], Point::IDENTITY),
        ];
        for (scalars, points, expected) in cases {
            assert_eq!(Point::multiscalar_mul(&scalars, &points), Ok(expected));
            for engine in engines() {
                assert_eq!(engine.multiscalar_mul_vartime(&scalars, &points), Ok(expected));
            }
        }
    }
}

#[test]
fn threads_share_a_long_sum() {
    let (scalars, points, logarithms) = terms(1100, 5);
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let sum = pool.install(|| Point::multiscalar_mul_vartime(&scalars, &points));
        assert_eq!(sum, Ok(expected_sum(&scalars, &logarithms)));
        let sum = pool.install(|| Point::multiscalar_mul(&scalars[..200], &points[..200]));
        assert_eq!(sum, Ok(expected_sum(&scalars[..200], &logarithms)));
    }
}

#[test]
#[ignore = "takes up to a minute"]
fn a_million_terms_take_bounded_memory() {
    let (scalars, points, logarithms) = terms(1_000_000, 1);
    let expected = Ok(expected_sum(&scalars, &logarithms));
    // On one thread, since the heap is counted for each.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let peak = heap::peak(|| assert_eq!(Point::multiscalar_mul_vartime(&scalars, &points), expected));
        assert!(peak < 64 << 20, "{peak} bytes");
        let peak = heap::peak(|| assert_eq!(Point::multiscalar_mul(&scalars, &points), expected));
        assert!(peak < 1 << 20, "{peak} bytes");
    });
}

#[test]
fn slices_of_different_lengths_are_refused() {
    let (scalars, points, _) = terms(3, 0);
    let mut out = [Point::GENERATOR; 3];
    let errors = [
        Point::multiscalar_mul(&scalars, &points[..2]).map(drop),
        Point::multiscalar_mul_vartime(&scalars, &points[..2]).map(drop),
        Point::mul_batch(&scalars, &points[..2], &mut out),
        Point::mul_batch(&scalars, &points, &mut out[..2]),
    ];
    for error in errors {
        assert!(error.unwrap_err().to_string().contains("length 3, and another 2"));
    }
    assert_eq!(out, [Point::GENERATOR; 3]);
}

/// A default program links only what the tuning table can choose.
#[test]
fn every_kind_of_core_finds_its_jobs_compiled() {
    let (scalars, points, logarithms) = terms(30, 2);
    Microarchitecture::as_each(|_| {
        for count in [1, 2, 3, 30] {
            let (scalars, points) = (&scalars[..count], &points[..count]);
            let (expected, mut out) = (expected_sum(scalars, &logarithms), points.to_vec());
            Point::mul_batch(scalars, points, &mut out).unwrap();
            let mut encodings = vec![[0; _]; count];
            Point::to_bytes_batch(&out, &mut encodings).unwrap();
            let sums = [
                Point::from_bytes_batch(&encodings).sum(),
                Point::multiscalar_mul(scalars, points),
                Point::multiscalar_mul_vartime(scalars, points),
            ];
            assert_eq!(sums, [Ok(expected); 3]);
        }
        assert_eq!(PreparedBase::new(&points[0]) * scalars[0], points[0] * scalars[0]);
    });
}
