//! Tables as spreadsheets and other programs save them: titles, perhaps a heading, and rows.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};
use smallvec::SmallVec;

use super::Fault;
use crate::error::quoted;

/// The largest tables of leaves have half as many rows.
const MOST_ROWS: usize = 5_000_000;
/// Later columns are not read.
const MOST_COLUMNS: usize = 32;
/// The most rows that may stand above the data, as titles and a heading.
const MOST_TITLES: usize = 5;
/// A comma comes last, since it may also be a decimal point.
pub const DELIMITERS: [u8; 4] = *b"\t;|,";

/// The most rows below the data that may sum it up.
pub const MOST_TOTALS: usize = 3;

/// Whether a cell is what spreadsheets call a row that sums up the others.
pub fn names_a_total(cell: &str) -> bool {
    const NAMES: &str =
        "total,totals,grand total,subtotal,sum,count,average,mean,summe,gesamt,totaal,totalt,summa";
    NAMES.split(',').any(|name| cell.trim_end_matches(':').eq_ignore_ascii_case(name))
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
    #[error(
        "line {line}: it is not clear which column is which; give the table the heading {heading}"
    )]
    Ambiguous { line: usize, heading: &'static str },
    #[error(
        "line {line}, {}, may be a row of totals; delete it, or write its tiles in another order",
        quoted(text)
    )]
    Total { line: usize, text: String },
}

impl Fault for TableError {
    fn line(&self) -> Option<usize> {
        match *self {
            Self::BadRow { line, .. } | Self::Ambiguous { line, .. } | Self::Total { line, .. } => {
                Some(line)
            }
            _ => None,
        }
    }
}

/// One row of a table.
pub struct Row<'t> {
    /// The number of its first line, from 1.
    pub line: usize,
    /// The row as the file has it. A quoted cell may go on over several lines.
    pub text: &'t str,
    pub cells: SmallVec<[Cow<'t, str>; 4]>,
}

impl Row<'_> {
    /// A cell past the end of the row is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The columns in which it holds something.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }

    /// A cell as a number, which may have a decimal comma.
    pub fn number(&self, column: usize) -> Option<f64> {
        let plain = self.cell(column).replace(',', ".").replace('\u{2212}', "-");
        plain.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The columns that hold numbers.
    pub fn numeric(&self) -> impl Iterator<Item = usize> {
        self.filled().filter(|&column| self.number(column).is_some())
    }

    /// Whether a cell of a heading has one of these lowercase words in it.
    pub fn names(&self, column: usize, words: &[&str]) -> bool {
        let cell = self.cell(column).to_lowercase();
        cell.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
    }

    pub fn is_not(&self, wanted: &'static str) -> TableError {
        TableError::BadRow { line: self.line, text: self.text.into(), wanted }
    }
}

/// The rows of CSV that hold something and are no comment. With `is_quoted` false, a quotation mark
/// is a character like any other.
pub fn rows_of(text: &str, delimiter: u8, is_quoted: bool) -> impl Iterator<Item = Row<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(is_quoted);
    let mut reader = builder.comment(Some(b'#')).from_reader(text.as_bytes());
    let (mut record, mut line, mut start) = (StringRecord::new(), 1, 0);
    let rows = std::iter::from_fn(move || {
        // Neither reading from memory nor decoding what is already text can fail.
        reader.read_record(&mut record).ok().filter(|&is_row| is_row)?;
        let end = reader.position().byte() as usize;
        let mut own = text.get(std::mem::replace(&mut start, end)..end)?;
        while own.starts_with(['#', '\n', '\r']) {
            (own, line) = (own.split_once('\n').map_or("", |(_, rest)| rest), line + 1);
        }
        let cell = |cell: &str| match own.find(cell.trim()) {
            Some(at) => Cow::Borrowed(&own[at..][..cell.trim().len()]),
            None => Cow::Owned(cell.trim().into()),
        };
        let cells = record.iter().take(MOST_COLUMNS).map(cell).collect();
        let row = Row { line, text: own.trim(), cells };
        line += own.matches('\n').count();
        Some(row)
    });
    rows.filter(|row| row.filled().next().is_some() && !row.cell(0).starts_with('#'))
}

/// The delimiter in the last row of a table, which is data whatever titles stand above it.
fn delimiter_of(text: &str) -> Option<u8> {
    let last =
        text.lines().map(str::trim).rfind(|line| !line.is_empty() && !line.starts_with('#'))?;
    DELIMITERS.into_iter().find(|&mark| last.contains(char::from(mark)))
}

/// A table of text and numbers, with any usual delimiter or with spaces between its cells.
pub struct Table<'t> {
    /// The last row above the data that has several cells and no number. It may only be a title.
    pub heading: Option<Row<'t>>,
    /// There is at least one.
    pub rows: Vec<Row<'t>>,
}

impl<'t> Table<'t> {
    /// The data starts at the first row that `is_title` does not claim.
    pub fn read(
        text: &'t str,
        wanted: &'static str,
        is_title: impl Fn(&Row) -> bool,
    ) -> Result<Self, TableError> {
        let delimiter = delimiter_of(text).unwrap_or(b'\t');
        let mut rows = rows_of(text, delimiter, true)
            .map(split_lone_cell)
            .filter(|row| row.filled().next().is_some())
            .peekable();
        let mut titles: Vec<Row> =
            std::iter::from_fn(|| rows.next_if(&is_title)).take(MOST_TITLES).collect();
        // What stands between a heading and the data is a faulty row, and no title.
        let is_heading = |row: &Row| row.filled().count() > 1 && row.numeric().next().is_none();
        let at = titles.iter().rposition(is_heading);
        let below = titles.split_off(at.map_or(titles.len(), |at| at + 1));
        let heading = at.and(titles.pop());
        let faulty = below.into_iter().filter(|row| row.numeric().next().is_some());
        let rows: Vec<Row> = faulty.chain(rows).take(MOST_ROWS + 1).collect();
        match rows.len() {
            0 => Err(TableError::NoRows { wanted }),
            1..=MOST_ROWS => Ok(Self { heading, rows }),
            _ => Err(TableError::TooManyRows),
        }
    }
}

/// A row that is all in one cell was typed with spaces or another delimiter, or pasted into one
/// column of a spreadsheet.
fn split_lone_cell(mut row: Row) -> Row {
    if let [column] = row.filled().take(2).collect::<SmallVec<[usize; 2]>>()[..]
        && let Cow::Borrowed(cell) = row.cells[column]
    {
        let delimiter = DELIMITERS.map(char::from).into_iter().find(|&mark| cell.contains(mark));
        let cells = cell.split(delimiter.unwrap_or(' ')).map(|cell| cell.trim().trim_matches('"'));
        let cells = cells.filter(|cell| delimiter.is_some() || !cell.is_empty());
        row.cells = cells.take(MOST_COLUMNS).map(Cow::Borrowed).collect();
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_know_their_lines_past_comments_gaps_and_quoted_line_ends() {
        let text = "# it's \"open\n\na,\"one\ntwo\"\n,,\n\n#\n\"b\"\"\", 2";
        let rows: Vec<_> =
            rows_of(text, b',', true).map(|row| (row.line, row.cells.join("+"))).collect();
        assert_eq!(rows, [(3, "a+one\ntwo".into()), (8, "b\"+2".into())]);
    }
}
