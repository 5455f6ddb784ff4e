//! Other programs' tables of leaves: KLV files, and rows of a leave and its value.

use std::collections::VecDeque;

use super::{Leaves, LeavesError};
use crate::crossword::{POINT, Rack, Rules, Tile};
use crate::files::{self, Damaged, Row, Table, TableError};
use crate::lexicon::Graph;

/// Some items of `size` bytes behind their count, and the bytes after them.
fn counted(bytes: &[u8], size: usize) -> Option<(&[u8], &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(size)?)
}

/// A KLV file's graph of leaves, and their values in its order. The first version has 256ths.
pub fn split_klv(bytes: &[u8]) -> Result<(&[u8], Vec<f64>), LeavesError> {
    let (nodes, rest) = counted(bytes, 4).ok_or(Damaged)?;
    if rest.len() > 4 * (files::MOST_ROWS + 1) {
        return Err(TableError::TooManyRows.into());
    }
    let values = match (counted(rest, 4), counted(rest, 2)) {
        (Some((values, [])), _) => {
            values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value).into()).collect()
        }
        (_, Some((values, []))) => values
            .as_chunks()
            .0
            .iter()
            .map(|&value| f64::from(i16::from_le_bytes(value)) / 256.0)
            .collect(),
        _ => return Err(Damaged.into()),
    };
    Ok((nodes, values))
}

const WANTED: &str = "a leave and its value";
const LEAVE_HEADINGS: [&str; 6] = ["leave", "leaves", "rack", "tiles", "letters", "rest"];
const VALUE_HEADINGS: [&str; 8] =
    ["value", "values", "equity", "worth", "points", "score", "wert", "valeur"];

fn is_title(row: &Row) -> bool {
    let first = row.filled().next().map_or("", |column| row.cell(column));
    let has_names = row
        .filled()
        .any(|column| row.names(column, &LEAVE_HEADINGS) || row.names(column, &VALUE_HEADINGS));
    // A first row that starts like a leave and lacks its number is faulty, and is not passed over.
    let is_prose = first.chars().count() > 3 && first.contains(char::is_lowercase);
    let has_number = row.numeric().next().is_some();
    let is_phrase = first.contains(' ')
        || is_prose && first.starts_with(char::is_uppercase) && row.filled().count() > 2;
    if has_number { is_phrase } else { has_names || is_prose || row.filled().count() > 2 }
}

/// The columns of the leave and of its value, if a heading names each of them once.
fn named_columns(heading: &Row, first: &Row) -> Option<[usize; 2]> {
    let only = |is_number: bool, names| {
        let is_named = |&column: &usize| {
            heading.names(column, names) && first.number(column).is_some() == is_number
        };
        let mut columns = heading.filled().filter(is_named);
        columns.next().filter(|_| columns.next().is_none())
    };
    Some([only(false, &LEAVE_HEADINGS)?, only(true, &VALUE_HEADINGS)?])
}

/// Gives `take` the line, the leave and the points of each row in turn.
pub fn each_row(
    text: &str,
    mut take: impl FnMut(usize, &str, f64) -> Result<(), LeavesError>,
) -> Result<(), LeavesError> {
    let table = Table::read(text, WANTED, is_title)?;
    let named = table.heading.as_ref().and_then(|heading| named_columns(heading, &table.first));
    let width = table.heading.as_ref().map_or(0, |heading| heading.cells.len());
    let mut read = |row: Row| {
        let [leave, value] = match (named, &row.filled().collect::<Vec<_>>()[..]) {
            // A decimal comma without quotes makes a row longer than its heading.
            (Some(columns), [.., last]) if *last < width => columns,
            (None, &[a, b]) => {
                if row.number(a).is_some() {
                    [b, a]
                } else {
                    [a, b]
                }
            }
            (None, [_, _, ..]) if row.line == table.first.line => {
                return Err(TableError::Ambiguous { line: row.line, heading: "leave,value" }.into());
            }
            _ => return Err(row.is_not(WANTED).into()),
        };
        let points = row.number(value).filter(|_| files::error_value(row.cell(leave)).is_none());
        take(row.line, row.cell(leave), points.ok_or_else(|| row.is_not(WANTED))?)
    };
    // The last rows are held back, since they may sum up the others.
    let mut last = VecDeque::new();
    for row in table.rows() {
        last.push_back(row);
        last.drain(..last.len().saturating_sub(files::MOST_TOTALS)).try_for_each(&mut read)?;
    }
    match last.iter().rfind(|row| row.cells.iter().any(|cell| files::names_a_total(cell))) {
        Some(row) => Err(TableError::Total { line: row.line, text: row.text.into() }.into()),
        None => last.into_iter().try_for_each(read),
    }
}

fn read_leave(line: usize, leave: &str, rules: &Rules) -> Result<Rack, LeavesError> {
    rules.tiles.read_rack(leave, rules.rack).map_err(|problem| LeavesError::Leave { line, problem })
}

impl Leaves {
    pub fn from_klv(name: &str, bytes: &[u8], rules: &Rules) -> Result<Self, LeavesError> {
        let (nodes, values) = split_klv(bytes)?;
        let mut table = Vec::new();
        let tile = |&number: &u8| {
            if number == 0 {
                Some(Tile::BLANK)
            } else {
                rules.tiles.alphabet.numbered(number).map(Tile::of)
            }
        };
        Graph::of_kwg(nodes)?.each_word(&mut |numbers| {
            let tiles = numbers
                .iter()
                .map(tile)
                .collect::<Option<Vec<Tile>>>()
                .filter(|tiles| tiles.len() <= rules.rack);
            let tiles = tiles.ok_or(LeavesError::OtherAlphabet)?;
            table.push((
                Rack::from(&tiles[..]),
                *values.get(table.len()).filter(|value| value.is_finite()).ok_or(Damaged)?,
            ));
            Ok::<_, LeavesError>(())
        })?;
        Self::from_table(name, table, rules)
    }

    pub fn from_csv(name: &str, text: &str, rules: &Rules) -> Result<Self, LeavesError> {
        let mut table = Vec::new();
        each_row(text, |line, leave, points| {
            read_leave(line, leave, rules).map(|leave| table.push((leave, points)))
        })?;
        Self::from_table(name, table, rules)
    }

    /// From hundredths of a point. An error counts the values as the lines of a table.
    pub fn from_values(
        name: &str,
        values: &[(String, i32)],
        rules: &Rules,
    ) -> Result<Self, LeavesError> {
        let row = |(line, (leave, worth)): (usize, &(String, i32))| {
            Ok((read_leave(line, leave, rules)?, f64::from(*worth) / f64::from(POINT)))
        };
        Self::from_table(
            name,
            (1..).zip(values).map(row).collect::<Result<_, LeavesError>>()?,
            rules,
        )
    }
}
