//! One point's constant-time multiple on four lanes, by a Montgomery ladder with three rounds of
//! products a bit and no table (Hamburg, "Faster Montgomery and double-add ladders for short
//! Weierstrass curves").
//!
//! The ladder holds Q = jP and R = -(j + 1)P, which lie on a line with P. They share a Jacobian Z,
//! which is never computed. A point is kept as X = (x - x_P)·Z² and Y = 2y·Z³.
//!
//! A step multiplies Z by Y_R·(X_R - X_Q), so it fails just if Q = R, that is if 2j + 1 ≡ 0. The
//! scalar is 2n - κ, for the smaller one κ of k and n - k. Its prefixes are 2n - κ itself, one from
//! 3n/4 to n - 1, and then ones below (n - 1)/2 if κ > 2. So the only exceptions are κ = 0, 1 and 2.

use quadrille_field::Sign::{Minus, Plus, Zero};
use quadrille_field::{Bit, Fe, FieldBackend, Hot, Loose, Modulus, OddModulus, Words, outlined};

use super::curve::{Coefficient, PrimeCurve, WeierstrassCurve};
use super::formulas::Formulas;
use super::jacobian::Jacobian;
use super::notation::Linear;
use super::point::{AffineLanes, Point};
use crate::curve::{BackendFor, Scalar, ScalarWords};

const UPPER: [bool; 4] = [false, false, true, true];
const ODD: [bool; 4] = [false, true, false, true];
const SWAPPED: [usize; 4] = [1, 0, 3, 2];
const IN_ORDER: [usize; 4] = [0, 1, 2, 3];

/// Whether the curve fits the ladder, and the backend has its lanes.
pub(super) const fn serves<C: PrimeCurve, B: FieldBackend>() -> bool {
    C::FITS_LADDER && B::LANES >= 4
}

/// k·P in every lane, for a `point` that is the same in every lane.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn multiply<C: PrimeCurve, B: BackendFor<C>>(
    point: &AffineLanes<B>,
    k: &Scalar<C>,
) -> Point<C, B> {
    // 2n - κ is at least 3n/2, so it has exactly one bit more than n.
    let (order, bits) = (&C::Order::MODULUS, C::Order::BIT_LENGTH);
    assert!(order.bits_from(bits - 2) == 3);
    let opposite = order.overflowing_sub(k.words()).0;
    let k_is_small = k.words().is_below(&opposite);
    let small = ScalarWords::<C>::select(k_is_small, k.words(), &opposite);
    let scalar = order.overflowing_add(order).0.overflowing_sub(&small).0;

    let state = outlined!(point.x.backend(), {
        point.x.backend().start_on_page();
        let (mut state, mut above) = (State::new::<C>(point).hot(), Bit::ONE);
        for i in (0..bits).rev() {
            state = state.step(scalar.bit(i) ^ above);
            above = scalar.bit(i);
        }
        let points = state.points.permute_secret(above, IN_ORDER, SWAPPED).cold();
        State {
            points,
            gap: state.gap.cold(),
            products: state.products.cold(),
            slope: state.slope.cold(),
        }
    });
    outlined!(point.x.backend(), {
        // The ladder gives -κ·P, and k·P is that or its negative.
        let mut product = state.recover::<C>(point);
        product.y = product.y.negate_if(&B::lanes(|_| k_is_small)).reduce();

        let mut signed = *point;
        signed.negate_if(&B::lanes(|_| !k_is_small));
        let mut twice = Jacobian::<C, B>::from_affine(&signed);
        twice.double_in_place(1);
        let twice = twice.to_projective();
        let exceptions = [Point::infinity(point.x.backend()), Point::from_affine(&signed), twice];
        for (value, exception) in (0..).zip(&exceptions) {
            let is_exception = small.overflowing_sub(&Words::from_word(value)).0.is_zero();
            product = Point::select(&B::lanes(|_| is_exception), exception, &product);
        }
        product
    })
}

/// `value` times c, where the curve is y² = x³ - 3c·x + B.
#[cfg_attr(not(unoptimized), inline(always))]
fn times_c<C: WeierstrassCurve, B: FieldBackend>(value: Fe<B>) -> Fe<B> {
    match C::A_IS {
        Coefficient::Minus3 => value,
        Coefficient::Minus3Twisted => value.twisted().twisted(),
        _ => unreachable!("the ladder does not fit this curve"),
    }
}

