//! Text as people save it: its encoding and its line ends.

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Fault;
use crate::error::quoted;

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("line {line} is not {encoding} text; save the file as UTF-8")]
    Malformed { line: usize, encoding: &'static str },
    #[error("not a text file, or UTF-16 without a byte order mark; save it as UTF-8")]
    Binary,
    #[error("the encoding {} is unknown", quoted(name))]
    UnknownEncoding { name: String },
}

impl Fault for TextError {
    fn line(&self) -> Option<usize> {
        if let Self::Malformed { line, .. } = *self { Some(line) } else { None }
    }
}

/// UTF-8, or what a byte order mark says, as text with `\n` line ends and plain spaces.
pub fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    decode_with(&bytes, UTF_8)
}

/// Text in the encoding of this name, such as `windows-1250` or `latin1`.
pub fn decode_as(bytes: &[u8], name: &str) -> Result<String, TextError> {
    let encoding = Encoding::for_label_no_replacement(name.as_bytes());
    decode_with(bytes, encoding.ok_or_else(|| TextError::UnknownEncoding { name: name.into() })?)
}

/// The text of a game record. A GCG may name its encoding on its first line. The format's default
/// is ISO 8859-1, but programs also write UTF-8 and do not say so.
pub fn decode_western(bytes: Vec<u8>) -> Result<String, TextError> {
    let first = bytes.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next();
    let encoding = match split_word(str::from_utf8(first.unwrap_or_default()).unwrap_or_default()) {
        (word, name) if word.eq_ignore_ascii_case("#character-encoding") => name,
        (word, _) if word.starts_with('{') || str::from_utf8(&bytes).is_ok() => "utf-8",
        _ => "iso-8859-1",
    };
    decode_as(&bytes, encoding)
}

/// A byte order mark overrules `encoding`.
fn decode_with(bytes: &[u8], encoding: &'static Encoding) -> Result<String, TextError> {
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed)
    {
        let line = 1 + before.matches('\n').count();
        return Err(TextError::Malformed { line, encoding: encoding.name() });
    }
    let changes = [("\u{FEFF}", ""), ("\u{1A}", ""), ("\u{A0}", " "), ("\r\n", "\n"), ("\r", "\n")];
    let plain = changes.iter().fold(text, |text, (from, to)| {
        if text.contains(from) { text.replace(from, to).into() } else { text }
    });
    Ok(plain.into_owned())
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Joins each accent to its letter, so that Ż is one character however it was typed.
pub fn compose(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| "\u{FEFF}żar\r\nas".encode_utf16().flat_map(unit);
        for bytes in [
            "żar\nas".into(),
            "\u{FEFF}żar\ras".into(),
            "żar\r\nas".into(),
            utf16(u16::to_le_bytes).collect(),
            utf16(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(bytes).unwrap(), "żar\nas");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert_eq!(
            decode(b"as\ncaf\xE9".into()),
            Err(TextError::Malformed { line: 2, encoding: "UTF-8" })
        );
    }

    #[test]
    fn a_named_encoding_is_used() {
        assert_eq!(decode_as(b"\xA3ukasz", "Windows-1250").unwrap(), "Łukasz");
        assert!(matches!(decode_as(b"", "morse"), Err(TextError::UnknownEncoding { .. })));
    }

    #[test]
    fn western_text_keeps_its_accents_and_quotes() {
        assert_eq!(decode_western(b"\x93caf\xE9\x94".into()).unwrap(), "“café”");
    }

    #[test]
    fn a_declared_encoding_is_the_only_one_tried() {
        let text = [&b"#character-encoding UTF-8\n#player1 \xC5\x81ukasz\n"[..], b"#note caf\xE9"];
        let fault = TextError::Malformed { line: 3, encoding: "UTF-8" };
        assert_eq!(decode_western(text.concat()), Err(fault));
    }
}
