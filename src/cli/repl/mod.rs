//! The REPL: a board and a prompt for a person at a terminal.

mod analysis;
mod board;
mod candidates;
mod commands;
mod duplicate;
mod editor;
mod explaining;
mod foresight;
mod help;
mod live;
mod playing;
mod prompt;
mod sheet;
mod words;

pub use commands::run;
