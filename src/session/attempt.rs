//! A move in any of the forms that people and programs give it in.

use itertools::Itertools;
use serde::Deserialize;

use crate::common::{Cell, Direction, Face, Move, Square};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{Position, ToMove};

/// A move as it was given, which is yet to be read in its position.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attempt {
    /// Text in the protocol's notation.
    Move(String),
    /// Text as a person types it, which [`Position::parse_move`] reads.
    Typed(String),
    /// Tiles on a crossword board. A blank stands in for any that the player cannot have.
    Tiles(Vec<PlacedTile>),
    /// Squares of a Letterpress grid, in order.
    Path(Vec<PlacedTile>),
    /// The labels of tiles of a Backwords rack, in order.
    Word(Vec<String>),
    /// The labels of tiles to exchange.
    Exchange(Vec<String>),
    /// An exchange of so many tiles that were not seen.
    Swap(usize),
    /// A move that has been read already.
    #[serde(skip)]
    Read(Move),
}

/// A tile on a square. Rows and columns count from 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[expect(missing_docs)]
pub struct PlacedTile {
    pub row: usize,
    pub column: usize,
    /// The letter, as a real tile has it.
    #[serde(default)]
    pub label: String,
    #[serde(default)]
    pub blank: bool,
}

impl ToMove for Attempt {
    fn to_move(&self, position: &Position) -> Result<Move, Error> {
        self.read(position).map(|(action, _)| action)
    }
}

impl Attempt {
    /// The move, and whether it needs a blank that the person did not ask for.
    pub(crate) fn read(&self, position: &Position) -> Result<(Move, bool), Error> {
        let text = match self {
            Self::Move(text) => text.clone(),
            Self::Typed(text) => return Ok((position.parse_move(text)?, false)),
            Self::Tiles(tiles) => {
                return with_blanks_if_needed(&write_play(tiles, position)?, position);
            }
            Self::Path(path) => {
                let (board, squares) = (position.view().board, path.iter().map(PlacedTile::square));
                let word: String = squares.clone().filter_map(|at| label_on(&board, at)).collect();
                format!("{word}.{}", squares.map(|at| at.to_string()).collect::<String>())
            }
            Self::Word(labels) => format!("play.{}", labels.concat()),
            Self::Exchange(labels) => format!("ex.{}", labels.concat()),
            Self::Swap(count) => return Ok((Move::HiddenExchange(*count), false)),
            Self::Read(action) => return Ok((action.clone(), false)),
        };
        Ok((position.state().read_move(&text)?, false))
    }

    /// Says in a refusal which move it is about.
    pub(super) fn blame(&self, error: Error) -> Error {
        let text = match self {
            _ if !error.places().is_empty() => return error,
            Self::Move(text) | Self::Typed(text) => text.clone(),
            Self::Read(action) => action.to_string(),
            _ => return error,
        };
        error.of_kind(ErrorKind::BadMove).at(Place::Text(text))
    }
}

impl Position {
    /// The tiles that a crossword play would put down, without those that it plays through.
    pub fn placed_by(&self, action: &Move) -> Vec<PlacedTile> {
        let Move::Play { start, direction, word } = action else { return Vec::new() };
        let board = self.view().board;
        let place = |(Square { row, column }, face): (Square, Face)| {
            let label = face.letters().trim_start_matches('?').to_uppercase();
            PlacedTile { row, column, label, blank: face.blank }
        };
        let tiles = squares_from(*start, *direction).zip(self.faces(word));
        tiles.filter(|(square, _)| label_on(&board, *square).is_none()).map(place).collect()
    }
}

impl PlacedTile {
    fn square(&self) -> Square {
        Square { row: self.row, column: self.column }
    }
}

/// The squares of a word that starts on this one.
pub fn squares_from(start: Square, direction: Direction) -> impl Iterator<Item = Square> {
    (0..).map(move |step| match direction {
        Direction::Across => Square { column: start.column + step, ..start },
        Direction::Down => Square { row: start.row + step, ..start },
    })
}

/// A letter as a move or a board writes it when a blank stands for it.
pub fn as_blank(label: &str) -> String {
    Some(label.to_lowercase())
        .filter(|lower| lower != label && lower.to_uppercase() == label)
        .unwrap_or_else(|| format!("[?{}]", label.trim_matches(['[', ']'])))
}

fn label_on(board: &[Vec<Cell>], Square { row, column }: Square) -> Option<String> {
    Some(board.get(row)?.get(column)?.tile.as_ref()?.label.clone())
}

/// The whole word that some tiles make along their line, in the protocol's notation.
fn write_play(tiles: &[PlacedTile], position: &Position) -> Result<String, Error> {
    let board = &position.view().board;
    let is_on_board =
        |tile: &PlacedTile| board.get(tile.row).is_some_and(|row| tile.column < row.len());
    let first =
        tiles.iter().map(PlacedTile::square).min_by_key(|square| (square.row, square.column));
    let first = first.filter(|_| tiles.iter().all(is_on_board));
    let first = first.ok_or_else(|| refusal!(BadMove, "put a tile on the board"))?;
    let label = |square: Square| match tiles.iter().find(|tile| tile.square() == square) {
        Some(tile) if tile.blank => Some(as_blank(&tile.label)),
        Some(tile) => Some(tile.label.clone()),
        None => label_on(board, square),
    };
    let word = |direction| {
        let before = |square: &Square| match direction {
            Direction::Across => Some(Square { column: square.column.checked_sub(1)?, ..*square }),
            Direction::Down => Some(Square { row: square.row.checked_sub(1)?, ..*square }),
        };
        let back = std::iter::successors(Some(first), before).take_while(|&at| label(at).is_some());
        let start = back.last().unwrap_or(first);
        let run = squares_from(start, direction).take_while(|&at| label(at).is_some());
        (direction, run.collect::<Vec<_>>())
    };
    let words = [Direction::Down, Direction::Across].map(word).into_iter();
    let has_all = |run: &[Square]| tiles.iter().all(|tile| run.contains(&tile.square()));
    let longest = words.filter(|(_, run)| has_all(run)).max_by_key(|(_, run)| run.len());
    let (direction, run) = longest.ok_or_else(|| {
        refusal!(BadMove, "the tiles must be in one line, with no gap between them")
    })?;
    Ok(format!("{}.{}", run[0].start(direction), run.into_iter().filter_map(label).join("")))
}

fn with_blanks_if_needed(text: &str, position: &Position) -> Result<(Move, bool), Error> {
    let exact = position.state().read_move(text)?;
    let Err(fault) = position.judge(&exact) else { return Ok((exact, false)) };
    let score = |action: &Move| position.judge(action).map_or(0, |ruling| ruling.scoring.score);
    let best = position.readings(text).unwrap_or_default().into_iter().max_by_key(score);
    Ok((best.ok_or(fault)?, true))
}
