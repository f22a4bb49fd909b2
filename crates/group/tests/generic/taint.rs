//! No secret steers a branch or an address, on any backend.

use std::hint::black_box;

use quadrille_testkit::taint;
use subtle::ConstantTimeEq;

use super::common::{engines, terms};
use super::subject::{N, Point, S, Scalar, W};

#[test]
#[ignore = "needs Valgrind"]
fn secrets_steer_nothing() {
    let (mut scalars, mut points, _) = terms(25, 0);
    let (mut encodings, mut wide) = ([0, 2, 3].map(|i| points[i].to_bytes()), [9; W]);
    let (mut narrow, expected) = ([1; S], points[0] * scalars[0]);
    taint::secret(&mut scalars[..]);
    taint::secret(&mut points[..]);
    taint::secret(&mut encodings);
    taint::secret(&mut wide);
    taint::secret(&mut narrow);
    taint::assert_clean("scalars and sums", || {
        let (a, b) = (Scalar::from_bytes_wide(&wide), Scalar::from_bytes(&narrow).unwrap());
        let mut inverses = [a * b - a, -b + a];
        Scalar::invert_batch(&mut inverses).unwrap();
        let sum = (points[0] + points[1] - -points[2]).double();
        black_box((inverses, a.invert().unwrap().to_bytes(), a.ct_eq(&b), sum.ct_eq(&points[0])));
    });
    for engine in engines() {
        let mut product = taint::assert_clean(&format!("{engine:?}"), || {
            let (mut out, mut bytes) = ([Point::IDENTITY; 8], [[0; N]; 3]);
            let count = engine.backend(super::subject::Operation::Batch).lanes();
            engine.mul_batch(&scalars[..count], &points[..count], &mut out[..count]).unwrap();
            engine.point_to_bytes_batch(&out[..3], &mut bytes).unwrap();
            super::hashes::each(engine, &wide, &mut out[..2], &|_, operation| operation());
            black_box((
                engine.multiscalar_mul(&scalars, &points).unwrap(),
                engine.mul_prepared(&engine.prepare_base(&points[0]), &scalars[0]),
                engine.point_to_bytes(&engine.mul_base(&scalars[0])),
                engine.point_from_bytes_batch(&encodings).flatten().count(),
                (out, bytes),
            ));
            engine.mul(&points[0], &scalars[0])
        });

        // The taint went all the way through: using a result unmarked is reported.
        assert!(taint::count_leaks(|| black_box(&[0u8; 256])[usize::from(product.to_bytes()[1])]).1 > 0);
        taint::public(&mut product);
        assert_eq!(product, expected);
    }
}
