//! The word kernels on raw limbs, up to the very ends of their stated ranges, which loaded
//! elements rarely reach.

use num_bigint::BigUint;
use proptest::prelude::*;
use quadrille_field::{
    FieldBackend, Kernels, P256, P384, P448, P25519, P256189, Sign, TestBackend, TestJob,
};
use quadrille_testkit::random::{edge_words, integer, seeded};

use crate::{backends, field, words};

const SMALL: u32 = (1 << 20) - 1;

/// Two loose elements, and the bound of reduced ones.
struct RawLimbs<P: Kernels>(P::Words, P::Words, BigUint);

impl<P: Kernels> TestJob<P> for RawLimbs<P> {
    type Output = ();

    fn run<B: FieldBackend<Field = P>>(self, backend: B) {
        // A saturated backend loads words as they are. Longer limbs are for the proof of bounds.
        if const { size_of::<B::Limbs>() > size_of::<P::Words>() } {
            return;
        }
        let (f, bound) = (field::<P>(), self.2);
        let (x, y) = (integer(self.0.as_ref()), integer(self.1.as_ref()));
        let load = |value: &BigUint| backend.load(&B::lanes(|_| words(value)));
        let check = |name: &str, limbs: B::Limbs, expected: BigUint| {
            assert_eq!(integer(backend.store(&limbs)[0].as_ref()), expected % &f.p, "{name}");
        };
        // A product of stored forms has their factor once too often.
        let product = |value: BigUint| f.div(&value, &integer(P::ONE.as_ref()));
        let (a, b, k) = (load(&x), load(&y), SMALL);
        check("mul", backend.mul(&a, &b), product(&x * &y));
        check("square", backend.square(&a), product(&x * &x));
        check("mul_small_add", backend.mul_small_add(&a, [k; 4], &b), &x * k + &y);
        check("reduce", backend.reduce(&a), x.clone());

        let reduced =
            |value: BigUint| if value < bound { value } else { &bound - 1u8 - value % 64u8 };
        let (x, y) = (reduced(x), reduced(y));
        let signed = |sign| backend.reduce(&backend.add_signed(&load(&x), &load(&y), [sign; 4]));
        check("add", signed(Sign::Plus), &x + &y);
        check("sub", signed(Sign::Minus), f.sub(&x, &y));
    }
}

/// What a reduced element is below. Kernels in assembly leave more over 2^255 than the portable ones.
fn p25519_bound(backend: TestBackend) -> BigUint {
    let excess: u32 = match &*backend.to_string() {
        "Aarch64" | "Mulx" | "Adx" => 213,
        "Umaal" => 245,
        _ => 32,
    };
    (BigUint::from(1u8) << 255) + (BigUint::from(1u8) << excess)
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn p25519_carries_are_right(a in edge_words(), b in edge_words()) {
        for backend in backends() {
            backend.run(RawLimbs::<P25519>(a, b, p25519_bound(backend)));
        }
    }

    #[test]
    fn p256_carries_are_right(a in edge_words(), b in edge_words()) {
        for backend in backends() {
            backend.run(RawLimbs::<P256>(a, b, field::<P256>().p));
        }
    }

    #[test]
    fn p256189_carries_are_right(a in edge_words(), b in edge_words()) {
        for backend in backends() {
            backend.run(RawLimbs::<P256189>(a, b, BigUint::from(1u8) << 256));
        }
    }

    #[test]
    fn p448_carries_are_right(a in edge_words(), b in edge_words()) {
        for backend in backends() {
            backend.run(RawLimbs::<P448>(a, b, BigUint::from(1u8) << 448));
        }
    }
}

/// Every integer whose words are corners, beside its mirror image. Some carries come only from these.
fn check_corners<P: Kernels<Words = [u64; N]>, const N: usize>(bound: &BigUint) {
    // Its product with `SMALL` ends in a full word.
    let inverse = 0x1000_0100_0010_0001;
    assert_eq!(u64::from(SMALL).wrapping_mul(inverse), u64::MAX);
    let corners = [0, 1, inverse, 1 << 63, u64::MAX - 1, u64::MAX];
    for number in 0..corners.len().pow(N as u32) {
        let a =
            std::array::from_fn(|i| corners[number / corners.len().pow(i as u32) % corners.len()]);
        let b = std::array::from_fn(|i| a[N - 1 - i]);
        for backend in backends() {
            backend.run(RawLimbs::<P>(a, b, bound.clone()));
        }
    }
}

#[test]
fn p25519_corners_are_right() {
    check_corners::<P25519, 4>(&(BigUint::from(1u8) << 255));
}

#[test]
fn p256_corners_are_right() {
    check_corners::<P256, 4>(&field::<P256>().p);
}

#[test]
fn p256189_corners_are_right() {
    check_corners::<P256189, 4>(&(BigUint::from(1u8) << 256));
}

#[test]
fn p384_corners_are_right() {
    check_corners::<P384, 6>(&field::<P384>().p);
}
