//! What `upgrade`, `add_hybrids` and `add_curve448` change and keep, with handshakes in memory.

mod alerts;
mod common;
mod handshakes;
mod hybrids;
mod keys;
mod mocks;
mod openssl;
mod policy;
mod tables;
