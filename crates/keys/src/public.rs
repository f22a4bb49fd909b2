//! What the public types of several schemes have in common.

/// The methods and conversions of `Signature([u8; SIGNATURE_LENGTH])`, whose halves are R and S. It
/// uses the caller's `KEY_LENGTH`, `SIGNATURE_LENGTH`, `Error` and `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! signature_bytes {
    () => {
        $crate::debug_as_hex!(Signature);

        impl Signature {
            /// The signature with this encoding.
            pub const fn from_bytes(bytes: &[u8; SIGNATURE_LENGTH]) -> Self {
                Self(*bytes)
            }

            /// The encoding.
            pub const fn as_bytes(&self) -> &[u8; SIGNATURE_LENGTH] {
                &self.0
            }

            /// A copy of the encoding.
            pub const fn to_bytes(&self) -> [u8; SIGNATURE_LENGTH] {
                self.0
            }

            /// The encoding of R.
            pub fn r_bytes(&self) -> &[u8; KEY_LENGTH] {
                &self.0.as_chunks().0[0]
            }

            /// The encoding of S.
            pub fn s_bytes(&self) -> &[u8; KEY_LENGTH] {
                &self.0.as_chunks().0[1]
            }
        }

        impl AsRef<[u8]> for Signature {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        impl From<[u8; SIGNATURE_LENGTH]> for Signature {
            fn from(bytes: [u8; SIGNATURE_LENGTH]) -> Self {
                Self(bytes)
            }
        }

        impl From<Signature> for [u8; SIGNATURE_LENGTH] {
            fn from(signature: Signature) -> Self {
                signature.0
            }
        }

        impl TryFrom<&[u8]> for Signature {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self> {
                bytes
                    .try_into()
                    .map(Self)
                    .map_err(|_| Error::SignatureLength { found: bytes.len() })
            }
        }
    };
}

/// Gives `$type`, a public key or signature with `as_bytes`, a `Debug` in hexadecimal.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_as_hex {
    ($type:ident) => {
        impl ::core::fmt::Debug for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(concat!(stringify!($type), "("))?;
                self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }
    };
}

/// The traits of the `PreparedVerifyingKey` in scope, which stands for its field `key`. Its crate may have
/// the feature `signature`.
#[doc(hidden)]
#[macro_export]
macro_rules! prepared_key_traits {
    () => {
        impl From<&VerifyingKey> for PreparedVerifyingKey {
            fn from(key: &VerifyingKey) -> Self {
                Self::new(key)
            }
        }

        impl TryFrom<&[u8]> for PreparedVerifyingKey {
            type Error = Error;

            /// Reads what a [`VerifyingKey`] does.
            fn try_from(bytes: &[u8]) -> Result<Self> {
                Ok(Self::new(&bytes.try_into()?))
            }
        }

        #[cfg(feature = "signature")]
        $crate::verifier_trait!(PreparedVerifyingKey);

        impl PartialEq for PreparedVerifyingKey {
            fn eq(&self, other: &Self) -> bool {
                self.key == other.key
            }
        }

        impl Eq for PreparedVerifyingKey {}

        impl ::core::hash::Hash for PreparedVerifyingKey {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.key, state);
            }
        }

        impl ::core::fmt::Debug for PreparedVerifyingKey {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_tuple("PreparedVerifyingKey").field(&self.key).finish()
            }
        }
    };
}
