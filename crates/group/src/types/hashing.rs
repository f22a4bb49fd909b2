//! The public hashes to a group and to its scalars.

/// `$one` and `$batch` on the `Point` and `Engine` in scope, by `$maps` maps of `$suite`.
#[doc(hidden)]
#[macro_export]
macro_rules! point_hash {
    (hash $suite:ty, $($name:tt)*) => {
        $crate::point_hash! {
            #[doc = concat!("Hashes `message` to the group, by RFC 9380's suite `", $($name)*, "`.")]
            ///
            /// The result is as good as uniform, and no one knows its discrete logarithm.
            hash_to_curve hash_to_curve_batch, $suite, 2
        }
    };
    (encode $suite:ty, $($name:tt)*) => {
        $crate::point_hash! {
            #[doc = concat!("Encodes `message` as a point, by RFC 9380's suite `", $($name)*, "`.")]
            ///
            /// The result is **not uniform**. Use [`hash_to_curve`](Self::hash_to_curve), unless your
            /// protocol names this suite.
            encode_to_curve encode_to_curve_batch, $suite, 1
        }
    };
    ($(#[$doc:meta])* $one:ident $batch:ident, $suite:ty, $maps:literal) => {
        impl Point {
            $(#[$doc])*
            ///
            /// `dst` is the domain separation tag, which names your protocol and this use within it.
            /// The time depends only on the lengths, so the message may be a secret.
            ///
            /// # Errors
            ///
            /// If `dst` is empty. One of more than 255 bytes is hashed first, as the RFC says.
            #[inline]
            pub fn $one(message: &[u8], dst: &[u8]) -> Result<Self> {
                Engine::new().$one(message, dst)
            }

            #[doc = concat!("Writes [`", stringify!($one), "`](Self::", stringify!($one), ") of each message, with a map in each vector lane.")]
            ///
            /// # Errors
            ///
            /// If `dst` is empty, or the lengths differ. `out` is then untouched.
            pub fn $batch(messages: &[&[u8]], dst: &[u8], out: &mut [Self]) -> Result<()> {
                Engine::new().$batch(messages, dst, out)
            }
        }

        impl Engine {
            #[doc = concat!("As [`Point::", stringify!($one), "`].")]
            #[inline(never)]
            pub fn $one(self, message: &[u8], dst: &[u8]) -> Result<Point> {
                $crate::hashing::to_point::<Point, $suite>(self.0, $maps, message, dst)
            }

            #[doc = concat!("As [`Point::", stringify!($batch), "`].")]
            #[inline(never)]
            pub fn $batch(self, messages: &[&[u8]], dst: &[u8], out: &mut [Point]) -> Result<()> {
                $crate::hashing::to_points::<Point, $suite>(self.0, $maps, messages, dst, out)
            }
        }
    };
}

/// `hash_to_scalar` on the `Scalar` in scope, from `$length` bytes of `$expander`.
#[doc(hidden)]
#[macro_export]
macro_rules! scalar_hash {
    ($expander:ty, $length:expr) => {
        impl Scalar {
            /// Hashes `message` to a uniform scalar, as `HashToScalar` of RFC 9497 does for this group:
            /// the suite's `expand_message`, and then a reduction.
            ///
            /// `dst` is the domain separation tag. The message may be a secret.
            ///
            /// # Errors
            ///
            /// If `dst` is empty.
            #[inline(never)]
            pub fn hash_to_scalar(message: &[u8], dst: &[u8]) -> Result<Self> {
                $crate::hashing::to_scalar::<Self, $expander>($length, message, dst)
            }
        }
    };
}

/// `from_uniform_bytes` and `from_rng` on the `Point` and `Engine` in scope.
#[cfg(any(feature = "ristretto255", feature = "decaf448"))]
macro_rules! element_derivation {
    ($suite:ty, $length:literal) => {
        impl Point {
            /// RFC 9496's element derivation. From uniform bytes, such as a hash's, the result is as
            /// good as uniform, and no one knows its discrete logarithm.
            #[inline]
            pub fn from_uniform_bytes(bytes: &[u8; $length]) -> Self {
                Engine::new().point_from_uniform_bytes(bytes)
            }
        }

        impl Engine {
            /// As [`Point::from_uniform_bytes`].
            #[inline(never)]
            pub fn point_from_uniform_bytes(self, bytes: &[u8; $length]) -> Point {
                $crate::hashing::derive::<Point, $suite>(self.0, bytes)
            }
        }
    };
}
