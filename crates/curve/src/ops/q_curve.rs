//! Multiples on the x-line of a curve with an endomorphism, as X and Z.

use core::marker::PhantomData;

use quadrille_field::{Fe, FieldBackend, Job, P1271Squared, Work};

use crate::models::edwards::{EdwardsCurve, fixed_base};
use crate::models::q_curve::vartime::Euclidean;
use crate::models::q_curve::{
    Differences, QCurve, chain_eight_way, chain_four_way, chains, ladders,
};

/// The stored form of an element.
type Stored = [u64; 4];

/// Declares a job that names its curve, with a constructor.
macro_rules! job {
    ($(#[$documentation:meta])* $name:ident($($field:ident: $type:ty),*)) => {
        $(#[$documentation])*
        pub struct $name<'a, C> {
            $($field: $type,)*
            curve: PhantomData<C>,
        }

        impl<'a, C> $name<'a, C> {
            /// The job, for these operands.
            #[inline(always)]
            pub fn new($($field: $type),*) -> Self {
                Self { $($field,)* curve: PhantomData }
            }
        }
    };
}

job! {
    /// The differences that a chain needs, from x(P).
    Endomorphism(x: &'a Stored)
}

impl<C: QCurve> Job<P1271Squared> for Endomorphism<'_, C> {
    type Output = Differences<Stored>;

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> Self::Output {
        Differences::of::<C>(backend, &B::lanes(|_| *self.x)).store()
    }
}

job! {
    /// aP + bψP, by the uniform chain.
    UniformChain(differences: &'a Differences<Stored>, scalars: &'a [u128; 2])
}

impl<C: QCurve> Job<P1271Squared> for UniformChain<'_, C> {
    type Output = [Stored; 2];

    const WORK: Work = Work::Ladder;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> [Stored; 2] {
        if const { B::LANES == 8 } {
            return chain_eight_way::<C, B>(backend, self.differences, self.scalars);
        }
        if const { B::LANES == 4 } {
            return chain_four_way::<C, B>(backend, self.differences, self.scalars);
        }
        let differences = Differences::splat(backend, self.differences);
        chains::<C, B>(&differences, &B::lanes(|_| self.scalars)).store()
    }
}

job! {
    /// The same from each pair of (a, b) and x(P), with a chain in each lane.
    UniformChainEach(pairs: &'a [([u128; 2], Stored)], out: &'a mut [[Stored; 2]])
}

impl<C: QCurve> Job<P1271Squared> for UniformChainEach<'_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) {
        if const { B::LANES == 1 } {
            unreachable!("one lane takes no runs");
        }
        for (group, out) in self.pairs.chunks(B::LANES).zip(self.out.chunks_mut(B::LANES)) {
            let pairs = B::lanes(|lane| &group[lane.min(group.len() - 1)]);
            let differences = Differences::of::<C>(backend, &B::lanes(|lane| pairs[lane].1));
            let result = chains::<C, B>(&differences, &B::lanes(|lane| &pairs[lane].0));
            let (x, z) = (result.x.store(), result.z.store());
            out.iter_mut().enumerate().for_each(|(lane, out)| *out = [x[lane], z[lane]]);
        }
    }
}

job! {
    /// aP + bψP for a public a and b, or two zeros where the chain meets a difference that it cannot use.
    EuclideanChain(chain: Euclidean, differences: &'a Differences<Stored>, scalars: [u128; 2])
}

impl<C: QCurve> Job<P1271Squared> for EuclideanChain<'_, C> {
    type Output = [Stored; 2];

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> [Stored; 2] {
        let differences = Differences::splat(backend, self.differences);
        self.chain.multiply_vartime::<C, B>(&differences, self.scalars).store()
    }
}

job! {
    /// kP without the endomorphism, from x(P).
    PlainLadder(k: &'a [u64; 4], x: &'a Stored)
}

impl<C: QCurve> Job<P1271Squared> for PlainLadder<'_, C> {
    type Output = [Stored; 2];

    const WORK: Work = Work::Serial;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> [Stored; 2] {
        ladders::<C, B>(&Fe::splat(backend, self.x), &B::lanes(|_| self.k)).store()
    }
}

job! {
    /// k·G for the base point, through the table of a 4-isogenous Edwards curve.
    BaseMultiple(k: &'a [u64; 4])
}

impl<C: QCurve + EdwardsCurve> Job<P1271Squared> for BaseMultiple<'_, C> {
    type Output = [Stored; 2];

    const WORK: Work = Work::FixedBase;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) -> [Stored; 2] {
        let point = fixed_base::multiply::<C, B>(backend, &C::BASE_TABLE, self.k);
        let [x, z] = from_edwards(&point.x, &point.y);
        [x[0], z[0]]
    }
}

job! {
    /// The same with a scalar in each lane.
    BaseMultipleEach(scalars: &'a [[u64; 4]], out: &'a mut [[Stored; 2]])
}

impl<C: QCurve + EdwardsCurve> Job<P1271Squared> for BaseMultipleEach<'_, C> {
    type Output = ();

    const WORK: Work = Work::Batch;

    #[inline(always)]
    fn run<B: FieldBackend<Field = P1271Squared>>(self, backend: B) {
        if const { B::LANES == 1 } {
            unreachable!("one lane takes no runs");
        }
        for (group, out) in self.scalars.chunks(B::LANES).zip(self.out.chunks_mut(B::LANES)) {
            let k = B::lanes(|lane| &group[lane.min(group.len() - 1)]);
            let points = fixed_base::multiply_each::<C, B, _>(backend, &C::BASE_TABLE, &k);
            let [x, z] = from_edwards(&points.x, &points.y);
            out.iter_mut().enumerate().for_each(|(lane, out)| *out = [x[lane], z[lane]]);
        }
    }
}

/// X and Z of each lane's image, -y²/x², under the isogeny from -x² + y² = 1 + (A - 2)/4 · x²y².
#[cfg_attr(not(unoptimized), inline(always))]
fn from_edwards<B: FieldBackend<Field = P1271Squared>>(
    x: &Fe<B>,
    y: &Fe<B>,
) -> [B::Lanes<Stored>; 2] {
    [(-y.square()).reduce().store(), x.square().store()]
}
