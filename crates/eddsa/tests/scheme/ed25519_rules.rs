//! The five rules: against their table, against the crates that they name, and in batches.

use std::collections::HashSet;

use ed25519_dalek::Verifier;
use quadrille_eddsa::ed25519::{self, Engine, PreparedVerifyingKey, Rules, VerifyingKey};
use quadrille_testkit::random::is_thinned;

use super::odd::{CASES, Case, HARDENED, Row, assert_batch};
use super::subject::engines;

const RFC_8032: Row = Row { small_order_key: true, ..HARDENED };
const COFACTORLESS: Row = Row { cofactored: false, non_canonical_key: true, ..RFC_8032 };
const TABLE: [(Rules, Row); 5] = [
    (Rules::Hardened, HARDENED),
    (Rules::Rfc8032, RFC_8032),
    (Rules::Zip215, Row { non_canonical_key: true, non_canonical_r: true, ..RFC_8032 }),
    (Rules::Cofactorless, COFACTORLESS),
    (
        Rules::CofactorlessStrict,
        Row { small_order_key: false, small_order_r: false, ..COFACTORLESS },
    ),
];

fn verify_with(rules: Rules, case: &Case) -> ed25519::Result<()> {
    VerifyingKey::from_bytes(&case.key.bytes)?.verify_with(rules, &case.message, &case.signature)
}

#[test]
fn the_cases_tell_every_two_rules_apart() {
    let accepted = |row| CASES.iter().map(|case| case.expected(row).is_ok()).collect::<Vec<_>>();
    assert_eq!(HashSet::from(TABLE.map(|(_, row)| accepted(row))).len(), 5);
    let small = CASES.iter().filter(|case| case.key.small_order).map(|case| case.key.bytes);
    assert_eq!(small.collect::<HashSet<_>>().len(), 14, "eight points, six more encodings");
}

#[test]
fn each_rule_gives_the_verdict_of_its_row() {
    for (rules, row) in TABLE {
        for engine in engines().into_iter().map(|engine| engine.with_rules(rules)) {
            for case in CASES.iter() {
                assert_eq!(case.verify(engine), case.expected(row), "{engine:?}: {case:?}");
            }
        }
    }
}

#[test]
fn a_signing_key_verifies_under_each_rule() {
    let key = ed25519::SigningKey::from_bytes(&[7; 32]);
    let signature = key.sign(b"signed");
    for (rules, _) in TABLE {
        assert_eq!(key.verify_with(rules, b"signed", &signature), Ok(()));
        assert_eq!(key.verify_with(rules, b"other", &signature), Err(ed25519::Error::Mismatch));
    }
}

#[test]
fn verdicts_are_those_of_zebra_and_dalek() {
    for case in CASES.iter() {
        let (message, signature) = (&case.message[..], &case.signature.to_bytes().into());
        let zebra = ed25519_zebra::VerificationKey::try_from(case.key.bytes).ok();
        let dalek = ed25519_dalek::VerifyingKey::from_bytes(&case.key.bytes).ok();
        let theirs = [
            zebra.is_some_and(|key| key.verify(signature, message).is_ok()),
            dalek.is_some_and(|key| key.verify(message, signature).is_ok()),
            dalek.is_some_and(|key| key.verify_strict(message, signature).is_ok()),
        ];
        let rules = [Rules::Zip215, Rules::Cofactorless, Rules::CofactorlessStrict];
        assert_eq!(rules.map(|rules| verify_with(rules, case).is_ok()), theirs, "{case:?}");
    }
}

#[test]
fn prepared_keys_and_streams_follow_the_rules() {
    for cases in CASES.chunk_by(|a, b| a.key.bytes == b.key.bytes) {
        let Ok(key) = VerifyingKey::from_bytes(&cases[0].key.bytes) else { continue };
        let prepared = PreparedVerifyingKey::new(&key);
        for case @ Case { message, signature, .. } in cases {
            assert_eq!(prepared.verify(message, signature), case.expected(HARDENED), "{case:?}");
            for (rules, row) in TABLE {
                let mut stream = Engine::new().with_rules(rules).verify_stream(&key, signature);
                stream.update(message);
                let found = [prepared.verify_with(rules, message, signature), stream.finish()];
                assert_eq!(found, [case.expected(row); 2], "{rules:?}: {case:?}");
            }
        }
        for engine in engines().into_iter().map(|engine| engine.with_rules(Rules::Cofactorless)) {
            let prepared = engine.prepare(&key);
            for case in cases.iter().step_by(3) {
                let found = engine.verify_prepared(&prepared, &case.message, &case.signature);
                assert_eq!(found, case.expected(COFACTORLESS), "{engine:?}: {case:?}");
            }
        }
    }
}

#[test]
fn a_batch_gives_each_member_its_own_verdict() {
    let cases: Vec<_> = CASES.iter().collect();
    let members: Vec<_> = cases.iter().map(|case| case.member()).collect();
    for (rules, row) in TABLE {
        let engine = Engine::new().with_rules(rules);
        assert_batch(engine, row, &cases);
        if is_thinned() {
            assert_batch(engine, row, &cases[..7]);
            continue;
        }
        cases.chunks(7).for_each(|few| assert_batch(engine, row, few));
        let error = ed25519::verify_batch_with(rules, &members).unwrap_err();
        let invalid = (0..cases.len()).filter(|&i| cases[i].expected(row).is_err());
        assert_eq!(error.invalid(), invalid.collect::<Vec<_>>());
    }
}

#[test]
fn a_batch_takes_parsed_keys_too() {
    let parse = |case: &'static Case| Some((VerifyingKey::from_bytes(&case.key.bytes).ok()?, case));
    let cases: Vec<_> = CASES.iter().filter_map(parse).collect();
    let members: Vec<_> =
        cases.iter().map(|(key, case)| (key, &case.message[..], &case.signature)).collect();
    for (rules, row) in TABLE {
        let error = ed25519::verify_batch_with(rules, &members).unwrap_err();
        let invalid = (0..cases.len()).filter(|&i| cases[i].1.expected(row).is_err());
        assert_eq!(error.invalid(), invalid.collect::<Vec<_>>());
    }
}

/// Two defects of order 2 cancel in a cofactorless sum whenever their coefficients have the same
/// parity, and one vanishes whenever its coefficient is even.
#[test]
fn defects_of_order_two_are_judged_alike_in_every_order() {
    let plain = |case: &&Case| !case.key.small_order && !case.r.small_order;
    let with = |defect| CASES.iter().filter(plain).filter(move |case| case.defect == Some(defect));
    let (sound, defective): (Vec<_>, Vec<_>) = (with(0).collect(), with(4).collect());
    assert!(sound.len() >= 20 && defective.len() >= 4);
    for (rules, row) in TABLE {
        let engine = Engine::new().with_rules(rules);
        assert_eq!(defective[0].expected(row).is_ok(), row.cofactored);
        // Every place for one defect (first = second) and for two, among changing neighbours.
        for size in [2, 3, 4, 7] {
            for (first, second) in (0..size * size).map(|n| (n / size, n % size)) {
                let mut batch: Vec<_> = sound[first + second..][..size].to_vec();
                batch[first] = defective[second % defective.len()];
                batch[second] = defective[(first + 1) % defective.len()];
                assert_batch(engine, row, &batch);
            }
        }
        for shift in 0..8 {
            let mut long: Vec<_> = sound.iter().copied().cycle().skip(shift).take(120).collect();
            long[shift] = defective[0];
            if shift % 2 == 1 {
                long[119 - shift] = defective[1];
            }
            assert_batch(engine, row, &long);
        }
    }
}
