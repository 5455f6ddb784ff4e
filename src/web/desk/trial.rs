//! Makes a move of what a person has put down so far, and says how it would score.

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::moves::{Drawn, squares_from};
use crate::common::{Cell, Direction, Move, Square, Tiles};
use crate::games::Position;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    /// Tiles on a crossword board.
    Tiles(Vec<Put>),
    /// Squares of a Letterpress grid, in order.
    Path(Vec<Put>),
    /// The labels of tiles of a Backwords rack, in order.
    Word(Vec<String>),
    /// The labels of tiles to exchange.
    Exchange(Vec<String>),
    /// An exchange of so many tiles that were not seen.
    Swap(usize),
    /// The text of a move that the desk gave.
    Move(String),
}

#[derive(Deserialize)]
pub struct Put {
    row: usize,
    column: usize,
    /// The letter, as a real tile has it.
    #[serde(default)]
    label: String,
    #[serde(default)]
    blank: bool,
}

#[derive(Default, Serialize)]
pub struct Trial {
    /// There is none if it cannot be made.
    #[serde(rename = "move")]
    action: Option<Drawn>,
    problem: Option<String>,
    /// Whether it takes a blank for a letter that was put down as a real tile.
    offers_blank: bool,
    score: i32,
    bonus: i32,
    words: Vec<Word>,
    leave: Option<Tiles>,
}

#[derive(Serialize)]
struct Word {
    word: String,
    score: i32,
    is_listed: bool,
}

impl Attempt {
    /// A correction need not fit the rack, which may have been the slip.
    pub fn try_in(&self, position: &Position, is_correction: bool) -> Trial {
        let mut rackless = position.clone();
        let trial = self.judge(position).or_else(|failure| {
            if !is_correction || rackless.set_rack(&Tiles::default()).is_err() {
                return Err(failure);
            }
            self.judge(&rackless)
        });
        trial.unwrap_or_else(|failure| Trial { problem: Some(failure.message), ..Trial::default() })
    }

    fn judge(&self, position: &Position) -> Result<Trial, Failure> {
        let (action, offers_blank) = self.to_move(position)?;
        let ruling = position.judge(&action)?;
        let words = ruling.scoring.words.iter().map(|word| Word {
            is_listed: !ruling.unknown_words.contains(&word.word),
            word: word.word.to_uppercase().replace(['[', ']', '?'], ""),
            score: word.score,
        });
        Ok(Trial {
            action: Some(Drawn::new(&ruling.action, position)),
            problem: None,
            offers_blank,
            score: ruling.scoring.score,
            bonus: ruling.scoring.bonus,
            words: words.collect(),
            leave: position.leave(&action).map(|(leave, _)| leave),
        })
    }

    /// The move, and whether it needs a blank that the person did not ask for.
    pub fn to_move(&self, position: &Position) -> Result<(Move, bool), Failure> {
        let board = position.view().board;
        let text = match self {
            Self::Tiles(tiles) => {
                return with_blanks_if_needed(&write_play(tiles, &board)?, position);
            }
            Self::Path(path) => {
                let letter = |put: &Put| label_on(&board, put.square()).unwrap_or_default();
                let squares: String = path.iter().map(|put| put.square().to_string()).collect();
                format!("{}.{squares}", path.iter().map(letter).collect::<String>())
            }
            Self::Word(labels) => format!("play.{}", labels.concat()),
            Self::Exchange(labels) => format!("ex.{}", labels.concat()),
            Self::Swap(count) => return Ok((Move::HiddenExchange(*count), false)),
            Self::Move(text) => text.clone(),
        };
        Ok((position.state().read_move(&text)?, false))
    }
}

impl Put {
    fn square(&self) -> Square {
        Square { row: self.row, column: self.column }
    }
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
fn write_play(tiles: &[Put], board: &[Vec<Cell>]) -> Result<String, Failure> {
    let is_on_board = |put: &Put| board.get(put.row).is_some_and(|row| put.column < row.len());
    let first = tiles.iter().map(Put::square).min_by_key(|square| (square.row, square.column));
    let first = first.filter(|_| tiles.iter().all(is_on_board));
    let first = first.ok_or_else(|| Failure::new("put a tile on the board"))?;
    let label = |square: Square| match tiles.iter().find(|put| put.square() == square) {
        Some(put) if put.blank => Some(as_blank(&put.label)),
        Some(put) => Some(put.label.clone()),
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
    let has_all = |run: &[Square]| tiles.iter().all(|put| run.contains(&put.square()));
    let longest = words.filter(|(_, run)| has_all(run)).max_by_key(|(_, run)| run.len());
    let (direction, run) = longest
        .ok_or_else(|| Failure::new("the tiles must be in one line, with no gap between them"))?;
    let mut text = String::new();
    let _ = run[0].write_start(direction, &mut text);
    Ok(format!("{text}.{}", run.into_iter().filter_map(label).collect::<String>()))
}

fn with_blanks_if_needed(text: &str, position: &Position) -> Result<(Move, bool), Failure> {
    let exact = position.state().read_move(text)?;
    let Err(fault) = position.judge(&exact) else { return Ok((exact, false)) };
    let score = |action: &Move| position.judge(action).map_or(0, |ruling| ruling.scoring.score);
    let best = position.readings(text).unwrap_or_default().into_iter().max_by_key(score);
    Ok((best.ok_or(fault)?, true))
}
