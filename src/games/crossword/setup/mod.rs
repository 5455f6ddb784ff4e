//! From what a user chooses, by a name or by a file, to the kit that a game is played with.

pub mod builtin;
pub mod kits;
pub mod tile_sets;
mod trained;
mod variant;

pub use kits::Kits;
pub use trained::LeavesFile;
pub use variant::Variant;
