//! The function of RFC 7748, section 5, on bytes. Only the methods of `Engine` are guarded.

use quadrille_curve::edwards::StandardCurve;
use quadrille_curve::montgomery::{XdhCurve, clamp, decode_u};
use quadrille_curve::ops::edwards::FixedBaseEach;
use quadrille_curve::ops::montgomery::{Ladder, LadderEach};
use quadrille_curve::ops::products::FixedBase;
use quadrille_curve::{Dispatch, Element, FieldOf, Integer, element};
use quadrille_field::{Backend, Field, Words, Work, declassify, invert_all};
use quadrille_keys::chunked::CHUNK;
use quadrille_keys::secret::Wipe;

use super::super::parameters::{Curve, LENGTH};
use super::engine::{Engine, Operation};
use super::error::{Error, Result};
use crate::BUILD;

pub(super) type Bytes = [u8; LENGTH];

/// X and Z of a result.
type Fraction = [Integer<Curve>; 2];

type Prime = <Curve as quadrille_curve::Curve>::Field;

impl Engine {
    /// Wipes `k`, which is the copy that the caller passed by value.
    #[inline(never)]
    pub(crate) fn multiply(self, k: &mut Bytes, u: &Bytes) -> Bytes {
        let (backend, task) = self.plan(Operation::SharedSecret);
        BUILD.guard(task, || {
            let out = multiply(self.0, backend, k, u);
            k.wipe();
            out
        })
    }

    pub(crate) fn multiply_batch(self, k: &[Bytes], u: &[Bytes], out: &mut [Bytes]) -> Result<()> {
        if k.len() != out.len() || u.len() != out.len() {
            return Err(Error::BatchLengths { k: k.len(), u: u.len(), out: out.len() });
        }
        for ((k, u), out) in k.chunks(CHUNK).zip(u.chunks(CHUNK)).zip(out.chunks_mut(CHUNK)) {
            let mut pairs = [(&k[0], &u[0]); CHUNK];
            pairs.iter_mut().zip(k.iter().zip(u)).for_each(|(slot, pair)| *slot = pair);
            self.multiply_chunk(&pairs[..out.len()], out);
        }
        Ok(())
    }

    /// The function at the base point, through the Edwards tables. Its result is public.
    #[inline(never)]
    pub(super) fn multiply_base(self, k: &Bytes) -> Bytes {
        let (backend, task) = self.plan(Operation::PublicKey);
        BUILD.guard(task, || {
            let point = times_base(self.0, backend, &clamp::<Curve>(k));
            declassify(encode(&from_edwards(&point)))
        })
    }

    /// The function for up to [`CHUNK`] pairs of k and u, with an output for each.
    #[inline(never)]
    pub(super) fn multiply_chunk(self, pairs: &[(&Bytes, &Bytes)], out: &mut [Bytes]) {
        if let [(k, u)] = pairs {
            let (backend, task) = self.plan(Operation::SharedSecret);
            return BUILD.guard(task, || out[0] = multiply(self.0, backend, k, u));
        }
        let (backend, task) = self.plan(Operation::SharedSecretBatch);
        let single = self.backend(Operation::SharedSecret);
        BUILD.guard(task, || {
            // Each pair of k and u becomes a fraction.
            let mut values = [[Words::ZERO; 2]; CHUNK];
            for (value, (k, u)) in values.iter_mut().zip(pairs) {
                *value = [clamp::<Curve>(*k), decode_u::<Curve>(*u)];
            }
            for (across, run) in backend.runs::<FieldOf<Curve>>(pairs.len(), Work::Ladder) {
                match across {
                    Some(across) => self.0.run_on(across, LadderEach(&mut values[run])),
                    None => run.for_each(|i| values[i] = ladder(self.0, single, &values[i])),
                }
            }
            encode_all(&values, out);
        });
    }

    /// [`multiply_base`](Self::multiply_base) for up to [`CHUNK`] scalars.
    #[inline(never)]
    pub(super) fn multiply_base_chunk(self, k: &[&Bytes], out: &mut [Bytes]) {
        if let [k] = k {
            return out[0] = self.multiply_base(k);
        }
        let (backend, task) = self.plan(Operation::PublicKeyBatch);
        let single = self.backend(Operation::PublicKey);
        BUILD.guard(task, || {
            let (mut scalars, mut points) = ([Words::ZERO; CHUNK], [[Words::ZERO; 3]; CHUNK]);
            scalars.iter_mut().zip(k).for_each(|(scalar, k)| *scalar = clamp::<Curve>(*k));
            for (across, run) in backend.runs::<FieldOf<Curve>>(k.len(), Work::FixedBase) {
                match across {
                    Some(across) => {
                        self.0
                            .run_on(across, FixedBaseEach(&scalars[run.clone()], &mut points[run]));
                    }
                    None => run.for_each(|i| points[i] = times_base(self.0, single, &scalars[i])),
                }
            }
            let mut fractions = [[Words::ZERO; 2]; CHUNK];
            for (fraction, point) in fractions.iter_mut().zip(&points[..k.len()]) {
                *fraction = from_edwards(point);
            }
            encode_all(&fractions, out);
            out.iter_mut().for_each(|u| *u = declassify(*u));
        });
    }
}

/// The function on any input.
pub(super) fn multiply(dispatch: Dispatch<Curve>, backend: Backend, k: &Bytes, u: &Bytes) -> Bytes {
    encode(&ladder(dispatch, backend, &[clamp::<Curve>(k), decode_u::<Curve>(u)]))
}

fn ladder(dispatch: Dispatch<Curve>, backend: Backend, [k, x]: &[Integer<Curve>; 2]) -> Fraction {
    dispatch.run_on(backend, Ladder { x, k, bits: Prime::BITS })[0]
}

/// X, Y and Z of k·B, on the Edwards curve of RFC 8032.
fn times_base(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    k: &Integer<Curve>,
) -> [Integer<Curve>; 3] {
    Curve::export_stored(&dispatch.run_on(backend, FixedBase::of_generator(k)))
}

fn from_edwards(point: &[Integer<Curve>; 3]) -> Fraction {
    Curve::from_edwards(&point.each_ref().map(element::<Curve>)).store()
}

/// X/Z, which is 0 at infinity.
fn encode([x, z]: &Fraction) -> Bytes {
    to_bytes(element::<Curve>(x) * element::<Curve>(&Prime::invert(z)))
}

/// [`encode`] for as many fractions as there are outputs, with one inversion.
#[inline(never)]
fn encode_all(fractions: &[Fraction; CHUNK], out: &mut [Bytes]) {
    let mut inverses = fractions.each_ref().map(|[_, z]| element::<Curve>(z));
    let mut scratch = inverses;
    invert_all(&mut inverses[..out.len()], &mut scratch);
    for (out, ([x, _], inverse)) in out.iter_mut().zip(fractions.iter().zip(&inverses)) {
        *out = to_bytes(element::<Curve>(x) * inverse);
    }
}

fn to_bytes(u: Element<Curve>) -> Bytes {
    let mut bytes = [0; LENGTH];
    u.store()[0].write_le_bytes(&mut bytes);
    bytes
}
