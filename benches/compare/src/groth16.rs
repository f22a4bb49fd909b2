//! The verifier of the example `groth16` beside ark-groth16's, on proofs that arkworks makes.

#[path = "../../../crates/pairing/examples/groth16/verifier.rs"]
mod verifier;

use ark_bn254::{Bn254, Fr};
use ark_groth16::{Groth16, Proof, prepare_verifying_key};
use ark_relations::gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, Result};
use ark_std::rand::{SeedableRng, rngs::StdRng};
use quadrille::bn254::Scalar;

use crate::pairing::arkworks::{g1, g1_bytes, g2, g2_bytes};
use crate::race::{INPUTS, Side};
use crate::report::Report;

/// The prover knows two numbers whose product is the public input.
struct Factors([u64; 2]);

impl ConstraintSynthesizer<Fr> for Factors {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> Result<()> {
        let [a, b] = self.0.map(Fr::from);
        let product = system.new_input_variable(|| Ok(a * b))?;
        let (a, b) =
            (system.new_witness_variable(|| Ok(a))?, system.new_witness_variable(|| Ok(b))?);
        system.enforce_r1cs_constraint(|| a.into(), || b.into(), || product.into())
    }
}

pub fn rows(report: &Report) {
    let (rng, factors) = (&mut StdRng::seed_from_u64(16), [4294967291, 4294967279]);
    let key =
        Groth16::<Bn254>::generate_random_parameters_with_reduction(Factors(factors), rng).unwrap();
    let proofs = [(); INPUTS].map(|()| {
        let proof =
            Groth16::<Bn254>::create_random_proof_with_reduction(Factors(factors), &key, rng)
                .unwrap();
        <[u8; 256]>::try_from(
            [&g1_bytes(proof.a)[..], &g2_bytes(proof.b), &g1_bytes(proof.c)].concat(),
        )
        .unwrap()
    });
    let (key, product) = (key.vk, factors[0] * factors[1]);

    let in_g2 = [key.beta_g2, key.gamma_g2, key.delta_g2].map(g2_bytes);
    let inputs: Vec<_> = key.gamma_abc_g1.iter().copied().map(g1_bytes).collect();
    let ours = verifier::Verifier::new(
        &g1_bytes(key.alpha_g1),
        in_g2.each_ref().map(|it| &it[..]),
        &inputs,
    )
    .unwrap();
    let ours =
        Side::one(|i| assert_eq!(ours.verify(&proofs[i], &[Scalar::from(product)]), Ok(true)));

    let key = prepare_verifying_key(&key);
    let theirs = Side::one(|i| {
        let bytes = &proofs[i];
        let proof = Proof {
            a: g1(bytes).unwrap(),
            b: g2(&bytes[64..]).unwrap(),
            c: g1(&bytes[192..]).unwrap(),
        };
        assert_eq!(Groth16::<Bn254>::verify_proof(&key, &proof, &[product.into()]), Ok(true));
    });
    report.row("bn254 Groth16 verify from bytes", ours, "ark-groth16", theirs);
}
