//! The right-to-left ladders and the recovery of y, beside what each replaces.

mod common;

use std::hint::black_box;
use std::marker::PhantomData;

use common::{Cycles, chain};
use quadrille_curve::montgomery::right_to_left::{self, Offset};
use quadrille_curve::montgomery::{FullPoint, MontgomeryCurve, XPoint, ladder};
use quadrille_curve::{Curve448, Curve25519, Integer};
use quadrille_field::{Backend, Fe, FieldBackend, Job, Prime, Words};

struct Rows<'a, C>(&'a mut Cycles, String, PhantomData<C>);

impl<C: MontgomeryCurve> Job<C::Prime> for Rows<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<B: FieldBackend<Prime = C::Prime>>(self, backend: B) {
        // Every row runs in constant time, so the inputs need not be related as points.
        let mut group = self.0.benchmark_group(self.1);
        let (words, bits) = (black_box(Integer::<C>::from_word(9)), C::Prime::BITS - 2);
        let (x, k, mu) = (Fe::splat(backend, &words), words, vec![words; bits]);
        let (p, offset) = (XPoint { x, z: x }, Offset { s: words, difference: words });

        chain!(group, "left to right", backend, _p = p => ladder::<C, B>(&x, &k, bits + 2)[0]);
        chain!(group, "right to left", backend, _p = p => {
            right_to_left::multiply::<C, B>(backend, &words, &offset, &k, bits)
        });
        chain!(group, "right to left, fixed", backend, _p = p => {
            right_to_left::multiply_fixed::<C, B>(backend, &mu, &offset, &k)
        });
        chain!(group, "y by a square root", backend, y = x => C::Prime::sqrt_ratio(&y, &x).0);
        chain!(group, "y from two points", backend, y = x => {
            black_box(FullPoint::recover::<C>(&XPoint { x: y, z: x }, &p, &[x, y])).y
        });
        chain!(group, "y from three points", backend, y = x => {
            black_box(FullPoint::recover_between(&XPoint { x: y, z: x }, &p, &black_box(p), &[x, y])).y
        });
    }
}

fn main() {
    common::run(|criterion| {
        for backend in Backend::available() {
            backend.run(Rows::<Curve25519>(
                criterion,
                format!("curve25519/{backend}"),
                PhantomData,
            ));
            backend.run(Rows::<Curve448>(criterion, format!("curve448/{backend}"), PhantomData));
        }
    });
}
