//! Addition of points with one Z (Meloni, "New point addition formulae for ECC applications"), and
//! of any two, which are first brought to one.

use quadrille_field::{Fe, FieldBackend, outlined};

use super::point::{Point, Powers};
use crate::curve::BackendFor;
use crate::models::weierstrass::{Linear, WeierstrassCurve};

/// The line through two points with one Z, whose Xs differ by the run H.
pub(super) struct Chord<B: FieldBackend> {
    /// H² and H³, times 4 if the chord is [`doubled`](Self::doubled).
    pub(super) run_powers: [Fe<B>; 2],
    /// X and Y of the first point, for the Z of the sum.
    pub(super) first: [Fe<B>; 2],
}

impl<B: FieldBackend> Chord<B> {
    /// For a sum whose Z is H times theirs: 3M.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new([x, y]: &[Fe<B>; 2], run: &Fe<B>, squared: &Fe<B>) -> Self {
        let cubed = run * squared;
        Self { run_powers: [*squared, cubed], first: [x * squared, y * cubed] }
    }

    /// For one whose Z is 2H times theirs, which a trade gives. Its rise is doubled too.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn doubled([x, y]: &[Fe<B>; 2], run: &Fe<B>, squared: &Fe<B>) -> Self {
        Self::new(&[*x, y.twice()], run, &squared.twice().twice())
    }

    /// X of the sum, from the square of the difference in Y.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn x(&self, rise_squared: &Fe<B>) -> Fe<B> {
        rise_squared.minus_all([&self.run_powers[1], &self.first[0], &self.first[0]])
    }

    /// X and Y of the sum: 1M + 1S.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn sum(&self, rise: &Fe<B>) -> [Fe<B>; 2] {
        let x = self.x(&rise.square());
        [x, (rise * (self.first[0] - x)).minus(&self.first[1])]
    }
}

/// Two points, brought to one Z.
pub(super) struct Aligned<B: FieldBackend> {
    pub(super) points: [[Fe<B>; 2]; 2],
    /// Z² of each, before.
    squares: [Fe<B>; 2],
}

impl<C: WeierstrassCurve, B: BackendFor<C>, const TRADES: bool> Point<C, B, TRADES> {
    /// P + Q for a Q with this Z, and the chord, which holds P with the new Z: 5M + 2S
    /// (Equation 3.1).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn plus_co_z(&self, q: &Self) -> (Self, Chord<B>) {
        outlined!(self.x.backend(), {
            let run = q.x.minus(&self.x);
            let chord = Chord::new(&[self.x, self.y], &run, &run.square());
            let [x, y] = chord.sum(&q.y.minus(&self.y));
            (Self::new(x, y, self.z * run), chord)
        })
    }

    /// Scales each point by the other's Z: 2M, and its powers, unless that Z is 1.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn aligned(&self, q: &Self) -> Aligned<B> {
        let mut aligned =
            Aligned { points: [[self.x, self.y], [q.x, q.y]], squares: [self.z, q.z] };
        for (i, other) in [q, self].into_iter().enumerate() {
            if !matches!(other.powers, Powers::One) {
                let ((zz, zzz), [x, y]) = (other.z_powers(), aligned.points[i]);
                (aligned.points[i], aligned.squares[1 - i]) = ([x * zz, y * zzz], zz);
            }
        }
        aligned
    }

    /// Twice the product of both Zs.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn twice_both_z(&self, q: &Self, Aligned { squares, .. }: &Aligned<B>) -> Fe<B> {
        match q.powers {
            Powers::One => self.z.twice(),
            _ => self.twice_z_times(&squares[0], [&q.z, &squares[1]]),
        }
    }

    /// The doubled chord through both points, both Y for its rise, and a point with the Z of their sum.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn chord(&self, q: &Self) -> (Chord<B>, [Fe<B>; 2], Self) {
        outlined!(self.x.backend(), {
            let aligned = self.aligned(q);
            let [first, second] = &aligned.points;
            let run = second[0].minus(&first[0]);
            let squared = run.square();
            let chord = Chord::doubled(first, &run, &squared);
            let (z, [zz, zzz]) = (
                match (self.powers, q.powers) {
                    (_, Powers::One) => self.twice_z_times(&aligned.squares[0], [&run, &squared]),
                    (Powers::One, _) => q.twice_z_times(&aligned.squares[1], [&run, &squared]),
                    _ => self.twice_both_z(q, &aligned) * run,
                },
                chord.run_powers,
            );
            let powers = match (self.powers, q.powers) {
                (Powers::One, Powers::One) => Powers::Stored(zz, zzz.twice()),
                _ => Powers::Unknown,
            };
            (chord, [first[1], second[1]], Self::new(z, z, z).with_powers(powers))
        })
    }

    /// P + Q: 11M + 5S, less 1M + 1S for each point with stored powers. If Q has Z = 1 it is 7M + 4S.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn plus(&self, q: &Self) -> Self {
        let (chord, [first, second], mut sum) = self.chord(q);
        [sum.x, sum.y] = chord.sum(&second.minus(&first).twice());
        sum
    }
}
