//! What the compiled code does with secrets: whether they steer it, and what it leaves of them.

#![allow(clippy::duplicate_mod)]

#[macro_use]
#[path = "subjects/longa_curves.rs"]
mod longa_curves;

#[global_allocator]
static HEAP: quadrille_testkit::heap::Counting = quadrille_testkit::heap::Counting;

macro_rules! group {
    ($name:ident, $subject:literal) => {
        #[path = "."]
        mod $name {
            #[path = "generic/common.rs"]
            mod common;
            #[path = "generic/hashes.rs"]
            mod hashes;
            #[path = $subject]
            mod subject;
            #[path = "generic/taint.rs"]
            mod taint;
            #[path = "generic/wipe.rs"]
            mod wipe;
        }
    };
}

group!(decaf448, "subjects/decaf448.rs");
group!(edwards25519, "subjects/edwards25519.rs");
group!(p256, "subjects/p256.rs");
group!(p384, "subjects/p384.rs");
group!(ristretto255, "subjects/ristretto255.rs");

longa_curves! { in ".":
    /// These groups have none.
    mod hashes {
        pub(crate) fn each<E, P>(_: E, _: &[u8], _: &mut [P], _: super::common::Check<'_>) {}
    }
    #[path = "generic/taint.rs"]
    mod taint;
    #[path = "generic/wipe.rs"]
    mod wipe;
}

#[path = "."]
mod keys {
    #[path = "keys/taint.rs"]
    mod taint;
    #[path = "keys/wipe.rs"]
    mod wipe;
}
