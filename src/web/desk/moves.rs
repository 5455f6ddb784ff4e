//! A move as the page draws it.

use serde::Serialize;

use crate::common::{Face, Move, Square};
use crate::games::Position;
use crate::session::squares_from;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Move"))]
pub struct Drawn {
    /// In the protocol's notation, which the page only ever sends back.
    text: String,
    kind: MoveKind,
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum MoveKind {
    Play,
    Claim,
    Spell,
    Exchange,
    Vowel,
    Consonant,
    Pass,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Placed {
    row: usize,
    column: usize,
    #[serde(flatten)]
    face: Face,
}

/// A word as a list has it, without the marks of blanks and of tiles with several letters.
pub fn plain_word(word: &str) -> String {
    word.to_uppercase().replace(['[', ']', '?'], "")
}

impl Drawn {
    /// `position` is any of the move's game.
    pub fn new(action: &Move, position: &Position) -> Self {
        let mut at = None;
        let (kind, squares) = match action {
            Move::Play { start, direction, word } => {
                at = Some(start.start(*direction));
                (MoveKind::Play, squares_from(*start, *direction).take(word.len()).collect())
            }
            Move::Claim { squares, .. } => (MoveKind::Claim, squares.clone()),
            Move::Spell(_) => (MoveKind::Spell, Vec::new()),
            Move::Exchange(_) | Move::HiddenExchange(_) => (MoveKind::Exchange, Vec::new()),
            Move::DrawVowel => (MoveKind::Vowel, Vec::new()),
            Move::DrawConsonant => (MoveKind::Consonant, Vec::new()),
            Move::Pass => (MoveKind::Pass, Vec::new()),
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
