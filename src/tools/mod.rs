//! Work that drives an engine and returns data.

mod bench;
mod selfplay;
mod train;

pub use bench::bench;
pub use selfplay::selfplay;
pub use train::train_leaves;
