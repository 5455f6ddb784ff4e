//! A game as a page that can be published, and a position as a diagram.

mod diagram;
mod page;

pub use diagram::diagram;
pub use page::{Annotation, anchor, closing, opening, section};
