//! The lines of a GCG that are no events, as its reader and its writer both know them.

use crate::record::sheet::Sheet;

/// Stands above the lines that only we read. MAGPIE refuses a line that it does not know, unless
/// that could be part of a note. A game with no move can have no note, so there each is a `#description`.
pub const OWN_LINES: &str = "Cazique's own lines follow.";

/// The value of a label such as `#title`.
pub fn label<'s>(sheet: &'s Sheet, name: &str) -> Option<&'s str> {
    let mut split = sheet.labels.iter().filter_map(|line| line.split_once(char::is_whitespace));
    split.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

/// GCG has no event for a lost turn, so it is a pass with this note.
pub const LOST_TURN: &str = "This turn was lost by a wrong challenge.";

/// Other programs refuse a pass or a bonus without a rack, so one that nobody gave is a tile with this note.
pub const NO_RACK: &str = "This rack is not known, and its tile only stands in.";

/// A character that is not seen. Other programs look for pragmas and events anywhere in a line, so
/// it is put into any text that could be taken for one, and taken out again by our reader.
pub const JOINER: &str = "\u{2060}";
