//! What the x-line with endomorphisms supplies to the scheme.

pub(super) mod arithmetic;

crate::error::error! {
    {
        /// The peer's key has a part that is not below 2^127 - 1.
        NonCanonicalPeer,
    }
    points: "x-coordinates",
    |f| {
        Self::NonCanonicalPeer => f.write_str("the peer's public key has a part that is not below 2^127 - 1"),
    }
}
