//! Batches, which must agree with single calls.

use num_bigint::BigUint;
use quadrille_testkit::model::le_bytes;
use quadrille_testkit::random::{TestRng, is_thinned};

use super::odd::{CASES, HARDENED, assert_batch};
use super::subject::{eddsa, engines, model};
use eddsa::{Engine, Error, Signature, SigningKey, VerifyingKey};

/// Valid signatures, by keys that take turns.
struct Batch(Vec<(VerifyingKey, Vec<u8>, Signature)>);

impl Batch {
    fn new(count: usize, keys: usize) -> Self {
        let mut rng = TestRng(count as u64);
        let keys: Vec<_> = (0..keys).map(|_| SigningKey::from_rng(&mut rng)).collect();
        let signed = keys.iter().cycle().take(count).enumerate().map(|(i, key)| {
            let message = i.to_string().into_bytes();
            let signature = key.sign(&message);
            (key.verifying_key(), message, signature)
        });
        Self(signed.collect())
    }

    /// The failures that `engine` finds when the members at `spoiled` get another message.
    fn invalid(&self, engine: Engine, spoiled: &[usize]) -> Vec<usize> {
        let mut members: Vec<_> = self.0.iter().map(|(a, m, s)| (a, &m[..], s)).collect();
        spoiled.iter().for_each(|&i| members[i].1 = b"spoiled");
        let Err(error) = engine.verify_batch(&members) else { return Vec::new() };
        assert!(error.causes().eq(vec![Error::Mismatch; error.invalid().len()]));
        error.invalid().to_vec()
    }
}

#[test]
fn batch_signing_matches_single_signing() {
    let mut rng = TestRng(1);
    let counts: &[usize] =
        if is_thinned() { &[7, 9] } else { &[0, 1, 2, 3, 4, 5, 6, 7, 15, 16, 17, 35] };
    let most = counts[counts.len() - 1];
    let keys: Vec<_> = (0..most).map(|_| SigningKey::from_rng(&mut rng)).collect();
    let text = rng.bytes::<256>();
    let pairs = || keys.iter().enumerate().map(|(i, key)| (key, &text[..7 * i]));
    let expected: Vec<_> = pairs().map(|(key, message)| key.sign(message)).collect();
    for engine in engines() {
        for &count in counts {
            let signatures: Vec<_> = engine.sign_batch(pairs().take(count)).collect();
            assert_eq!(signatures, expected[..count], "{engine:?}");
        }
    }
    assert!(eddsa::sign_batch(pairs().cycle()).take(most).eq(expected));
}

#[test]
fn every_pattern_of_failures_in_a_small_batch_is_found() {
    for count in 0..=6 {
        let batch = Batch::new(count, 4);
        for pattern in 0..1 << count {
            let spoiled: Vec<_> = (0..count).filter(|i| pattern >> i & 1 == 1).collect();
            assert_eq!(batch.invalid(Engine::new(), &spoiled), spoiled);
        }
    }
}

#[test]
fn failures_are_found_at_any_size_and_with_repeated_keys() {
    for (count, keys) in [(3, 1), (13, 13), (47, 47), (70, 70), (130, 1), (150, 7)] {
        let (batch, all) = (Batch::new(count, keys), Vec::from_iter(0..count));
        let sparse: Vec<_> = (1..count).step_by(11).collect();
        for engine in engines() {
            for spoiled in [&[][..], &[0], &[count - 1], &sparse] {
                assert_eq!(batch.invalid(engine, spoiled), spoiled, "{count} on {engine:?}");
            }
        }
        assert_eq!(batch.invalid(Engine::new(), &all), all);
    }
}

#[test]
fn positions_hold_across_the_groups_of_a_long_batch() {
    let (batch, spoiled) = (Batch::new(4100, 900), [0, 2049, 2050, 4099]);
    assert_eq!(batch.invalid(Engine::new(), &spoiled), spoiled);
}

#[test]
fn errors_that_cancel_in_a_plain_sum_are_found() {
    let order = model().order;
    for (count, keys) in [(3, 1), (8, 8), (100, 100)] {
        let mut batch = Batch::new(count, keys);
        for (member, shift) in batch.0[1..].iter_mut().zip([1u8.into(), &order - 1u8]) {
            let s = (BigUint::from_bytes_le(member.2.s_bytes()) + shift) % &order;
            member.2 = [*member.2.r_bytes(), le_bytes(&s)].as_flattened().try_into().unwrap();
        }
        assert_eq!(batch.invalid(Engine::new(), &[]), [1, 2]);
    }
}

#[test]
fn odd_signatures_get_their_own_verdicts() {
    let cases: Vec<_> = CASES.iter().collect();
    for engine in engines() {
        assert_batch(engine, HARDENED, &cases);
    }
    cases.chunks(5).for_each(|few| assert_batch(Engine::new(), HARDENED, few));
}

#[test]
fn the_error_names_the_first_failure_and_its_cause() {
    let Batch(signed) = Batch::new(1, 1);
    let (key, message, signature) = &signed[0];
    let text = |batch: &[_]| eddsa::verify_batch(batch).unwrap_err().to_string();
    let (good, bad) = ((key, &message[..], signature), (key, &b""[..], signature));
    let cause = "the signature does not match the key and the message";
    assert_eq!(text(&[good, bad]), format!("the batch's signature at index 1 is invalid: {cause}"));
    let expected = format!("2 signatures of the batch are invalid, first at index 0: {cause}");
    assert_eq!(text(&[bad, good, bad]), expected);
}
