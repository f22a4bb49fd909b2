//! A generator of `rand_core` 0.6 that gives the bytes of a known answer.

use rand_core06::{CryptoRng, Error, RngCore, impls};

pub(crate) struct Replay(pub(crate) Vec<u8>);

impl RngCore for Replay {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, out: &mut [u8]) {
        out.copy_from_slice(self.0.drain(..out.len()).as_slice());
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Error> {
        self.fill_bytes(out);
        Ok(())
    }
}

impl CryptoRng for Replay {}
