//! Ethereum's contracts on arkworks, as a client would write them, and that library's values as bytes.
//! The tests, the fuzz target and `cargo compare` share it.

#![allow(dead_code, reason = "each user takes a part")]

use ark_bn254::{Bn254, Fq, Fq2, Fq12, Fr, G1Affine, G2Affine};
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInt, BigInteger, One, PrimeField, Zero};

fn element(bytes: &[u8]) -> Option<Fq> {
    let words = bytes.as_chunks().0;
    Fq::from_bigint(BigInt([3, 2, 1, 0].map(|i| u64::from_be_bytes(words[i]))))
}

fn point<C: SWCurveConfig>(x: C::BaseField, y: C::BaseField) -> Option<Affine<C>> {
    if x.is_zero() && y.is_zero() {
        return Some(Affine::identity());
    }
    let point = Affine::new_unchecked(x, y);
    (point.is_on_curve() && point.is_in_correct_subgroup_assuming_on_curve()).then_some(point)
}

pub(crate) fn g1(bytes: &[u8]) -> Option<G1Affine> {
    point(element(bytes)?, element(&bytes[32..])?)
}

pub(crate) fn g2(bytes: &[u8]) -> Option<G2Affine> {
    let coordinate =
        |at: usize| Some(Fq2::new(element(&bytes[at + 32..])?, element(&bytes[at..])?));
    point(coordinate(0)?, coordinate(64)?)
}

fn bytes<const N: usize>(elements: &[Fq]) -> [u8; N] {
    let mut bytes = [0; N];
    for (element, bytes) in elements.iter().zip(bytes.chunks_mut(32)) {
        bytes.copy_from_slice(&element.into_bigint().to_bytes_be());
    }
    bytes
}

pub(crate) fn g1_bytes(point: G1Affine) -> [u8; 64] {
    bytes(&<[Fq; 2]>::from(point.xy().unwrap_or_default()))
}

pub(crate) fn g2_bytes(point: G2Affine) -> [u8; 128] {
    let (x, y) = point.xy().unwrap_or_default();
    bytes(&[x.c1, x.c0, y.c1, y.c0])
}

pub(crate) fn gt_bytes(Fq12 { c0, c1 }: Fq12) -> [u8; 384] {
    bytes([c1.c2, c1.c1, c1.c0, c0.c2, c0.c1, c0.c0].map(|it| [it.c1, it.c0]).as_flattened())
}

fn padded(input: &[u8]) -> [u8; 128] {
    std::array::from_fn(|i| input.get(i).copied().unwrap_or(0))
}

pub(crate) fn add(input: &[u8]) -> Option<[u8; 64]> {
    let input = padded(input);
    Some(g1_bytes((g1(&input)? + g1(&input[64..])?).into_affine()))
}

/// Only a projective point is multiplied with the endomorphism.
pub(crate) fn mul(input: &[u8]) -> Option<[u8; 64]> {
    let input = padded(input);
    let product = g1(&input)?.into_group() * Fr::from_be_bytes_mod_order(&input[64..96]);
    Some(g1_bytes(product.into_affine()))
}

pub(crate) fn pairing(input: &[u8]) -> Option<[u8; 32]> {
    let (pairs, []) = input.as_chunks::<192>() else { return None };
    let points = pairs.iter().map(|pair| g1(pair).zip(g2(&pair[64..])));
    let (p, q): (Vec<_>, Vec<_>) = points.collect::<Option<_>>()?;
    let mut output = [0; 32];
    output[31] = Bn254::multi_pairing(p, q).0.is_one().into();
    Some(output)
}
