//! Miller's loop for the optimal ate pairing (Vercauteren, "Optimal pairings"; Longa 2011,
//! Algorithm 6.9, with Q in place of P in its step 7).
//!
//! A point T walks from Q to (6u + 2)·Q + π(Q) - π²(Q), where π is Frobenius's map. The lines that it
//! follows are evaluated at P and multiplied together.

pub(crate) mod homogeneous;
pub(crate) mod schedule;
pub(crate) mod subgroup;

use quadrille_curve::bn::BnPrime;
use quadrille_field::apart;
use quadrille_field::pairing::Parts;

use crate::extension::{self, Extension, StoredLine};
pub use homogeneous::Homogeneous;
use schedule::{Schedule, Step};

/// x and y of a finite point of the twist.
pub type TwistPoint = [Parts; 2];

/// X, Y and Z of any point of the twist, with x = X/Z and y = Y/Z.
pub type Projective = [Parts; 3];

/// The arguments of one pairing.
#[derive(Clone, Copy)]
pub struct Arguments {
    /// y and -x of P, or of the stand-in for the identity.
    pub p: Parts,
    /// Q.
    pub q: TwistPoint,
}

/// The P that makes a pairing 1 whatever Q is: x = 0 and y = 1. That is no point of the curve, but each
/// line's value is then in GF(p⁴) and not 0, and the final exponentiation takes all such to 1.
pub(crate) const fn neutral<F: BnPrime>() -> Parts {
    [F::R, [0; 4]]
}

/// P, and the lines of a Q that was prepared.
pub type Prepared<'a> = (Parts, &'a [StoredLine]);

/// The points T and Q, in each lane of `E`.
///
/// The formulas have exceptions where T is ±Q or infinite. Those leave Z = 0 for good, and no Q in G2
/// meets one.
pub trait Walk<E: Extension>: Copy {
    /// T is each lane's Q, or its negative.
    fn begin(extension: E, q: &dyn Fn(usize) -> TwistPoint, negative: bool) -> Self;
    /// Doubles T, and returns the tangent.
    fn double(&mut self) -> E::Line;
    /// Adds ±Q to T, and returns the chord.
    fn add(&mut self, negative: bool) -> E::Line;
    /// Replaces Q by π(Q).
    fn map(&mut self);
    /// The T of the first lanes.
    fn end(&self, lanes: &mut [Projective]);

    /// Takes one step, and returns its line.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn step(&mut self, step: Step) -> E::Line {
        let Step::Add { negative, mapped } = step else { return self.double() };
        if mapped {
            self.map();
        }
        self.add(negative)
    }
}

/// The product of the loops of up to `SETS` pairs for each lane, which share their squares. Each lane
/// has its own product. `ends` is empty, or takes the last T of each pair.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn product<E: Extension, W: Walk<E>, const SETS: usize, const PREPARED: usize>(
    extension: E,
    pairs: &[Arguments],
    prepared: &[Prepared<'_>],
    ends: &mut [Projective],
) -> E::Element {
    assert!(pairs.len() <= SETS * E::LANES && prepared.len() <= PREPARED);
    let (mut walks, mut arguments) = ([None; SETS], [None; PREPARED]);
    for (walk, set) in walks.iter_mut().zip(pairs.chunks(E::LANES)) {
        apart!(extension, {
            let q = |lane: usize| set[lane.min(set.len() - 1)].q;
            let p = |lane: usize| set.get(lane).map_or(neutral::<E::Prime>(), |pair| pair.p);
            *walk = Some((W::begin(extension, &q, E::Prime::U < 0), extension.load_argument(&p)));
        });
    }
    for (argument, (p, _)) in arguments.iter_mut().zip(prepared) {
        *argument = Some(extension.load_argument(&|_| *p));
    }

    let mut f = extension.load(&extension::one::<E::Prime>());
    for (i, &step) in E::Prime::STEPS.iter().enumerate() {
        if step == Step::Double && i > 0 {
            extension.square_assign(&mut f);
        }
        for (walk, p) in walks.iter_mut().map_while(Option::as_mut) {
            extension.mul_line(&mut f, &walk.step(step), p);
        }
        for (p, (_, lines)) in arguments.iter().flatten().zip(prepared) {
            extension.mul_line(&mut f, &extension.load_line(&lines[i]), p);
        }
    }
    for ((walk, _), ends) in walks.iter().flatten().zip(ends.chunks_mut(E::LANES)) {
        walk.end(ends);
    }
    f
}

/// Walks from `q` alone, and returns the last T. `lines` is empty, or takes the line of each step.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn lines<E: Extension, W: Walk<E>>(
    extension: E,
    q: &TwistPoint,
    lines: &mut [StoredLine],
) -> Projective {
    apart!(extension, {
        let mut walk = W::begin(extension, &|_| *q, E::Prime::U < 0);
        for (i, &step) in E::Prime::STEPS.iter().enumerate() {
            let line = walk.step(step);
            if let Some(stored) = lines.get_mut(i) {
                *stored = extension.store_line(&line);
            }
        }
        let mut end = [[[[0; 4]; 2]; 3]];
        walk.end(&mut end);
        end[0]
    })
}
