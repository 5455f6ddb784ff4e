//! A game as a page that can be published, and a position as a diagram.

mod diagram;
mod page;

pub use diagram::diagram;
pub use page::{Annotation, anchor, closing, opening, section};

/// Whether a file starts as our diagrams do, or our pages of one game.
pub fn is_published(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" class="board""#)
        || start.contains(r#"<meta name="generator" content="Cazique">"#)
            && !start.contains("<title>Game review<")
}
