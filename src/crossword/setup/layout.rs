//! MAGPIE's boards: the row and column of the start, and then a character for each square.

use crate::crossword::layout::Premium;
use crate::crossword::square::MAX_SIZE;
use crate::error::counted;
use crate::files::Fault;

/// Why a board of MAGPIE's cannot be played on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("it has {}, but a board has 2 to {MAX_SIZE}", counted(*rows, "row"))]
    Size { rows: usize },
    #[error("line 1 puts the start off the centre, which is not supported")]
    OffCentre,
    #[error("line {line} has {}, but there are {rows} rows", counted(*squares, "square"))]
    RowLength { line: usize, squares: usize, rows: usize },
    #[error("line {line} has a blocked square, which is not supported")]
    Blocked { line: usize },
    #[error("line {line} has {mark:?}, not a space or one of ' \" ^ - = ~")]
    Mark { line: usize, mark: char },
}

impl Fault for LayoutError {
    fn line(&self) -> Option<usize> {
        match *self {
            Self::Size { .. } => None,
            Self::OffCentre => Some(1),
            Self::RowLength { line, .. } | Self::Blocked { line } | Self::Mark { line, .. } => {
                Some(line)
            }
        }
    }
}

/// The premiums row by row, or `None` if the text does not start as such a board does.
pub fn read(text: &str) -> Option<Result<Vec<Premium>, LayoutError>> {
    let (first, rest) = text.split_once('\n')?;
    let (row, column) = first.split_once(',')?;
    let start: [usize; 2] = [row.trim().parse().ok()?, column.trim().parse().ok()?];
    let mut lines: Vec<&str> = rest.trim_end_matches('\n').lines().collect();
    // A row without premiums is all spaces too, but the start shows how many rows there are.
    while lines.len().div_ceil(2) > start[0].saturating_add(1)
        && lines.pop_if(|line| line.trim().is_empty()).is_some()
    {}
    Some(read_rows(start, &lines))
}

fn read_rows(start: [usize; 2], lines: &[&str]) -> Result<Vec<Premium>, LayoutError> {
    let rows = lines.len();
    if !(2..=MAX_SIZE).contains(&rows) {
        return Err(LayoutError::Size { rows });
    }
    let mut premiums = Vec::new();
    for (line, text) in (2..).zip(lines) {
        let squares = text.chars().count();
        if squares < rows || text.trim_end().chars().count() > rows {
            return Err(LayoutError::RowLength { line, squares, rows });
        }
        for mark in text.chars().take(rows) {
            let factor = |marks: &str| marks.find(mark).map(|at| at as u8 + 1);
            premiums.push(match (factor(" '\"^"), factor(" -=~")) {
                (None, None) if mark == '#' => return Err(LayoutError::Blocked { line }),
                (None, None) => return Err(LayoutError::Mark { line, mark }),
                (letter, word) => Premium { letter: letter.unwrap_or(1), word: word.unwrap_or(1) },
            });
        }
    }
    if start == [rows / 2; 2] { Ok(premiums) } else { Err(LayoutError::OffCentre) }
}
