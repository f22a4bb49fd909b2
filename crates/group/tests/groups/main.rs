//! Each group through its public API: the tests of `generic/`, published answers and real protocols.

#![allow(clippy::duplicate_mod)]
#![allow(clippy::useless_conversion, reason = "only some groups have an error of their own")]

mod edwards25519_torsion;
mod exceptional_maps;
mod frost_conformance;
mod keys;
#[macro_use]
#[path = "../subjects/longa_curves.rs"]
mod longa_curves;
mod published;
mod replay;
mod rfc9380_conformance;
mod rfc9496_conformance;
mod signature_threads;
mod voprf_conformance;

#[global_allocator]
static HEAP: quadrille_testkit::heap::Counting = quadrille_testkit::heap::Counting;

macro_rules! group {
    ($name:ident, $subject:literal) => {
        #[path = ".."]
        mod $name {
            #[path = "generic/common.rs"]
            pub(crate) mod common;
            #[path = "generic/hashing.rs"]
            mod hashing;
            #[path = "generic/points.rs"]
            mod points;
            #[path = "generic/products.rs"]
            mod products;
            #[path = "generic/scalars.rs"]
            mod scalars;
            #[path = $subject]
            pub(crate) mod subject;
            #[path = "generic/traits.rs"]
            mod traits;
        }
    };
}

group!(decaf448, "subjects/decaf448.rs");
group!(edwards25519, "subjects/edwards25519.rs");
group!(p256, "subjects/p256.rs");
group!(p384, "subjects/p384.rs");
group!(ristretto255, "subjects/ristretto255.rs");

longa_curves! { in "..":
    #[path = "generic/longa.rs"]
    mod longa;
    #[path = "generic/points.rs"]
    mod points;
    #[path = "generic/products.rs"]
    mod products;
    #[path = "generic/scalars.rs"]
    mod scalars;
    #[path = "generic/traits.rs"]
    mod traits;
}
