//! The fields of a position, and the `name value;` pairs that may follow them.

use crate::error::{Error, quoted};
use crate::files::split_word;

/// Those of CGP, ours, and those of a suite.
const KNOWN: [&str; 26] = [
    "bb",
    "bdn",
    "cr",
    "etl",
    "gid",
    "ld",
    "lex",
    "lm",
    "mcnz",
    "oru",
    "ti",
    "tmr",
    "var",
    "game",
    "turns",
    "passes",
    "exchanges",
    "held",
    "layout",
    "id",
    "bm",
    "am",
    "spread",
    "plays",
    "sum",
    "best",
];

pub type Opcodes<'t> = Vec<(&'t str, &'t str)>;

pub fn is_known(name: &str) -> bool {
    KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// An opcode's value, whatever the case of its name. The last one counts.
pub fn find<'t>(opcodes: &Opcodes<'t>, name: &str) -> Option<&'t str> {
    opcodes.iter().rfind(|opcode| opcode.0.eq_ignore_ascii_case(name)).map(|opcode| opcode.1)
}

/// A comment starts with a `#` where an opcode could start, or after a last one that lacks its `;`.
fn without_comment(opcodes: &str) -> &str {
    let is_comment = |&at: &usize| {
        let (before, after) = opcodes.split_at(at);
        before.rsplit(';').next().is_some_and(|opcode| opcode.trim().is_empty())
            || before.ends_with(' ') && after.starts_with("# ") && !after.contains(';')
    };
    // Only so many are looked at, since each look takes the length of the line.
    let mut marks = opcodes.match_indices('#').map(|(at, _)| at).take(16);
    marks.find(is_comment).map_or(opcodes, |at| &opcodes[..at])
}

/// The opcodes after the first `fields` words. An unknown one must end in `;`, or a move that has
/// strayed there would be dropped without a word.
pub fn after(text: &str, fields: usize) -> Result<Opcodes<'_>, Error> {
    let rest = (0..fields).fold(text, |rest, _| split_word(rest).1);
    let rest = without_comment(rest);
    let unfinished = rest.rsplit(';').next().unwrap_or_default().trim();
    if !unfinished.is_empty() && !is_known(split_word(unfinished).0) {
        bail!(
            BadPosition,
            "{} follows the position, and is no opcode; put moves before any move",
            quoted(unfinished)
        );
    }
    Ok(rest.split(';').map(split_word).filter(|(name, _)| !name.is_empty()).collect())
}
