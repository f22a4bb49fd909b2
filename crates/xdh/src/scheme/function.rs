//! The instance's arithmetic, inside the guard.

use quadrille_field::declassify;
use quadrille_keys::chunked::CHUNK;
use quadrille_keys::secret::Wipe;

use super::super::instance::arithmetic;
use super::super::parameters::{LENGTH, SECRET_LENGTH};
use super::engine::{Engine, Operation};
use super::error::{Error, Result};
use crate::{BUILD, Purpose};

/// An encoded scalar.
pub(crate) type Scalar = [u8; SECRET_LENGTH];
/// An encoded point.
pub(crate) type Point = [u8; LENGTH];

impl Engine {
    /// The bare function. It wipes `k`, which is the copy that the caller passed by value.
    #[inline(never)]
    pub(crate) fn multiply(self, k: &mut Scalar, u: &Point) -> Point {
        let (backend, task) = self.plan(Operation::SharedSecret);
        BUILD.guard(task, || {
            let out = arithmetic::multiply(self.0, backend, Purpose::Function, k, u);
            k.wipe();
            out
        })
    }

    pub(crate) fn multiply_batch(self, k: &[Scalar], u: &[Point], out: &mut [Point]) -> Result<()> {
        if k.len() != out.len() || u.len() != out.len() {
            return Err(Error::BatchLengths { k: k.len(), u: u.len(), out: out.len() });
        }
        for ((k, u), out) in k.chunks(CHUNK).zip(u.chunks(CHUNK)).zip(out.chunks_mut(CHUNK)) {
            let mut pairs = [(&k[0], &u[0]); CHUNK];
            pairs.iter_mut().zip(k.iter().zip(u)).for_each(|(slot, pair)| *slot = pair);
            self.multiply_chunk(Purpose::Function, &pairs[..out.len()], out);
        }
        Ok(())
    }

    /// A key's multiple of the base point, which is public.
    #[inline(never)]
    pub(super) fn multiply_base(self, k: &Scalar) -> Point {
        let (backend, task) = self.plan(Operation::PublicKey);
        BUILD.guard(task, || declassify(arithmetic::multiply_base(self.0, backend, k)))
    }

    /// Up to [`CHUNK`] pairs of k and u, with an output for each.
    #[inline(never)]
    pub(super) fn multiply_chunk(
        self,
        purpose: Purpose,
        pairs: &[(&Scalar, &Point)],
        out: &mut [Point],
    ) {
        if let [(k, u)] = pairs {
            let (backend, task) = self.plan(Operation::SharedSecret);
            return BUILD
                .guard(task, || out[0] = arithmetic::multiply(self.0, backend, purpose, k, u));
        }
        let (across, task) = self.plan(Operation::SharedSecretBatch);
        let backends = [across, self.backend(Operation::SharedSecret)];
        BUILD.guard(task, || arithmetic::multiply_each(self.0, backends, purpose, pairs, out));
    }

    /// [`multiply_base`](Self::multiply_base) for up to [`CHUNK`] scalars.
    #[inline(never)]
    pub(super) fn multiply_base_chunk(self, k: &[&Scalar], out: &mut [Point]) {
        if let [k] = k {
            return out[0] = self.multiply_base(k);
        }
        let (across, task) = self.plan(Operation::PublicKeyBatch);
        let backends = [across, self.backend(Operation::PublicKey)];
        BUILD.guard(task, || {
            arithmetic::multiply_base_each(self.0, backends, k, out);
            out.iter_mut().for_each(|u| *u = declassify(*u));
        });
    }
}
