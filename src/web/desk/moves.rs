//! A move as the page draws it.

use serde::Serialize;

use crate::common::{Face, Move, Square};
use crate::games::Position;
use crate::session::squares_from;

#[derive(Serialize)]
pub struct Drawn {
    /// In the protocol's notation, which the page only ever sends back.
    text: String,
    kind: &'static str,
    /// Where a play starts, as players write that: `8G` across, and `G8` down.
    at: Option<String>,
    /// Its word, or the tiles that it exchanges.
    word: String,
    /// How many tiles that is.
    count: usize,
    /// Every square of its word, those that it plays through too.
    tiles: Vec<Placed>,
}

#[derive(Serialize)]
struct Placed {
    row: usize,
    column: usize,
    #[serde(flatten)]
    face: Face,
}

impl Drawn {
    /// `position` is any of the move's game.
    pub fn new(action: &Move, position: &Position) -> Self {
        let mut at = None;
        let (kind, squares) = match action {
            Move::Play { start, direction, word } => {
                let _ = start.write_start(*direction, at.insert(String::new()));
                ("play", squares_from(*start, *direction).take(word.len()).collect())
            }
            Move::Claim { squares, .. } => ("claim", squares.clone()),
            Move::Spell(_) => ("spell", Vec::new()),
            Move::Exchange(_) | Move::HiddenExchange(_) => ("exchange", Vec::new()),
            Move::DrawVowel => ("vowel", Vec::new()),
            Move::DrawConsonant => ("consonant", Vec::new()),
            Move::Pass => ("pass", Vec::new()),
        };
        let tiles = if let Move::Exchange(tiles) = action { Some(tiles) } else { action.word() };
        let tiles = tiles.cloned().unwrap_or_default();
        let faces = position.faces(&tiles).into_iter().chain(std::iter::repeat(Face::default()));
        let place = |(Square { row, column }, face)| Placed { row, column, face };
        Self {
            text: action.to_string(),
            kind,
            at,
            word: tiles.labels().collect(),
            count: if let Move::HiddenExchange(count) = action { *count } else { tiles.len() },
            tiles: squares.into_iter().zip(faces).map(place).collect(),
        }
    }
}
