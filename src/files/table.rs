//! Tables as spreadsheets and other programs save them: titles, perhaps a heading, and rows.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use smallvec::SmallVec;

use super::Fault;
use crate::error::quoted;

/// The largest tables of leaves have half as many rows.
pub const MOST_ROWS: usize = 5_000_000;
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

/// What a spreadsheet writes for a formula that failed, such as `#N/A` or `#REF!`, if the text starts with one.
pub fn error_value(text: &str) -> Option<&str> {
    // English, German, French, Spanish, Dutch, Italian, Swedish and Polish. A comment may have the same form.
    const NAMES: &str = "N/A NAME? REF! VALUE! DIV/0! NUM! NULL! ERROR! SPILL! CALC! NV WERT! BEZUG! ZAHL! \
        NOM? VALEUR! NOMBRE! NUL! N/D ¿NOMBRE? ¡REF! ¡VALOR! ¡DIV/0! ¡NUM! ¡NULO! \
        N/B NAAM? VERW! WAARDE! DEEL/0! GETAL! LEEG! NOME? RIF! VALORE! \
        SAKNAS! NAMN? REFERENS! VÄRDEFEL! DIVISION/0! N/D! NAZWA? ADR! ARG! DZIEL/0! I/T YOK Н/Д";
    let is_part = |c: char| c.is_uppercase() || c.is_ascii_digit() || "/¡¿!?".contains(c);
    let after = text.strip_prefix('#')?.trim_start_matches(is_part);
    let value = &text[..text.len() - after.len()];
    let is_named = NAMES.split(' ').any(|name| name == &value[1..]);
    (is_named && !after.starts_with(char::is_alphabetic)).then_some(value)
}

/// Whether a line is a comment. A spreadsheet's row starts with `#` too, if its first cell is an
/// error or the heading of a column of numbers.
pub fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    let next_cell = rest.trim_start_matches('"').strip_prefix([',', ';']).unwrap_or_default();
    error_value(line).is_none()
        && !next_cell.trim_start_matches('"').starts_with(char::is_alphabetic)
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
    let reader = ReaderBuilder::new().delimiter(delimiter).quoting(is_quoted).build();
    let rows = Rows { reader, rest: text, line: 1, buffer: vec![0; 256] };
    rows.filter(|row| {
        row.filled().next().is_some() && !is_comment(row.text.trim_start_matches('"').trim_start())
    })
}

/// Reads a cell at a time, so that those past the last column take no memory.
struct Rows<'t> {
    reader: Reader,
    rest: &'t str,
    line: usize,
    buffer: Vec<u8>,
}

impl<'t> Rows<'t> {
    /// Unquotes the next cell into the buffer. Returns its length there, and whether it ends its row.
    fn read_cell(&mut self) -> (usize, bool) {
        let (mut start, mut length) = (0, 0);
        let is_last = loop {
            let input = &self.rest.as_bytes()[start..];
            let (result, read, written) = self.reader.read_field(input, &mut self.buffer[length..]);
            (start, length) = (start + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.buffer.resize(2 * length, 0),
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
            }
        };
        self.rest = &self.rest[start..];
        (length, is_last)
    }

    fn read_since(&self, start: &'t str) -> &'t str {
        &start[..start.len() - self.rest.len()]
    }
}

impl<'t> Iterator for Rows<'t> {
    type Item = Row<'t>;

    fn next(&mut self) -> Option<Row<'t>> {
        // A quotation mark in a comment opens no cell.
        while self.rest.starts_with(['\n', '\r']) || is_comment(self.rest) {
            let end = self.rest.find(['\n', '\r'])?;
            self.line += usize::from(self.rest[end..].starts_with('\n'));
            self.rest = &self.rest[end + 1..];
        }
        let start = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let mut cells = SmallVec::new();
        loop {
            let before = self.rest;
            let (length, is_last) = self.read_cell();
            if cells.len() < MOST_COLUMNS {
                let own = self.read_since(before);
                let cell = str::from_utf8(&self.buffer[..length]).unwrap_or_default().trim();
                cells.push(match own.find(cell) {
                    Some(at) => Cow::Borrowed(&own[at..][..cell.len()]),
                    None => Cow::Owned(cell.into()),
                });
            }
            if is_last {
                break;
            }
        }
        let (text, line) = (self.read_since(start), self.line);
        self.line += text.matches('\n').count();
        Some(Row { line, text: text.trim(), cells })
    }
}

