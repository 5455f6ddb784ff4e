//! Reads a position from a screenshot: a picture in, a position and its doubts out.
//!
//! `docs/pictures.md` says how it works, and how well.

mod apps;
mod crossword;
mod edges;
mod following;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod grid;
mod laid;
mod letterpress;
mod model;
mod numbers;
mod picture;
mod position;
mod premiums;
mod rack;
mod reading;
mod tiles;

use serde::Serialize;

use crate::common::Square;
use crate::error::Error;
use edges::Edges;
use grid::Grid;
pub use picture::is_picture;
use picture::{Picture, Rect};
pub use reading::Hints;
use tiles::TileSet;

/// A reading with less chance than this is in doubt.
const SURE: f32 = 0.9;

/// What a screenshot shows. [`Scan::read`] makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scan {
    /// `crossplay`, `wordfeud`, `wwf` or `letterpress`.
    pub game: &'static str,
    /// The set of tiles, such as `wordfeud-swedish`, unless it is the game's own.
    pub tiles: Option<String>,
    /// The rows, where `.` is empty, lowercase is a blank, and `[CH]` is one tile.
    pub board: Vec<String>,
    /// The tiles on the rack, with `?` for a blank.
    pub rack: Option<String>,
    /// The tiles that are laid on the board but not played. `board` and `rack` leave them out.
    pub laid: String,
    /// The scores, with that of the phone's owner first.
    pub scores: Option<[i32; 2]>,
    /// The count of the bag, as the app shows it.
    pub bag: Option<u32>,
    /// The premiums of a random board, in the signs of a rules file, with `x` under tiles.
    pub layout: Option<Vec<String>>,
    /// In Letterpress, who owns each square: `1` is the phone's owner, `2` the opponent, `.` nobody.
    pub owners: Option<String>,
    /// The squares that a person should check, such as `H8`.
    pub doubtful: Vec<String>,
    /// The text of the position, with the phone's owner on turn, if the rack and scores were read.
    pub position: Option<String>,
    /// What else a person should be told.
    pub remarks: Vec<String>,
    /// The left, top, right and bottom of the board, in the picture's pixels.
    pub frame: [i32; 4],
}

/// What is known before the picture is read.
struct Knowledge<'a> {
    game: Option<&'static str>,
    tiles: Option<TileSet>,
    /// Whether a word may be played with the tiles of this name.
    is_word: &'a dyn Fn(Option<&str>, &str) -> bool,
}

fn square_name(square: usize, side: usize) -> String {
    Square { row: square / side, column: square % side }.to_string()
}

impl Scan {
    fn of(game: &'static str, frame: &Rect) -> Self {
        let frame = [frame.left, frame.top, frame.right, frame.bottom].map(|at| at.round() as i32);
        Self { game, frame, ..Self::default() }
    }

    fn of_picture(picture: &Picture, known: &Knowledge) -> Result<Self, Error> {
        let edges = Edges::of(picture);
        let outlines = edges.outlines();
        let as_crossword = || {
            let grid = Grid::find(picture, &edges)?;
            Some(crossword::read(picture, &edges, &outlines, &grid, known))
        };
        let as_letterpress = || letterpress::read(picture, &outlines);
        let scan = match known.game {
            Some("letterpress") => as_letterpress(),
            Some(_) => as_crossword(),
            None => match as_crossword() {
                Some(Ok(scan)) => Some(Ok(scan)),
                refused => as_letterpress().or(refused),
            },
        };
        scan.unwrap_or_else(|| {
            let game =
                known.game.unwrap_or("Crossplay, Wordfeud, Words With Friends or Letterpress");
            Err(refusal!(
                BadPosition,
                "the picture shows no whole board of {game}; \
                take a screenshot of the game with the board zoomed out"
            ))
        })
    }
}
