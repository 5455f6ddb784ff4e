//! Why a file cannot be used.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::error::{Cause, Error, ErrorKind, Message, Place};

/// Something wrong in the contents of a file. Its text names its line, if it is on one.
pub trait Fault: Cause {
    /// Counted from 1.
    fn line(&self) -> Option<usize> {
        None
    }
}

/// A file that could not be found, read, understood or written.
#[derive(Clone, Debug)]
pub struct FileError {
    /// The option that the file was given for.
    option: Option<String>,
    file: String,
    line: Option<usize>,
    cause: Arc<dyn Cause>,
    advice: Vec<String>,
    is_missing: bool,
}

impl Fault for Message {}

impl FileError {
    /// A problem with the file as a whole.
    pub fn new(file: impl Display, problem: impl Display) -> Self {
        Self::of(file, Message(problem.to_string()))
    }

    /// A fault in the file's contents.
    pub fn of(file: impl Display, fault: impl Fault) -> Self {
        Self {
            option: None,
            file: file.to_string(),
            line: fault.line(),
            cause: Arc::new(fault),
            advice: Vec::new(),
            is_missing: false,
        }
    }

    pub(super) fn missing(name: &str, problem: impl Display) -> Self {
        Self { is_missing: true, ..Self::new(name, problem) }
    }

    /// Adds advice for a name that was not found, which would mislead about a file that was.
    pub fn if_missing(self, advice: impl Display) -> Self {
        if self.is_missing { self.and(advice) } else { self }
    }

    /// Adds advice on what to do.
    pub fn and(mut self, advice: impl Display) -> Self {
        self.advice.push(advice.to_string());
        self
    }

    /// Names the option that the file was given for.
    pub fn within(self, option: &str) -> Self {
        Self { option: Some(option.into()), ..self }
    }

    /// The refusal of a file that was to give a position. Any other is a bad option.
    pub fn of_position(self) -> Error {
        self.into_error(ErrorKind::BadPosition)
    }

    fn into_error(self, kind: ErrorKind) -> Error {
        let places = [Some(Place::File(self.file.clone())), self.line.map(Place::Line)];
        kind.of(self).naming(places.into_iter().flatten())
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.option.iter().try_for_each(|option| write!(f, "{option} "))?;
        write!(f, "{}: {}", self.file, self.cause)?;
        self.advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}

impl std::error::Error for FileError {}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        error.into_error(ErrorKind::BadOption)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_knows_its_file_and_line_and_names_each_once() {
        let fault = crate::files::decode(b"as\ncaf\xE9".into()).unwrap_err();
        let error = Error::from(FileError::of("list.txt", fault).within("Lexicon"));
        assert_eq!(error.places(), [Place::File("list.txt".into()), Place::Line(2)]);
        assert_eq!(
            error.to_string(),
            "Lexicon list.txt: line 2 is not UTF-8 text; save the file as UTF-8"
        );
    }
}
