//! Game records as GCG, the format of Quackle, Macondo and the tournament sites.

mod doubling;
mod guess;
mod parse;
mod write;

pub use guess::{Choices, read};
pub use write::UnknownRacks;

use super::sheet::Sheet;

/// Stands above the lines that only we read. MAGPIE refuses a line that it does not know, unless
/// that could be part of a note. A game with no move can have no note, so there each is a `#description`.
const OWN_LINES: &str = "Cazique's own lines follow.";

/// The value of a label such as `#title`.
fn label<'s>(sheet: &'s Sheet, name: &str) -> Option<&'s str> {
    let mut split = sheet.labels.iter().filter_map(|line| line.split_once(char::is_whitespace));
    split.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
