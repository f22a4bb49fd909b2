//! The schedules of short Weierstrass curves, against the chord and the tangent.

use quadrille_curve::weierstrass::{
    AffineLanes, Coefficient, Formulas, FourWay, Jacobian, LadderState, Point, TwoWay,
    WeierstrassCurve, Xyzz,
};
use quadrille_curve::{BackendFor, Curve};
use quadrille_field::formal::FORMAL;
use quadrille_field::{Bit, Fe, Field, FieldBackend, P1271Squared};

use super::Identity;
use super::terms::{Fraction, Term, element, formal, lanes, variables};

pub fn identities(all: &mut Vec<Identity>) {
    on::<AnyB<0>>(all);
    on::<AnyB<1>>(all);
    on::<AnyB<2>>(all);
    on::<AnyB<3>>(all);
    hamburg(all, "", formal::<P1271Squared, 4, false>());
    hamburg(all, ":late", formal::<P1271Squared, 4, true>());
}

fn on<C: WeierstrassCurve<Field = P1271Squared>>(all: &mut Vec<Identity>) {
    let name =
        |file: &str, variant: &str| format!("models/weierstrass/{file}/{:?}{variant}", C::A_IS);
    let (one, two) = (formal::<_, 1, false>(), formal::<_, 2, false>());
    let (four, late) = (formal::<_, 4, false>(), formal::<_, 4, true>());
    law::<C, _, Point<_, _>>(all, name("complete", ""), one);
    law::<C, _, Jacobian<_, _>>(all, name("jacobian", ""), one);
    law::<C, _, TwoWay<_, _>>(all, name("two_way", ""), two);
    law::<C, _, FourWay<_, _>>(all, name("four_way", ""), four);
    law::<C, _, FourWay<_, _>>(all, name("four_way", ":late"), late);
    law::<C, _, Xyzz<_, _>>(all, name("xyzz", ""), four);
    law::<C, _, Xyzz<_, _>>(all, name("xyzz", ":late"), late);
    if matches!(C::A_IS, Coefficient::Minus3Twisted) {
        all.push(run_of_doublings::<C, _>(name("xyzz", "/run"), four));
        all.push(run_of_doublings::<C, _>(name("xyzz", ":late/run"), late));
    }
}

/// The step of A on each tape. Those of B and 3B follow.
const CONSTANTS: u64 = 200;

/// A curve whose constants are formal, with each kind of A. The field serves only for its twist.
#[derive(Clone, Copy)]
struct AnyB<const KIND: usize>;

impl<const KIND: usize> Curve for AnyB<KIND> {
    type Field = P1271Squared;
}

impl<const KIND: usize> WeierstrassCurve for AnyB<KIND> {
    const A: [u64; 4] = [CONSTANTS, FORMAL, 0, 0];
    const A_IS: Coefficient =
        [Coefficient::Minus3, Coefficient::Minus3Twisted, Coefficient::Zero, Coefficient::General]
            [KIND];
    const B: [u64; 4] = [CONSTANTS + 1, FORMAL, 0, 0];
    const B3: [u64; 4] = [CONSTANTS + 2, FORMAL, 0, 0];
}

/// The curve's A, which is `free` unless the formulas assume a value.
fn coefficient_a<C: WeierstrassCurve<Field = P1271Squared>, B: BackendFor<C>>(
    on: B,
    free: Term,
) -> Term {
    let twist = lanes(&Fe::splat(on, &P1271Squared::TWIST))[0];
    match C::A_IS {
        Coefficient::Minus3 => -Term::from(3),
        Coefficient::Minus3Twisted => -twist.square() * 3,
        Coefficient::Zero => 0.into(),
        Coefficient::General => free,
    }
}

/// Puts A, B and 3B at their steps.
fn define(a: Term, b: Term) {
    let (constants, mut zero) = ([a, b, b * 3], Term::from(0));
    while zero.0 + 1 < CONSTANTS as usize {
        zero = 0.into();
    }
    for (constant, step) in constants.into_iter().zip(CONSTANTS as usize..) {
        assert_eq!((constant + zero).0, step);
    }
}

/// The third point of the line with this slope through P and a point at `other_x`, negated, on a
/// curve whose cubic has `a2` as the coefficient of x².
fn sum(slope: Fraction, [x, y]: [Term; 2], other_x: Term, a2: Term) -> [Fraction; 2] {
    let x3 = slope * slope - (a2 + x + other_x);
    [x3, slope * (-x3 + x) - y]
}

fn identity(name: String, equal: impl IntoIterator<Item = (Fraction, Fraction)>) -> Identity {
    let (schedule, formula): (Vec<_>, Vec<_>) =
        equal.into_iter().map(|(a, b)| a.cleared(b)).unzip();
    Identity::new(name, &schedule, &formula)
}

