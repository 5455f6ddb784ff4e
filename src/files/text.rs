//! Text as people save it: its encoding, its line ends and its columns.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Fault;
use crate::error::quoted;

/// The largest tables of leaves have half as many rows.
const MOST_ROWS: usize = 5_000_000;
/// No table that is read has a use for more.
const MOST_COLUMNS: usize = 8;

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("broken UTF-16 text")]
    BrokenUtf16,
    #[error("line {line} is not UTF-8 text; save the file as UTF-8")]
    NotUtf8 { line: usize },
    #[error("not a text file; save it as UTF-8")]
    Binary,
}

impl Fault for TextError {
    fn line(&self) -> Option<usize> {
        if let Self::NotUtf8 { line } = *self { Some(line) } else { None }
    }
}

/// Why some text is not the table that was `wanted`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("more than the limit of {MOST_ROWS} rows")]
    TooManyRows,
    #[error("line {line} is {}, not {wanted}", quoted(text))]
    BadRow { line: usize, text: String, wanted: &'static str },
    #[error("no line has {wanted}")]
    NoRows { wanted: &'static str },
}

impl Fault for TableError {
    fn line(&self) -> Option<usize> {
        if let Self::BadRow { line, .. } = *self { Some(line) } else { None }
    }
}

/// UTF-8 or UTF-16, as text with `\n` line ends, plain spaces and composed accents.
pub fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    let utf16 = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        text.map(String::from).ok_or(TextError::BrokenUtf16)
    };
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(UTF_16LE)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(UTF_16BE)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            TextError::NotUtf8 { line }
        })?,
    };
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    let changes = [("\u{FEFF}", ""), ("\u{1A}", ""), ("\u{A0}", " "), ("\r\n", "\n"), ("\r", "\n")];
    Ok(compose(changes.iter().fold(text, |text, (from, to)| {
        if text.contains(from) { text.replace(from, to) } else { text }
    })))
}

/// The same, taking what is not Unicode for ISO 8859-1, as Windows extends it.
pub fn decode_western(bytes: Vec<u8>) -> Result<String, TextError> {
    decode(bytes.clone())
        .or_else(|_| decode(WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned().into()))
}

/// Each with the number of its line.
pub type Rows<T> = Vec<(usize, T)>;

/// The rows of a table with any usual separator. Titles above it are skipped.
pub fn read_rows<T>(
    text: &str,
    wanted: &'static str,
    read: impl Fn(&[&str]) -> Option<T>,
) -> Result<Rows<T>, TableError> {
    const MOST_TITLES: usize = 5;
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let fields = fields_of(line);
        // A line that starts with one short field is a faulty row, not a title.
        let may_be_title = rows.is_empty()
            && number <= MOST_TITLES
            && fields.first().is_some_and(|first| first.chars().count() > 3);
        match read(&fields) {
            Some(_) if rows.len() == MOST_ROWS => {
                return Err(TableError::TooManyRows);
            }
            Some(row) => rows.push((number, row)),
            None if fields.is_empty() || line.starts_with('#') || may_be_title => {}
            None => return Err(TableError::BadRow { line: number, text: line.into(), wanted }),
        }
    }
    if rows.is_empty() { Err(TableError::NoRows { wanted }) } else { Ok(rows) }
}

/// An empty cell between others keeps its place, or the later ones would be read as the wrong column.
fn fields_of(line: &str) -> SmallVec<[&str; MOST_COLUMNS]> {
    let separator = ['\t', ';', '|', ','].into_iter().find(|&separator| line.contains(separator));
    let line = line.trim_matches(|c: char| Some(c) == separator || c == '"' || c == ' ');
    let fields = line.split(separator.unwrap_or(' ')).map(|field| field.trim().trim_matches('"'));
    fields
        .filter(|field| separator.is_some() && !line.is_empty() || !field.is_empty())
        .take(MOST_COLUMNS)
        .collect()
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
            "z\u{307}ar\r\nas".into(),
            utf16(u16::to_le_bytes).collect(),
            utf16(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(bytes).unwrap(), "żar\nas");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert_eq!(decode(b"as\ncaf\xE9".into()), Err(TextError::NotUtf8 { line: 2 }));
    }

    #[test]
    fn western_text_keeps_its_accents_and_quotes() {
        assert_eq!(decode_western(b"\x93caf\xE9\x94".into()).unwrap(), "“café”");
    }
}
