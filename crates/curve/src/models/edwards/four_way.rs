//! One point on four lanes (Algorithm 4.5.11).

use core::marker::PhantomData;

use quadrille_field::Sign::{Minus, Plus, Zero};
use quadrille_field::{Bit, Fe, Field, FieldBackend, Hot, Loose, outlined};

use super::curve::{EdwardsCurve, Entry};
use super::point::Point;
use crate::curve::BackendFor;
use crate::mul::PointOps;
use crate::mul::fixed_windows::{Choice, Lookup, Multiples};

/// The length of a doubling and an addition, in products.
const LENGTH: usize = 4;

/// `$code` out of line, unless products are so short that even the call would show.
macro_rules! step {
    ($backend:expr, $code:expr) => {
        if const { Hot::<B, { 4 * LENGTH }>::INLINES_PRODUCTS } {
            $code
        } else {
            outlined!($backend, $code)
        }
    };
}

/// ⟨X, Y, T, Z⟩, on a backend with at least four lanes.
#[derive(Clone, Copy)]
pub struct FourWay<C, B: FieldBackend>(Fe<B>, PhantomData<C>);

/// ⟨Y - X, Y + X, T, Z⟩. The constant of the printed step 1 selects other lanes.
#[cfg_attr(not(unoptimized), inline(always))]
fn difference_and_sum<B: FieldBackend>(p: &Fe<B>) -> Loose<B> {
    p.permute([1, 0, 2, 3]).add_signed(p, [Minus, Plus, Zero, Zero])
}

/// From ⟨(X + Y)², YY, XX, ZZ⟩ to ⟨E, G, H, F⟩: G = YY - XX, H = YY + XX, E = (X + Y)² - H and
/// F = 2ZZ - G.
#[cfg_attr(not(unoptimized), inline(always))]
fn doubling_factors<C: EdwardsCurve, B: BackendFor<C>>(squares: &Fe<B>) -> Loose<B> {
    if const { C::A_IS_MINUS_MU } {
        // All but E take μ·XX.
        let xx = squares.permute([2; 4]);
        let xx = xx.blend(&xx.twisted(), [false, true, true, true]);
        return squares.permute([0, 1, 1, 3]).add_all([
            (squares, [Zero, Zero, Zero, Plus]),
            (&squares.permute([1; 4]), [Minus, Zero, Zero, Minus]),
            (&xx, [Minus, Minus, Plus, Plus]),
        ]);
    }
    squares.add_all([
        (squares, [Zero, Zero, Zero, Plus]),
        (&squares.permute([2; 4]), [Minus, Minus, Zero, Plus]),
        (&squares.permute([1; 4]), [Minus, Zero, Plus, Minus]),
    ])
}

/// The same doublings where a sum of more than two terms needs a carry. The lanes are arranged so that
/// half of the moves stay within a pair, which takes a fraction of the time.
#[cfg_attr(not(unoptimized), inline(always))]
fn doublings_by_short_sums<B: FieldBackend>(point: &Fe<B>, count: usize) -> Fe<B> {
    const IN_PAIRS: [usize; 4] = [1, 0, 3, 2];
    if count == 0 {
        return *point;
    }
    let mut p = point.permute([1, 0, 3, 0]); // ⟨Y, X, Z, X⟩, until the last product
    for left in (0..count).rev() {
        // ⟨YY, (X + Y)², ZZ, XX⟩
        let squares = p.add_signed(&p.permute(IN_PAIRS), [Zero, Plus, Zero, Zero]).square();
        let (first, second) = (squares.permute([0, 1, 0, 2]), squares.permute([3, 3, 3, 2]));
        let sums = first.add_signed(&second, [Plus, Zero, Minus, Plus]).reduce(); // ⟨H, (X + Y)², G, 2ZZ⟩
        let hegf = sums.add_signed(&sums.permute(IN_PAIRS), [Zero, Minus, Zero, Minus]);
        let (a, b) = if left == 0 {
            (hegf.permute([1, 0, 0, 3]), hegf.permute([3, 2, 1, 2]))
        } else {
            (hegf, hegf.permute([2, 3, 3, 1]))
        };
        // A product needs all of its right factor at once, and the left one limb by limb.
        p = &b * &a;
    }
    p
}

