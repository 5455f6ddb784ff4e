//! How this program starts another copy of itself.

use std::ffi::OsString;
use std::io;
use std::sync::OnceLock;

static LAUNCHER: OnceLock<Vec<OsString>> = OnceLock::new();

/// Names the command that starts it, where it runs inside another program such as Python.
pub fn set(command: Vec<OsString>) {
    let _ = LAUNCHER.set(command);
}

/// The program to run, and its first arguments.
pub fn command() -> io::Result<(OsString, &'static [OsString])> {
    match LAUNCHER.get().and_then(|command| command.split_first()) {
        Some((program, arguments)) => Ok((program.clone(), arguments)),
        None => Ok((std::env::current_exe()?.into(), &[])),
    }
}