/// Q and R, and their line.
#[derive(Clone, Copy)]
pub struct State<B: FieldBackend> {
    /// ⟨X_Q, X_R, Y_Q, Y_R⟩.
    pub points: Loose<B>,
    /// ⟨G, G, _, _⟩, where G = (X_Q - X_R)².
    pub gap: Loose<B>,
    /// ⟨_, _, _, Y_P⟩.
    pub products: Fe<B>,
    /// M, which is twice the line's slope times Z, in the first lane.
    pub slope: Loose<B>,
}

impl<B: FieldBackend> State<B> {
    /// For j = 1 the line is the tangent at P, and Z is 2y.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new<C: WeierstrassCurve>(AffineLanes { x, y }: &AffineLanes<B>) -> Self {
        outlined!(x.backend(), {
            let (zero, zz) = (Fe::zero(x.backend()), (*y + *y).square());
            let c = times_c::<C, B>(Fe::one(x.backend()));
            let (m, y_p) = (x.square().minus(&c).thrice(), zz.square());
            let x_r = m.square().minus(&(x * &zz).thrice());
            let y_r = y_p.plus(&((m + m) * &x_r));
            let points = zero.blend(&x_r, ODD).blend(&y_p.blend(&y_r, ODD), UPPER).loose();
            Self { points, gap: x_r.square().loose(), products: y_p, slope: m + m }
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn hot(&self) -> State<Hot<B, 3>> {
        State {
            points: self.points.hot(),
            gap: self.gap.hot(),
            products: self.products.hot(),
            slope: self.slope.hot(),
        }
    }

    /// (Q, R) becomes (Q - R, 2R), after the two change places if `swap` is set.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn step(&self, swap: Bit) -> Self {
        let left = self.points.permute_secret(swap, SWAPPED, IN_ORDER);
        let y_r = self.points.permute_secret(swap, [2; 4], [3; 4]);
        // ⟨U, V, L, H⟩ = ⟨X_Q·G, X_R·G, Y_Q·Y_R, Y_R²⟩
        let a = &left * self.gap.blend(&y_r, UPPER);
        // ⟨UH, VV, LV, HL⟩. Given a copy of `a`, the compiler would spill its lanes around the call.
        let b = if const { B::CARRIES_LATE } {
            let factors = a.loose();
            &factors * factors.permute([3, 1, 1, 2])
        } else {
            &a * a.permute([3, 1, 1, 2])
        };

        // ⟨X_Q, X_R, X_Q - X_R, D⟩, where X_Q = HL, D = LV - UH and X_R = VV - D.
        let right = b.permute([3, 1, 3, 2]).add_all([
            (&b.permute([0; 4]), [Zero, Plus, Minus, Minus]),
            (&b.permute([2; 4]), [Zero, Minus, Plus, Zero]),
            (&b.permute([1; 4]), [Zero, Zero, Minus, Zero]),
        ]);
        // ⟨M, M, _, H⟩, where M = H + L - 2V.
        let (v, lower) = (a.permute([1; 4]), [Minus, Minus, Zero, Zero]);
        let slope = a.permute([3; 4]).add_all([
            (&a.permute([2; 4]), [Plus, Plus, Zero, Zero]),
            (&v, lower),
            (&v, lower),
        ]);
        // ⟨M·X_Q, M·X_R, G, Y_P⟩, and both points lie on the line Y = Y_P + M·X.
        let products = slope.blend(&right, [false, false, true, false]) * &right;
        let gap = products
            .permute([2, 2, 0, 1])
            .add_signed(&products.permute([3; 4]), [Zero, Zero, Plus, Plus]);
        Self { points: right.blend(&gap, UPPER), gap, products, slope }
    }

    /// Q. The line meets the curve in P, Q and R, which gives A = 12·x_P·Z² and
    /// B = 6(x_P² - c)·Z⁴. So A² - 24B = 144c·Z⁴ whatever x_P is, and Y_P gives Z³.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn recover<C: PrimeCurve>(&self, AffineLanes { x, y }: &AffineLanes<B>) -> Point<C, B>
    where
        B: BackendFor<C>,
    {
        let (points, m, y_p) =
            (self.points.reduce(), self.slope.broadcast(0), self.products.broadcast(3));
        let (x_q, x_r, y_q) = (points.broadcast(0), points.broadcast(1), points.broadcast(2));
        let a = m.square() - (x_q + x_r).mul_small([4; 4]);
        let b = (x_q + x_q) * &x_r + &y_p * &m;
        let z4 = a.square() - b.mul_small([24; 4]);
        let scale = times_c::<C, B>(y_p.mul_small([36; 4]));
        let z = &scale * &y_p;
        let offset = (&x_q * y.square()) * &z4;
        Point::new((x * &z).plus(&offset), &y_q * y * &scale, z)
    }
}
