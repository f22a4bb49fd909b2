//! Raw keys, JSON Web Keys, and OpenSSH's keys and signatures. The command's tests try them against
//! other programs.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use hex_literal::hex;
use quadrille::KeyFileError::{self, *};
use quadrille::{
    KeyFormat, PrivateKeyFile, PublicKeyFile, SshMessage, SshSignature, SshSignatureError,
};
use quadrille::{ed25519, p256, p384, x25519};
use quadrille_testkit::random::TestRng;
use sha2::{Digest, Sha256};

use crate::common::{Key, for_each_key};

/// Text as editors and shells save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        format!("\n{text}\n\n").replace('\n', " \n    ").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

fn spelled(bytes: &[u8]) -> Vec<Vec<u8>> {
    let (hex, pairs) = (hex::encode(bytes), bytes.chunks(1).map(hex::encode_upper));
    let texts = [
        format!("0x{hex}"),
        pairs.collect::<Vec<_>>().join(":\n"),
        hex,
        Base64::encode_string(bytes),
        Base64UrlUnpadded::encode_string(bytes),
    ];
    texts.iter().flat_map(|text| saved(text)).chain([bytes.to_vec()]).collect()
}

#[test]
fn raw_keys_are_read_once_the_algorithm_is_named() {
    fn test<K: Key>() {
        for key in (0..8).map(K::seeded) {
            for file in spelled(key.secret()) {
                assert_eq!(K::read_raw(&file).as_ref(), Ok(&key), "{}", file.escape_ascii());
                assert_eq!(
                    K::read_any(&file),
                    Err(Ok(UnnamedAlgorithm)),
                    "{}",
                    file.escape_ascii()
                );
            }
        }
        let (key, der) = (K::seeded(1), K::seeded(1).public_der());
        let info = pkcs8::SubjectPublicKeyInfoRef::try_from(&der[..]).unwrap();
        let public = info.subject_public_key.raw_bytes();
        let without_form = if K::read_raw(public).is_ok() { public } else { &public[1..] };
        for file in [spelled(public), spelled(without_form)].concat() {
            assert_eq!(K::read_raw_public(&file), Ok(key.public()));
            assert_eq!(K::read_any_public(&file), Err(Ok(UnnamedAlgorithm)));
        }
        for file in spelled(&key.secret()[1..]) {
            let Err(Ok(RawLength { found, .. })) = K::read_raw(&file) else { panic!() };
            assert_eq!(found, key.secret().len() - 1);
        }
        assert_eq!(K::read_raw(b"not a key?"), Err(Ok(RawEncoding)));
    }
    for_each_key!(test);
}

#[test]
fn text_of_the_right_length_is_no_raw_key() {
    // Half a key in hex has the length of a whole one, and P-256's hex that of P-384's Base64.
    let hex = hex::encode(p256::SecretKey::seeded(1).secret());
    assert!(matches!(
        x25519::StaticSecret::read_raw(&hex.as_bytes()[..32]),
        Err(Ok(RawLength { .. }))
    ));
    assert!(matches!(p384::SecretKey::read_raw(hex.as_bytes()), Err(Ok(RawLength { .. }))));
}

#[test]
fn base64_that_no_encoder_writes_is_no_raw_key() {
    let spare_bits = "secrets/wireguard/servers/office/privatekey";
    let two_alphabets = "secrets/wireguard/servers/vpn-0/private_wg0";
    for path in [spare_bits, two_alphabets] {
        assert_eq!(x25519::StaticSecret::read_raw(path.as_bytes()), Err(Ok(RawEncoding)));
    }
    // Each last digit that an encoder can write, with two spare bits and with four.
    for byte in 0..=255 {
        assert!(
            x25519::StaticSecret::read_raw(Base64::encode_string(&[byte; 32]).as_bytes()).is_ok()
        );
        let short = x25519::StaticSecret::read_raw(Base64::encode_string(&[byte; 31]).as_bytes());
        assert!(matches!(short, Err(Ok(RawLength { found: 31, .. }))));
    }
}

