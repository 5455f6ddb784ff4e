//! What our own formats share: each starts with its version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const DAMAGED: &str = "the file is cut short or damaged";

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Parses TOML in one of our formats, naming the line of any mistake.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    check_version(parse_toml::<Versioned>(text)?.version, known)?;
    parse_toml(text)
}

fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        // A field that is missing from the top of the file is on no line.
        let span =
            error.span().filter(|span| span.start > 0 || !error.message().starts_with("missing"));
        let before = span.and_then(|span| text.get(..span.start));
        let message = error.message().trim().replace('\n', "; ");
        match before {
            Some(before) => format!("line {}: {message}", 1 + before.matches('\n').count()),
            None => message,
        }
    })
}

/// The same for JSON.
pub fn parse_json<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, String> {
    let describe = |error: serde_json::Error| error.to_string();
    check_version(serde_json::from_str::<Versioned>(text).map_err(describe)?.version, known)?;
    serde_json::from_str(text).map_err(describe)
}

/// Names the first field in which saved settings differ from those that are asked for now.
pub fn check_same<T: Serialize>(saved: &T, wanted: &T) -> Result<(), String> {
    let [saved, wanted] =
        [saved, wanted].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    match saved.as_object().into_iter().flatten().find(|(name, value)| wanted[name] != **value) {
        Some((name, value)) => Err(format!("with {name} {value}, not {}", wanted[name])),
        None => Ok(()),
    }
}

/// Refuses a file of one of our formats that this release cannot read.
fn check_version(found: u32, known: u32) -> Result<(), String> {
    if found == known {
        return Ok(());
    }
    Err(format!("format version {found}, but this release reads version {known}"))
}

/// What follows the mark and the version of a binary file of some `kind`.
pub fn after_header<'b>(
    bytes: &'b [u8],
    kind: &str,
    mark: &[u8],
    known: u32,
) -> Result<&'b [u8], String> {
    let rest = bytes.strip_prefix(mark).ok_or_else(|| format!("not a {kind} file of Cazique's"))?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    check_version(u32::from_le_bytes(*version), known).map(|()| rest)
}
