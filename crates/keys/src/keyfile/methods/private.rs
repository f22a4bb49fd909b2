//! The methods of private keys.

/// For a private key, with the type of its public key and that type's method for its bytes.
///
/// `from` makes one of raw bytes, `owns` tells whether an encoded public key is
/// its own, and `point` gives the public key that SEC 1 stores beside the secret.
#[doc(hidden)]
#[macro_export]
macro_rules! private_key_files {
    (
        $type:ty, $public:ident.$bytes:ident, $algorithm:expr,
        from: $from:expr, owns: $owns:expr, point: $point:expr $(,)?
    ) => {
        const _: () = {
            use $crate::keyfile::{self, guard, read, write};
            use $crate::{KeyAlgorithm, KeyFileError, PrivateKeyFile, SecretDer, SecretPem};

            const ALGORITHM: KeyAlgorithm = $algorithm;

            /// Key files, with the feature `pem`.
            impl $type {
                /// Reads a private key in any format that names its algorithm, as
                /// `PrivateKeyFile::read` does.
                ///
                /// # Errors
                ///
                /// [`Error::KeyFile`], which names what the file holds, if that is no unencrypted
                /// key of this algorithm.
                pub fn from_file(contents: impl AsRef<[u8]>) -> Result<Self> {
                    Self::try_from(&PrivateKeyFile::read(contents).map_err(Error::KeyFile)?)
                }

                /// Reads a secret's bytes from binary, hex or Base64, as
                /// `PrivateKeyFile::read_raw` does.
                ///
                /// # Errors
                ///
                /// [`Error::KeyFile`] if the encoding or the length is wrong, or if libsodium's
                /// public half does not match.
                pub fn from_raw(contents: impl AsRef<[u8]>) -> Result<Self> {
                    let file = PrivateKeyFile::read_raw(contents, ALGORITHM);
                    Self::try_from(&file.map_err(Error::KeyFile)?)
                }

                /// Reads the first private key of a PEM file.
                ///
                /// Other blocks and text are passed over. Line endings, line width, white space
                /// and byte-order marks make no difference.
                ///
                /// # Errors
                ///
                /// As [`from_der`](Self::from_der), and if no block holds an unencrypted key.
                pub fn from_pem(pem: impl AsRef<[u8]>) -> Result<Self> {
                    guard(|| {
                        let der = read::private_pem(pem.as_ref(), ALGORITHM);
                        Self::from_der(&der.map_err(Error::KeyFile)?)
                    })
                }

                /// Reads a private key in PKCS#8, version 1 or 2, or for P-256 and P-384 in SEC 1.
                ///
                /// # Errors
                ///
                /// [`Error::KeyFile`] if the input is malformed, is over 1 MiB, has a key of
                /// another algorithm or has a public key that does not match. An invalid secret
                /// gets the error that its bytes would.
                pub fn from_der(der: &[u8]) -> Result<Self> {
                    guard(|| checked(read::private_der(der, ALGORITHM)))
                }

                /// The key as a PEM block PRIVATE KEY, as OpenSSL writes it.
                pub fn to_pem(&self) -> SecretPem {
                    guard(|| write::private_pem(&self.to_der()))
                }

                /// The key in PKCS#8, version 1.
                pub fn to_der(&self) -> SecretDer {
                    let point: fn(&Self) -> Option<keyfile::Vec<u8>> = $point;
                    guard(|| write::private_der(ALGORITHM, self.as_bytes(), point(self).as_deref()))
                }
            }

            $crate::if_jwk! {
                /// JSON Web Keys, with the feature `jwk`.
                impl $type {
                    /// The key as a JSON Web Key, with its public key (RFC 7518, RFC 8037).
                    pub fn to_jwk(&self) -> $crate::SecretJwk {
                        let public = $public::from(self).$bytes();
                        guard(|| keyfile::jwk::write_private(ALGORITHM, self.as_bytes(), &public))
                    }
                }
            }

            $crate::if_encrypted_keys! {
                /// Key files under a passphrase, with the feature `encrypted-keys`.
                impl $type {
                    /// Reads a private key that may be encrypted, as `PrivateKeyFile::decrypt` does.
                    ///
                    /// # Errors
                    ///
                    /// As [`from_file`](Self::from_file), and if the passphrase is wrong or the
                    /// file demands too much work.
                    pub fn from_encrypted_file(
                        contents: impl AsRef<[u8]>,
                        passphrase: impl AsRef<[u8]>,
                    ) -> Result<Self> {
                        let file = PrivateKeyFile::decrypt(contents, passphrase);
                        Self::try_from(&file.map_err(Error::KeyFile)?)
                    }

                    /// The key as a PEM block ENCRYPTED PRIVATE KEY.
                    ///
                    /// # Errors
                    ///
                    /// As [`to_encrypted_der`](Self::to_encrypted_der).
                    #[cfg(feature = "getrandom")]
                    pub fn to_encrypted_pem(&self, passphrase: impl AsRef<[u8]>) -> Result<keyfile::String> {
                        Ok(keyfile::encrypted::write_pem(&self.to_encrypted_der(passphrase)?))
                    }

                    /// The key in PKCS#8, under AES-256-CBC and 600,000 iterations of
                    /// PBKDF2-HMAC-SHA-256.
                    ///
                    /// # Errors
                    ///
                    /// [`Error::KeyFile`] if the passphrase is empty, and [`Error::Random`] if the
                    /// system's generator fails.
                    #[cfg(feature = "getrandom")]
                    pub fn to_encrypted_der(
                        &self,
                        passphrase: impl AsRef<[u8]>,
                    ) -> Result<keyfile::Vec<u8>> {
                        let (der, random) = (self.to_der(), $crate::random_salt!());
                        keyfile::encrypted::write_der(&der, passphrase.as_ref(), &random)
                            .map_err(Error::KeyFile)
                    }
                }
            }

            impl TryFrom<&PrivateKeyFile> for $type {
                type Error = Error;

                fn try_from(file: &PrivateKeyFile) -> Result<Self> {
                    guard(|| checked(file.bytes(ALGORITHM)))
                }
            }

            fn checked(file: Result<read::Private<'_>, KeyFileError>) -> Result<$type> {
                let from: fn(&[u8]) -> Result<$type> = $from;
                let owns: fn(&$type, &[u8]) -> bool = $owns;
                let file = file.map_err(Error::KeyFile)?;
                let key = from(file.secret)?;
                if file.public.iter().flatten().all(|public| owns(&key, public)) {
                    Ok(key)
                } else {
                    Err(Error::KeyFile(KeyFileError::PublicKeyMismatch))
                }
            }

            #[cfg(feature = "pkcs8")]
            impl TryFrom<keyfile::pkcs8::PrivateKeyInfoRef<'_>> for $type {
                type Error = keyfile::pkcs8::Error;

                fn try_from(
                    info: keyfile::pkcs8::PrivateKeyInfoRef<'_>,
                ) -> keyfile::pkcs8::Result<Self> {
                    guard(|| {
                        let file = read::private_info(&info, ALGORITHM);
                        let error = read::trait_error(file.as_ref().err().copied());
                        checked(file).or(Err(error.into()))
                    })
                }
            }

            #[cfg(feature = "pkcs8")]
            impl keyfile::pkcs8::EncodePrivateKey for $type {
                fn to_pkcs8_der(&self) -> keyfile::pkcs8::Result<keyfile::pkcs8::SecretDocument> {
                    guard(|| Ok(self.to_der().as_bytes().try_into()?))
                }
            }
        };
    };
}
