//! Text as people save it: its encoding and its line ends.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Fault;
use crate::error::quoted;

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("broken UTF-16 text")]
    BrokenUtf16,
    #[error("line {line} is not {encoding} text; save the file as UTF-8")]
    Malformed { line: usize, encoding: &'static str },
    #[error("not a text file; save it as UTF-8")]
    Binary,
    #[error("the encoding {} is unknown", quoted(name))]
    UnknownEncoding { name: String },
}

impl Fault for TextError {
    fn line(&self) -> Option<usize> {
        if let Self::Malformed { line, .. } = *self { Some(line) } else { None }
    }
}

/// UTF-8 or UTF-16, as text with `\n` line ends and plain spaces.
pub fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    decode_with(&bytes, unmarked_encoding(&bytes))
}

/// The encoding of text that starts so. Some Windows programs write UTF-16 with no byte order mark.
pub fn unmarked_encoding(start: &[u8]) -> &'static Encoding {
    match start {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// Text in the encoding of this name, such as `windows-1250` or `latin1`.
pub fn decode_as(bytes: &[u8], name: &str) -> Result<String, TextError> {
    let encoding = Encoding::for_label_no_replacement(name.as_bytes());
    decode_with(bytes, encoding.ok_or_else(|| TextError::UnknownEncoding { name: name.into() })?)
}

/// The text of a game record: Unicode, or else what its `#character-encoding` line declares, or
/// else ISO 8859-1 as Windows extends it, which is GCG's default.
pub fn decode_western(bytes: Vec<u8>) -> Result<String, TextError> {
    decode(bytes.clone()).or_else(|_| {
        let western = decode_with(&bytes, WINDOWS_1252)?;
        let is_declaration =
            |(name, _): &(&str, &str)| name.eq_ignore_ascii_case("#character-encoding");
        match western.lines().map(split_word).find(is_declaration) {
            // Old programs declare UTF-8 whatever they write.
            Some((_, name)) if Encoding::for_label(name.as_bytes()) != Some(UTF_8) => {
                decode_as(&bytes, name)
            }
            _ => Ok(western),
        }
    })
}

/// A byte order mark overrules `encoding`.
fn decode_with(bytes: &[u8], encoding: &'static Encoding) -> Result<String, TextError> {
    let mut decoder = encoding.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if outcome != DecoderResult::InputEmpty {
        let (line, encoding) = (1 + text.matches('\n').count(), decoder.encoding());
        let is_utf16 = encoding == UTF_16LE || encoding == UTF_16BE;
        let encoding = encoding.name();
        return Err(if is_utf16 {
            TextError::BrokenUtf16
        } else {
            TextError::Malformed { line, encoding }
        });
    }
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    text.shrink_to_fit();
    let changes = [("\u{FEFF}", ""), ("\u{1A}", ""), ("\u{A0}", " "), ("\r\n", "\n"), ("\r", "\n")];
    Ok(changes.iter().fold(
        text,
        |text, (from, to)| {
            if text.contains(from) { text.replace(from, to) } else { text }
        },
    ))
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
    fn utf16_needs_no_mark() {
        assert_eq!(decode(b"a\0s\0".into()).unwrap(), "as");
        assert_eq!(decode(b"\0a\0s".into()).unwrap(), "as");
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
}
