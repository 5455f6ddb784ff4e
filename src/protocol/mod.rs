//! The text protocol, which `protocol.md` describes.
//!
//! One thread reads, so that `stop` is heard during a search, and another does the work in order.

mod client;
mod commands;
mod edit;
mod games;
mod limits;
mod line;
mod lookups;
mod output;
mod queue;
mod reply;
mod searching;
mod serving;
mod watch;

pub use edit::{read_duplicate_edit, read_edit, split_figures};
pub use limits::read_limits;
pub use line::{KEYWORDS, split_rule};
pub use serving::{MAX_LINE, obey_line};
