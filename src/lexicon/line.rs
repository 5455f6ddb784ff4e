//! One line of a word list, and its fields.

use std::borrow::Cow;

use crate::files;

/// A part of a list, with the number of its line.
pub enum Entry<'t> {
    Word {
        line: usize,
        word: Cow<'t, str>,
        definition: Cow<'t, str>,
    },
    /// A line that goes on with the definition above it.
    More {
        line: usize,
        text: &'t str,
    },
    /// A spreadsheet's error, such as `#N/A`, where a word should be.
    Error {
        line: usize,
        text: &'t str,
    },
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '/' | '"')
}

pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether the text has a capital, and whether it has a small letter.
pub fn has_case(text: &str) -> [bool; 2] {
    [text.contains(char::is_uppercase), text.contains(char::is_lowercase)]
}

/// A line without the count or the rank in front of its word, such as `12`, `3.` or `4)`.
fn after_numbers(line: &str) -> &str {
    let (before, word) = line.split_at(line.find(char::is_alphabetic).unwrap_or(0));
    let is_apart = before.ends_with(|c| is_separator(c) || matches!(c, '.' | ')'));
    if has_digit(before) && is_apart { word } else { line }
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// A line that holds something.
#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    /// The whole line.
    pub raw: &'t str,
    /// From its first field that is no number to its last.
    pub text: &'t str,
}

impl<'t> Line<'t> {
    pub fn first_field(self) -> &'t str {
        fields(self.text).next().unwrap_or_default()
    }

    /// The rest of a line that starts with a spreadsheet's error.
    pub fn after_error(self) -> Option<&'t str> {
        let line = self.raw.trim_start_matches(is_separator);
        line.strip_prefix(files::error_value(line)?)
    }

    pub fn is_numbered(self) -> bool {
        !self.raw.trim_start_matches(is_separator).starts_with(self.text)
    }

    pub fn indent(self) -> usize {
        let spaces = self.raw.chars().take_while(|c| c.is_whitespace());
        spaces.map(|space| if space == '\t' { 4 } else { 1 }).sum()
    }
}

/// The lines that hold something and are no comment.
pub fn filled(text: &str) -> impl Iterator<Item = Line<'_>> {
    let line = |(number, raw)| Line {
        number,
        raw,
        text: after_numbers(str::trim_matches(raw, is_separator)),
    };
    let lines = (1..).zip(text.lines()).map(line);
    lines.filter(|line| {
        !line.text.is_empty() && !files::is_comment(line.raw.trim_start_matches(is_separator))
    })
}
