//! Why the engine refused something.

use std::error::Error as StdError;
use std::fmt::{self, Display};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A refusal. Its text names the cause and the place.
///
/// ```
/// let error = cazique::Engine::new().start_position().unwrap().play("8A.QUIZ").unwrap_err();
/// assert_eq!(error.kind(), cazique::ErrorKind::BadMove);
/// assert_eq!(error.to_string(), r#""8A.QUIZ": the first play must cover H8"#);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    /// From the widest to the narrowest, such as a file and then its line.
    places: Vec<Place>,
    /// How many of the last places the cause names in its own words.
    named_by_cause: usize,
    cause: Arc<dyn Cause>,
    /// What was done about it, or what the user can do.
    advice: Option<String>,
}

/// Any error that can be the cause of an [`Error`].
pub trait Cause: StdError + Send + Sync + RefUnwindSafe + 'static {}

impl<T: StdError + Send + Sync + RefUnwindSafe + 'static> Cause for T {}

/// A cause that a person reads and that no program branches on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Message(pub String);

/// Where in the input a fault lies. Numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Place {
    /// A file, as it was named.
    File(String),
    /// A line of a file.
    #[display("line {_0}")]
    Line(usize),
    /// An event of a saved game.
    #[display("event {_0}")]
    Event(usize),
    /// A variation of a saved game.
    #[display("variation {_0}")]
    Variation(usize),
    /// A move in a list of moves, with its number and its text.
    #[display("move {_0}, {}", quoted(_1))]
    ListedMove(usize, String),
    /// A piece of text that was given, such as a move.
    #[display("{}", quoted(_0))]
    Text(String),
    /// A part of a position, in words, such as `in row 3`.
    Part(String),
}

/// What was at fault. It displays as the protocol's error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A line that is no command.
    UnknownCommand,
    /// A position or a rack that cannot be read, or cannot arise.
    BadPosition,
    /// A move that cannot be read or made.
    BadMove,
    /// Something that this release, or this position, does not offer.
    #[display("unsupported-mode")]
    Unsupported,
    /// There is no position, or no rack, to work on.
    NoPosition,
    /// An unknown option, a wrong value, or a file that cannot be used.
    BadOption,
    /// A search limit that cannot be read.
    BadLimit,
}

impl Error {
    /// What was at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the fault lies, from the widest place to the narrowest: a file, and then its line.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The line of the file that was being read, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.places.iter().find_map(|place| match place {
            Place::Line(number) => Some(*number),
            _ => None,
        })
    }

    /// The cause, if it is of this type.
    pub fn reason<T: StdError + 'static>(&self) -> Option<&T> {
        let cause: &(dyn StdError + 'static) = &*self.cause;
        cause.downcast_ref()
    }

    pub(crate) fn and(self, advice: String) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The same fault, where what was at fault was part of something else.
    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Adds a place that is wider than those named so far.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.places.insert(0, place);
        self
    }

    /// Records places that the cause's text already names, so that they are not shown twice.
    pub(crate) fn naming(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        invariant!(self.places.is_empty());
        self.places.extend(places);
        Self { named_by_cause: self.places.len(), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unnamed = &self.places[..self.places.len() - self.named_by_cause];
        for place in unnamed {
            write!(f, "{place}{} ", if matches!(place, Place::Part(_)) { ',' } else { ':' })?;
        }
        Display::fmt(&self.cause, f)?;
        self.advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}

impl StdError for Error {}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

impl ErrorKind {
    /// An error whose cause has a type of its own, which [`Error::reason`] gives back.
    pub(crate) fn of(self, cause: impl Cause) -> Error {
        Error {
            kind: self,
            places: Vec::new(),
            named_by_cause: 0,
            cause: Arc::new(cause),
            advice: None,
        }
    }

    /// An error whose cause is only a sentence.
    pub(crate) fn because(self, text: impl Display) -> Error {
        self.of(Message(text.to_string()))
    }
}

/// Someone's input in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// A number with its noun: `1 word`, `2 words`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
