//! A key as a file has it, of whichever algorithm.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::KeyFileError::*;
use super::KeyFormat::{self, *};
use super::detect::{self, Content};
use super::format::Half;
use super::{KeyAlgorithm, Result, Wiped, asn1, guard, raw, read};

/// A private key of whichever algorithm a file turns out to hold. It is wiped on drop.
///
/// Each type of private key has `TryFrom<&PrivateKeyFile>`, which checks the secret, and any public
/// key that was stored with it.
///
/// ```
/// use quadrille::{KeyAlgorithm, PrivateKeyFile, ed25519, p256};
/// # let bytes = ed25519::SigningKey::generate()?.to_openssh("me@example.org");
///
/// let file = PrivateKeyFile::read(&bytes)?;
/// let public = match file.algorithm() {
///     KeyAlgorithm::Ed25519 => ed25519::SigningKey::try_from(&file)?.verifying_key().to_jwk(),
///     KeyAlgorithm::P256 => p256::SigningKey::try_from(&file)?.verifying_key().to_jwk(),
///     other => return Err(format!("{other} keys do not sign here").into()),
/// };
/// assert!(public.contains("Ed25519") && file.comment() == "me@example.org");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PrivateKeyFile {
    algorithm: KeyAlgorithm,
    format: KeyFormat,
    secret: Wiped,
    /// Wiped too, since 64 raw bytes that are not libsodium's may be secret throughout.
    public: [Option<Wiped>; 2],
    pub(super) comment: String,
}

/// A public key of whichever algorithm a file turns out to hold.
///
/// Each type of public key has `TryFrom<&PublicKeyFile>`, which checks the key.
pub struct PublicKeyFile {
    algorithm: KeyAlgorithm,
    format: KeyFormat,
    /// Wiped, since a raw secret may be given by mistake.
    key: Wiped,
    pub(super) comment: String,
}

fn wiped(bytes: &[u8]) -> Wiped {
    Zeroizing::new(Vec::from(bytes))
}

impl PrivateKeyFile {
    /// Reads PKCS#8 or SEC 1, as PEM, as DER or as DER in hex or Base64. The features `openssh` and
    /// `jwk` add their formats. Text may be in UTF-16, or indented.
    ///
    /// # Errors
    ///
    /// [`Encrypted`] if the key needs a passphrase, [`UnnamedAlgorithm`] if it is raw, and otherwise
    /// an error that names what the file holds. A file over 1 MiB is refused.
    pub fn read(contents: impl AsRef<[u8]>) -> Result<Self> {
        Self::open(contents.as_ref(), None)
    }

    /// As [`read`](Self::read), and decrypts a key that is under a passphrase: PKCS#8 with PBES2,
    /// OpenSSL's old PEM, or OpenSSH's format. A key that is not encrypted is read too.
    ///
    /// A file may demand at most 10,000,000 iterations of PBKDF2, 1,024 rounds of bcrypt, or scrypt
    /// with N·r·p ≤ 2^21 (256 MiB) and r·p ≤ 1,024.
    ///
    /// ```
    /// use quadrille::{KeyFileError, PrivateKeyFile, x25519::StaticSecret};
    ///
    /// let key = StaticSecret::generate()?;
    /// let pem = key.to_encrypted_pem("a long passphrase")?;
    /// assert!(matches!(PrivateKeyFile::read(&pem), Err(KeyFileError::Encrypted { .. })));
    /// let file = PrivateKeyFile::decrypt(&pem, "a long passphrase")?;
    /// assert_eq!(StaticSecret::try_from(&file)?, key);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `read`, and [`WrongPassphrase`]. `read` already tells [`TooMuchWork`] and
    /// [`UnsupportedEncryption`], so nobody need be asked for a passphrase in vain.
    #[cfg(feature = "encrypted-keys")]
    pub fn decrypt(contents: impl AsRef<[u8]>, passphrase: impl AsRef<[u8]>) -> Result<Self> {
        Self::open(contents.as_ref(), Some(passphrase.as_ref()))
    }

    /// Reads a secret's bytes from binary, hex or Base64, as WireGuard's. For Ed25519 it also takes
    /// libsodium's 64 bytes, whose second half is the public key.
    ///
    /// # Errors
    ///
    /// [`RawEncoding`] or [`RawLength`].
    pub fn read_raw(contents: impl AsRef<[u8]>, algorithm: KeyAlgorithm) -> Result<Self> {
        guard(|| raw::private(contents.as_ref(), algorithm))
    }

    #[cfg_attr(not(any(feature = "encrypted-keys", feature = "openssh")), expect(unused_variables))]
    fn open(file: &[u8], passphrase: Option<&[u8]>) -> Result<Self> {
        guarded_read(file, || {
            let Content { format, bytes } = detect::content(file, Half::Private)?;
            match format {
                Pkcs8 | Sec1 => Self::of_der(&bytes, format),
                RsaPrivate => Ok(Self::foreign(KeyAlgorithm::RSA, format)),
                DsaPrivate => Ok(Self::foreign(KeyAlgorithm::DSA, format)),
                Raw => Err(UnnamedAlgorithm),
                #[cfg(feature = "encrypted-keys")]
                EncryptedPkcs8 | EncryptedPem => {
                    Self::of_der(&super::encrypted::read(format, &bytes, passphrase)?, format)
                }
                #[cfg(feature = "openssh")]
                OpenSshPrivate => super::openssh::read_private(&bytes, passphrase),
                #[cfg(feature = "jwk")]
                Jwk => super::jwk::read_private(&bytes),
                found => Err(FeatureOff { found }),
            }
        })
    }

