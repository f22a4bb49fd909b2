//! The three other ways to the same multiple.

use quadrille_curve::ops::q_curve::{Endomorphism, EuclideanChain, PlainLadder};
use quadrille_curve::q_curve::vartime::Euclidean;
use quadrille_field::{P1271Squared, Task, Words, Work};
use quadrille_keys::secret::Wipe;

use super::instance::arithmetic::{chain, decode, decode_x, finish};
use super::parameters::Curve;
use super::scheme::{Engine, Operation};
use crate::fractions::encode;
use crate::{BUILD, Purpose};

/// x(\[k\]P) for every point of the curve or of its twist, by Montgomery's ladder, in constant time.
///
/// It does without the endomorphism, and is slower than [`xline`](super::xline()). The two agree on
/// the subgroup of order N. Bytes are read and written as there.
#[inline]
#[must_use]
pub fn xline_ladder(mut k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
    Engine::new().ladder(&mut k, &x)
}

/// [`xline`](super::xline()) for a **public** `k` and `x`, by the chain of Azarderakhsh and Karabina. Its
/// time depends on them.
#[must_use]
pub fn xline_ak_vartime(k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
    Engine::new().xline_ak_vartime(k, x)
}

/// [`xline`](super::xline()) for a **public** `k` and `x`, by Montgomery's PRAC. Its time
/// depends on them.
#[must_use]
pub fn xline_prac_vartime(k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
    Engine::new().xline_prac_vartime(k, x)
}

/// These three compute on one lane. A pinned backend with more gives way to one on words.
impl Engine {
    /// As [`xline_ladder`].
    #[inline]
    #[must_use]
    pub fn xline_ladder(self, mut k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
        self.ladder(&mut k, &x)
    }

    /// As [`xline_ak_vartime`].
    #[must_use]
    pub fn xline_ak_vartime(self, k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
        self.euclidean_vartime(Euclidean::Ak, &k, &x)
    }

    /// As [`xline_prac_vartime`].
    #[must_use]
    pub fn xline_prac_vartime(self, k: [u8; 32], x: [u8; 32]) -> [u8; 32] {
        self.euclidean_vartime(Euclidean::Prac, &k, &x)
    }

    /// Wipes `k`, which is the copy that the caller passed by value.
    #[inline(never)]
    fn ladder(self, k: &mut [u8; 32], x: &[u8; 32]) -> [u8; 32] {
        let backend = self.0.backend(Work::Serial);
        BUILD.guard(Task::XLine(backend.element_size::<P1271Squared>()), || {
            let result =
                self.0.run_on(backend, PlainLadder::new(&Words::from_le_bytes(k), &decode_x(x)));
            k.wipe();
            encode::<Curve, _>(&result)
        })
    }

    /// Where a Euclidean chain meets an exception, the uniform one takes over, which has none.
    #[inline(never)]
    fn euclidean_vartime(self, rules: Euclidean, k: &[u8; 32], x: &[u8; 32]) -> [u8; 32] {
        let input @ (scalars, x) = decode(Purpose::Function, k, x);
        let differences = self.0.run(Endomorphism::new(&x));
        let mut result = self.0.run(EuclideanChain::new(rules, &differences, scalars));
        if result == [[0; 4]; 2] {
            result = chain(self.0, self.backend(Operation::SharedSecret), &input);
        }
        encode::<Curve, _>(&finish(Purpose::Function, &input, &result))
    }
}
