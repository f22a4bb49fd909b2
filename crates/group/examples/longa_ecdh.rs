//! The Diffie-Hellman exchange that Longa's thesis times (section 2.2.3), on its fastest curve.
//!
//! The thesis multiplies by secrets in variable time. Here `*` does, in constant time.

use quadrille::longa::ted1271gls::{Error, Point, Scalar};
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

struct Party {
    secret: Zeroizing<Scalar>,
    public: [u8; 64],
}

impl Party {
    fn new() -> Result<Self, Error> {
        let secret = Zeroizing::new(Scalar::generate()?);
        Ok(Self { public: Point::mul_base(&secret).to_bytes(), secret })
    }

    /// Decoding checks the curve and the subgroup. It takes the identity, so that is refused here.
    fn agree(&self, peer: &[u8; 64]) -> Result<Zeroizing<[u8; 64]>, Box<dyn std::error::Error>> {
        let point = Point::from_bytes(peer)?;
        if point.is_identity() {
            return Err("the peer's key is the identity".into());
        }
        let shared = Zeroizing::new(Zeroizing::new(point * *self.secret).to_bytes());
        let (first, second) = (self.public.min(*peer), self.public.max(*peer));
        let hash = Sha512::new().chain_update(*shared).chain_update(first).chain_update(second);
        Ok(Zeroizing::new(hash.finalize().into()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (alice, bob) = (Party::new()?, Party::new()?);
    assert_eq!(alice.agree(&bob.public)?, bob.agree(&alice.public)?);
    println!("Alice and Bob agree on a key.");

    // (0, -1) is on the curve, and has order 2.
    let mut forged = [0; 64];
    forged[32..48].copy_from_slice(&((1u128 << 127) - 2).to_le_bytes());
    println!("A key of order 2 is refused: {}.", alice.agree(&forged).unwrap_err());
    Ok(())
}
