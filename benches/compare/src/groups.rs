//! ristretto255 and edwards25519 beside curve25519-dalek, and decaf448 beside crrl.

use std::hint::black_box;

use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoBasepointTable};
use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use curve25519_dalek::{EdwardsPoint, RistrettoPoint};
use quadrille::ristretto255::{Engine, Operation, Point, PreparedBase, Scalar};
use quadrille::{Backend, decaf448, edwards25519};
use quadrille_testkit::random::TestRng;

use crate::race::{INPUTS, Side};
use crate::report::Report;

const DALEK: &str = "curve25519-dalek";
const DST: &[u8] = b"quadrille-compare";

pub fn rows(report: &Report) {
    ristretto255(report);
    hashing(report);
    decaf448(report);
}

fn ristretto255(report: &Report) {
    let mut rng = TestRng(9496);
    let uniform: Vec<[u8; 64]> = (0..1024).map(|_| rng.bytes()).collect();
    let k: Vec<_> = uniform.iter().map(|_| Scalar::from_rng(&mut rng)).collect();
    let p: Vec<_> = uniform.iter().map(Point::from_uniform_bytes).collect();
    let their_k: Vec<_> =
        k.iter().map(|k| curve25519_dalek::Scalar::from_bytes_mod_order(k.to_bytes())).collect();
    let their_p: Vec<_> = uniform.iter().map(RistrettoPoint::from_uniform_bytes).collect();
    let encodings: Vec<_> = p.iter().map(Point::to_bytes).collect();

    // A row of operations that give points, of which each call stands for `items`.
    let row = |name: &str,
               items,
               ours: &dyn Fn(usize) -> Point,
               theirs: &dyn Fn(usize) -> RistrettoPoint| {
        let name = format!("ristretto255 {name}");
        if report.wants(&name) {
            assert_eq!(ours(1).to_bytes(), theirs(1).compress().0, "{name}");
            report.row(&name, Side::each_of(items, ours), DALEK, Side::each_of(items, theirs));
        }
    };
    row("mul", 1, &|i| p[i] * k[i], &|i| their_p[i] * their_k[i]);
    row("mul_base", 1, &|i| Point::mul_base(&k[i]), &|i| RistrettoPoint::mul_base(&their_k[i]));
    let (base, table) = (PreparedBase::new(&p[0]), RistrettoBasepointTable::create(&their_p[0]));
    row("mul of a prepared base", 1, &|i| &base * k[i], &|i| &table * &their_k[i]);
    row("prepare a base", 1, &|i| *PreparedBase::new(&p[i]).point(), &|i| {
        RistrettoBasepointTable::create(&their_p[i]).basepoint()
    });
    row("add", 1, &|i| p[i] + p[i + 1], &|i| their_p[i] + their_p[i + 1]);
    row(
        "vartime aG + bP",
        1,
        &|i| Point::multiscalar_mul_vartime(&k[i..i + 2], &[Point::GENERATOR, p[i]]).unwrap(),
        &|i| {
            RistrettoPoint::vartime_double_scalar_mul_basepoint(
                &their_k[i + 1],
                &their_p[i],
                &their_k[i],
            )
        },
    );
    for n in [16, 64, 1024] {
        row(
            &format!("vartime sum of {n}"),
            1,
            &|_| Point::multiscalar_mul_vartime(&k[..n], &p[..n]).unwrap(),
            &|_| RistrettoPoint::vartime_multiscalar_mul(&their_k[..n], &their_p[..n]),
        );
    }
    for n in [2, 256] {
        row(
            &format!("sum of {n}"),
            1,
            &|_| Point::multiscalar_mul(&k[..n], &p[..n]).unwrap(),
            &|_| RistrettoPoint::multiscalar_mul(&their_k[..n], &their_p[..n]),
        );
    }
    let batch = |i| {
        let mut out = [Point::IDENTITY; INPUTS];
        Point::mul_batch(&k[..INPUTS], &p[..INPUTS], &mut out).unwrap();
        black_box(out)[i]
    };
    row("mul batch of 16, each", INPUTS, &batch, &|i| {
        black_box(std::array::from_fn::<_, INPUTS, _>(|i| their_p[i] * their_k[i]))[i]
    });
    row("from_bytes", 1, &|i| Point::from_bytes(&encodings[i]).unwrap(), &|i| {
        CompressedRistretto(encodings[i]).decompress().unwrap()
    });
    row("from_uniform_bytes", 1, &|i| Point::from_uniform_bytes(&uniform[i]), &|i| {
        RistrettoPoint::from_uniform_bytes(&uniform[i])
    });
    report.row(
        "ristretto255 to_bytes",
        Side::one(|i| p[i].to_bytes()),
        DALEK,
        Side::one(|i| their_p[i].compress()),
    );
    report.row(
        "ristretto255 scalar product",
        Side::one(|i| k[i] * k[i + 1]),
        DALEK,
        Side::one(|i| their_k[i] * their_k[i + 1]),
    );

    type Timed<'a> = &'a dyn Fn(Engine, usize) -> Point;
    let by_backend: [(&str, Operation, Timed<'_>); 3] = [
        ("mul", Operation::Mul, &|engine, i| engine.mul(&p[i], &k[i])),
        ("mul_base", Operation::MulBase, &|engine, i| engine.mul_base(&k[i])),
        ("vartime sum of 1024", Operation::MultiscalarMulVartime, &|engine, _| {
            engine.multiscalar_mul_vartime(&k, &p).unwrap()
        }),
    ];
    for (name, operation, timed) in by_backend {
        let running =
            Backend::available().filter(|&it| Engine::pinned(it).backend(operation) == it);
        let sides =
            running.map(|it| (it.to_string(), Side::one(move |i| timed(Engine::pinned(it), i))));
        report.columns("backend", &format!("ristretto255 {name}"), sides);
    }
}

fn hashing(report: &Report) {
    use edwards25519::Point;

    let messages = [(); INPUTS].map({
        let mut rng = TestRng(9380);
        move |()| rng.bytes::<32>()
    });
    let ours = |i: usize| Point::hash_to_curve(&messages[i], DST).unwrap();
    let theirs = |i: usize| EdwardsPoint::hash_to_curve::<sha2::Sha512>(&[&messages[i]], &[DST]);
    (0..INPUTS).for_each(|i| assert_eq!(ours(i).to_bytes(), theirs(i).compress().0));
    report.row("edwards25519 hash to curve", Side::one(ours), DALEK, Side::one(theirs));

    let (slices, mut out) = (messages.each_ref().map(|it| &it[..]), [Point::IDENTITY; INPUTS]);
    let batch =
        Side::each_of(INPUTS, |_| Point::hash_to_curve_batch(&slices, DST, black_box(&mut out)));
    report.row(
        "edwards25519 hash batch of 16, each",
        batch,
        "curve25519-dalek, one",
        Side::one(theirs),
    );
    if let Some(adx) = Backend::adx().map(edwards25519::Engine::pinned) {
        let apart = Side::one(|i| adx.hash_to_curve(&messages[i], DST));
        report.row("edwards25519 hash to curve on Adx", apart, DALEK, Side::one(theirs));
    }
}

fn decaf448(report: &Report) {
    use crrl::decaf448 as peer;
    use decaf448::{Point, Scalar};

    let mut rng = TestRng(448);
    let uniform = [(); INPUTS].map(|()| rng.bytes::<112>());
    let k = [(); INPUTS].map(|()| Scalar::from_rng(&mut rng));
    let their_k = k.map(|k| peer::Scalar::decode(&k.to_bytes()).unwrap());
    let (p, their_p) = (
        uniform.each_ref().map(Point::from_uniform_bytes),
        uniform.map(|it| peer::Point::one_way_map(&it)),
    );
    let row = |name: &str, ours: &dyn Fn(usize) -> Point, theirs: &dyn Fn(usize) -> peer::Point| {
        assert_eq!(ours(1).to_bytes(), theirs(1).encode(), "{name}");
        report.row(&format!("decaf448 {name}"), Side::one(ours), "crrl", Side::one(theirs));
    };
    row("mul", &|i| p[i] * k[i], &|i| their_p[i] * their_k[i]);
    row("mul_base", &|i| Point::mul_base(&k[i]), &|i| peer::Point::mulgen(&their_k[i]));
    row("from_uniform_bytes", &|i| Point::from_uniform_bytes(&uniform[i]), &|i| {
        peer::Point::one_way_map(&uniform[i])
    });
}
