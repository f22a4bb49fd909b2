//! GF(2^127 - 1): every backend against big integers.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    quadrille_fuzz::field::check::<quadrille_field::P1271>(data);
});
