//! Results to standard output, remarks and errors to standard error, and the exit status.

use std::io::{self, Write};

use serde::Serialize;

use super::draw;
use super::flags::Shared;
use crate::engine::Engine;
use crate::error::Error;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("standard input or output: {0}")]
    Stream(#[from] io::Error),
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Stream(error.into())
    }
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    BadInput,
}

/// An engine with its data loaded.
pub fn prepared(mut engine: Engine) -> Result<Engine, Failure> {
    engine.prepare()?;
    pass_on_notes(&mut engine);
    Ok(engine)
}

pub fn pass_on_notes(engine: &mut Engine) {
    engine.take_notes().iter().for_each(|remark| note(remark));
}

pub fn note(remark: &str) {
    let _ = writeln!(io::stderr(), "note: {}", draw::plain(remark));
}

pub fn complain(error: &dyn std::error::Error) -> Status {
    let _ = writeln!(io::stderr(), "error: {}", draw::plain(&error.to_string()));
    Status::BadInput
}

pub fn print(shared: &Shared, result: &impl Serialize, text: &str) -> Result<(), Failure> {
    let text = if shared.json { &serde_json::to_string(result)? } else { text };
    Ok(writeln!(io::stdout(), "{text}")?)
}