#[test]
fn the_public_half_of_libsodiums_secret_is_checked() {
    let [key, other] = [1, 2].map(ed25519::SigningKey::seeded);
    for file in spelled(&[key.secret(), key.public().as_bytes()].concat()) {
        assert_eq!(Key::read_raw(&file).as_ref(), Ok(&key));
    }
    for file in spelled(&[key.secret(), other.public().as_bytes()].concat()) {
        assert_eq!(ed25519::SigningKey::read_raw(&file), Err(Ok(PublicKeyMismatch)));
    }
}

#[test]
fn der_and_pem_are_read_in_bare_base64_or_hex() {
    fn test<K: Key>() {
        let key = K::seeded(1);
        for file in [spelled(&key.der()), spelled(key.pem().as_bytes())].concat() {
            assert_eq!(K::read_any(&file).as_ref(), Ok(&key), "{}", file.escape_ascii());
        }
        for file in spelled(&key.public_der()) {
            assert_eq!(K::read_any_public(&file), Ok(key.public()));
        }
    }
    for_each_key!(test);
}

/// RFC 8037, appendices A.1 and A.3.
#[test]
fn the_json_web_key_of_rfc_8037() {
    let jwk = r#"{"kty":"OKP","crv":"Ed25519",
        "d":"nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A",
        "x":"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"}"#;
    let key = ed25519::SigningKey::from_file(jwk).unwrap();
    assert_eq!(
        key.secret(),
        hex!("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
    );
    let thumbprint = Base64UrlUnpadded::encode_string(&Sha256::digest(key.public_jwk()));
    assert_eq!(thumbprint, "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
}

#[test]
fn json_web_keys_as_services_give_them() {
    fn test<K: Key>() {
        let key = K::seeded(1);
        let mut jwk: serde_json::Value = serde_json::from_str(&key.jwk()).unwrap();
        jwk["alg"] = "ECDH-ES+A128KW".into();
        jwk["kid"] = "clé \"1\"/2".into();
        jwk["key_ops"] = serde_json::json!(["sign"]);
        let set = serde_json::json!({ "keys": [jwk] });
        for file in [key.jwk().to_string(), format!("{jwk:#}"), set.to_string()]
            .iter()
            .flat_map(|text| saved(text))
        {
            assert_eq!(K::read_any(&file).as_ref(), Ok(&key), "{}", file.escape_ascii());
            assert_eq!(K::read_any_public(&file), Ok(key.public()));
        }
        assert!(matches!(K::read_any(key.public_jwk().as_bytes()), Err(Ok(NotPrivate { .. }))));
        let two = serde_json::json!({ "keys": [jwk, jwk] }).to_string();
        assert!(matches!(K::read_any_public(two.as_bytes()), Err(Ok(SeveralKeys { .. }))));
        jwk["d"] = Base64UrlUnpadded::encode_string(K::seeded(2).secret()).into();
        assert_eq!(K::read_any(jwk.to_string().as_bytes()), Err(Ok(PublicKeyMismatch)));
    }
    for_each_key!(test);
}

#[test]
fn a_coordinate_may_be_written_as_an_integer() {
    let key = (0..)
        .map(p256::SecretKey::seeded)
        .find(|key| key.public().to_uncompressed()[1] == 0)
        .unwrap();
    let (point, encode) = (key.public().to_uncompressed(), Base64UrlUnpadded::encode_string);
    let [y, d] = [&point[33..], key.secret()].map(|bytes| encode(&[&[0], bytes].concat()));
    let jwk = format!(
        r#"{{"kty":"EC","crv":"P-256","x":"{}","y":"{y}","d":"{d}"}}"#,
        encode(&point[2..33])
    );
    assert_eq!(p256::SecretKey::from_file(jwk), Ok(key));
}

#[test]
fn what_is_refused_is_named() {
    let escaped =
        serde_json::json!({ "pem": ed25519::SigningKey::seeded(1).public_pem() }).to_string();
    for (file, words) in [
        (r#"{"kty":"RSA","n":"AQAB","e":"AQAB"}"#, "is RSA"),
        (r#"{"kty":"EC","crv":"secp256k1","x":"","y":""}"#, "is secp256k1"),
        (r#"{"kty":"oct","k":"AQAB"}"#, "symmetric"),
        (r#"{"kty":"EC","crv":"Ed25519","x":"AQAB"}"#, "not a valid JSON Web Key"),
        (r#"{"keys":[]}"#, "not a valid JSON Web Key"),
        (&escaped, "as in a JSON string"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5", "OpenSSH public key, but is malformed"),
        (
            "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nAA\n-----END PGP PUBLIC KEY BLOCK-----",
            "OpenPGP",
        ),
        ("Dear all,", "no key found"),
        ("keys/public.pem", "given as the file's contents"),
        ("", "is empty"),
        ("AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=", "from_raw"),
    ] {
        let error = ed25519::VerifyingKey::from_file(file).unwrap_err().to_string();
        assert!(error.contains(words), "{file}: {error}");
    }
}

#[test]
fn openssh_keys_as_people_save_them() {
    macro_rules! test {
        ($($module:ident),*) => {$({
            let key = $module::SigningKey::seeded(1);
            let (comment, bare) = ("Zoë at home", key.public().to_openssh(""));
            for file in saved(&key.to_openssh(comment)) {
                assert_eq!(Key::read_any(&file).as_ref(), Ok(&key));
                assert_eq!(PrivateKeyFile::read(&file).unwrap().comment(), comment);
            }
            for file in saved(&key.public().to_openssh(comment)) {
                assert_eq!(PublicKeyFile::read(&file).unwrap().comment(), comment);
            }
            for line in [
                bare.replace(' ', "\t"),
                format!("# a comment\n{bare} two words"),
                format!("zoe@example.org {bare}"),
                format!("[host]:2222,10.0.0.1 {bare}"),
                format!("|1|c2FsdA+/=|aGFzaA== {bare}"),
                format!(r#"no-pty,command="ls -l" {bare} zoe"#),
                key.to_openssh("").to_string(),
            ] {
                for file in saved(&line) {
                    assert_eq!($module::VerifyingKey::from_file(file), Ok(key.public()), "{line}");
                }
            }
            let error = |text: String| PublicKeyFile::read(text).unwrap_err();
            assert!(matches!(error(format!("{bare}\n{bare}")), SeveralKeys { .. }));
            for (start, named) in [
                ("@revoked", "@revoked"),
                ("@revoked *", "@revoked"),
                ("@cert-authority *.example.org", "@cert-authority"),
                ("no-pty,cert-authority", "cert-authority"),
                (r#"zoe@example.org namespaces="git""#, "namespaces"),
                (r#"zoe@example.org Valid-Before="20200101""#, "valid-before"),
            ] {
                let error = error(format!("{start} {bare}"));
                assert!(matches!(error, Restricted { limit, .. } if limit == named), "{start}");
            }
            assert_eq!(key.public().to_openssh(&format!("\n{bare}")).lines().count(), 1);
        })*};
    }
    test!(ed25519, p256, p384);
}

/// One scalar or one half of a signature in 128 has a leading zero, which SSH's integers drop.
#[test]
fn integers_of_every_length_survive_openssh() {
    let mut short = [0; 2];
    for key in (0..600).map(p256::SigningKey::seeded) {
        assert_eq!(p256::SigningKey::from_file(key.to_openssh("")).as_ref(), Ok(&key));
        let signature =
            SshSignature::from_pem(key.sign_ssh(SshMessage::new("file").unwrap()).to_pem())
                .unwrap();
        assert_eq!(key.public().verify_ssh(signature.message("file").unwrap(), &signature), Ok(()));
        let length = ssh_key::SshSig::from_pem(signature.to_pem()).unwrap().signature_bytes().len();
        short = [short[0] + u32::from(key.secret()[0] == 0), short[1] + u32::from(length < 72)];
    }
    assert!(short[0] > 0 && short[1] > 0, "{short:?}");
}

#[test]
fn an_ssh_signature_binds_its_key_namespace_and_message() {
    use SshSignatureError::*;
    macro_rules! test {
        ($($module:ident),*) => {$({
            let [key, other] = [1, 2].map($module::SigningKey::seeded);
            let message = |namespace, text: &str| SshMessage::new(namespace).unwrap().chain(text.as_bytes());
            let signature = key.sign_ssh(message("git", "a commit"));
            let verify = |message| key.public().verify_ssh(message, &signature);
            assert_eq!(verify(message("git", "a ").chain(b"commit")), Ok(()));
            assert_eq!(verify(message("git", "another")), Err(Invalid));
            assert_eq!(verify(message("file", "a commit")), Err(OtherNamespace));
            assert_eq!(verify(SshMessage::with_sha256("git").unwrap().chain(b"a commit")), Err(OtherHash));
            assert_eq!(other.public().verify_ssh(message("git", "a commit"), &signature), Err(OtherKey));
            for file in saved(&signature.to_pem()) {
                assert_eq!(SshSignature::from_pem(file).as_ref(), Ok(&signature));
            }
            assert_eq!(SshSignature::from_pem(&signature.to_pem()[..100]), Err(Malformed));
            assert_eq!(SshSignature::from_pem(key.pem()), Err(Absent));
        })*};
    }
    test!(ed25519, p256, p384);
    assert_eq!(SshMessage::new("").unwrap_err(), NamespaceLength);
}

#[test]
fn encrypted_keys_need_their_passphrase() {
    let key = ed25519::SigningKey::seeded(1);
    let files =
        [key.to_encrypted_pem("word").unwrap(), key.to_encrypted_openssh("", "word").unwrap()];
    for (file, format) in files.iter().zip([KeyFormat::EncryptedPkcs8, KeyFormat::OpenSshPrivate]) {
        assert!(
            matches!(PrivateKeyFile::read(file), Err(Encrypted { found, .. }) if found == format)
        );
        assert_eq!(PrivateKeyFile::decrypt(file, "Word").unwrap_err(), WrongPassphrase);
        assert_eq!(
            ed25519::SigningKey::from_encrypted_file(&saved(file)[2], "word").as_ref(),
            Ok(&key)
        );
    }
    assert_ne!(key.to_encrypted_pem("word").unwrap(), files[0]);
    for empty in [key.to_encrypted_pem(""), key.to_encrypted_openssh("", "")] {
        assert_eq!(empty, Err(ed25519::Error::KeyFile(EmptyPassphrase)));
    }

    let with_rounds = |rounds: u32| {
        let mut bytes = Base64::decode_vec(
            &files[1].lines().filter(|line| !line.starts_with('-')).collect::<String>(),
        )
        .unwrap();
        assert_eq!(bytes[63..67], 32u32.to_be_bytes());
        bytes[63..67].copy_from_slice(&rounds.to_be_bytes());
        let label = "OPENSSH PRIVATE KEY-----";
        PrivateKeyFile::read(format!(
            "-----BEGIN {label}\n{}\n-----END {label}",
            Base64::encode_string(&bytes)
        ))
    };
    assert!(matches!(with_rounds(1024), Err(Encrypted { .. })));
    assert!(matches!(with_rounds(1025), Err(TooMuchWork { function: "bcrypt", .. })));
    assert!(!matches!(with_rounds(u32::MAX), Err(Encrypted { .. })));
}

#[test]
fn a_damaged_file_never_gives_another_key() {
    let (key, mut rng) = (p256::SigningKey::seeded(1), TestRng(1));
    for clean in [key.jwk().to_string(), key.to_openssh("").to_string()] {
        for _ in 0..2000 {
            let (mut file, [at, byte]) = (clean.clone().into_bytes(), rng.bytes());
            file[usize::from(at) * (clean.len() - 1) / 255] = byte;
            if let Ok(read) = p256::SigningKey::from_file(&file) {
                assert_eq!(read, key, "{}", file.escape_ascii());
            }
        }
    }
}

/// Each of these would take minutes, or overflow the stack, if a reader started over or recursed.
#[test]
fn hostile_files_of_the_largest_size_are_refused() {
    for (start, unit) in [
        (r#"{"kty":"#, "["),
        (r#"{"keys":["#, r#"{"keys":["#),
        ("", "a-b AAAA "),
        ("", "a-b AAAA\n"),
        ("", "---- BEGIN SSH2 PUBLIC KEY ----\n"),
        ("", "30"),
    ] {
        let file = start.to_owned() + &unit.repeat(((1 << 20) - start.len()) / unit.len());
        assert!(PrivateKeyFile::read(&file).is_err() && PublicKeyFile::read(&file).is_err());
    }
    assert_eq!(PublicKeyFile::read(vec![b' '; (1 << 20) + 1]).unwrap_err(), KeyFileError::TooLarge);
}
