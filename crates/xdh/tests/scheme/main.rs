//! Each instance through its public API: the tests of `generic/`, and its own.

#![allow(clippy::duplicate_mod)]

#[path = "."]
mod x25519 {
    #[path = "../generic/api.rs"]
    mod api;
    #[path = "../generic/conformance.rs"]
    mod conformance;
    #[path = "../generic/rfc7748.rs"]
    mod rfc7748;
    #[path = "../subjects/x25519.rs"]
    mod subject;
    #[path = "x25519_values.rs"]
    mod values;
}

#[path = "."]
mod x448 {
    #[path = "../generic/api.rs"]
    mod api;
    #[path = "../generic/conformance.rs"]
    mod conformance;
    #[path = "../generic/rfc7748.rs"]
    mod rfc7748;
    #[path = "../subjects/x448.rs"]
    mod subject;
    #[path = "x448_values.rs"]
    mod values;
}

#[path = "."]
mod kummer {
    #[path = "../generic/api.rs"]
    mod api;
    #[path = "kummer_conformance.rs"]
    mod conformance;
    #[path = "../subjects/kummer.rs"]
    mod subject;
    #[path = "kummer_values.rs"]
    mod values;
}

#[path = "."]
mod xline {
    #[path = "../generic/api.rs"]
    mod api;
    #[path = "xline_conformance.rs"]
    mod conformance;
    #[path = "../subjects/xline.rs"]
    mod subject;
    #[path = "xline_values.rs"]
    mod values;
}