impl<C: EdwardsCurve, B: BackendFor<C>> FourWay<C, B> {
    /// Adds, or subtracts if the secret bit is set: 2M.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_signed(&mut self, addend: &Loose<B>, subtract: Bit) {
        step!(self.0.backend(), {
            // Negating the addend exchanges its first two lanes, and G with F.
            let addend =
                addend.hot::<LENGTH>().permute_secret(subtract, [1, 0, 2, 3], [0, 1, 2, 3]);
            let abcd = difference_and_sum(&self.0.hot()) * addend;
            let badc = abcd.permute([1, 0, 3, 2]);
            let ehfg = if const { C::A_IS_MINUS_MU } {
                // H gains (μ - 1)·2·X_P·X_Q.
                let (q, x) = (addend.reduce(), self.0.hot().permute([0; 4]));
                let xx = x * (q.permute([1; 4]) - q.permute([0; 4]));
                badc.add_all([
                    (&abcd, [Minus, Plus, Minus, Plus]),
                    (&xx, [Zero, Minus, Zero, Zero]),
                    (&xx.twisted(), [Zero, Plus, Zero, Zero]),
                ])
            } else {
                badc.add_signed(&abcd, [Minus, Plus, Minus, Plus])
            };
            let eghf = ehfg.permute_secret(subtract, [0, 2, 1, 3], [0, 3, 1, 2]);
            let fheg = ehfg.permute_secret(subtract, [3, 1, 0, 2], [2, 1, 0, 3]);
            self.0 = (eghf * fheg).cold();
        })
    }
}

impl<C: EdwardsCurve, B: BackendFor<C>> Lookup for FourWay<C, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_multiple(&mut self, multiples: &Multiples<Self>, choice: &Choice<B>) {
        self.add_signed(&choice.pick(multiples, |it| it), choice.negative[0]);
    }
}

impl<C: EdwardsCurve, B: BackendFor<C>> PointOps for FourWay<C, B> {
    type Curve = C;
    type Backend = B;
    type Entry = Entry<C>;
    type Lanewise = Point<C, B>;
    /// ⟨Y - X, Y + X, 2dT, 2Z⟩.
    type Addend = Loose<B>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn identity(backend: B) -> Self {
        Self::from_lane(&Point::identity(backend), 0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn from_lane(points: &Point<C, B>, lane: usize) -> Self {
        outlined!(points.x.backend(), {
            let p = Point::from_lane(points, lane);
            let xy = p.x.blend(&p.y, [false, true, false, true]);
            let tz = p.t.blend(&p.z, [false, true, false, true]);
            Self(xy.blend(&tz, [false, false, true, true]), PhantomData)
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn to_point(&self) -> Point<C, B> {
        outlined!(self.0.backend(), {
            let p = &self.0;
            Point::new(p.broadcast(0), p.broadcast(1), p.broadcast(2), p.broadcast(3))
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn addend(&self) -> Loose<B> {
        outlined!(self.0.backend(), {
            let t2d = self.0 * Loose::splat(self.0.backend(), &C::D2);
            let left = self.0.permute([1, 0, 2, 3]).blend(&t2d, [false, false, true, false]);
            left.add_signed(&self.0, [Minus, Plus, Zero, Plus])
        })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_assign(&mut self, addend: &Loose<B>, subtract: bool) {
        self.add_signed(addend, subtract.into());
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_entry_vartime(&mut self, entry: &Entry<C>, subtract: bool) {
        let lanes = B::lanes(|lane| *entry.get(lane % 4).unwrap_or(&C::Field::ONE));
        self.add_assign(
            &Loose::load_loose(Hot::<B, LENGTH>(self.0.backend()), &lanes).cold(),
            subtract,
        )
    }

    /// 1M + 1S each.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn double_assign(&mut self, count: usize) {
        step!(self.0.backend(), {
            let mut p = self.0.hot::<LENGTH>();
            if const { !B::LONG_SUMS && !C::A_IS_MINUS_MU } {
                self.0 = doublings_by_short_sums(&p, count).cold();
                return;
            }
            for _ in 0..count {
                let (xyxz, y) = (p.permute([0, 1, 0, 3]), p.permute([1, 0, 3, 2]));
                // ⟨(X + Y)², YY, XX, ZZ⟩
                let squares = xyxz.add_signed(&y, [Plus, Zero, Zero, Zero]).square();
                let eghf = doubling_factors::<C, _>(&squares);
                p = &eghf * eghf.permute([3, 2, 0, 1]);
            }
            self.0 = p.cold();
        })
    }
}
