//! The Montgomery ladders.

use num_bigint::BigUint;
use quadrille_curve::Integer;
use quadrille_curve::montgomery::{
    MontgomeryCurve, XPoint, ladder, ladder_four_way, ladder_two_way, ladders,
};
use quadrille_field::{Fe, Field, FieldBackend, Portable, TestJob};
use quadrille_testkit::model::Montgomery;
use quadrille_testkit::random::integer;

use crate::{backends, quotients, truncate};

/// Which of four inputs a lane takes. The second group of four has them in another order.
fn input(lane: usize) -> usize {
    (lane + lane / 4) % 4
}

#[derive(Clone)]
struct Ladders<C: MontgomeryCurve> {
    k: [Integer<C>; 4],
    x: [Integer<C>; 4],
    bits: usize,
}

impl<C: MontgomeryCurve> TestJob<C::Field> for Ladders<C> {
    /// For each schedule, x(kP) and x(kP + P) in each lane. Only the first has a P for each.
    type Output = Vec<[Vec<BigUint>; 2]>;

    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Self::Output {
        let (x, bits) = (Fe::load(backend, &B::lanes(|lane| self.x[input(lane)])), self.bits);
        let each = ladders::<C, B, _>(&x, &B::lanes(|lane| &self.k[input(lane)]), bits);
        let mut lone = vec![ladder::<C, B>(backend, &self.x[0], &self.k[0], bits)];
        if const { B::LANES > 2 } {
            lone.push(ladder_two_way::<C, B>(backend, &self.x[0], &self.k[0], bits));
        }
        if const { B::LANES > 4 } {
            lone.push(ladder_four_way::<C, B>(backend, &self.x[0], &self.k[0], bits));
        }
        let lone = lone.iter().map(|points| {
            points.each_ref().map(XPoint::<Portable<C::Field>>::load).map(|p| quotients(&p.x, &p.z))
        });
        [each.map(|p| quotients(&p.x, &p.z))].into_iter().chain(lone).collect()
    }
}

/// The scalars are not clamped, so odd ones test the final swap.
pub(crate) fn check<C: MontgomeryCurve>(
    model: &Montgomery,
    k: [Integer<C>; 4],
    x: [Integer<C>; 4],
) {
    let [k, x] = [k, x].map(|values| values.map(|value| truncate(value, C::Field::BITS)));
    let expected = [0u8, 1].map(|extra| {
        let multiple = |i: usize| integer(k[i].as_ref()) + extra;
        [0, 1, 2, 3].map(|i| model.multiply(&multiple(i), &integer(x[i].as_ref())))
    });
    for backend in backends() {
        for (schedule, points) in
            backend.run(Ladders::<C> { k, x, bits: C::Field::BITS }).iter().enumerate()
        {
            for (lanes, expected) in points.iter().zip(&expected) {
                for (lane, x) in lanes.iter().enumerate() {
                    let input = if schedule == 0 { input(lane) } else { 0 };
                    assert_eq!(
                        *x, expected[input],
                        "schedule {schedule}, lane {lane} of {backend}"
                    );
                }
            }
        }
    }
}

/// Each operation widens its operands to the whole range of their type, so all steps are alike.
pub(crate) fn prove<C: MontgomeryCurve>() {
    let ones = [C::Field::ONE; 4];
    quadrille_field::prove_bounds(Ladders::<C> { k: ones, x: ones, bits: 3 });
}
