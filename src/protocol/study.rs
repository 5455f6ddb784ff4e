//! What follows `explain` and `words`.

use super::limits::{is_keyword, read_limits};
use crate::engine::{Engine, Go};
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::files::split_word;
use crate::search::Stop;
use crate::tools::explain::Explanation;
use crate::tools::words::LookUp;

#[derive(Debug)]
pub struct Explain {
    action: String,
    other: Option<String>,
    go: Go,
}

pub fn read_explain(text: &str) -> Result<Explain, Error> {
    let is_move = |word: &str| !word.is_empty() && !is_keyword(word);
    let (action, rest) = split_word(text);
    if !is_move(action) {
        return Err(ErrorKind::BadMove.because("explain needs a move, as in explain 8G.QUIZ"));
    }
    let (other, limits) = match split_word(rest) {
        (other, limits) if is_move(other) => (Some(other.into()), limits),
        _ => (None, rest),
    };
    Ok(Explain { action: action.into(), other, go: read_limits(limits)? })
}

impl Explain {
    pub fn answer(&self, engine: &mut Engine, stop: &Stop) -> Result<Explanation, Error> {
        let in_move = |error: Error, text: &str| {
            error.of_kind(ErrorKind::BadMove).at(Place::Text(text.into()))
        };
        let (action, position) = (engine.searchable_position()?.read_asked(&self.action))
            .map_err(|error| in_move(error, &self.action))?;
        let read = |text: &String| position.read_asked(text).map_err(|error| in_move(error, text));
        let other = self.other.as_ref().map(read).transpose()?.map(|(other, _)| other);
        let limits = self.go.limits(&position)?;
        engine.explain_with(&position, &action, other.as_ref(), None, &limits, stop)
    }
}

pub fn read_words(text: &str) -> Result<(LookUp, String), Error> {
    let (kind, letters) = split_word(text);
    let problem = match LookUp::named(kind) {
        Some(kind) if !letters.is_empty() => return Ok((kind, letters.into())),
        Some(_) => format!("words {kind} needs some letters, as in words {kind} QUIZ"),
        None => {
            format!("words takes check, anagram, build, pattern or hooks, not {}", quoted(kind))
        }
    };
    Err(ErrorKind::UnknownCommand.because(problem))
}
