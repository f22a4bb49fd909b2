//! The scheme, compiled once for each instance.

mod batch;
mod engine;
mod error;
mod function;
mod public;
mod secret;
mod shared;

pub use batch::{diffie_hellman_batch, public_key_batch};
pub use engine::{Engine, Operation};
pub use error::{Error, Result};
pub(super) use function::{Point, Scalar};
pub use public::PublicKey;
#[doc(no_inline)]
pub use quadrille_field::Backend;
pub use secret::{EphemeralSecret, MultiUseSecret, ReusableSecret, Secret, StaticSecret};
pub use shared::SharedSecret;
