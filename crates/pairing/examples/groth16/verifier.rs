//! The verifier of Groth, "On the size of pairing-based non-interactive arguments".

use quadrille::bn254::{G1, G2, Gt, PreparedG2, Result, Scalar, multi_pairing_prepared, pairing};

/// A verifying key, with all that does not depend on the proof computed once.
pub(crate) struct Verifier {
    alpha_beta: Gt,
    gamma: PreparedG2,
    delta: PreparedG2,
    /// The point of the constant 1, and then that of each public input.
    inputs: Vec<G1>,
}

impl Verifier {
    pub(crate) fn new(
        alpha: &[u8],
        [beta, gamma, delta]: [&[u8]; 3],
        inputs: &[[u8; 64]],
    ) -> Result<Self> {
        Ok(Self {
            alpha_beta: pairing(&alpha.try_into()?, &beta.try_into()?),
            gamma: PreparedG2::new(&gamma.try_into()?),
            delta: PreparedG2::new(&delta.try_into()?),
            inputs: G1::from_bytes_batch(inputs).collect::<Result<_>>()?,
        })
    }

    /// Whether e(A, B) = e(α, β)·e(I, γ)·e(C, δ), where the public inputs make I. A proof is A, B and C.
    pub(crate) fn verify(&self, proof: &[u8; 256], inputs: &[Scalar]) -> Result<bool> {
        let (a, b) = (G1::try_from(&proof[..64])?, G2::try_from(&proof[64..192])?);
        let c = G1::try_from(&proof[192..])?;
        let i = G1::multiscalar_mul_vartime(&[&[Scalar::ONE], inputs].concat(), &self.inputs)?;
        Ok(multi_pairing_prepared(&[(-i, &self.gamma), (-c, &self.delta)], &[(a, b)])
            == self.alpha_beta)
    }
}
