//! Text that may hold a secret, and its hex and Base64.
//!
//! A file's layout is public: each `declassify` asks a question that has the same answer for all
//! digits, or for all but a negligible share of raw keys.

use alloc::{string::String, vec, vec::Vec};

use der::pem::Base64Decoder;
use quadrille_platform::declassify;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::Wiped;

/// How bytes are written in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As they are.
    Binary,
    /// In either case, with or without `0x` and colons.
    Hex,
    /// In either alphabet of RFC 4648, with or without padding.
    Base64,
}

/// The bytes that a file stands for, or `None` if it is text but neither hex nor Base64.
///
/// Text is never taken for binary, nor hex for Base64: a key that was cut short must not become
/// another key. 32 random bytes are text with a chance of 2^-43.
pub fn decode(file: &[u8]) -> Option<(Encoding, Wiped)> {
    if !is_text(file) {
        return Some((Encoding::Binary, Zeroizing::new(file.to_vec())));
    }
    let mut digits = keep(file, |byte| byte.cast_signed() > 0x20);
    let hex = keep(&digits, |byte| byte != b':');
    let all_hex =
        |digits: &[u8]| every(digits, |c| within(c, b'0', b'9') | within(c | 32, b'a', b'f'));
    if declassify(all_hex(&hex)) {
        return Some((Encoding::Hex, decode_hex(&hex)?));
    }
    if let Some((prefix, hex)) = hex.split_at_checked(2)
        && declassify((prefix.ct_eq(b"0x").unwrap_u8() & u8::from(all_hex(hex))) == 1)
    {
        return Some((Encoding::Hex, decode_hex(hex)?));
    }
    Some((Encoding::Base64, decode_either_base64(&mut digits)?))
}

/// Whether Base64 is as an encoder writes it: in one alphabet, and with no spare bit set. A raw key
/// has no other structure to tell it from a file's path, or a phrase, of the same length.
pub(super) fn is_as_encoded(file: &[u8]) -> bool {
    let digits = keep(file, |byte| (byte.cast_signed() > 0x20) & (byte != b'='));
    let lacks = |[a, b]: [u8; 2]| every(&digits, |c| (within(c, a, a) | within(c, b, b)) ^ 1);
    // The last digits whose two or four spare bits are 0.
    let (last, endings): (_, &[u8]) = match (digits.last(), digits.len() % 4) {
        (Some(&last), 2) => (last, b"AQgw"),
        (Some(&last), 3) => (last, b"AEIMQUYcgkosw048"),
        _ => (0, &[0]),
    };
    let ends_well = !every(endings, |ending| within(last, ending, ending) ^ 1);
    declassify((lacks(*b"+/") | lacks(*b"-_")) & ends_well)
}

/// Whether all is printable ASCII or white space, in UTF-16 if a byte-order mark says so.
pub(super) fn is_text(file: &[u8]) -> bool {
    let after = |mark: &[u8]| {
        let (start, rest) = file.split_at_checked(mark.len())?;
        (declassify(start.ct_eq(mark).unwrap_u8()) == 1).then_some(rest)
    };
    let printable = |byte| within(byte, b' ', b'~') | within(byte, b'\t', b'\r');
    declassify(match after(b"\xff\xfe").or_else(|| after(b"\xfe\xff")) {
        Some(wide) => every(wide, |byte| printable(byte) | within(byte, 0, 0)),
        None => every(after(b"\xef\xbb\xbf").unwrap_or(file), printable),
    })
}

/// 1 if `byte` is in the range, and otherwise 0.
fn within(byte: u8, first: u8, last: u8) -> u8 {
    let [byte, first, last] = [byte, first, last].map(i16::from);
    // Both differences are negative only inside the range.
    (((first - 1).wrapping_sub(byte) & byte.wrapping_sub(last + 1)) >> 8) as u8 & 1
}

fn every(bytes: &[u8], test: impl Fn(u8) -> u8) -> bool {
    bytes.iter().fold(1, |all, &byte| all & core::hint::black_box(test(byte))) == 1
}

/// The ASCII of a file. What goes is byte-order marks, no-break spaces and the zeros of UTF-16.
pub(super) fn ascii(file: &[u8]) -> Wiped {
    keep(file, |byte| byte.cast_signed() > 0)
}

/// A file as UTF-8, without its byte-order mark. Unless that says UTF-16, the bytes are unchanged.
pub fn utf8(file: &[u8]) -> Wiped {
    let (wide, unit): (_, fn([u8; 2]) -> u16) = match file {
        [0xff, 0xfe, wide @ ..] => (wide, u16::from_le_bytes),
        [0xfe, 0xff, wide @ ..] => (wide, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => return Zeroizing::new(text.to_vec()),
    };
    let mut text = String::with_capacity(2 * wide.len());
    let characters = char::decode_utf16(wide.as_chunks().0.iter().map(|&pair| unit(pair)));
    characters.for_each(|c| text.push(c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    Zeroizing::new(text.into_bytes())
}

/// Where `marker` stands. Nothing is learnt from a part of it, such as a dash of Base64url.
pub(super) fn positions(text: &[u8], marker: &[u8]) -> impl Iterator<Item = usize> {
    let difference =
        move |window: &[u8]| window.iter().zip(marker).fold(0, |sum, (a, b)| sum | a ^ b);
    let windows = text.windows(marker.len()).enumerate();
    windows.filter_map(move |(at, window)| declassify(difference(window) == 0).then_some(at))
}

pub(super) fn keep(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> Wiped {
    let mut kept = Zeroizing::new(Vec::with_capacity(bytes.len()));
    kept.extend(bytes.iter().filter(|&&byte| declassify(wanted(byte))));
    kept
}

/// Out of line for the reason that [`decode_base64`] is.
#[inline(never)]
pub(super) fn decode_hex(digits: &[u8]) -> Option<Wiped> {
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits, &mut bytes).ok()?;
    Some(bytes)
}

/// Rewrites the digits of Base64's URL-safe alphabet as the standard ones, and decodes.
pub(super) fn decode_either_base64(digits: &mut [u8]) -> Option<Wiped> {
    for digit in &mut *digits {
        for [url_safe, standard] in [*b"-+", *b"_/"] {
            let mask = core::hint::black_box(within(*digit, url_safe, url_safe)).wrapping_neg();
            *digit ^= mask & (url_safe ^ standard);
        }
    }
    decode_base64(digits)
}

/// Padding is optional, but must be right if it is there. The spare bits of the last digit are
/// ignored, as RFC 4648, section 3.5, allows.
///
/// Out of line, so that the taint test can allow the decoder's branches on validity and no others.
#[inline(never)]
pub(super) fn decode_base64(base64: &[u8]) -> Option<Wiped> {
    let padding = base64.iter().rev().take_while(|&&byte| declassify(byte == b'=')).count();
    let digits = base64.len() - padding;
    let whole = digits.next_multiple_of(4);
    if digits % 4 == 1 || (padding != 0 && base64.len() != whole) {
        return None;
    }
    // Zero digits complete the last group. One more group of them is where the decoder looks for
    // padding, so that its lengths do not depend on a secret.
    let mut groups = Zeroizing::new(vec![b'A'; whole + 4]);
    groups[..digits].copy_from_slice(&base64[..digits]);
    let mut content = Zeroizing::new(vec![0; groups.len() / 4 * 3]);
    Base64Decoder::new(&groups).ok()?.decode(&mut content).ok()?;
    content.truncate(digits * 3 / 4);
    Some(content)
}
