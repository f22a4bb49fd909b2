//! Hashing, against a peer.

use proptest::prelude::*;
use quadrille_group::GroupError;
use quadrille_platform::Microarchitecture;
use quadrille_testkit::random::{edge_bytes, seeded};

use super::common::engines;
use super::subject::{Error, Point, Scalar, W, images};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn images_match_the_peer(bytes in edge_bytes::<W>()) {
        for engine in engines() {
            let [theirs, ours] = images(engine, &bytes);
            assert_eq!(ours, theirs, "{engine:?}");
        }
    }
}

#[test]
fn a_batch_matches_single_hashes() {
    let messages: Vec<&[u8]> = (0..19).map(|i| &[7; 400][..i * i]).collect();
    let expected: Vec<_> = messages.iter().map(|it| Point::hash_to_curve(it, b"tag").unwrap()).collect();
    let check = |engine: super::subject::Engine| {
        for count in [0, 1, 2, 3, 5, 19] {
            let mut out = vec![Point::IDENTITY; count];
            engine.hash_to_curve_batch(&messages[..count], b"tag", &mut out).unwrap();
            assert_eq!(out, expected[..count], "{engine:?}");
        }
    };
    engines().into_iter().for_each(check);
    Microarchitecture::as_each(|_| check(Default::default()));
}

#[test]
fn an_empty_tag_and_wrong_lengths_are_refused() {
    let (empty, mut out) = (Error::from(GroupError::EmptyDomainTag), [Point::GENERATOR]);
    assert_eq!(Point::hash_to_curve(b"message", b""), Err(empty));
    assert_eq!(Scalar::hash_to_scalar(b"message", b""), Err(empty));
    assert_eq!(Point::hash_to_curve_batch(&[b"message"], b"", &mut out), Err(empty));
    let error = Point::hash_to_curve_batch(&[], b"tag", &mut out).unwrap_err();
    assert!(error.to_string().contains("length 0, and another 1") && out == [Point::GENERATOR]);
}

#[test]
fn tags_of_every_length_separate() {
    let points = [1, 255, 256, 257, 5000].map(|length| Point::hash_to_curve(b"", &vec![b'x'; length]).unwrap());
    assert!((1..points.len()).all(|i| !points[..i].contains(&points[i])));
}
