//! Backwords: one player spells words in which each letter counts twice the one before.

mod config;
mod game_state;
mod learning;
mod position;
mod racks;
mod search;
mod selfplay;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;
mod values;
mod words;

pub use config::Config;
pub use game_state::Backwords;
pub use position::FIELDS;
pub use selfplay::SelfPlayer;