/// The double of any point, and the sum of any two, with any Z.
///
/// A complete sum is the chord's only if both points lie on the curve, which no free variables can
/// express. So the schedules of that are held against its serial form.
fn law<C, B, S>(all: &mut Vec<Identity>, name: String, on: B)
where
    C: WeierstrassCurve<Field = P1271Squared>,
    B: BackendFor<C>,
    S: Formulas<On = C, With = B>,
{
    for method in ["add", "double"] {
        if method == "add" && name.contains("complete") {
            continue;
        }
        let [free, x1, y1, z1, x2, y2, z2] = variables();
        let a = coefficient_a::<C, B>(on, free);
        define(a, y1.square() - x1 * (x1.square() + a));
        let projective = |[x, y, z]: [Term; 3]| {
            let [x, y, z] = [x * z, y * z, z].map(|it| element(on, &[it]));
            Point::<C, B>::new(x, y, z)
        };
        let ratios = |point: Point<C, B>| {
            [point.x, point.y].map(|it| Fraction(lanes(&it)[0], lanes(&point.z)[0]))
        };
        let (p, q) = (projective([x1, y1, z1]), projective([x2, y2, z2]));
        let formula = match method {
            "double" => sum(Fraction(x1.square() * 3 + a, y1 * 2), [x1, y1], x1, 0.into()),
            _ if name.contains("_way") => ratios(plus(p, &q)),
            _ => sum(Fraction(y2 - y1, x2 - x1), [x1, y1], x2, 0.into()),
        };
        let (p, q) = (S::from_projective(&p), S::from_projective(&q));
        let result = if method == "add" { plus(p, &q) } else { doubled(p, 1) };
        all.push(identity(
            format!("{name}/{method}"),
            ratios(result.to_projective()).into_iter().zip(formula),
        ));
    }
}

/// Two doublings in one run, where the first hands its ZZ to the second, against two apart.
fn run_of_doublings<C, B>(name: String, on: B) -> Identity
where
    C: WeierstrassCurve<Field = P1271Squared>,
    B: BackendFor<C>,
{
    let [x, y] = variables();
    let p = Xyzz::<C, B>::from_affine(&AffineLanes { x: element(on, &[x]), y: element(on, &[y]) });
    let coordinates = |point: Xyzz<C, B>| {
        let point = point.to_projective();
        [point.x, point.y, point.z].map(|it| lanes(&it)[0])
    };
    let apart = coordinates(doubled(doubled(p, 1), 1));
    Identity::new(name, &coordinates(doubled(p, 2)), &apart)
}

/// What a state of Hamburg's ladder must hold, beside what it does. Each x counts from that of P.
fn state_identity<B: FieldBackend>(
    name: String,
    [q, r]: [[Fraction; 2]; 2],
    [y_p, z]: [Term; 2],
    state: impl FnOnce() -> LadderState<B>,
) -> Identity {
    let (zz, zzz2) = (z.square(), z.square() * z * 2);
    let (gap, slope) = ((q[0] - r[0]) * zz, (r[1] - y_p) / r[0] * z * 2);
    let formula = [
        q[0] * zz,
        r[0] * zz,
        q[1] * zzz2,
        r[1] * zzz2,
        gap * gap,
        gap * gap,
        (y_p * zzz2).into(),
        slope,
    ];
    let LadderState { points, gap, products, slope } = state();
    let [points, gap, slope] = [points, gap, slope].map(|it| lanes(&it.reduce()));
    let schedule = [&points[..], &gap[..2], &[lanes(&products)[3], slope[0]]].concat();
    identity(name, schedule.into_iter().map(Fraction::from).zip(formula))
}

/// The first state, whose line is the tangent at P.
fn hamburg_start<C, B>(name: String, on: B) -> Identity
where
    C: WeierstrassCurve<Field = P1271Squared>,
    B: BackendFor<C>,
{
    let [free, x, y] = variables();
    let slope = Fraction(x.square() * 3 + coefficient_a::<C, B>(on, free), y * 2);
    let [x2, y2] = sum(slope, [x, y], x, 0.into());
    let points = [[0.into(), y.into()], [x2 - x, -y2]];
    let start =
        || LadderState::new::<C>(&AffineLanes { x: element(on, &[x]), y: element(on, &[y]) });
    state_identity(name, points, [y, y * 2], start)
}

/// The first states, and a step from any other: P, Q and R on a line of slope m, with any Z.
fn hamburg<B: FieldBackend<Field = P1271Squared>>(all: &mut Vec<Identity>, variant: &str, on: B) {
    let name = |step: &str| format!("models/weierstrass/ladder/{step}{variant}");
    all.push(hamburg_start::<AnyB<0>, B>(name("start"), on));
    all.push(hamburg_start::<AnyB<1>, B>(name("twisted_start"), on));

    for swap in [false, true] {
        // The curve is y² = (y_P + m·x)² + x(x - u)(x - v).
        let [u, v, m, y_p, z, junk] = variables();
        let (y_q, y_r, a2) = (y_p + m * u, y_p + m * v, m.square() - u - v);
        let difference = sum(Fraction(y_q + y_r, u - v), [u, y_q], v, a2);
        let twice = sum(Fraction(v * (v - u), y_r * 2) + m, [v, y_r], v, a2);

        let (zz, zzz2) = (z.square(), z.square() * z * 2);
        let [x_q, x_r, y_q, y_r] = [u * zz, v * zz, y_q * zzz2, y_r * zzz2];
        let points = if swap { [x_r, x_q, y_r, y_q] } else { [x_q, x_r, y_q, y_r] };
        let (gap, next_z) = ((x_q - x_r).square(), z * y_r * (x_r - x_q));
        let (points, gap) =
            (element(on, &points).loose(), element(on, &[gap, gap, junk, junk]).loose());
        let products = element(on, &[junk]);
        let step =
            || LadderState { points, gap, products, slope: products.loose() }.step(Bit::from(swap));
        let name = name(if swap { "swap_and_step" } else { "step" });
        all.push(state_identity(name, [difference, twice], [y_p, next_z], step));
    }
}

fn plus<S: Formulas>(mut p: S, q: &S) -> S {
    p.add_in_place(q);
    p
}

fn doubled<S: Formulas>(mut p: S, count: usize) -> S {
    p.double_in_place(count);
    p
}
