//! Constant-time ladders on a Kummer surface. Points are held with x negated, and scalars are
//! below 2^[`SCALAR_BITS`](crate::kummer::SCALAR_BITS).

use quadrille_field::{FieldBackend, Job, Loaded, Work};

use crate::curve::Integer;
use crate::models::kummer::{Formulas, KummerSurface, Ratios, ladder, ladders};

/// kP, from k and the ratios of P.
pub struct SurfaceLadder<'a, C: KummerSurface>(pub &'a ([u64; 4], Ratios<C>));

impl<C: KummerSurface> Job<C::Field> for SurfaceLadder<'_, C> {
    type Output = [Integer<C>; 4];

    const WORK: Work = Work::Ladder;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) -> Self::Output {
        let (k, ratios) = self.0;
        // In four lanes Bernstein's order saves a secret choice. Elsewhere it loses by its small multiples.
        let formulas = if B::LANES == 4 { Formulas::Bernstein } else { Formulas::Gaudry };
        ladder::<C, B>(backend, ratios, k, formulas)
    }
}

/// The same with a ladder in each lane, and an output for each.
pub struct SurfaceLadderEach<'a, C: KummerSurface>(
    pub &'a [([u64; 4], Ratios<C>)],
    pub &'a mut [[Integer<C>; 4]],
);

impl<C: KummerSurface> Job<C::Field> for SurfaceLadderEach<'_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = C::Field>>(self, backend: B) {
        if const { B::LANES == 1 } {
            unreachable!("one lane takes no runs");
        }
        for (group, out) in self.0.chunks(B::LANES).zip(self.1.chunks_mut(B::LANES)) {
            let pairs = B::lanes(|lane| &group[lane.min(group.len() - 1)]);
            let ratios =
                [0, 1, 2].map(|i| Loaded::new(backend, &B::lanes(|lane| pairs[lane].1[i])));
            let k = B::lanes(|lane| &pairs[lane].0);
            for (i, coordinate) in
                ladders::<C, B, _>(&ratios, &k, Formulas::Gaudry).iter().enumerate()
            {
                let words = coordinate.store();
                out.iter_mut().enumerate().for_each(|(lane, point)| point[i] = words[lane]);
            }
        }
    }
}
