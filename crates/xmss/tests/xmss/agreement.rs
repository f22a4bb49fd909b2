//! Published answers, the model of the RFC, and the `xmss` crate.

use proptest::prelude::*;
use quadrille_testkit::random::{TestRng, seeded};
use quadrille_xmss::{Engine, MemoryStore, ParameterSet, Result, Scheme, SigningKey, VerifyingKey};

use crate::common::{engines, reference_digests, set, skip, small_sets};
use crate::model::Model;

/// The model's key of `set`, and its signature of `message` at `index`.
pub(crate) fn invent(set: ParameterSet, index: u64, message: &[u8]) -> (VerifyingKey, Vec<u8>) {
    let model = Model::new(&set.to_string(), &TestRng(index).bytes());
    let (key, signature) = model.invent(index, message);
    let key = [&set.oid().to_be_bytes(), &key[..]].concat();
    (VerifyingKey::from_bytes(set.scheme(), &key).unwrap(), signature)
}

/// From the XMSS reference implementation, as recorded by go-xmssmt.
#[test]
fn published_fingerprints() {
    use hex_literal::hex;
    let expected = [
        [hex!("9df4c75282451bf2bc53"), hex!("fd4ff4c18801147b2804")],
        [hex!("fdeb0cc4fed643bf70ce"), hex!("fbeb33a7aed7af7ea526")],
        [hex!("dbe6fc388fbd610b3401"), hex!("2c2a66cae9a16414088d")],
        [hex!("3739e7d3668932d9ca44"), hex!("ec8d62bb9d4ba74c6729")],
        [hex!("eef50cfa8f267939ad08"), hex!("759e579a56097da369b5")],
        [hex!("2d6ae135fda1077788ca"), hex!("09a73575932668ca5e8d")],
        [hex!("21d799da214da955d915"), hex!("45f8be8e21f1af08c828")],
    ];
    assert_eq!(small_sets().count(), expected.len());
    for (set, expected) in small_sets().zip(expected) {
        for engine in engines(set) {
            assert_eq!(reference_digests(engine, set), expected, "{set} on {engine:?}");
        }
    }
}

#[test]
fn sets_have_their_registered_names_and_numbers() {
    let count = |scheme| ParameterSet::all().filter(|set| set.scheme() == scheme).count();
    assert_eq!([count(Scheme::Xmss), count(Scheme::XmssMt)], [21, 56]);
    for each in ParameterSet::all() {
        assert_eq!(set(&each.to_string()), each);
        assert_eq!(ParameterSet::from_oid(each.scheme(), each.oid()).unwrap(), each);
    }
    for (name, oid, signature_len) in [
        ("XMSS-SHA2_10_256", 1, 2500),
        ("XMSS-SHA2_20_512", 6, 9732),
        ("XMSS-SHAKE_16_256", 8, 2692),
        ("XMSS-SHAKE256_20_192", 21, 1732),
        ("XMSSMT-SHA2_20/2_256", 1, 4963),
        ("XMSSMT-SHA2_40/2_256", 3, 5605),
        ("XMSSMT-SHA2_40/4_256", 4, 9893),
        ("XMSSMT-SHA2_40/8_256", 5, 18469),
        ("XMSSMT-SHA2_60/3_256", 6, 8392),
        ("XMSSMT-SHA2_60/6_256", 7, 14824),
        ("XMSSMT-SHAKE_60/12_256", 24, 27688),
    ] {
        assert_eq!((set(name).oid(), set(name).signature_len()), (oid, signature_len), "{name}");
    }
}

#[test]
fn every_set_verifies_the_models_signatures() {
    for (i, set) in (1..).zip(ParameterSet::all()) {
        let random = u64::from_be_bytes(TestRng(i).bytes()) % set.capacity();
        let index = if i % 5 == 0 { set.capacity() - 1 } else { random };
        let (key, signature) = invent(set, index, b"message");
        for engine in engines(set) {
            engine.verify(&key, b"message", &signature).unwrap();
        }
        assert!(key.verify(b"massage", &signature).is_err(), "{set}");
    }
}

