//! Keys that are their bytes alone.

use zeroize::Zeroizing;

use super::KeyAlgorithm::{self, *};
use super::KeyFileError::{RawEncoding, RawLength};
use super::text::{self, Encoding};
use super::{KeyFormat, PrivateKeyFile, PublicKeyFile, Result, Wiped, within_limit};

/// The lengths of secrets. libsodium's has 64 bytes: the seed of Ed25519, then its public key.
pub(super) const SECRET_LENGTHS: [usize; 5] = [32, 48, 56, 57, 64];

/// The other lengths of public keys: points of SEC 1, and XMSS with each size of hash.
pub(super) const PUBLIC_LENGTHS: [usize; 8] = [33, 49, 65, 96, 97, 52, 68, 132];

fn decode(file: &[u8]) -> Result<Wiped> {
    match text::decode(within_limit(file)?) {
        Some((Encoding::Base64, _)) if !text::is_as_encoded(file) => Err(RawEncoding),
        decoded => Ok(decoded.ok_or(RawEncoding)?.1),
    }
}

pub(super) fn private(file: &[u8], algorithm: KeyAlgorithm) -> Result<PrivateKeyFile> {
    let bytes = decode(file)?;
    let (secret, public) = match bytes.len() {
        64 if algorithm == Ed25519 => (&bytes[..32], Some(&bytes[32..])),
        length if Some(length) == algorithm.secret_length() => (&bytes[..], None),
        found => return Err(RawLength { algorithm, private: true, found }),
    };
    Ok(PrivateKeyFile::new(algorithm, KeyFormat::Raw, secret, [public, None]))
}

pub(super) fn public(file: &[u8], algorithm: KeyAlgorithm) -> Result<PublicKeyFile> {
    let bytes = decode(file)?;
    let bytes = match (algorithm, bytes.len()) {
        // x and y alone, as hardware tokens give them.
        (P256, 64) | (P384, 96) => Zeroizing::new([&[4], &bytes[..]].concat()),
        (P256, 33 | 65) | (P384, 49 | 97) | (Xmss | XmssMt, 52 | 68 | 132) => bytes,
        (X25519 | Ed25519, 32) | (X448, 56) | (Ed448, 57) => bytes,
        (_, found) => return Err(RawLength { algorithm, private: false, found }),
    };
    Ok(PublicKeyFile::new(algorithm, KeyFormat::Raw, &bytes))
}
