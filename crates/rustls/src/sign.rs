//! Private keys, and signing with them.

use std::sync::Arc;

use quadrille::{KeyAlgorithm, KeyFileError, ed448, ed25519, p256, p384};
use rustls::sign::{Signer, SigningKey};
use rustls::{Error, OtherError, SignatureAlgorithm, SignatureScheme};
use rustls_pki_types::{PrivateKeyDer, SubjectPublicKeyInfoDer};

/// A key, which is also its own signer, since it has one scheme.
#[derive(Clone, Debug)]
pub(crate) enum Key {
    Ed25519(Arc<ed25519::SigningKey>),
    Ed448(Arc<ed448::SigningKey>),
    P256(Arc<p256::SigningKey>),
    P384(Arc<p384::SigningKey>),
}

impl Key {
    /// `None` for another algorithm, and for an encoding that the other provider may know.
    pub(crate) fn read(der: &[u8]) -> Option<Result<Self, Error>> {
        use ed25519::Error::KeyFile;

        fn shared<K>(
            key: Result<K, impl std::error::Error + Send + Sync + 'static>,
        ) -> Result<Arc<K>, Error> {
            key.map(Arc::new).map_err(|error| OtherError(Arc::new(error)).into())
        }

        match ed25519::SigningKey::from_der(der) {
            Err(KeyFile(KeyFileError::WrongAlgorithm { found, .. })) => match found {
                KeyAlgorithm::Ed448 => {
                    Some(shared(ed448::SigningKey::from_der(der)).map(Self::Ed448))
                }
                KeyAlgorithm::P256 => Some(shared(p256::SigningKey::from_der(der)).map(Self::P256)),
                KeyAlgorithm::P384 => Some(shared(p384::SigningKey::from_der(der)).map(Self::P384)),
                _ => None,
            },
            Err(KeyFile(error)) if error != KeyFileError::PublicKeyMismatch => None,
            key => Some(shared(key).map(Self::Ed25519)),
        }
    }

    /// The file of a key of the same algorithm that is no secret, and that never signs.
    pub(crate) fn stand_in(&self) -> PrivateKeyDer<'static> {
        let der = match self {
            Self::Ed25519(_) => ed25519::SigningKey::from_bytes(&[1; _]).to_der(),
            Self::Ed448(_) => ed448::SigningKey::from_bytes(&[1; _]).to_der(),
            Self::P256(_) => p256::SigningKey::from_bytes(&[1; _]).expect("in range").to_der(),
            Self::P384(_) => p384::SigningKey::from_bytes(&[1; _]).expect("in range").to_der(),
        };
        PrivateKeyDer::Pkcs8(der.to_vec().into())
    }
}

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&self.scheme()).then(|| Box::new(self.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(SubjectPublicKeyInfoDer::from(match self {
            Self::Ed25519(key) => key.verifying_key().to_der(),
            Self::Ed448(key) => key.verifying_key().to_der(),
            Self::P256(key) => key.verifying_key().to_der(),
            Self::P384(key) => key.verifying_key().to_der(),
        }))
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        match self {
            Self::Ed25519(_) => SignatureAlgorithm::ED25519,
            Self::Ed448(_) => SignatureAlgorithm::ED448,
            Self::P256(_) | Self::P384(_) => SignatureAlgorithm::ECDSA,
        }
    }
}

impl Signer for Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(match self {
            Self::Ed25519(key) => key.sign(message).as_bytes().to_vec(),
            Self::Ed448(key) => key.sign(message).as_bytes().to_vec(),
            Self::P256(key) => key.sign(message).to_der().as_bytes().to_vec(),
            Self::P384(key) => key.sign(message).to_der().as_bytes().to_vec(),
        })
    }

    fn scheme(&self) -> SignatureScheme {
        match self {
            Self::Ed25519(_) => SignatureScheme::ED25519,
            Self::Ed448(_) => SignatureScheme::ED448,
            Self::P256(_) => SignatureScheme::ECDSA_NISTP256_SHA256,
            Self::P384(_) => SignatureScheme::ECDSA_NISTP384_SHA384,
        }
    }
}
