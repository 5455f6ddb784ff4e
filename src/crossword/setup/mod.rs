//! From what a user chooses, by a name or by a file, to the config that a game is played with.

pub mod builtin;
pub mod layout;
mod of_list;
pub mod tile_sets;
mod trained;
mod variant;

pub use builtin::usual_words;
pub use of_list::game_of_list;
pub use trained::LeavesFile;
pub use variant::Variant;
