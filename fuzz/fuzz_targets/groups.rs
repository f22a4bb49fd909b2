//! Each group's decoding, law, products and hashes, on every backend against another crate.

#![no_main]

use quadrille::Backend;

/// `$decode` and `$encode` are the peer's, `$scalar` reads one of ours, and `$images` gives the
/// peer's and an engine's image of some bytes.
macro_rules! group {
    ($module:ident, $length:literal, $wide:literal, $decode:expr, $encode:expr, $scalar:expr, $images:expr) => {
        fn $module(data: &[u8]) -> Option<()> {
            use quadrille::$module::{Engine, Point, Scalar};

            let (uniform, data) = data.split_first_chunk::<$wide>()?;
            let (encoding, data) = data.split_first_chunk::<$length>()?;
            // Short scalars, since a fuzzer's inputs are short.
            let short = data.iter().take(20).map(|&byte| Scalar::from(u64::from(byte / 2)));
            let signed = short.zip(data).map(|(k, byte)| if byte % 2 == 0 { k } else { -k });
            let scalars: Vec<_> =
                [Scalar::from_bytes_wide(uniform)].into_iter().chain(signed).collect();

            let engines = || Backend::available().map(Engine::pinned);
            let (image, theirs) = ($images(Engine::new(), uniform).0, $decode(encoding));
            for engine in engines() {
                assert_eq!($images(engine, uniform).1.to_bytes(), $encode(&image), "{engine:?}");
                assert_eq!(
                    engine.point_from_bytes(encoding).is_ok(),
                    theirs.is_some(),
                    "{engine:?}"
                );
            }

            // Few distinct points, so that equal and opposite ones meet.
            let pool = [image, theirs.unwrap_or(-image), image + theirs.unwrap_or(image)];
            let ours = pool.map(|it| Point::from_bytes(&$encode(&it)).unwrap());
            assert_eq!(ours[0] + if theirs.is_some() { ours[1] } else { ours[0] }, ours[2]);
            let points: Vec<_> = ours.into_iter().cycle().take(scalars.len()).collect();
            let products: Vec<_> = scalars
                .iter()
                .zip(pool.iter().cycle())
                .map(|(k, point)| *point * $scalar(k.to_bytes()))
                .collect();
            let sum =
                $encode(&products[1..].iter().fold(products[0], |sum, product| sum + product));
            // One backend for each input keeps the runs quick.
            let engine = engines().nth(usize::from(uniform[0]) % engines().count())?;
            assert_eq!(
                engine.multiscalar_mul(&scalars, &points).unwrap().to_bytes(),
                sum,
                "{engine:?}"
            );
            assert_eq!(
                engine.multiscalar_mul_vartime(&scalars, &points).unwrap().to_bytes(),
                sum,
                "{engine:?}"
            );
            let (mut out, mut encodings) = (points.clone(), vec![[0; $length]; points.len()]);
            engine.mul_batch(&scalars, &points, &mut out).unwrap();
            engine.point_to_bytes_batch(&out, &mut encodings).unwrap();
            assert!(products.iter().map($encode).eq(encodings), "{engine:?}");
            assert_eq!(engine.mul_prepared(&engine.prepare_base(&points[0]), &scalars[0]), out[0]);
            Some(())
        }
    };
}

use curve25519_dalek::{
    self as dalek, edwards::CompressedEdwardsY, ristretto::CompressedRistretto,
};

group!(
    ristretto255,
    32,
    64,
    |bytes: &[u8; 32]| CompressedRistretto(*bytes).decompress(),
    |point: &dalek::RistrettoPoint| point.compress().0,
    dalek::Scalar::from_bytes_mod_order,
    |engine: Engine, bytes| (
        dalek::RistrettoPoint::from_uniform_bytes(bytes),
        engine.point_from_uniform_bytes(bytes)
    )
);

group!(
    edwards25519,
    32,
    64,
    |bytes: &[u8; 32]| CompressedEdwardsY(*bytes)
        .decompress()
        .filter(|it| it.compress().0 == *bytes),
    |point: &dalek::EdwardsPoint| point.compress().0,
    dalek::Scalar::from_bytes_mod_order,
    |engine: Engine, bytes: &[u8]| (
        dalek::EdwardsPoint::hash_to_curve::<sha2::Sha512>(&[bytes], &[b"tag"]),
        engine.hash_to_curve(bytes, b"tag").unwrap(),
    )
);

group!(
    decaf448,
    56,
    112,
    |bytes: &[u8]| crrl::decaf448::Point::decode(bytes),
    |point: &crrl::decaf448::Point| point.encode(),
    |bytes: [u8; 56]| crrl::decaf448::Scalar::decode(&bytes).unwrap(),
    |engine: Engine, bytes: &[u8; 112]| (
        crrl::decaf448::Point::one_way_map(bytes),
        engine.point_from_uniform_bytes(bytes)
    )
);

use ::p256::elliptic_curve::{PrimeField, group::GroupEncoding};
use ::p256::hash2curve::GroupDigest;

/// The peer also reads a compact form, with the tag 5, which SEC 1 does not have.
macro_rules! nist {
    ($module:ident, $curve:ident, $length:literal, $wide:literal) => {
        group!(
            $module,
            $length,
            $wide,
            |bytes: &[u8; $length]| ::$module::ProjectivePoint::from_bytes(&(*bytes).into())
                .into_option()
                .filter(|_| bytes[0] != 5),
            |point: &::$module::ProjectivePoint| <[u8; $length]>::from(point.to_bytes()),
            |bytes: [u8; $length - 1]| ::$module::Scalar::from_repr(bytes.into()).unwrap(),
            |engine: Engine, bytes: &[u8]| (
                ::$module::$curve::hash_from_bytes(&[bytes], &[b"tag"]).unwrap(),
                engine.hash_to_curve(bytes, b"tag").unwrap(),
            )
        );
    };
}
nist!(p256, NistP256, 33, 64);
nist!(p384, NistP384, 49, 96);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [which, rest @ ..] = data {
        [ristretto255, edwards25519, decaf448, p256, p384][usize::from(*which) % 5](rest);
    }
});
