//! Configurations that allow one protocol version and one group, and that authenticate both sides.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, NamedGroup, RootCertStore, ServerConfig, SupportedProtocolVersion};

pub(crate) const CURVES: [NamedGroup; 4] =
    [NamedGroup::X25519, NamedGroup::X448, NamedGroup::secp256r1, NamedGroup::secp384r1];

/// X25519MLKEM768, SecP256r1MLKEM768 and SecP384r1MLKEM1024, the last of which older rustls cannot name.
pub(crate) fn hybrids() -> [NamedGroup; 3] {
    [0x11ec, 0x11eb, 0x11ed].map(NamedGroup::from)
}

/// Each of our groups, with each version of TLS that has it.
pub(crate) fn versions_and_groups() -> Vec<(&'static SupportedProtocolVersion, NamedGroup)> {
    let curves = CURVES.into_iter().flat_map(|group| [(&TLS13, group), (&TLS12, group)]);
    curves.chain(hybrids().map(|group| (&TLS13, group))).collect()
}

pub(crate) fn names(provider: &CryptoProvider) -> Vec<NamedGroup> {
    provider.kx_groups.iter().map(|group| group.name()).collect()
}

pub(crate) fn find(provider: &CryptoProvider, name: NamedGroup) -> &'static dyn SupportedKxGroup {
    *provider.kx_groups.iter().find(|group| group.name() == name).unwrap()
}

/// The stock provider, with all of its groups.
pub(crate) fn aws_lc() -> CryptoProvider {
    CryptoProvider { kx_groups: aws_lc_rs::ALL_KX_GROUPS.to_vec(), ..aws_lc_rs::default_provider() }
}

#[allow(deprecated, reason = "ring has no post-quantum group")]
pub(crate) fn unchanged() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(crate) fn upgraded() -> CryptoProvider {
    quadrille_rustls::upgrade(unchanged())
}

pub(crate) fn with_curve448() -> CryptoProvider {
    quadrille_rustls::add_curve448(upgraded())
}

/// ring, with every group and scheme of ours.
pub(crate) fn everything() -> CryptoProvider {
    quadrille_rustls::add_hybrids(with_curve448())
}

/// A key and its self-signed certificate, which both sides present and trust.
pub(crate) struct Identity {
    pub(crate) certificate: CertificateDer<'static>,
    pub(crate) key: PrivateKeyDer<'static>,
}

impl Identity {
    pub(crate) fn roots(&self) -> Arc<RootCertStore> {
        let mut roots = RootCertStore::empty();
        roots.add(self.certificate.clone()).unwrap();
        Arc::new(roots)
    }

    /// With `group` first. The others stay: TLS 1.2 wants a certificate's curve among them.
    pub(crate) fn client(
        &self,
        mut provider: CryptoProvider,
        group: NamedGroup,
        version: &'static SupportedProtocolVersion,
    ) -> Arc<ClientConfig> {
        provider.kx_groups.sort_by_key(|other| other.name() != group);
        let builder = ClientConfig::builder_with_provider(Arc::new(provider));
        let builder = builder.with_protocol_versions(&[version]).unwrap();
        let builder = builder.with_root_certificates(self.roots());
        let chain = vec![self.certificate.clone()];
        Arc::new(builder.with_client_auth_cert(chain, self.key.clone_key()).unwrap())
    }

    /// With `group` alone, since a server ranks groups for itself.
    pub(crate) fn server(
        &self,
        mut provider: CryptoProvider,
        group: NamedGroup,
    ) -> Arc<ServerConfig> {
        provider.kx_groups.retain(|other| other.name() == group);
        let provider = Arc::new(provider);
        let clients = WebPkiClientVerifier::builder_with_provider(self.roots(), provider.clone());
        let builder = ServerConfig::builder_with_provider(provider);
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        let builder = builder.with_client_cert_verifier(clients.build().unwrap());
        let chain = vec![self.certificate.clone()];
        Arc::new(builder.with_single_cert(chain, self.key.clone_key()).unwrap())
    }
}
