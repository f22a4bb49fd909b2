//! What X25519 and X448 supply to the scheme, compiled once for each curve.

pub(super) mod arithmetic;
#[cfg(feature = "pem")]
mod key_files;

crate::error::error! {
    {
        /// A file gave no key.
        #[cfg(feature = "pem")]
        KeyFile(quadrille_keys::KeyFileError),
    }
    points: "u-coordinates",
    |f| {
        #[cfg(feature = "pem")]
        Self::KeyFile(error) => error.fmt(f),
    }
}
