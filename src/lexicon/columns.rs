//! Word lists that are tables: which column has the words, and which their definitions.

use std::borrow::Cow;

use super::line::{Entry, Line, has_case, is_number};
use crate::files::{self, Row};

pub const WORD_HEADINGS: [&str; 16] = [
    "word",
    "words",
    "wordlist",
    "lexicon",
    "dictionary",
    "entry",
    "term",
    "terms",
    "headword",
    "lemma",
    "mot",
    "wort",
    "woord",
    "palabra",
    "parola",
    "słowo",
];
const DEFINITION_HEADINGS: [&str; 10] = [
    "definition",
    "definitions",
    "meaning",
    "gloss",
    "description",
    "translation",
    "définition",
    "definición",
    "definizione",
    "bedeutung",
];
const NUMBER_HEADINGS: [&str; 8] =
    ["rank", "count", "frequency", "freq", "score", "points", "length", "id"];
const DELIMITERS: [u8; 4] = *b"\t;|,";
/// The most lines that may stand above a heading.
const MOST_TITLES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    delimiter: u8,
    is_quoted: bool,
    word: usize,
    definition: Option<usize>,
}

fn is_among(cell: &str, headings: &[&str]) -> bool {
    headings.contains(&cell.to_lowercase().as_str())
}

fn names_other_column(cell: &str) -> bool {
    is_among(cell, &DEFINITION_HEADINGS) || is_among(cell, &NUMBER_HEADINGS)
}

/// Whether a line is a heading such as `Term Definition`, with only spaces between its names.
pub fn is_spaced_heading(line: &str) -> bool {
    matches!(line.split_whitespace().collect::<Vec<_>>()[..], [word, ref others @ ..]
        if is_among(word, &WORD_HEADINGS) && !others.is_empty() && others.iter().all(|other| names_other_column(other)))
}

/// The cells of a line, if it has the delimiter.
fn row<'t>(line: &Line<'t>, delimiter: u8) -> Option<Row<'t>> {
    let has_cells = line.text.contains(char::from(delimiter));
    has_cells.then(|| files::rows_of(line.raw, delimiter, true).next()).flatten()
}

/// Enough rows to tell what each column holds.
fn some_rows<'t>(lines: &[Line<'t>], delimiter: u8) -> Vec<Row<'t>> {
    lines.iter().filter_map(|line| row(line, delimiter)).take(20).collect()
}

/// The columns that mostly hold text, and not numbers.
fn text_columns(rows: &[Row]) -> Vec<usize> {
    let is_text = |&column: &usize| {
        2 * rows.iter().filter(|row| row.cell(column).contains(char::is_alphabetic)).count()
            > rows.len()
    };
    (0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)).filter(is_text).collect()
}

fn has_known_names(row: &Row) -> bool {
    row.cells.iter().any(|cell| is_among(cell, &WORD_HEADINGS))
        && row.cells.iter().any(|cell| names_other_column(cell))
}

/// Whether a row names the columns of those below: by names that are known, by standing over
/// numbers, or by its capitals.
fn is_heading(top: &Row, below: &[Row]) -> bool {
    let cells = || top.filled().map(|column| (column, top.cell(column)));
    let is_over = |column, test: &dyn Fn(&str) -> bool| {
        !below.is_empty() && below.iter().all(|row| test(row.cell(column)))
    };
    let is_short = |cell: &str| cell.split_whitespace().count() <= 3 && !is_number(cell);
    let is_capitalised = |cell: &str| cell.starts_with(char::is_uppercase) && has_case(cell)[1];
    let is_over_numbers = cells().any(|(column, _)| is_over(column, &is_number));
    let stands_out = cells().all(|(_, cell)| is_capitalised(cell))
        && text_columns(below)
            .first()
            .is_some_and(|&column| is_over(column, &|cell| !is_capitalised(cell)));
    let is_as_wide = below.iter().any(|row| row.cells.len() >= top.filled().count());
    cells().count() > 1
        && (has_known_names(top)
            || is_as_wide
                && cells().all(|(_, cell)| is_short(cell))
                && (is_over_numbers || stands_out))
}

impl Columns {
    /// The columns of a table with a heading, and how many of its lines come before the words.
    pub fn with_heading(sample: &[Line]) -> Option<(Self, usize)> {
        let try_at = |at: usize, delimiter| {
            let top = row(&sample[at], delimiter)?;
            let below = some_rows(&sample[at + 1..], delimiter);
            // The line above a heading is a title, even if it has as many cells.
            let is_lowest = below.split_first().is_none_or(|(next, rest)| !is_heading(next, rest));
            (has_known_names(&top) || is_heading(&top, &below) && is_lowest).then_some(())?;
            let named =
                |headings| top.filled().find(|&column| is_among(top.cell(column), headings));
            let texts = text_columns(&below);
            let definition = named(&DEFINITION_HEADINGS);
            let other_than = |taken| texts.iter().copied().find(|&column| Some(column) != taken);
            let word = named(&WORD_HEADINGS).or(other_than(definition))?;
            let definition = definition.or(other_than(Some(word)).filter(|_| texts.len() == 2));
            Some((Self { delimiter, is_quoted: true, word, definition }, at + 1))
        };
        let mut tops = 0..sample.len().min(MOST_TITLES + 1);
        tops.find_map(|at| DELIMITERS.into_iter().find_map(|delimiter| try_at(at, delimiter)))
    }

    /// The columns of a table in which a delimiter, and not a space, ends most of the words.
    pub fn without_heading(sample: &[Line]) -> Option<Self> {
        let after_word =
            |line: &Line| line.text.bytes().find(|byte| *byte == b' ' || DELIMITERS.contains(byte));
        let is_usual = |&delimiter: &u8| {
            2 * sample.iter().filter(|line| after_word(line) == Some(delimiter)).count()
                > sample.len()
        };
        let delimiter = DELIMITERS.into_iter().find(is_usual)?;
        let texts = text_columns(&some_rows(sample, delimiter));
        // Between tabs or bars, a quotation mark is more often part of a definition.
        let is_quoted = b",;".contains(&delimiter);
        Some(Self {
            delimiter,
            is_quoted,
            word: *texts.first()?,
            definition: texts.get(1).copied(),
        })
    }

    /// The entries below the line with the number `last_title`.
    pub fn entries(self, text: &str, last_title: usize) -> impl Iterator<Item = Entry<'_>> {
        let start = text.split_inclusive('\n').take(last_title).map(str::len).sum();
        files::rows_of(&text[start..], self.delimiter, self.is_quoted).flat_map(move |row| {
            let line = last_title + row.line;
            let cell = |column: usize| row.cells.get(column).cloned().unwrap_or_default();
            let (word, definition) = match cell(self.word) {
                // A line that was added by hand may have a space for its delimiter.
                Cow::Borrowed(both) if row.cells.len() == 1 => {
                    let (word, definition) = files::split_word(both);
                    let is_phrase =
                        has_case(word) == has_case(definition) && self.definition.is_none();
                    if is_phrase {
                        (both.into(), "".into())
                    } else {
                        (word.into(), definition.into())
                    }
                }
                Cow::Borrowed(word) => {
                    (word.trim_matches('"').into(), self.definition.map(cell).unwrap_or_default())
                }
                word => (word, self.definition.map(cell).unwrap_or_default()),
            };
            // The lines that a quoted cell takes in are reported, in case its quotation mark is a slip.
            let more = (line..)
                .zip(row.text.lines())
                .skip(1)
                .map(|(line, _)| Entry::More { line, text: "" });
            [Entry::Word { line, word, definition }].into_iter().chain(more)
        })
    }
}
