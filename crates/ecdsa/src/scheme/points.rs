//! The curve arithmetic, on plain integers. Nothing here is guarded.

use quadrille_curve::mul::straus::Term;
use quadrille_curve::ops::Root;
use quadrille_curve::ops::weierstrass::{VariableBase, VariableBaseEach};
use quadrille_curve::ops::{products::FixedBase, sums_vartime::Straus};
use quadrille_curve::weierstrass::cubic;
use quadrille_curve::{Affine, Dispatch, Element};
use quadrille_field::{Backend, Field, Modulus, Words, Work};

use super::super::parameters::Curve;
use super::integer::{Integer, Prime, Scalar};

/// The most lanes that a backend has.
const LANES: usize = 8;

/// x and y.
pub(super) type Coordinates = [Integer; 2];

fn element(stored: &Integer) -> Element<Curve> {
    quadrille_curve::element::<Curve>(stored)
}

fn stored(point: &Coordinates) -> [Integer; 2] {
    point.each_ref().map(Prime::from_integer)
}

/// The integers of some of a point's stored coordinates, over its Z.
fn over<const N: usize>(coordinates: [&Integer; N], z: &Integer) -> [Integer; N] {
    let inverse = element(&Prime::invert(z));
    coordinates.map(|coordinate| Prime::to_integer(&(element(coordinate) * inverse).store()[0]))
}

/// k·G.
pub(super) fn multiply_base(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    k: &Scalar,
) -> Coordinates {
    let [x, y, z] = &dispatch.run_on(backend, FixedBase::of_generator(k.words()));
    over([x, y], z)
}

/// The x of k·P.
pub(super) fn multiply(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    (k, point): &(Scalar, Coordinates),
) -> Integer {
    let [x, _, z] = &dispatch.run_on(backend, VariableBase(k, &stored(point)));
    over([x], z)[0]
}

/// The x of k·P for `count` pairs. Those that would leave lanes of `across` empty run on `single`.
pub(super) fn multiply_each(
    dispatch: Dispatch<Curve>,
    [across, single]: [Backend; 2],
    count: usize,
    pair: impl Fn(usize) -> (Scalar, Coordinates),
    mut write: impl FnMut(usize, &Integer),
) {
    for (backend, run) in across.runs::<Prime>(count, Work::Ladder) {
        let Some(backend) = backend else {
            run.for_each(|i| write(i, &multiply(dispatch, single, &pair(i))));
            continue;
        };
        for first in run.clone().step_by(backend.lanes()) {
            let count = backend.lanes().min(run.end - first);
            let (mut pairs, mut x) =
                ([(Scalar::ZERO, [Words::ZERO; 2]); LANES], [Words::ZERO; LANES]);
            for (i, slot) in (first..).zip(&mut pairs[..count]) {
                let (k, point) = pair(i);
                *slot = (k, stored(&point));
            }
            dispatch.run_on(backend, VariableBaseEach(&pairs[..count], &mut x[..count]));
            (first..).zip(&x[..count]).for_each(|(i, x)| write(i, &Prime::to_integer(x)));
        }
    }
}

/// Whether a·G + b·Q is a finite point whose x is one of `candidates`.
pub(super) fn sum_has_x_vartime(
    dispatch: Dispatch<Curve>,
    [a, b]: &[Scalar; 2],
    q: &Coordinates,
    mut candidates: impl Iterator<Item = Integer>,
) -> bool {
    let [x, y] = stored(q);
    let term = Term { point: Affine { x, y }, scalar: *b.words(), negative: false };
    // Comparing x·Z with X saves an inversion.
    let [x, _, z] = dispatch.run(Straus(a.words(), &[term]));
    let is_x = |candidate| (element(&Prime::from_integer(&candidate)) * element(&z)).store() == [x];
    z != Integer::ZERO && candidates.any(is_x)
}

/// Whether a public point is on the curve.
pub(super) fn is_on_curve(point: &Coordinates) -> bool {
    let [x, y] = stored(point).each_ref().map(element);
    y.square().equals(&cubic::<Curve, _>(&x))[0].declassify()
}

/// The y of this parity that goes with a public `x`, if there is one.
pub(super) fn find_y(x: &Integer, odd: bool) -> Option<Integer> {
    let square = cubic::<Curve, _>(&element(&Prime::from_integer(x))).store()[0];
    let root = Backend::fastest::<Prime>(Work::Chain).run_default(Root::<Curve>(&square))?;
    let y = Prime::to_integer(&root);
    // No point has y = 0, so y and p - y differ in parity.
    Some(if (y[0] & 1 == 1) == odd { y } else { Prime::MODULUS.overflowing_sub(&y).0 })
}
