//! A verifiable oblivious pseudorandom function (RFC 9497) on ristretto255.
//!
//! `cargo run -p quadrille-group --example voprf`

mod suite;

use digest010::consts::{U32 as PointLength, U32 as ScalarLength};
use quadrille::ristretto255::{Point, Scalar};
use rand_core06::OsRng;
use sha2010::Sha512 as Hash;
use voprf::{VoprfClient, VoprfServer};

const ID: &str = "ristretto255-SHA512";

fn main() -> Result<(), voprf::Error> {
    let server = VoprfServer::<suite::Suite>::new(&mut OsRng)?;

    // The server sees only the blinded input, and proves that it used its key.
    let client = VoprfClient::blind(b"password", &mut OsRng)?;
    let reply = server.blind_evaluate(&mut OsRng, &client.message);
    let output = client.state.finalize(
        b"password",
        &reply.message,
        &reply.proof,
        server.get_public_key(),
    )?;

    assert_eq!(output, server.evaluate(b"password")?);
    println!("{}", hex::encode(output));
    Ok(())
}
