//! The engines that each test runs on.

use quadrille_hash::{Backend, Engine};

/// One engine for each backend. Those that this CPU lacks are reported as skipped.
pub(crate) fn engines() -> Vec<(Backend, Engine)> {
    for name in ["ssex4", "avx2x8", "avx512x8", "sha_ni", "sha_nix2", "sha_nix4", "sha_nix8"] {
        if Backend::available().all(|backend| backend.name() != name) {
            quadrille_testkit::skipped(name);
        }
    }
    Backend::available().map(|backend| (backend, Engine::pinned(backend))).collect()
}