/// The delimiter in the last row of a table, which is data whatever titles stand above it.
fn delimiter_of(text: &str) -> Option<u8> {
    let last = text.lines().map(str::trim).rfind(|line| !line.is_empty() && !is_comment(line))?;
    DELIMITERS.into_iter().find(|&mark| last.contains(char::from(mark)))
}

/// A table of text and numbers, with any usual delimiter or with spaces between its cells.
pub struct Table<'t> {
    /// The last row above the data that has several cells and no number. It may only be a title.
    pub heading: Option<Row<'t>>,
    /// The first row of the data.
    pub first: Row<'t>,
    text: &'t str,
    /// The lines of the titles and the heading.
    titles: Vec<usize>,
}

impl<'t> Table<'t> {
    /// The data starts at the first row that `is_title` does not claim.
    pub fn read(
        text: &'t str,
        wanted: &'static str,
        is_title: impl Fn(&Row) -> bool,
    ) -> Result<Self, TableError> {
        let is_title = |row: &Row| is_title(row) && error_value(row.cell(0)).is_none();
        let mut top: Vec<Row> = all_rows(text).take_while(is_title).take(MOST_TITLES).collect();
        // What stands between a heading and the data is a faulty row, and no title.
        let is_heading = |row: &Row| row.filled().count() > 1 && row.numeric().next().is_none();
        let at = top.iter().rposition(is_heading);
        let is_faulty = |row: &Row| {
            at.is_some_and(|at| row.line > top[at].line) && row.numeric().next().is_some()
        };
        let titles = Vec::from_iter(top.iter().filter(|row| !is_faulty(row)).map(|row| row.line));
        let first = all_rows(text).find(|row| !titles.contains(&row.line));
        let first = first.ok_or(TableError::NoRows { wanted })?;
        let table = Self { heading: at.map(|at| top.swap_remove(at)), first, text, titles };
        match text.lines().nth(MOST_ROWS).and_then(|_| table.rows().nth(MOST_ROWS)) {
            Some(_) => Err(TableError::TooManyRows),
            None => Ok(table),
        }
    }

    /// The rows of the data, which are read afresh: each takes many times the memory of its text.
    pub fn rows(&self) -> impl Iterator<Item = Row<'t>> {
        all_rows(self.text).filter(|row| !self.titles.contains(&row.line))
    }
}

fn all_rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let rows = rows_of(text, delimiter_of(text).unwrap_or(b'\t'), true);
    rows.map(split_lone_cell).filter(|row| row.filled().next().is_some())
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

    #[test]
    fn a_spreadsheet_s_row_is_no_comment() {
        for row in ["#N/A", "#N/A,cat", "#DIV/0!\t3", "#NAME? x", "#¡VALOR!;1", "#NV", "#,word"] {
            assert!(!is_comment(row) && rows_of(row, b',', true).count() == 1, "{row}");
        }
        for line in [
            "#",
            "# N/A",
            "#!",
            "#NOTE",
            "#Why?",
            "#NVidia",
            "#,,",
            "#####",
            "#ERS?,40.1",
            "#WARNING! draft",
        ] {
            assert!(is_comment(line) && rows_of(line, b',', true).count() == 0, "{line}");
        }
    }

    #[test]
    fn a_row_of_errors_is_no_heading() {
        let table = Table::read("a,b\n#N/A,#N/A\nc,1", "", |row| row.numeric().next().is_none());
        assert_eq!(table.unwrap().first.line, 2);
    }

    #[test]
    fn a_row_keeps_its_first_cells_however_long_it_is() {
        let long = "é".repeat(999);
        let text = format!("\"{long}\"{}\"a\nb\"\r\nnext", ",".repeat(99_999));
        let rows = Vec::from_iter(rows_of(&text, b',', true));
        assert_eq!((rows[0].cell(0), rows[0].cells.len()), (&*long, MOST_COLUMNS));
        assert_eq!((rows[1].line, rows[1].text, rows.len()), (3, "next", 2));
    }
}
