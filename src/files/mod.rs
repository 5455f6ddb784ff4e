//! Reading files as people save them, and writing them without risk of a half-written one.

mod data_path;
mod formats;
mod names;
mod reading;
mod text;
mod writing;

use std::fmt::Display;

pub use data_path::{DataPath, user_folder};
pub use formats::{DAMAGED, after_header, check_same, parse_json, parse_versioned};
pub use names::{folder_of, has_extension, short_name, source};
pub use reading::{Limit, read, read_all, read_text};
pub use text::{Rows, compose, decode, decode_western, read_rows, split_word};
pub use writing::{check_replaceable, check_writable, save, take_turn, write_atomically};

use crate::error::{Error, ErrorKind};

/// A file that could not be found, read, understood or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct FileError {
    file: String,
    problem: String,
    is_missing: bool,
}

impl FileError {
    pub fn new(file: impl Display, problem: impl Display) -> Self {
        Self { file: file.to_string(), problem: problem.to_string(), is_missing: false }
    }

    fn missing(name: &str, problem: String) -> Self {
        Self { is_missing: true, ..Self::new(name, problem) }
    }

    /// Adds advice for a name that was not found, which would mislead about a file that was.
    pub fn if_missing(self, advice: impl Display) -> Self {
        if self.is_missing { self.and(advice) } else { self }
    }

    pub fn and(self, advice: impl Display) -> Self {
        Self { problem: format!("{}; {advice}", self.problem), ..self }
    }

    /// Names the option that the file was given for.
    pub fn within(self, option: &str) -> Self {
        Self { file: format!("{option} {}", self.file), ..self }
    }

    /// The refusal of a file that was to give a position. Any other is a bad option.
    pub fn of_position(self) -> Error {
        ErrorKind::BadPosition.because(self)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        ErrorKind::BadOption.because(error)
    }
}
