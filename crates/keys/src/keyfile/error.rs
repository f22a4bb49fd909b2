//! Why a file gave no key.

use core::fmt;

use super::{KeyAlgorithm, KeyFormat};

/// Why a file gave no key. Each message names what was found, and any command that converts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The key is of another algorithm.
    #[non_exhaustive]
    WrongAlgorithm {
        /// The algorithm of the type that was asked for.
        expected: KeyAlgorithm,
        /// That of the key.
        found: KeyAlgorithm,
    },
    /// `from_pem` found no private key.
    NoPrivateKey,
    /// `from_pem` found no public key.
    NoPublicKey,
    /// A PEM block lacks its last line, or its first is malformed.
    PemBoundary,
    /// A PEM block is not Base64.
    PemBase64,
    /// The DER is not a private key in PKCS#8 or SEC 1.
    MalformedPrivateKey,
    /// The DER is not a SubjectPublicKeyInfo.
    MalformedPublicKey,
    /// The algorithm has parameters that its standard forbids, or that contradict each other.
    Parameters,
    /// An elliptic-curve key does not name its curve, nor spell out P-256 or P-384.
    UnnamedCurve,
    /// The public key inside a private key's file is not that key's.
    PublicKeyMismatch,
    /// The file is longer than 1 MiB.
    TooLarge,
    /// The file is empty.
    Empty,
    /// The file is in no format that is known here.
    Unrecognized,
    /// A private key is wanted, and the file has none.
    #[non_exhaustive]
    NotPrivate {
        /// What the file holds.
        found: KeyFormat,
    },
    /// A public key is wanted, and the file is a private key's.
    #[non_exhaustive]
    NotPublic {
        /// What the file holds.
        found: KeyFormat,
    },
    /// Another method reads the file: `from_file`, or for a certificate
    /// `PublicKeyFile::read_unvalidated_certificate`.
    #[non_exhaustive]
    OtherFormat {
        /// What the file holds.
        found: KeyFormat,
    },
    /// The file needs a feature of this crate that is off.
    #[non_exhaustive]
    FeatureOff {
        /// What the file holds.
        found: KeyFormat,
    },
    /// The file is in a known format that is not read.
    #[non_exhaustive]
    Unsupported {
        /// What the file holds.
        found: KeyFormat,
        /// Whether it is DER, which a command that converts it must be told.
        der: bool,
    },
    /// The file is damaged.
    #[non_exhaustive]
    Malformed {
        /// What the file holds.
        found: KeyFormat,
    },
    /// A set of JSON Web Keys or a list of SSH keys has more than one, so which is meant is unknown.
    #[non_exhaustive]
    SeveralKeys {
        /// What the file holds.
        found: KeyFormat,
    },
    /// A JSON Web Key or an SSH key is of an algorithm that has no name here.
    #[non_exhaustive]
    UnknownAlgorithm {
        /// What the file holds.
        found: KeyFormat,
    },
    /// The line of an SSH key limits its use, which nothing here would enforce.
    #[non_exhaustive]
    Restricted {
        /// The marker or option, such as `@revoked` or `namespaces`.
        limit: &'static str,
    },
    /// The file needs another program to convert it, and is saved in a way that such programs do
    /// not read.
    #[non_exhaustive]
    Wrapped {
        /// What the file holds.
        found: KeyFormat,
        /// What to do first, in words.
        remedy: &'static str,
    },
    /// An SSH key is that of a FIDO authenticator.
    SecurityKey,
    /// The key needs a passphrase.
    #[non_exhaustive]
    Encrypted {
        /// What the file holds.
        found: KeyFormat,
    },
    /// The passphrase is wrong, or the encrypted bytes are damaged.
    WrongPassphrase,
    /// A key was to be encrypted under an empty passphrase.
    EmptyPassphrase,
    /// The key is under a cipher or a key derivation that is not read.
    #[non_exhaustive]
    UnsupportedEncryption {
        /// What the file holds.
        found: KeyFormat,
    },
    /// The file's key derivation demands more work than is allowed.
    #[non_exhaustive]
    TooMuchWork {
        /// The name of the key derivation.
        function: &'static str,
        /// The limit, in words.
        limit: &'static str,
    },
    /// The file looks like a raw key, whose algorithm the caller must name.
    UnnamedAlgorithm,
    /// A raw key is text, but neither hex nor Base64.
    RawEncoding,
    /// A raw key has no length of its algorithm.
    #[non_exhaustive]
    RawLength {
        /// The algorithm that was named.
        algorithm: KeyAlgorithm,
        /// Whether a private key was wanted.
        private: bool,
        /// Its length in bytes, once decoded.
        found: usize,
    },
}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use KeyFormat::*;
        match *self {
            Self::WrongAlgorithm { expected, found } => {
                write!(f, "the key's algorithm is {found}, but {expected} was expected")
            }
            Self::NoPrivateKey => f.write_str(
                "no PEM block PRIVATE KEY or EC PRIVATE KEY found; from_file reads other formats, \
                 or names what the file holds",
            ),
            Self::NoPublicKey => f.write_str(
                "no PEM block PUBLIC KEY found; from_file reads other formats, or names what the \
                 file holds",
            ),
            Self::PemBoundary => f.write_str(
                "a PEM block is cut short or misshapen: its -----BEGIN and -----END markers must \
                 match, with no text before -----BEGIN on its line",
            ),
            Self::PemBase64 => f.write_str("a PEM block is damaged: it is not Base64"),
            Self::MalformedPrivateKey => f.write_str(
                "the DER is not a private key in PKCS#8 or SEC 1; if it is one in loose BER, \
                 rewrite it with `openssl pkey -in KEY -out NEW`",
            ),
            Self::MalformedPublicKey => f.write_str(
                "the DER is not a SubjectPublicKeyInfo; if it is one in loose BER, rewrite it with \
                 `openssl pkey -pubin -in KEY -out NEW`",
            ),
            Self::Parameters => f.write_str("the key's algorithm has invalid parameters"),
            Self::UnnamedCurve => f.write_str(
                "the key does not name its curve, nor give the parameters of P-256 or P-384",
            ),
            Self::PublicKeyMismatch => {
                f.write_str("the public key in the file does not belong to its private key")
            }
            Self::TooLarge => f.write_str("the key file is larger than the limit of 1 MiB"),
            Self::Empty => f.write_str("the key file is empty"),
            Self::Unrecognized => f.write_str(
                "no key found: the bytes given as the file's contents have no PEM block PRIVATE KEY or \
                 PUBLIC KEY, and are not DER, a certificate, an OpenSSH key, a JSON Web Key or a raw key",
            ),
            Self::NotPrivate { found: Spki } => {
                f.write_str("the file holds a public key, not a private one")
            }
            Self::NotPrivate { found } => {
                write!(f, "the file holds {found}, which has no private key")
            }
            Self::NotPublic { found } => write!(f, "the file holds {found}, not a public key"),
            Self::OtherFormat { found: found @ (Certificate | OpenSshCertificate) } => write!(
                f,
                "the file holds {found}; PublicKeyFile::read_unvalidated_certificate takes its \
                 key, and does not validate it",
            ),
            Self::OtherFormat { found } => {
                write!(f, "the file holds {found}; from_file reads it, with {}", features(found))
            }
            Self::FeatureOff { found: OpenSshPrivate } if cfg!(feature = "openssh") => f.write_str(
                "the file holds an encrypted OpenSSH private key, which needs the feature encrypted-keys",
            ),
            Self::FeatureOff { found } => {
                write!(f, "the file holds {found}, which needs {}", features(found))
            }
            Self::Unsupported { found, der } => {
                write!(f, "the file holds {found}")?;
                advise(f, found, der)
            }
            Self::Malformed { found: Jwk } => f.write_str(
                "the file is not a valid JSON Web Key, which is an object with kty, crv and \
                 coordinates in Base64url",
            ),
            Self::Malformed { found } => write!(f, "the file looks like {found}, but is malformed"),
            Self::SeveralKeys { found } => {
                write!(f, "the file holds {found} and more; put the one key that is meant in a file")
            }
            Self::UnknownAlgorithm { found } => {
                write!(f, "the file holds {found} that is symmetric, or of an unknown algorithm")
            }
            Self::Restricted { limit } => write!(
                f,
                "the SSH key's line says {limit}, which is not enforced here; if the key is to be \
                 trusted all the same, put it alone in a file",
            ),
            Self::Wrapped { found, remedy } => {
                write!(f, "the file holds {found}, which must be converted; first {remedy}")
            }
            Self::SecurityKey => {
                f.write_str("the file holds the SSH key of a FIDO authenticator, which is not read")
            }
            Self::Encrypted { found } => write!(f, "the file holds {found}, and needs a passphrase"),
            Self::WrongPassphrase => f.write_str("the passphrase is wrong, or the key is damaged"),
            Self::EmptyPassphrase => f.write_str("the new passphrase is empty"),
            Self::UnsupportedEncryption { found } => write!(
                f,
                "the file holds {found}, under an obsolete or unusual scheme; encrypt it anew with \
                 `openssl pkey -provider legacy -provider default -in KEY -aes256 -out NEW`",
            ),
            Self::TooMuchWork { function, limit } => {
                write!(f, "the key's {function} demands more work than the limit of {limit}")
            }
            Self::UnnamedAlgorithm => f.write_str(
                "the file looks like a raw key in binary, hex or Base64, which names no algorithm; \
                 read it with from_raw",
            ),
            Self::RawEncoding => f.write_str("the raw key is text, but neither hex nor Base64"),
            Self::RawLength { algorithm, private, found } => {
                let half = if private { "private" } else { "public" };
                write!(f, "the raw key has {found} bytes, which no {algorithm} {half} key has")
            }
        }
    }
}

