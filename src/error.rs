//! Why the engine refused something.

use std::fmt::{self, Display};

/// A refusal. Its text names the cause and the place.
///
/// ```
/// let error = cazique::Engine::new().set_position(None, &["8A.QUIZ"]).unwrap_err();
/// assert_eq!(error.kind(), cazique::ErrorKind::BadMove);
/// assert_eq!(error.to_string(), r#"move 1, "8A.QUIZ": the first play must cover H8"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    kind: ErrorKind,
    text: String,
}

/// What was at fault. It displays as the protocol's error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A line that is no command.
    UnknownCommand,
    /// A position or a rack that cannot be read, or cannot arise.
    BadPosition,
    /// A move that cannot be read or made.
    BadMove,
    /// Something that this release, or this position, does not offer.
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
}

impl ErrorKind {
    pub(crate) fn because(self, text: impl Display) -> Error {
        Error { kind: self, text: text.to_string() }
    }
}

impl Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownCommand => "unknown-command",
            Self::BadPosition => "bad-position",
            Self::BadMove => "bad-move",
            Self::Unsupported => "unsupported-mode",
            Self::NoPosition => "no-position",
            Self::BadOption => "bad-option",
            Self::BadLimit => "bad-limit",
        })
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
