//! Tells a file's format, and takes off its PEM or Base64.
//!
//! It knows every format under any features, so that an error can name what it found.

use quadrille_platform::declassify;
use zeroize::Zeroizing;

use super::KeyFileError::{self, *};
use super::KeyFormat::{self, *};
use super::format::Half;
use super::text::{self, Encoding};
use super::{Result, Wiped, asn1, pem, raw, within_limit};

/// The part of a file that has the key.
pub(super) struct Content {
    pub(super) format: KeyFormat,
    /// Binary, but for the formats that are text throughout.
    pub(super) bytes: Wiped,
}

type Labels = &'static [(&'static str, KeyFormat)];

static PRIVATE: Labels =
    &[("PRIVATE KEY", Pkcs8), ("EC PRIVATE KEY", Sec1), ("RSA PRIVATE KEY", RsaPrivate)];
static OTHER_PRIVATE: Labels = &[
    ("ENCRYPTED PRIVATE KEY", EncryptedPkcs8),
    ("OPENSSH PRIVATE KEY", OpenSshPrivate),
    ("DSA PRIVATE KEY", DsaPrivate),
];
static PUBLIC: Labels = &[("PUBLIC KEY", Spki)];
static OTHER_PUBLIC: Labels = &[
    ("RSA PUBLIC KEY", RsaPublic),
    ("CERTIFICATE", Certificate),
    ("X509 CERTIFICATE", Certificate),
    ("TRUSTED CERTIFICATE", Certificate),
];
static REFUSED: Labels = &[
    ("CERTIFICATE REQUEST", CertificateRequest),
    ("NEW CERTIFICATE REQUEST", CertificateRequest),
    ("PKCS7", Pkcs7),
    ("X509 CRL", RevocationList),
    ("PGP PRIVATE KEY BLOCK", OpenPgp),
    ("PGP PUBLIC KEY BLOCK", OpenPgp),
    ("PGP SIGNATURE", OpenPgp),
    ("EC PARAMETERS", KeyFormat::Parameters),
    ("DH PARAMETERS", KeyFormat::Parameters),
    ("DSA PARAMETERS", KeyFormat::Parameters),
    ("SSH SIGNATURE", SshSignature),
];

pub(super) const RFC_4716: &str = "---- BEGIN SSH2 PUBLIC KEY ----";

/// The content of a file that may have the `wanted` key in a format that has a reader.
pub(super) fn content(file: &[u8], wanted: Half) -> Result<Content> {
    if file.is_empty() {
        return Err(Empty);
    }
    let private = wanted == Half::Private;
    let content = match self_describing(within_limit(file)?, wanted)? {
        Some(content) => content,
        None => bare(file, wanted)?.or_else(|| unparsed_der(file)).ok_or(Unrecognized)?,
    };
    match content.format {
        found if !found.may_hold(wanted) && private => Err(NotPrivate { found }),
        found if !found.may_hold(wanted) => Err(NotPublic { found }),
        found @ (Pkcs12
        | Pkcs7
        | CertificateRequest
        | RevocationList
        | JavaKeyStore
        | Putty
        | OpenPgp
        | KeyFormat::Parameters
        | SshSignature
        | EscapedPem) => Err(Unsupported { found, der: asn1::format(file).is_some() }),
        _ => Ok(content),
    }
}

/// `error`, unless it advises a program that could not read `file` as it is saved.
pub(super) fn with_first_step(error: KeyFileError, file: &[u8]) -> KeyFileError {
    let (Unsupported {
        found: found @ (Pkcs12 | Pkcs7 | CertificateRequest | JavaKeyStore | Putty),
        ..
    }
    | UnsupportedEncryption { found }) = error
    else {
        return error;
    };
    let remedy = match file {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "save it as UTF-8",
        _ if contains(file, " -----BEGIN") || contains(file, "\t-----BEGIN") => {
            "take off its indentation"
        }
        _ if text::decode(file).is_some_and(|(it, _)| it != Encoding::Binary)
            && !contains(file, "-----BEGIN") =>
        {
            "decode its hex or Base64"
        }
        _ => return error,
    };
    Wrapped { found, remedy }
}

fn whole(format: KeyFormat, bytes: &[u8]) -> Option<Content> {
    Some(Content { format, bytes: Zeroizing::new(bytes.to_vec()) })
}

