//! What the Kummer surface supplies to the scheme.

pub(super) mod arithmetic;

crate::error::error! {
    {
        /// The peer's key has a ratio that is not below 2^127 - 1.
        NonCanonicalPeer,
        /// The peer's key has a ratio of 0. The ladder cannot multiply a point with a zero coordinate.
        ZeroCoordinate,
        /// The peer's key is not a point of the surface.
        NotOnSurface,
    }
    points: "points",
    |f| {
        Self::NonCanonicalPeer => f.write_str("the peer's public key has a part that is not below 2^127 - 1"),
        Self::ZeroCoordinate => f.write_str("the peer's public key has a zero coordinate"),
        Self::NotOnSurface => f.write_str("the peer's public key is not on the Kummer surface"),
    }
}