/// What a format needs of this crate.
fn features(format: KeyFormat) -> &'static str {
    match format {
        KeyFormat::EncryptedPkcs8 | KeyFormat::EncryptedPem => "the feature encrypted-keys",
        KeyFormat::OpenSshPrivate => {
            "the feature openssh, and encrypted-keys if it has a passphrase"
        }
        KeyFormat::Certificate => "the feature x509",
        KeyFormat::Jwk => "the feature jwk",
        _ => "the feature openssh",
    }
}

/// What to do with a format that is not read. No command leaves an encrypted key in clear.
fn advise(f: &mut fmt::Formatter<'_>, format: KeyFormat, der: bool) -> fmt::Result {
    let form = if der { "DER" } else { "PEM" };
    match format {
        KeyFormat::Pkcs12 => {
            f.write_str("; convert it with `openssl pkcs12 -legacy -in KEY -aes256 -out NEW`")
        }
        KeyFormat::Pkcs7 => write!(
            f,
            "; take out its certificates with \
             `openssl pkcs7 -inform {form} -in KEY -print_certs -out NEW`",
        ),
        KeyFormat::CertificateRequest => write!(
            f,
            "; take out its key with `openssl req -inform {form} -in KEY -noout -pubkey -out NEW`",
        ),
        KeyFormat::JavaKeyStore => f.write_str(
            "; first turn it into PKCS#12 with \
             `keytool -importkeystore -srckeystore KEY -destkeystore NEW -deststoretype pkcs12`",
        ),
        KeyFormat::Putty => {
            f.write_str("; convert it with `puttygen KEY -O private-openssh-new -o NEW`")
        }
        KeyFormat::EscapedPem => f.write_str("; save the block with real line breaks"),
        KeyFormat::OpenPgp => f.write_str(", which is not read"),
        _ => f.write_str(", not a key"),
    }
}

impl core::error::Error for KeyFileError {}
