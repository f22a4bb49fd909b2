//! The scalars that edwards25519 and ristretto255 share.

use quadrille_curve::Curve25519;

use crate::GroupError as Error;
use crate::error::Result;
use crate::hashing::Xmd;

scalar_type! {
    /// An integer modulo 2^252 + 27742317777372353535851937790883648493, encoded as 32 little-endian
    /// bytes. edwards25519 and ristretto255 share this type.
    Scalar of Curve25519, Little endian, 32, wide 64
}

scalar_hash!(Xmd<sha2::Sha512>, 64);

ff_traits! {
    repr: [u8; 32],
    wide: 64,
    modulus: "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
    generator: 2,
    s: 2,
    root: "094a7310e07981e77d3d6d60abc1c27a0ef0565342ce83febe8775dfebbe07d4",
    inverse_root: "06b58cef1f867e1882c2929f543e3d8605eea38b602918d7998aed3a7137cc19",
    delta: "10",
}
