//! Verifies a Groth16 proof that arkworks made.
//!
//! ```sh
//! cargo run --release -p quadrille-pairing --example groth16
//! ```

mod statement;
mod verifier;

use quadrille::bn254::{Error, Scalar};
use statement::*;
use verifier::Verifier;

#[cfg_attr(test, test)]
fn main() -> Result<(), Error> {
    let verifier = Verifier::new(&ALPHA, [&BETA, &GAMMA, &DELTA], &[FOR_ONE, FOR_INPUT])?;
    assert!(verifier.verify(&PROOF, &[Scalar::from(PUBLIC_INPUT)])?);
    assert!(!verifier.verify(&PROOF, &[Scalar::from(PUBLIC_INPUT + 1)])?);
    println!("The proof holds for {PUBLIC_INPUT}, and not for the next number.");
    Ok(())
}
