//! The quotient groups of RFC 9496. An element is encoded as one even field element, s.

use quadrille_curve::maps::{FromCurve, ToCurve};
use quadrille_curve::ops::Runs;
use quadrille_curve::ops::maps::{ToElements, ToPoints};
use quadrille_curve::{Dispatch, FieldOf, GroupCurve, Integer, Stored};
use quadrille_field::{Bit, Modulus, Words};

use super::{Format, Sink, Source, cross_products_agree, map_all, verdict};
use crate::engine::share_chains;
use crate::hashing::truncated;

fn encode<C, M, const N: usize, const MOST: usize>(
    dispatch: Dispatch<C>,
    point: Source<'_, C>,
    out: &mut [[u8; N]],
) where
    C: GroupCurve + for<'a> Runs<ToElements<'a, C, M>>,
    M: FromCurve<C>,
{
    let mut elements = [Integer::<C>::ZERO; MOST];
    share_chains(dispatch, out.len(), |backend, run| {
        let point = &|i| point(run.start + i);
        dispatch.run_on(backend, ToElements::<C, M>::new(point, &mut elements[run.clone()]));
    });
    elements.iter().zip(out).for_each(|(s, bytes)| s.write_le_bytes(bytes));
}

fn decode<C, M, const N: usize, const MOST: usize>(
    dispatch: Dispatch<C>,
    encodings: &[[u8; N]],
    out: Sink<'_, C>,
) where
    C: GroupCurve + for<'a> Runs<ToPoints<'a, C, M>>,
    M: ToCurve<C>,
{
    let s = |i: usize| Integer::<C>::from_le_bytes(&encodings[i]);
    let found = map_all::<C, M, MOST>(dispatch, encodings.len(), |i| truncated::<C>(&encodings[i]));
    for (i, &(point, exists)) in found[..encodings.len()].iter().enumerate() {
        out(i, verdict(point, s(i).is_below(&FieldOf::<C>::MODULUS) & !s(i).bit(0), exists));
    }
}

/// `encode` and `decode`, on the map `$map`.
macro_rules! conversions {
    ($curve:ty, $map:ty, $length:literal) => {
        type Bytes = [u8; $length];

        const BLANK: Self::Bytes = [0; $length];

        fn encode<const MOST: usize>(
            dispatch: Dispatch<$curve>,
            point: Source<'_, $curve>,
            out: &mut [Self::Bytes],
        ) {
            encode::<$curve, $map, $length, MOST>(dispatch, point, out);
        }

        fn decode<const MOST: usize>(
            dispatch: Dispatch<$curve>,
            encodings: &[Self::Bytes],
            out: Sink<'_, $curve>,
        ) {
            decode::<$curve, $map, $length, MOST>(dispatch, encodings, out);
        }
    };
}

/// The even points of edwards25519, up to those of order four.
#[cfg(feature = "ristretto255")]
pub struct Ristretto255;

#[cfg(feature = "ristretto255")]
const _: () = {
    use quadrille_curve::{Curve25519, element, maps::Ristretto};

    impl Format<Curve25519> for Ristretto255 {
        const GENERATOR: Stored<Curve25519> = Curve25519::BASE;

        conversions!(Curve25519, Ristretto, 32);

        fn equal(p: &Stored<Curve25519>, q: &Stored<Curve25519>) -> Bit {
            let product = |i: usize| element::<Curve25519>(&p[i]) * element::<Curve25519>(&q[i]);
            cross_products_agree::<Curve25519>(p, q, [0, 1]) | product(0).equals(&product(1))[0]
        }
    }
};

/// The even points of the twisted curve of `Curve448`, up to the one of order two.
#[cfg(feature = "decaf448")]
pub struct Decaf448;

#[cfg(feature = "decaf448")]
const _: () = {
    use quadrille_curve::{Curve448, Scalar, maps::Decaf};

    impl Format<Curve448> for Decaf448 {
        const GENERATOR: Stored<Curve448> = Decaf::GENERATOR;

        conversions!(Curve448, Decaf, 56);

        fn base_multiple(&k: &Scalar<Curve448>) -> Scalar<Curve448> {
            let twice = k + k;
            twice + twice
        }

        fn equal(p: &Stored<Curve448>, q: &Stored<Curve448>) -> Bit {
            cross_products_agree::<Curve448>(p, q, [0, 1])
        }
    }
};