    fn of_der(der: &[u8], format: KeyFormat) -> Result<Self> {
        let algorithm = read::private_algorithm(der)?;
        if algorithm.secret_length().is_none() {
            return Ok(Self::foreign(algorithm, format));
        }
        let key = read::private_der(der, algorithm)?;
        Ok(Self::new(algorithm, format, key.secret, key.public.each_ref().map(Option::as_deref)))
    }

    pub(super) fn new(
        algorithm: KeyAlgorithm,
        format: KeyFormat,
        secret: &[u8],
        public: [Option<&[u8]>; 2],
    ) -> Self {
        let public = public.map(|key| key.map(wiped));
        Self { algorithm, format, secret: wiped(secret), public, comment: String::new() }
    }

    /// A key that no type of ours takes. Only its algorithm is kept.
    pub(super) fn foreign(algorithm: KeyAlgorithm, format: KeyFormat) -> Self {
        Self::new(algorithm, format, &[], [None; 2])
    }

    #[doc(hidden)]
    pub fn bytes(&self, expected: KeyAlgorithm) -> Result<read::Private<'_>> {
        read::require(expected, self.algorithm)?;
        let public = self.public.each_ref().map(|key| key.as_ref().map(|key| Cow::from(&key[..])));
        Ok(read::Private { secret: &self.secret, public })
    }
}

impl PublicKeyFile {
    /// Reads a SubjectPublicKeyInfo, as PEM, as DER or as DER in hex or Base64. The features
    /// `openssh` and `jwk` add their formats, whose private files have the public key in clear too.
    ///
    /// # Errors
    ///
    /// [`OtherFormat`] for a certificate, [`UnnamedAlgorithm`] for a raw key, and otherwise an error
    /// that names what the file holds. A file over 1 MiB is refused.
    pub fn read(contents: impl AsRef<[u8]>) -> Result<Self> {
        Self::open(contents.as_ref(), false)
    }

    /// As [`read`](Self::read), and takes the key out of a certificate: X.509 with the feature
    /// `x509`, and OpenSSH's with `openssh`. Of a chain, it takes the first.
    ///
    /// **The certificate is not validated.** Its signature, issuer, dates, names and usage are all
    /// ignored, so the key deserves only the trust that you have in the file.
    ///
    /// # Errors
    ///
    /// The others of `read`.
    #[cfg(any(feature = "openssh", feature = "x509"))]
    pub fn read_unvalidated_certificate(contents: impl AsRef<[u8]>) -> Result<Self> {
        Self::open(contents.as_ref(), true)
    }

    /// Reads a key's bytes from binary, hex or Base64. A point of P-256 or P-384 is in a form of
    /// SEC 1, or is x and y alone.
    ///
    /// # Errors
    ///
    /// [`RawEncoding`] or [`RawLength`].
    pub fn read_raw(contents: impl AsRef<[u8]>, algorithm: KeyAlgorithm) -> Result<Self> {
        guard(|| raw::public(contents.as_ref(), algorithm))
    }

    /// Guarded, since a private key may be in the file.
    fn open(file: &[u8], certificates: bool) -> Result<Self> {
        guarded_read(file, || {
            let Content { format, bytes } = detect::content(file, Half::Public)?;
            match format {
                Spki => Self::of_spki(&bytes, format),
                RsaPublic => Ok(Self::new(KeyAlgorithm::RSA, format, &[])),
                Raw => Err(UnnamedAlgorithm),
                found @ (Certificate | OpenSshCertificate) if !certificates => {
                    Err(OtherFormat { found })
                }
                #[cfg(feature = "x509")]
                Certificate => Self::of_spki(&super::certificate::spki(&bytes)?, format),
                #[cfg(feature = "openssh")]
                OpenSshPrivate | OpenSshPublic | OpenSshCertificate | Rfc4716 => {
                    super::openssh::read_public(format, &bytes)
                }
                #[cfg(feature = "jwk")]
                Jwk => super::jwk::read_public(&bytes),
                found => Err(FeatureOff { found }),
            }
        })
    }

    fn of_spki(der: &[u8], format: KeyFormat) -> Result<Self> {
        let info = asn1::spki(der).ok_or(MalformedPublicKey)?;
        let algorithm = KeyAlgorithm::identified_by(&info.algorithm)?;
        Ok(Self::new(algorithm, format, &read::public_info(&info, &[algorithm])?.1))
    }

    pub(super) fn new(algorithm: KeyAlgorithm, format: KeyFormat, key: &[u8]) -> Self {
        Self { algorithm, format, key: wiped(key), comment: String::new() }
    }

    #[doc(hidden)]
    pub fn bytes(&self, expected: &[KeyAlgorithm]) -> Result<&[u8]> {
        if expected.contains(&self.algorithm) {
            Ok(&self.key)
        } else {
            Err(WrongAlgorithm { expected: expected[0], found: self.algorithm })
        }
    }
}

macro_rules! description {
    ($type:ident) => {
        impl $type {
            /// The key's algorithm, which may be one that quadrille lacks.
            pub fn algorithm(&self) -> KeyAlgorithm {
                self.algorithm
            }

            /// The format in which the key was found.
            pub fn format(&self) -> KeyFormat {
                self.format
            }

            /// The comment of an OpenSSH key. It is empty for other formats.
            pub fn comment(&self) -> &str {
                &self.comment
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($type))
                    .field("algorithm", &self.algorithm)
                    .field("format", &self.format)
                    .finish_non_exhaustive()
            }
        }
    };
}

description!(PrivateKeyFile);
description!(PublicKeyFile);

impl ZeroizeOnDrop for PrivateKeyFile {}

fn guarded_read<T>(file: &[u8], read: impl FnOnce() -> Result<T>) -> Result<T> {
    guard(|| read().map_err(|error| detect::with_first_step(error, file)))
}