fn self_describing(file: &[u8], wanted: Half) -> Result<Option<Content>> {
    if let Some(format) = asn1::format(file) {
        return Ok(whole(format, file));
    }
    // What follows would branch on each byte of a raw secret.
    if raw::SECRET_LENGTHS.contains(&file.len()) && !text::is_text(file) {
        return Ok(whole(Raw, &[]));
    }
    if let [0xfe, 0xed, 0xfe, 0xed, ..] | [0xce, 0xce, 0xce, 0xce, ..] = file {
        return Ok(whole(JavaKeyStore, &[]));
    }
    let text = text::ascii(file);
    match armoured(&text, wanted) {
        Err(_) if contains(&text, "-----\\n") || contains(&text, "-----\\r\\n") => {
            return Ok(whole(EscapedPem, &[]));
        }
        Ok(None) => {}
        found => return found,
    }
    let start = text.trim_ascii_start();
    let braced = declassify(start.first() == Some(&b'{'));
    Ok(if braced && (text::is_text(file) || contains(start, "\"kty\"")) {
        whole(Jwk, start)
    } else if contains(&text, "-User-Key-File-") {
        whole(Putty, &[])
    } else if contains(&text, RFC_4716) {
        whole(Rfc4716, &text::utf8(file))
    } else if contains(&text, "-cert-v01@openssh.com") {
        whole(OpenSshCertificate, &text::utf8(file))
    } else if is_openssh_line(&text) {
        whole(OpenSshPublic, &text::utf8(file))
    } else {
        None
    })
}

/// The best PEM block: one of the `wanted` half if there is any, and a plain key before others.
fn armoured(text: &[u8], wanted: Half) -> Result<Option<Content>> {
    let groups = match wanted {
        Half::Private => [PRIVATE, OTHER_PRIVATE, PUBLIC, OTHER_PUBLIC, REFUSED],
        Half::Public => [PUBLIC, OTHER_PUBLIC, PRIVATE, OTHER_PRIVATE, REFUSED],
    };
    for group in groups {
        let labels: alloc::vec::Vec<_> = group.iter().map(|entry| entry.0).collect();
        let Some((label, body)) = pem::find(text, &labels)? else { continue };
        let format = group.iter().find(|entry| entry.0 == label).expect("one of the labels").1;
        return Ok(match format {
            Pkcs8 | Sec1 if pem::is_encrypted(body) => whole(EncryptedPem, body),
            Pkcs8 | Sec1 | EncryptedPkcs8 | OpenSshPrivate | Spki | Certificate
                if format.may_hold(wanted) =>
            {
                Some(Content { format, bytes: pem::decode(body)? })
            }
            _ => whole(format, &[]),
        });
    }
    Ok(None)
}

/// A file in hex or Base64 without armour, as consoles and Kubernetes show one, or else a raw key.
fn bare(file: &[u8], wanted: Half) -> Result<Option<Content>> {
    let Some((encoding, bytes)) = text::decode(file) else { return Ok(None) };
    if encoding != Encoding::Binary
        && let Some(content) = self_describing(&bytes, wanted)?
    {
        return Ok(Some(content));
    }
    let lengths = [&raw::SECRET_LENGTHS[..], &raw::PUBLIC_LENGTHS];
    Ok(whole(Raw, &[]).filter(|_| lengths.iter().any(|lengths| lengths.contains(&bytes.len()))))
}

/// A SEQUENCE that is damaged or in loose BER. Its first field still tells a private key, which has
/// a version, from a public one, and the error's advice differs between them.
fn unparsed_der(file: &[u8]) -> Option<Content> {
    let [0x30, length, rest @ ..] = file else { return None };
    let format = match rest.get(usize::from(length.saturating_sub(0x80)))? {
        0x02 => Pkcs8,
        0x30 => Spki,
        _ => return None,
    };
    whole(format, file).filter(|_| !text::is_text(file))
}

/// Whether a name with a dash is followed by Base64 that starts as the length of that name would.
fn is_openssh_line(text: &[u8]) -> bool {
    let words = || text.split(|&byte| declassify(byte <= b' ')).filter(|word| !word.is_empty());
    let mut pairs = words().zip(words().skip(1));
    pairs.any(|(name, key)| contains(&key[..key.len().min(4)], "AAAA") && contains(name, "-"))
}

fn contains(text: &[u8], marker: &str) -> bool {
    text::positions(text, marker.as_bytes()).next().is_some()
}
