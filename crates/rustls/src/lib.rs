//! Moves a rustls 0.23 [`CryptoProvider`] to quadrille's key exchange and signatures.
//!
//! ```
//! # #[allow(deprecated)]
//! # let your_provider = rustls::crypto::ring::default_provider();
//! let provider = quadrille_rustls::upgrade(your_provider);
//! provider.install_default().expect("no provider is installed yet");
//! ```

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod exchange;
mod hybrid;
mod load;
#[cfg(feature = "ml-kem")]
mod ml_kem;
mod sign;
#[cfg(feature = "tls12")]
mod suites;
mod verify;

use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{Error, NamedGroup};

/// The optimisation levels of this crate and of the guard.
const BUILD: quadrille_platform::Build = quadrille_platform::BUILD.and(env!("QUADRILLE_OPT_LEVEL"));

/// rustls's form of a key exchange or a KEM.
type Group = &'static dyn SupportedKxGroup;

/// `provider`, with quadrille's code in the place of its X25519, X448, P-256 and P-384 key exchange,
/// and of its Ed25519, Ed448, P-256 and P-384 signing and verification.
///
/// With the default feature `ml-kem`, that includes the curves in X25519MLKEM768, SecP256r1MLKEM768
/// and SecP384r1MLKEM1024. A provider's hybrid cannot be taken apart, so ML-KEM then comes from the
/// crate `ml-kem`. [`upgrade_with_ml_kem`] takes another.
///
/// Nothing is added, removed or reordered, so every peer negotiates what it did before, and every
/// private key that `provider` loads still loads. [`add_hybrids`] and [`add_curve448`] add algorithms.
///
/// A provider that is [FIPS-approved](CryptoProvider::fips) is returned unchanged. quadrille is not
/// validated, and rustls would also stop requiring TLS 1.2's extended master secret.
///
/// rustls wants `'static` tables, so each call leaks about a kilobyte: upgrade once, and clone the
/// result.
#[must_use]
pub fn upgrade(provider: CryptoProvider) -> CryptoProvider {
    cfg_select! {
        feature = "ml-kem" => replace(provider, &[ml_kem::ML_KEM_768, ml_kem::ML_KEM_1024]),
        _ => replace(provider, &[]),
    }
}

/// As [`upgrade`], but the hybrid groups take ML-KEM from `ml_kem` alone. A hybrid whose parameter set
/// is not listed stays with the provider.
///
/// ```
/// use rustls::crypto::aws_lc_rs::{default_provider, kx_group::MLKEM768};
///
/// let provider = quadrille_rustls::upgrade_with_ml_kem(default_provider(), &[MLKEM768])?;
/// # Ok::<(), rustls::Error>(())
/// ```
///
/// # Errors
///
/// If `ml_kem` has a group other than `MLKEM768` and `MLKEM1024`.
pub fn upgrade_with_ml_kem(
    provider: CryptoProvider,
    ml_kem: &[&'static dyn SupportedKxGroup],
) -> Result<CryptoProvider, Error> {
    let mut names = ml_kem.iter().map(|group| group.name());
    match names.find(|name| !matches!(name, NamedGroup::MLKEM768 | NamedGroup::MLKEM1024)) {
        Some(name) => Err(Error::General(format!("expected MLKEM768 or MLKEM1024, not {name:?}"))),
        None => Ok(replace(provider, ml_kem)),
    }
}

fn replace(provider: CryptoProvider, ml_kem: &[Group]) -> CryptoProvider {
    if provider.fips() {
        return provider;
    }
    let group = |theirs| {
        exchange::replace(theirs).or_else(|| hybrid::replace(theirs, ml_kem)).unwrap_or(theirs)
    };
    CryptoProvider {
        kx_groups: provider.kx_groups.into_iter().map(group).collect(),
        signature_verification_algorithms: verify::replace_all(
            provider.signature_verification_algorithms,
        ),
        key_provider: Box::leak(Box::new(load::Replacing { theirs: provider.key_provider })),
        ..provider
    }
}

/// `provider`, with X25519MLKEM768, SecP256r1MLKEM768 and SecP384r1MLKEM1024, where it lacks them.
///
/// This changes the provider's policy. The two groups with ML-KEM-768 come first, so that a client
/// sends a share for X25519MLKEM768. If the provider has one of them, the other follows it.
/// SecP384r1MLKEM1024 comes last.
///
/// As with [`upgrade`], a FIPS-approved provider is returned unchanged. The two calls may come in
/// either order.
///
/// ```
/// # #[allow(deprecated)]
/// # let ring = rustls::crypto::ring::default_provider();
/// use quadrille_rustls::{add_hybrids, upgrade};
///
/// let provider = add_hybrids(upgrade(ring));
/// assert_eq!(provider.kx_groups[0].name(), rustls::NamedGroup::X25519MLKEM768);
/// ```
#[cfg(feature = "ml-kem")]
#[must_use]
pub fn add_hybrids(mut provider: CryptoProvider) -> CryptoProvider {
    if !provider.fips() {
        hybrid::add_missing(&mut provider.kx_groups);
    }
    provider
}

/// `provider`, with X448 key exchange and Ed448 signatures as its last choices, where it lacks them.
///
/// This widens the provider's policy. X448 is not post-quantum, so a provider that allowed only
/// hybrid groups now allows a classical one. To have Ed448 alone, remove X448 from the result.
///
/// As with [`upgrade`], a FIPS-approved provider is returned unchanged, and each call leaks its
/// tables. The two calls may come in either order.
///
/// ```
/// # #[allow(deprecated)]
/// # let your_provider = rustls::crypto::ring::default_provider();
/// use quadrille_rustls::{add_curve448, upgrade};
///
/// let provider = add_curve448(upgrade(your_provider));
/// assert_eq!(provider.kx_groups.last().unwrap().name(), rustls::NamedGroup::X448);
/// ```
#[must_use]
pub fn add_curve448(provider: CryptoProvider) -> CryptoProvider {
    if provider.fips() {
        return provider;
    }
    CryptoProvider {
        #[cfg(feature = "tls12")]
        cipher_suites: provider.cipher_suites.into_iter().map(suites::add_ed448).collect(),
        kx_groups: with_last(&provider.kx_groups, &exchange::Curve::X448, |group| group.name()),
        signature_verification_algorithms: verify::add_ed448(
            provider.signature_verification_algorithms,
        ),
        key_provider: Box::leak(Box::new(load::AddingEd448 { theirs: provider.key_provider })),
        ..provider
    }
}

/// `list`, and then `last` unless the list has something of that name.
fn with_last<T: Copy, N: PartialEq>(list: &[T], last: T, name: impl Fn(&T) -> N) -> Vec<T> {
    let missing = list.iter().all(|item| name(item) != name(&last));
    list.iter().copied().chain(missing.then_some(last)).collect()
}
