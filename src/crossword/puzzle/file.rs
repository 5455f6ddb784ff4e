//! Grid files, which `docs/study.md` describes.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Puzzle;
use crate::crossword::layout::{Layout, Premium};
use crate::crossword::rules::RulesError;
use crate::crossword::square::MAX_SIZE;
use crate::crossword::{Board, GameConfig, Lane, Rack, Square, Tile};
use crate::error::{Error, counted, quoted};
use crate::files::Fault;

/// Why a grid cannot be read, and the line of the file that shows it.
#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("line {line} is {}, not a size from 2 to {MAX_SIZE}", quoted(text))]
    Size { line: usize, text: String },
    #[error("the grid on line {line} ends before its row {row}")]
    MissingRow { line: usize, row: usize },
    #[error("the grid on line {line} ends before its rack")]
    MissingRack { line: usize },
    #[error("line {line} has {}, but the size is {size}", counted(*squares, "square"))]
    RowLength { line: usize, squares: usize, size: usize },
    #[error("line {line}: {} is neither a premium like 3. or .2 nor a tile", quoted(cell))]
    Cell { line: usize, cell: String },
    #[error("line {line}: on the rack, {problem}")]
    Rack { line: usize, problem: Error },
    #[error("the grid on line {line}: {problem}")]
    Rules { line: usize, problem: RulesError },
}

impl Fault for GridError {
    fn line(&self) -> Option<usize> {
        let (Self::Size { line, .. }
        | Self::MissingRow { line, .. }
        | Self::MissingRack { line }
        | Self::RowLength { line, .. }
        | Self::Cell { line, .. }
        | Self::Rack { line, .. }
        | Self::Rules { line, .. }) = self;
        Some(*line)
    }
}

/// A line with its number.
type Line<'t> = (usize, &'t str);

/// The puzzles of a file, each followed by a rack or none of them. They are read one at a time, as
/// each takes far more memory than its text.
pub fn read_puzzles(
    text: &str,
    with_racks: bool,
    config: &GameConfig,
) -> impl Iterator<Item = Result<Puzzle, GridError>> {
    let is_filled = |(_, line): &Line| !line.is_empty() && !line.starts_with('#');
    let is_title = |(number, line): &Line| {
        *number < 5
            && line.starts_with(char::is_alphabetic)
            && line.split_whitespace().any(|word| word.len() > 2)
    };
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(is_filled).skip_while(is_title);
    std::iter::from_fn(move || Some(read_puzzle(lines.next()?, &mut lines, with_racks, config)))
}

fn read_puzzle<'t>(
    (first, size): Line,
    lines: &mut impl Iterator<Item = Line<'t>>,
    with_rack: bool,
    config: &GameConfig,
) -> Result<Puzzle, GridError> {
    let no_size = || GridError::Size { line: first, text: size.into() };
    let size = size.trim_end_matches([',', ';']).parse().ok();
    let size = size.filter(|size| (2..=MAX_SIZE).contains(size)).ok_or_else(no_size)?;
    let mut board = Board::of_shape(size, size);
    let mut premiums = Vec::new();
    for row in 0..size {
        let (number, line) =
            lines.next().ok_or(GridError::MissingRow { line: first, row: row + 1 })?;
        let count = cells(line).count();
        if count != size {
            return Err(GridError::RowLength { line: number, squares: count, size });
        }
        for (column, cell) in cells(line).enumerate() {
            let unknown = || GridError::Cell { line: number, cell: cell.into() };
            let (premium, tile) = read_cell(cell, config).ok_or_else(unknown)?;
            board.set(Lane::row(row), column, tile);
            premiums.push(premium);
        }
    }
    let (number, rack) = if with_rack {
        lines.next().ok_or(GridError::MissingRack { line: first })?
    } else {
        (first, "")
    };
    let rack = config.rules.tiles.read_rack(&cells(rack).collect::<String>(), config.rules.rack);
    let rack = rack.map_err(|problem| GridError::Rack { line: number, problem })?;
    set_up(board, premiums, rack, config)
        .map_err(|problem| GridError::Rules { line: first, problem })
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty())
}

/// A grid may hold any tiles, so its own are added to the game's.
fn set_up(
    board: Board,
    premiums: Vec<Premium>,
    rack: Rack,
    config: &GameConfig,
) -> Result<Puzzle, RulesError> {
    let mut tiles = config.rules.tiles.clone();
    for tile in board.tiles().map(|(_, tile)| tile).chain(rack.iter().copied()) {
        tiles.all.add(tile, 1);
    }
    let rules = config.rules.with_layout(Layout::square(premiums))?.with_tiles(&tiles)?;
    Ok(Puzzle {
        config: GameConfig::new(rules.into(), config.lexicon.clone(), config.greedy().evaluation),
        board,
        rack,
    })
}

/// Here a capital is a blank, the other way round from every other notation. A script without
/// capitals has its blanks written as everywhere else.
fn read_cell(cell: &str, config: &GameConfig) -> Option<(Premium, Option<Tile>)> {
    let factor = |mark: u8| {
        if mark == b'.' { Some(1) } else { (b'1'..=b'9').contains(&mark).then(|| mark - b'0') }
    };
    if let [Some(word), Some(letter)] = cell.bytes().map(factor).collect::<Vec<_>>()[..] {
        return Some((Premium { letter, word }, None));
    }
    let alphabet = &config.rules.tiles.alphabet;
    let cell = alphabet.respell(cell);
    let letter = alphabet.first_of_word(&cell).filter(|(_, rest)| rest.is_empty())?.0;
    let is_blank =
        (cell.trim_matches(['[', ']']) == alphabet.lower(letter)) != alphabet.has_lowercase(letter);
    Some((Premium::NONE, Some(if is_blank { Tile::blank_as(letter) } else { Tile::of(letter) })))
}

/// The size and the rows, as a grid file has them.
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, rules) = (self.board.size(), &self.config.rules);
        let mark = |factor: u8| if factor == 1 { '.' } else { char::from(b'0' + factor) };
        let cell = |square: Square| match self.board.get(Lane::row(square.row), square.column) {
            Some(tile) if !rules.tiles.alphabet.has_lowercase(tile.letter()) => {
                format!("{:>2}", rules.tiles.write(&[tile]))
            }
            Some(tile) if tile.is_blank() => {
                format!("{:>2}", rules.tiles.alphabet.upper(tile.letter()))
            }
            Some(tile) => format!("{:>2}", rules.tiles.alphabet.lower(tile.letter())),
            None => [rules.premium(square).word, rules.premium(square).letter]
                .map(mark)
                .iter()
                .collect(),
        };
        write!(f, "{size}")?;
        (0..size).try_for_each(|row| {
            write!(f, "\n{}", (0..size).map(|column| cell(Square { row, column })).join(" "))
        })
    }
}
