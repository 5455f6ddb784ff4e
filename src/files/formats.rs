//! What our own formats share: each starts with its version.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fault;

/// A binary file whose parts do not fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file is cut short or damaged")]
pub struct Damaged;

/// Why a file is not in the format of ours that it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Toml { line: Option<usize>, message: String },
    /// The parser's message names the line and the column.
    #[error("{message}")]
    Json { line: usize, message: String },
    #[error("format version {found}, but this release reads {}", versions(*latest))]
    Version { found: u32, latest: u32 },
    #[error("not a {kind} file of Cazique's")]
    OtherKind { kind: &'static str },
    #[error(transparent)]
    Damaged(#[from] Damaged),
}

impl Fault for FormatError {
    fn line(&self) -> Option<usize> {
        match *self {
            Self::Toml { line, .. } => line,
            Self::Json { line, .. } => Some(line).filter(|&line| line > 0),
            _ => None,
        }
    }
}

fn versions(latest: u32) -> String {
    if latest == 1 { "version 1".into() } else { format!("versions 1 to {latest}") }
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Parses TOML in one of our formats, of any version from 1 to `latest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, latest: u32) -> Result<T, FormatError> {
    check_version(parse_toml::<Versioned>(text)?.version, latest)?;
    parse_toml(text)
}

fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    toml::from_str(text).map_err(|error| {
        // A field that is missing from the top of the file is on no line.
        let span =
            error.span().filter(|span| span.start > 0 || !error.message().starts_with("missing"));
        let before = span.and_then(|span| text.get(..span.start));
        FormatError::Toml {
            line: before.map(|before| 1 + before.matches('\n').count()),
            message: error.message().trim().replace('\n', "; "),
        }
    })
}

/// Parses JSON in one of our formats, of any version from 1 to `latest`.
pub fn parse_json<T: DeserializeOwned>(text: &str, latest: u32) -> Result<T, FormatError> {
    let describe = |error: serde_json::Error| FormatError::Json {
        line: error.line(),
        message: error.to_string(),
    };
    check_version(serde_json::from_str::<Versioned>(text).map_err(describe)?.version, latest)?;
    serde_json::from_str(text).map_err(describe)
}

/// A number in a file that is too small or too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
pub struct OutOfRange {
    name: String,
    value: u32,
    allowed: RangeInclusive<u32>,
}

/// Gives back a value that is in its range.
pub fn within(name: &str, value: u32, allowed: RangeInclusive<u32>) -> Result<u32, OutOfRange> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    Err(OutOfRange { name: name.into(), value, allowed })
}

/// A setting that was saved with one value, and is now asked for with another.
#[derive(Debug, thiserror::Error)]
#[error("with {name} {saved}, not {wanted}")]
pub struct Mismatch {
    name: String,
    saved: Box<Value>,
    wanted: Box<Value>,
}

/// Names the first field in which saved settings differ from those that are asked for now.
pub fn check_same<T: Serialize>(saved: &T, wanted: &T) -> Result<(), Mismatch> {
    let [saved, wanted] =
        [saved, wanted].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    match saved.as_object().into_iter().flatten().find(|(name, value)| wanted[name] != **value) {
        Some((name, value)) => Err(Mismatch {
            name: name.clone(),
            saved: value.clone().into(),
            wanted: wanted[name].clone().into(),
        }),
        None => Ok(()),
    }
}

fn check_version(found: u32, latest: u32) -> Result<(), FormatError> {
    if (1..=latest).contains(&found) { Ok(()) } else { Err(FormatError::Version { found, latest }) }
}

/// The bytes after the header of a binary file, which is a `mark` and then the version.
pub fn after_header<'b>(
    bytes: &'b [u8],
    kind: &'static str,
    mark: &[u8],
    latest: u32,
) -> Result<&'b [u8], FormatError> {
    let rest = bytes.strip_prefix(mark).ok_or(FormatError::OtherKind { kind })?;
    let (version, rest) = rest.split_first_chunk().ok_or(Damaged)?;
    check_version(u32::from_le_bytes(*version), latest).map(|()| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_up_to_the_latest_is_read() {
        let read = |version: u32| {
            let toml = parse_versioned::<Versioned>(&format!("version = {version}"), 2);
            let json = parse_json::<Versioned>(&format!("{{\"version\": {version}}}"), 2);
            [toml, json].map(|read| read.map(|file| file.version))
        };
        assert_eq!([read(1), read(2)], [[Ok(1), Ok(1)], [Ok(2), Ok(2)]]);
        for found in [0, 3] {
            assert_eq!(read(found), [0, 1].map(|_| Err(FormatError::Version { found, latest: 2 })));
        }
    }
}
