//! Letterpress: two players spell words on a 5×5 grid to own its squares.

mod eval;
mod game_state;
mod narrowing;
mod notation;
mod position;
mod search;
mod selfplay;
mod squares;
mod swindle;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod tree;
mod vocabulary;

pub use game_state::Letterpress;
pub use notation::FIELDS;
pub use selfplay::SelfPlayer;
