//! The equations of ECDSA (FIPS 186-5, section 6.4). Nothing here is guarded.

use hmac::EagerHash;
use quadrille_curve::Dispatch;
use quadrille_field::{Backend, Modulus, Words, declassify};
use sha2::{Sha256, Sha384, Sha512};

use super::super::parameters::Curve;
use super::error::{Error, Result};
use super::integer::{
    Bytes, Integer, ORDER, Prime, Scalar, decode, encode, in_range, reduce, scalar,
};
use super::points;
use super::signature::Signature;
use crate::hash_function::HashFunction;
use crate::nonce::Nonces;

/// Signs the digest `z`, with nonces from HMAC with `hash` over the key, `z` and `noise`.
pub(super) fn sign(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    key: &Bytes,
    z: &Scalar,
    hash: HashFunction,
    noise: &[u8],
) -> Signature {
    let seed = [key, &encode(z.words()), noise];
    let attempt = &|nonce: &Bytes| sign_with_nonce(dispatch, backend, key, z, nonce);
    match hash {
        HashFunction::Sha256 => first_that_works::<Sha256>(seed, attempt),
        HashFunction::Sha384 => first_that_works::<Sha384>(seed, attempt),
        HashFunction::Sha512 => first_that_works::<Sha512>(seed, attempt),
    }
}

#[inline(never)]
fn first_that_works<D: EagerHash>(
    seed: [&[u8]; 3],
    attempt: &dyn Fn(&Bytes) -> Option<Signature>,
) -> Signature {
    let mut nonces = Nonces::<D>::new(seed);
    loop {
        if let Some(signature) = attempt(&nonces.candidate()) {
            return signature;
        }
        nonces.reject();
    }
}

/// Fails if the nonce is out of range, or if r or s is 0. That tells nothing of the next nonce.
fn sign_with_nonce(
    dispatch: Dispatch<Curve>,
    backend: Backend,
    key: &Bytes,
    z: &Scalar,
    nonce: &Bytes,
) -> Option<Signature> {
    if !in_range(&decode(nonce)).declassify() {
        return None;
    }
    let k = scalar(nonce);
    let (x, inverse) = points::x_and_inverse(dispatch, backend, &k);
    let r = reduce(&x);
    let s = inverse * (*z + r * scalar(key));
    Signature::from_integers(&declassify([*r.words(), *s.words()])).ok()
}

/// `has_x` tells whether a·G + b·Q, for the key Q, is finite and has one of some xs.
pub(super) fn verify_vartime(
    z: &Scalar,
    signature: &Signature,
    has_x: impl FnOnce(&[Scalar; 2], &[Integer]) -> bool,
) -> Result<()> {
    let [r, s] = signature.integers().map(|integer| reduce(&integer));
    let inverse = s.invert_vartime();
    // The field elements that are r modulo n: r, and r + n if that is below p.
    let (wrapped, carry) = r.words().overflowing_add(&ORDER);
    let fits = !carry && wrapped.is_below(&Prime::MODULUS).declassify();
    let valid =
        has_x(&[*z * inverse, r * inverse], &[*r.words(), wrapped][..1 + usize::from(fits)]);
    if valid { Ok(()) } else { Err(Error::Mismatch) }
}

#[cfg(test)]
mod tests {
    use super::super::super::parameters::LENGTH;
    use super::*;

    /// No digest can be aimed at the nonce that RFC 6979 derives from it, so these are set here.
    #[test]
    fn a_nonce_out_of_range_or_an_s_of_zero_is_passed_over() {
        let backend = Backend::portable();
        let dispatch = Dispatch::pinned(backend);
        let (key, nonce) = ([7; LENGTH], [9; LENGTH]);
        let sign = |z: Scalar, nonce: &Bytes| sign_with_nonce(dispatch, backend, &key, &z, nonce);
        for nonce in [[0; LENGTH], encode(&ORDER), [0xff; LENGTH]] {
            assert_eq!(sign(Scalar::ZERO, &nonce), None);
        }
        let [r, _] = sign(Scalar::ZERO, &nonce).expect("a signature").integers();
        assert_eq!(sign(-(reduce(&r) * scalar(&key)), &nonce), None);
    }
}
