//! A few published answers, and constructed encodings with the reason why each is refused.

use hex_literal::hex;
use quadrille::hash_to_curve::{curve448, curve25519, edwards448};
use quadrille::{decaf448, edwards25519, p256, p384, ristretto255};
use quadrille_group::GroupError::{self, EmptyDomainTag, InvalidPoint, NonCanonicalPoint};
use quadrille_testkit::model::{Montgomery, le_bytes};

/// RFC 9496, appendices A.1 and B.1.
#[test]
fn gives_the_published_multiples() {
    for engine in crate::ristretto255::common::engines() {
        let point = engine.mul(&engine.mul_base(&3.into()), &5.into());
        assert_eq!(
            engine.point_to_bytes(&point),
            hex!("e0c418f7c8d9c4cdd7395b93ea124f3ad99021bb681dfc3302a9d99a2e53e64e")
        );
    }
    for engine in crate::decaf448::common::engines() {
        let point = engine.mul(&engine.mul_base(&3.into()), &5.into());
        assert_eq!(
            engine.point_to_bytes(&point),
            hex!(
            "841981c3bfeec3f60cfeca75d9d8dc17f46cf0106f2422b59aec580a58f34227"
            "2e3a5e575a055ddb051390c54c24c6ecb1e0aceb075f6056"
            )
        );
    }
}

/// RFC 9380, appendix J.
#[test]
fn gives_the_published_hashes() {
    for engine in crate::edwards25519::common::engines() {
        let point =
            engine.hash_to_curve(b"abc", b"QUUX-V01-CS02-with-edwards25519_XMD:SHA-512_ELL2_RO_");
        assert_eq!(
            point.unwrap().to_bytes(),
            hex!("31558a26887f23fb8218f143e69d5f0af2e7831130bd5b432ef23883b895839a")
        );
    }
    for engine in crate::p256::common::engines() {
        let point = engine.hash_to_curve(b"abc", b"QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_RO_");
        assert_eq!(
            point.unwrap().to_bytes(),
            hex!("020bb8b87485551aa43ed54f009230450b492fead5f1cc91658775dac4a3388a0f")
        );
    }
    for engine in crate::p384::common::engines() {
        let point = engine.hash_to_curve(b"abc", b"QUUX-V01-CS02-with-P384_XMD:SHA-384_SSWU_RO_");
        assert_eq!(
            point.unwrap().to_bytes(),
            hex!(
            "02e02fc1a5f44a7519419dd314e29863f30df55a514da2d655775a81d413003c"
            "4d4e7fd59af0826dfaad4200ac6f60abe1"
            )
        );
    }
    let point =
        curve25519::encode_to_curve(b"abc", b"QUUX-V01-CS02-with-curve25519_XMD:SHA-512_ELL2_NU_");
    assert_eq!(
        point.unwrap().v,
        hex!("41057f09089e96e3a6a55f59cbbdd886b3885276b66cbcdc8596c0e400bc4755")
    );
    let point =
        curve448::hash_to_curve(b"abc", b"QUUX-V01-CS02-with-curve448_XOF:SHAKE256_ELL2_RO_");
    assert_eq!(
        point.unwrap().v,
        hex!(
        "33d69e86c46097e9969a98d82625404cf376d2846ae339c9aeec68c5c0616d46"
        "e791355700814edb7d1fb67ded526169ea93490aef0e8a13"
        )
    );
    let point =
        edwards448::encode_to_curve(b"abc", b"QUUX-V01-CS02-with-edwards448_XOF:SHAKE256_ELL2_NU_");
    assert_eq!(
        point.unwrap(),
        hex!(
        "d1afecbcc404363643d3eb17adc7a0121ba2c5e2e0200187825fee1703705459"
        "c96bac70c6831aec1f06105d5bab02881a7669a121c3aaab00"
        )
    );
}

#[test]
fn the_suites_on_bytes_refuse_an_empty_tag() {
    assert_eq!(curve25519::hash_to_curve(b"abc", b""), Err(EmptyDomainTag));
    assert_eq!(curve448::encode_to_curve(b"abc", b""), Err(EmptyDomainTag));
    assert_eq!(edwards448::hash_to_curve(b"abc", b""), Err(EmptyDomainTag));
}

#[test]
fn a_refused_encoding_has_its_cause() {
    let (p, top_bit) = (Montgomery::curve25519().field.p, num_bigint::BigUint::from(2u8).pow(255));
    // s = p and p + 1, an odd s, and a set top bit; and then s = -1, whose y is 0, and one with no root.
    for (s, cause) in [
        (p.clone(), NonCanonicalPoint),
        (&p + 1u8, NonCanonicalPoint),
        (1u8.into(), NonCanonicalPoint),
        (top_bit.clone(), NonCanonicalPoint),
        (&p - 1u8, InvalidPoint),
        (8u8.into(), InvalidPoint),
    ] {
        assert_eq!(ristretto255::Point::from_bytes(&le_bytes(&s)), Err(cause), "{s}");
    }
    // y = p + 1, both points with x = 0 marked as odd, and a y with no x.
    for (y, cause) in [
        (&p + 1u8, NonCanonicalPoint),
        (&top_bit + 1u8, NonCanonicalPoint),
        (&top_bit + &p - 1u8, NonCanonicalPoint),
        (2u8.into(), InvalidPoint),
    ] {
        assert_eq!(edwards25519::Point::from_bytes(&le_bytes(&y)), Err(cause), "{y}");
    }
    let p = Montgomery::curve448().field.p;
    for (s, cause) in
        [(&p + 1u8, NonCanonicalPoint), (3u8.into(), NonCanonicalPoint), (p - 1u8, InvalidPoint)]
    {
        assert_eq!(decaf448::Point::from_bytes(&le_bytes(&s)), Err(cause), "{s}");
    }

    macro_rules! sec1 {
        ($curve:ident, $length:literal) => {
            let decode = |tag: u8, filler: u8, last: u8| {
                let mut bytes = [filler; $length];
                (bytes[0], bytes[$length - 1]) = (tag, last);
                $curve::Point::from_bytes(&bytes)
            };
            assert_eq!(decode(0, 0, 0), Ok($curve::Point::IDENTITY));
            assert_eq!($curve::Point::IDENTITY.to_bytes(), [0; $length]);
            assert_eq!(decode(2, 0xff, 0xff), Err(NonCanonicalPoint.into()));
            assert_eq!(decode(3, 0, 1), Err(InvalidPoint.into()));
            for tag in [0, 1, 4, 5, 0x82] {
                let error = decode(tag, 0, 5).unwrap_err();
                assert!(matches!(error, $curve::Error::Group(GroupError::PointFormat { found, .. }) if found == tag));
            }
        };
    }
    sec1!(p256, 33);
    sec1!(p384, 49);
}