fn in_pieces(key: &VerifyingKey, message: &[u8], signature: &[u8], size: usize) -> Result<()> {
    let mut verifier = key.verifier(&signature[..key.parameter_set().signature_head_len()])?;
    for mut piece in message.chunks(size) {
        std::io::copy(&mut piece, &mut verifier).unwrap();
    }
    let mut verifier = verifier.into_signature_verifier();
    for piece in signature.chunks(size) {
        assert!(verifier.finish().is_err(), "a verdict before the end");
        verifier.update(&[])?;
        verifier.update(piece)?;
    }
    verifier.finish()
}

#[test]
fn pieces_of_any_size_give_the_same_verdict() {
    let message = TestRng(1).bytes::<300>();
    for set in small_sets() {
        let (key, signature) = invent(set, 77777, &message);
        for size in [1, 7, 64, 2047, 2144, 100_000] {
            in_pieces(&key, &message, &signature, size).unwrap();
        }
        assert!(in_pieces(&key, &message[1..], &signature, 100).is_err());
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn backends_sign_alike_and_the_model_accepts(
        name in prop::sample::select(&["XMSSMT-SHA2_20/4_256", "XMSSMT-SHA2_40/8_192"][..]),
        seed in any::<u64>(),
        skipped in 0..1u64 << 20,
        message in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let signatures = engines(set(name)).into_iter().map(|engine| {
            let generator = engine.key_generator(set(name));
            let key = generator.generate_from_rng(&mut TestRng(seed), MemoryStore::default());
            let mut key = skip(engine, key.unwrap(), skipped);
            (key.verifying_key(), key.sign(&message).unwrap())
        });
        let signatures: Vec<_> = signatures.collect();
        prop_assert!(signatures.iter().all(|each| *each == signatures[0]));

        let (key, signature) = (&signatures[0].0.as_bytes()[4..], signatures[0].1.as_bytes());
        let (root, public_seed) = key.split_at(key.len() / 2);
        let model = Model::new(name, &std::array::from_fn(|i| public_seed[i % public_seed.len()]));
        prop_assert!(model.verify(root, &message, signature));
        prop_assert!(!model.verify(root, b"another", signature));
    }
}

fn signs_like_the_peer<P: xmss::XmssParameter>(name: &str) {
    let seed = &TestRng(5).bytes::<192>()[..3 * (set(name).public_key_len() - 4) / 2];
    let mut theirs = xmss::KeyPair::<P>::from_seed(seed).unwrap();
    let mut ours = SigningKey::from_seed_hazmat(set(name), seed, MemoryStore::default()).unwrap();
    assert_eq!(ours.verifying_key().as_bytes()[4..], theirs.verifying_key().as_ref()[4..]);
    for message in [&b""[..], b"second"] {
        let expected = theirs.signing_key().sign_detached(message).unwrap();
        assert_eq!(ours.sign(message).unwrap().as_bytes(), expected.as_ref(), "{name}");
    }
}

#[test]
fn signatures_equal_those_of_the_xmss_crate() {
    signs_like_the_peer::<xmss::XmssMtSha2_20_4_256>("XMSSMT-SHA2_20/4_256");
    signs_like_the_peer::<xmss::XmssMtSha2_40_8_192>("XMSSMT-SHA2_40/8_192");
    signs_like_the_peer::<xmss::XmssMtShake256_20_4_192>("XMSSMT-SHAKE256_20/4_192");
}

#[test]
fn the_default_engine_has_lanes_where_the_hash_does() {
    let fastest = quadrille_hash::Engine::new().backend(quadrille_hash::Operation::Many);
    let expected = match fastest.name() {
        "sha_nix8" => "sha_nix4",
        "sha_nix4" => "sha_nix2",
        name => name,
    };
    assert_eq!(Engine::default().backend(quadrille_xmss::Operation::Verify).name(), expected);
}
