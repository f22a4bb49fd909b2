//! What operations use of the stack and the heap, and what they leave there.

use std::hint::black_box;

use quadrille_testkit::heap;
use quadrille_testkit::random::TestRng;
use quadrille_testkit::stack::{DeadStack, Pieces, elsewhere};

use super::common::engines;
use super::subject::{Engine, N, Point, PreparedBase, Scalar, W};

struct Inputs {
    message: [u8; W],
    scalars: [Scalar; 25],
    points: [Point; 25],
    base: PreparedBase,
    pieces: Pieces,
}

fn inputs() -> Box<Inputs> {
    elsewhere(|| {
        let (mut rng, mut pieces) = (TestRng(1), Pieces::default());
        let (message, scalars) = (rng.bytes(), [(); 25].map(|()| Scalar::from_rng(&mut rng)));
        let points = [(); 25].map(|()| Point::mul_base(&Scalar::from_rng(&mut rng)));
        pieces.add(&message).add(&points[0].to_bytes());
        scalars.iter().for_each(|k| _ = pieces.add(&k.to_bytes()));
        Box::new(Inputs { message, scalars, points, base: PreparedBase::new(&points[1]), pieces })
    })
}

/// Calls `check` with each operation. Results that are not among the pieces are dropped where they land.
fn operations(engine: Engine, inputs: &Inputs, check: impl Fn(&str, &mut (dyn FnMut() + Send))) {
    let Inputs { message, scalars, points, base, .. } = inputs;
    let (mut out, mut bytes) = (vec![Point::IDENTITY; 11], vec![[0; N]; 11]);
    check("mul", &mut || _ = black_box(engine.mul(&points[0], &scalars[0])));
    check("mul_base", &mut || _ = black_box(engine.mul_base(&scalars[0])));
    check("prepare_base", &mut || _ = black_box(engine.prepare_base(&points[0])));
    check("mul_prepared", &mut || _ = black_box(engine.mul_prepared(base, &scalars[0])));
    check("mul_batch", &mut || engine.mul_batch(&scalars[..11], &points[..11], &mut out).unwrap());
    check("a short sum", &mut || _ = black_box(engine.multiscalar_mul(&scalars[..2], &points[..2])));
    check("a long sum", &mut || _ = black_box(engine.multiscalar_mul(scalars, points)));
    check("to_bytes", &mut || _ = black_box(engine.point_to_bytes(&points[1])));
    check("to_bytes_batch", &mut || engine.point_to_bytes_batch(&points[..11], &mut bytes).unwrap());
    check("from_bytes", &mut || _ = black_box(engine.point_from_bytes(&bytes[1])));
    let mut decoding = Box::new(engine.point_from_bytes_batch(&bytes[1..]));
    check("from_bytes_batch", &mut || _ = black_box(decoding.next()));
    super::hashes::each(engine, message, &mut out, &check);
    if engine == Engine::new() {
        let mut inverses = scalars.to_vec();
        check("from_bytes_wide", &mut || _ = black_box(Scalar::from_bytes_wide(message)));
        check("from_rng", &mut || _ = black_box(Scalar::from_rng(&mut TestRng(2))));
        check("invert", &mut || _ = black_box(scalars[0].invert()));
        check("invert_batch", &mut || Scalar::invert_batch(&mut inverses).unwrap());
        let ([a, b, ..], [p, q, ..]) = (scalars, points);
        check("a product of scalars", &mut || _ = black_box(a * b));
        check("a sum of points", &mut || _ = black_box(p + q));
        check("double", &mut || _ = black_box(p.double()));
        check("a comparison", &mut || assert!(p != q && a != b));
    }
}

#[test]
fn nothing_is_left_on_the_stack() {
    let (inputs, failures) = (inputs(), std::sync::Mutex::new(Vec::new()));
    for engine in engines() {
        operations(engine, &inputs, |name, operation| {
            let stack = DeadStack::after(operation);
            let failure = stack.check_wiped(&inputs.pieces).and(stack.check_fits()).err();
            failures.lock().unwrap().extend(failure.map(|why| format!("{name} on {engine:?}: {why}")));
        });
    }
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn without_the_guard_the_scan_finds_secrets() {
    let inputs = inputs();
    let unguarded = || _ = black_box(inputs.points[0].mul_vartime(&inputs.scalars[0]));
    assert!(DeadStack::after(unguarded).count(&inputs.pieces) > 0);
}

#[test]
fn freed_memory_holds_no_secret() {
    let inputs = inputs();
    let Inputs { scalars, points, pieces, .. } = &*inputs;
    assert_eq!(pieces.count_in(&heap::freed(|| _ = Point::multiscalar_mul(scalars, points))), 0);
    assert!(pieces.count_in(&heap::freed(|| _ = Point::multiscalar_mul_vartime(scalars, points))) > 0);
    // All that a table leaves is the identity's coordinates.
    let table = heap::freed(|| drop(PreparedBase::new(&points[0])));
    assert!(table.len() > 4000 && table.iter().filter(|&&byte| byte != 0).count() <= 32);
}
