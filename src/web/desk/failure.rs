//! Refusals and remarks, in words for someone who has never seen the protocol.

use std::fmt::Display;
use std::io;

use serde::Serialize;

use crate::common::IllegalMove;
use crate::error::{Error, Place};
use crate::record::StaleCopy;

#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Refused,
    /// The game has changed since the page last saw it.
    Stale,
    /// There is no such game.
    Gone,
}

impl Failure {
    pub fn new(problem: impl Display) -> Self {
        Self { kind: Kind::Refused, message: plain(&problem.to_string()) }
    }

    pub fn stale() -> Self {
        Self { kind: Kind::Stale, ..Self::new("this game has changed in another window") }
    }

    pub fn gone() -> Self {
        Self { kind: Kind::Gone, ..Self::new("this game is no longer among your games") }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error: Error = error.into();
        // The page shows the move that was just tried, so that need not be quoted.
        match (error.reason::<IllegalMove>(), error.places()) {
            _ if error.reason::<StaleCopy>().is_some() => Self::stale(),
            (Some(cause), [] | [Place::Text(_)]) => Self::new(cause),
            (Some(cause), [Place::ListedMove(turn, action)]) => {
                Self::new(format!("that does not fit turn {turn}, {action}: {cause}"))
            }
            _ => Self::new(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

/// Makes a sentence of one of the engine's, with no advice about the command line and no notation.
pub fn plain(text: &str) -> String {
    let is_for_a_shell = |part: &&str| part.contains("cazique lexicon ") || part.contains(" --");
    let parts: Vec<_> = text.split("; ").filter(|part| !is_for_a_shell(part)).collect();
    let text = if parts.is_empty() { text.into() } else { parts.join("; ") };
    let text = text.replace(" (a lowercase letter is one)", "");
    let text = text.split(' ').map(spoken).collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with('.')).then_some('.')).collect()
}

/// `8G.QUIZ` as `8G QUIZ`, and `ex.ABC` as `exchange ABC`. Other words stay as they are.
fn spoken(word: &str) -> String {
    let is_square = |at: &str| {
        let at = at.trim_start_matches('"');
        let digits = at.bytes().filter(u8::is_ascii_digit).count();
        let letters = at.bytes().filter(u8::is_ascii_uppercase).count();
        (1..=2).contains(&digits) && letters == 1 && at.len() == digits + letters
    };
    match word.split_once('.') {
        Some(("ex", tiles)) => format!("exchange {tiles}"),
        Some((at, rest)) if is_square(at) && !rest.is_empty() => format!("{at} {rest}"),
        _ => word.into(),
    }
}
