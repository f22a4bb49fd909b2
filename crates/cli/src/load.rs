//! From a path to a key: which half is meant, and the passphrase or algorithm that its file needs.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use quadrille::KeyFileError::{self, *};
use quadrille::xmss::{self, FileStore, KeyStatus};
use quadrille::{KeyAlgorithm, PrivateKeyFile, PublicKeyFile};
use quadrille_keys::keyfile::{MAX_LEN, Wiped};

use crate::arguments::{Algorithm, Kind, Reading};
use crate::input::Input;
use crate::keys::{AnyKey, PrivateKey, PublicKey};
use crate::standard::is_standard;
use crate::{output, passphrase, terminal};

/// How often a passphrase is asked for.
const TRIES: usize = 3;

pub(crate) struct Loader<'a> {
    algorithm: Option<KeyAlgorithm>,
    passphrase_file: Option<&'a Path>,
    inputs: &'a [&'a Path],
    /// The passphrase that opened a key.
    pub(crate) passphrase: Option<Wiped>,
    /// The OpenSSH comment of the last key.
    pub(crate) comment: String,
}

/// A key file that has been read.
struct Source<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> Loader<'a> {
    pub(crate) fn new(reading: &'a Reading, inputs: &'a [&'a Path]) -> Self {
        let algorithm = reading.algorithm.map(|algorithm| match algorithm {
            Algorithm::X25519 => KeyAlgorithm::X25519,
            Algorithm::X448 => KeyAlgorithm::X448,
            Algorithm::Ed25519 => KeyAlgorithm::Ed25519,
            Algorithm::Ed448 => KeyAlgorithm::Ed448,
            Algorithm::P256 => KeyAlgorithm::P256,
            Algorithm::P384 => KeyAlgorithm::P384,
            Algorithm::Xmss => KeyAlgorithm::Xmss,
            Algorithm::Xmssmt => KeyAlgorithm::XmssMt,
        });
        let passphrase_file = reading.passphrase_file.as_deref();
        Self { algorithm, passphrase_file, inputs, passphrase: None, comment: String::new() }
    }

    pub(crate) fn private(&mut self, path: &Path) -> Result<PrivateKey> {
        match self.load(path, Self::read_private)? {
            AnyKey::Private(key) => Ok(key),
            AnyKey::Public(_) => unreachable!("only a private key was read"),
        }
    }

    /// A private key's file will do too.
    pub(crate) fn public(&mut self, path: &Path) -> Result<PublicKey> {
        let key =
            self.load(path, |this, file| this.or_else(file, Self::read_public, Self::read_private));
        key.map(AnyKey::into_public)
    }

    /// For a command that takes both halves, and so cannot tell which one 32 raw bytes are.
    pub(crate) fn either(&mut self, path: &Path, kind: Option<Kind>) -> Result<AnyKey> {
        self.load(path, |this, file| match kind {
            Some(Kind::Private) => this.read_private(file),
            Some(Kind::Public) => this.read_public(file),
            None => {
                let ambiguous = this.algorithm.is_some_and(|algorithm| {
                    PrivateKeyFile::read(file.bytes).is_err_and(|error| may_be_raw(&error))
                        && PrivateKeyFile::read_raw(file.bytes, algorithm).is_ok()
                        && PublicKeyFile::read_raw(file.bytes, algorithm).is_ok()
                });
                ensure!(
                    !ambiguous,
                    "a raw key of this length may be either half; give --kind private or \
                     --kind public"
                );
                this.or_else(file, Self::read_private, Self::read_public)
            }
        })
    }

    /// Loads an XMSS state file, or else what `read` finds in the file's bytes.
    fn load(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, &Source<'_>) -> Result<AnyKey>,
    ) -> Result<AnyKey> {
        let mut input = Input::open(path)?;
        let name = input.name.clone();
        let key = match xmss_status(path).context(name.clone())? {
            Some(status) => AnyKey::Private(PrivateKey::Xmss(path.into(), status)),
            None => match input.read_secret_up_to(MAX_LEN)? {
                Some(file) if file.is_empty() => bail!("{name} is empty"),
                Some(file) if file.starts_with(b"quadrille-xmss") => {
                    bail!("{name} holds an XMSS state, which must be named by its path")
                }
                Some(file) => {
                    read(self, &Source { name: &name, bytes: &file }).context(name.clone())?
                }
                None => return Err(TooLarge).context(name),
            },
        };
        let found = match &key {
            AnyKey::Private(key) => key.public_key().algorithm(),
            AnyKey::Public(key) => key.algorithm(),
        };
        match self.algorithm {
            Some(named) if named != found => {
                bail!("{name}: the key's algorithm is {found}, but --algorithm names {named}")
            }
            _ => Ok(key),
        }
    }

    /// What `first` reads, or `second` if the file lacks that half. With neither, the error is the first's.
    fn or_else(
        &mut self,
        file: &Source<'_>,
        first: fn(&mut Self, &Source<'_>) -> Result<AnyKey>,
        second: fn(&mut Self, &Source<'_>) -> Result<AnyKey>,
    ) -> Result<AnyKey> {
        let is_absent = |error: &anyhow::Error| {
            matches!(
                error.downcast_ref(),
                Some(NotPrivate { .. } | NotPublic { .. } | RawLength { .. })
            )
        };
        match first(self, file) {
            Err(error) if is_absent(&error) => {
                second(self, file).map_err(|other| if is_absent(&other) { error } else { other })
            }
            found => found,
        }
    }

    fn read_private(&mut self, file: &Source<'_>) -> Result<AnyKey> {
        let key = match PrivateKeyFile::read(file.bytes) {
            Err(Encrypted { .. }) => self.decrypt(file)?,
            read => {
                self.or_raw(read, |algorithm| PrivateKeyFile::read_raw(file.bytes, algorithm))?
            }
        };
        self.comment = key.comment().into();
        PrivateKey::new(&key).map(AnyKey::Private)
    }

    fn read_public(&mut self, file: &Source<'_>) -> Result<AnyKey> {
        let key = match PublicKeyFile::read(file.bytes) {
            // A private key in the same file is better evidence than a certificate.
            Err(OtherFormat { .. }) if let Ok(key) = PrivateKeyFile::read(file.bytes) => {
                return Ok(AnyKey::Public(PrivateKey::new(&key)?.public_key()));
            }
            Err(OtherFormat { found, .. }) => {
                let key = PublicKeyFile::read_unvalidated_certificate(file.bytes)?;
                let warning = format!(
                    "quadrille: warning: {} holds {found}, which is not validated: its key is used \
                     whatever its issuer, dates and names\n",
                    terminal::escape(file.name),
                );
                output::complain(&warning, self.inputs);
                key
            }
            read => {
                self.or_raw(read, |algorithm| PublicKeyFile::read_raw(file.bytes, algorithm))?
            }
        };
        self.comment = key.comment().into();
        PublicKey::new(&key).map(AnyKey::Public)
    }

    /// A file that names its own algorithm is never taken for raw bytes.
    fn or_raw<K>(
        &self,
        read: Result<K, KeyFileError>,
        raw: impl FnOnce(KeyAlgorithm) -> Result<K, KeyFileError>,
    ) -> Result<K> {
        match (read, self.algorithm) {
            (Err(error), Some(algorithm)) if may_be_raw(&error) => Ok(raw(algorithm)?),
            (Err(UnnamedAlgorithm), None) => bail!(
                "the file looks like a raw key in binary, hex or Base64, so its algorithm must be \
                 named with --algorithm"
            ),
            (read, _) => Ok(read?),
        }
    }

    fn decrypt(&mut self, file: &Source<'_>) -> Result<PrivateKeyFile> {
        let name = terminal::escape(file.name);
        let mut prompt = format!("Passphrase for {name}: ");
        for tried in 1.. {
            let mut passphrase = match self.passphrase_file {
                // It may be a pipe, which the first of two keys has emptied.
                Some(path) => self.passphrase.take().map_or_else(|| passphrase::first_line(path), Ok)?,
                None => passphrase::ask(&prompt).context(
                    "the key is encrypted, and its passphrase cannot be asked for; give --passphrase-file",
                )?,
            };
            let key = match passphrase
                .strip_suffix(b"\r")
                .map(|it| PrivateKeyFile::decrypt(file.bytes, it))
            {
                None | Some(Err(WrongPassphrase)) => {
                    PrivateKeyFile::decrypt(file.bytes, &passphrase)
                }
                Some(key) => {
                    passphrase.pop();
                    key
                }
            };
            match key {
                Err(WrongPassphrase) if self.passphrase_file.is_none() && tried < TRIES => {
                    prompt = format!("That is wrong. Passphrase for {name}: ");
                }
                key => {
                    self.passphrase = Some(passphrase);
                    return Ok(key?);
                }
            }
        }
        unreachable!("the last try returns")
    }
}

/// Whether the file is in no format that names an algorithm.
fn may_be_raw(error: &KeyFileError) -> bool {
    matches!(error, UnnamedAlgorithm | Unrecognized)
}

/// The status of an XMSS state file, or `None` for any other file.
fn xmss_status(path: &Path) -> Result<Option<KeyStatus>> {
    if is_standard(path) || !path.is_file() {
        return Ok(None);
    }
    match FileStore::inspect(path) {
        Err(xmss::Error::NotAStateFile | xmss::Error::Truncated { length: 0 }) => Ok(None),
        status => Ok(Some(status?)),
    }
}
