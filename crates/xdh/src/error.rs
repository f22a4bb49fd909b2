//! What can go wrong.

/// Defines an instance's `Error`: the variants that all have, and its own with their messages.
macro_rules! error {
    ({ $($variants:tt)* } points: $points:literal, |$f:ident| { $($messages:tt)* }) => {
        /// Why an operation failed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Error {
            /// The peer's key has small order, so anyone could tell the shared secret.
            SmallOrderPeer,
            /// A slice has the wrong length for a key.
            #[non_exhaustive]
            KeyLength {
                /// Its length in bytes.
                found: usize,
                /// The length of such a key.
                expected: usize,
            },
            /// The slices of a batch differ in length.
            #[non_exhaustive]
            BatchLengths {
                /// The number of scalars.
                k: usize,
                #[doc = concat!("The number of ", $points, ".")]
                u: usize,
                /// The number of outputs.
                out: usize,
            },
            /// The system's random generator failed.
            #[non_exhaustive]
            Random {
                /// The system's error code, if it gave one.
                os_error: Option<i32>,
            },
            $($variants)*
        }

        impl core::fmt::Display for Error {
            fn fmt(&self, $f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self {
                    Self::SmallOrderPeer => $f.write_str(
                        "the peer's public key has small order, so anyone could tell the shared secret",
                    ),
                    Self::KeyLength { found, expected } => {
                        write!($f, "a key has {expected} bytes, not {found}")
                    }
                    Self::BatchLengths { k, u, out } => write!(
                        $f,
                        "a batch's lengths differ: {k} scalars, {u} {} and {out} outputs",
                        $points,
                    ),
                    Self::Random { os_error } => {
                        quadrille_keys::secret::write_random_failure($f, *os_error)
                    }
                    $($messages)*
                }
            }
        }

        impl core::error::Error for Error {}
    };
}
pub(crate) use error;
