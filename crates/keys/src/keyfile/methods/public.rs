//! The methods of public keys.

/// For a public key. `from` makes one of an algorithm and raw bytes, and `to` is its inverse.
/// With one algorithm, the name of the method that gives the bytes is enough.
#[doc(hidden)]
#[macro_export]
macro_rules! public_key_files {
    ($type:ty, $algorithm:expr, $bytes:ident) => {
        $crate::public_key_files! {
            $type,
            &[$algorithm],
            from: |_, bytes| bytes.try_into(),
            to: |key| ($algorithm, key.$bytes().to_vec()),
        }

        /// Raw keys, with the feature `pem`.
        impl $type {
            /// Reads a key's bytes from binary, hex or Base64.
            ///
            /// # Errors
            ///
            /// [`Error::KeyFile`] if the encoding or the length is wrong. An invalid key gets the
            /// error that its bytes would.
            pub fn from_raw(contents: impl AsRef<[u8]>) -> Result<Self> {
                let file = $crate::PublicKeyFile::read_raw(contents, $algorithm);
                Self::try_from(&file.map_err(Error::KeyFile)?)
            }
        }

        $crate::if_jwk! {
            /// JSON Web Keys, with the feature `jwk`.
            impl $type {
                /// The key as a JSON Web Key, in the form that RFC 7638 hashes to a thumbprint.
                pub fn to_jwk(&self) -> $crate::keyfile::String {
                    $crate::keyfile::jwk::write_public($algorithm, &self.$bytes())
                }
            }
        }
    };
    ($type:ty, $algorithms:expr, from: $from:expr, to: $to:expr $(,)?) => {
        const _: () = {
            use $crate::keyfile::{self, read, write};
            use $crate::{KeyAlgorithm, PublicKeyFile};

            const ALGORITHMS: &[KeyAlgorithm] = $algorithms;
            const FROM: fn(KeyAlgorithm, &[u8]) -> Result<$type> = $from;
            const TO: fn(&$type) -> (KeyAlgorithm, keyfile::Vec<u8>) = $to;

            /// Key files, with the feature `pem`.
            impl $type {
                /// Reads a public key in any format that names its algorithm, as
                /// `PublicKeyFile::read` does.
                ///
                /// # Errors
                ///
                /// [`Error::KeyFile`], which names what the file holds, if that is no public key
                /// of this algorithm. A certificate is refused, since nothing here validates it.
                pub fn from_file(contents: impl AsRef<[u8]>) -> Result<Self> {
                    Self::try_from(&PublicKeyFile::read(contents).map_err(Error::KeyFile)?)
                }

                /// Reads the first block PUBLIC KEY of a PEM file.
                ///
                /// Other blocks and text are passed over. Line endings, line width, white space
                /// and byte-order marks make no difference.
                ///
                /// # Errors
                ///
                /// As [`from_der`](Self::from_der), and if there is no such block.
                pub fn from_pem(pem: impl AsRef<[u8]>) -> Result<Self> {
                    let der = read::public_pem(pem.as_ref(), ALGORITHMS[0]);
                    Self::from_der(&der.map_err(Error::KeyFile)?)
                }

                /// Reads a SubjectPublicKeyInfo.
                ///
                /// # Errors
                ///
                /// [`Error::KeyFile`] if the input is malformed, is over 1 MiB or has a key of
                /// another algorithm. An invalid key gets the error that its bytes would.
                pub fn from_der(der: &[u8]) -> Result<Self> {
                    let (algorithm, bytes) = read::public_der(der, ALGORITHMS[0])
                        .and_then(|info| read::public_info(&info, ALGORITHMS))
                        .map_err(Error::KeyFile)?;
                    FROM(algorithm, &bytes)
                }

                /// The key as a PEM block PUBLIC KEY.
                pub fn to_pem(&self) -> keyfile::String {
                    write::public_pem(&self.to_der())
                }

                /// The key as a SubjectPublicKeyInfo.
                pub fn to_der(&self) -> keyfile::Vec<u8> {
                    let (algorithm, bytes) = TO(self);
                    write::public_der(algorithm, &bytes)
                }
            }

            impl TryFrom<&PublicKeyFile> for $type {
                type Error = Error;

                fn try_from(file: &PublicKeyFile) -> Result<Self> {
                    FROM(file.algorithm(), file.bytes(ALGORITHMS).map_err(Error::KeyFile)?)
                }
            }

            #[cfg(feature = "pkcs8")]
            impl TryFrom<keyfile::pkcs8::SubjectPublicKeyInfoRef<'_>> for $type {
                type Error = keyfile::pkcs8::spki::Error;

                fn try_from(
                    info: keyfile::pkcs8::SubjectPublicKeyInfoRef<'_>,
                ) -> keyfile::pkcs8::spki::Result<Self> {
                    let (algorithm, bytes) = read::public_info(&info, ALGORITHMS)
                        .map_err(|error| read::trait_error(Some(error)))?;
                    FROM(algorithm, &bytes).or(Err(read::trait_error(None)))
                }
            }

            #[cfg(feature = "pkcs8")]
            impl keyfile::pkcs8::EncodePublicKey for $type {
                fn to_public_key_der(
                    &self,
                ) -> keyfile::pkcs8::spki::Result<keyfile::pkcs8::Document> {
                    Ok(self.to_der().try_into()?)
                }
            }
        };
    };
}
