//! Grid files: boards of any size with their own premiums, to solve or to score.

use std::fmt::{self, Display};

use super::eval::Stage;
use super::movegen::{self, Grid, Hand};
use super::rules::Premium;
use super::square::MAX_SIZE;
use super::{
    Board, Evaluation, Kit, Lane, Move, Play, Position, Rack, Square, Tile, notation, referee,
};
use crate::error::quoted;
use crate::games::Scoring;
use crate::search::Deadline;

/// A board, under rules that have its premiums and enough tiles for it.
#[derive(Clone)]
pub struct Puzzle {
    kit: Kit,
    board: Board,
    rack: Rack,
}

/// A play in the engine's notation, and how it scores.
pub type Verdict = Result<(String, Scoring), String>;

/// The puzzles of a file, each followed by a rack or none of them.
pub fn read_puzzles(text: &str, with_racks: bool, kit: &Kit) -> Result<Vec<Puzzle>, String> {
    let is_filled = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with('#');
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(is_filled).peekable();
    let is_title = |(number, line): &(usize, &str)| {
        *number < 5
            && line.starts_with(char::is_alphabetic)
            && line.split_whitespace().any(|word| word.len() > 2)
    };
    while lines.next_if(is_title).is_some() {}
    let mut puzzles = Vec::new();
    while let Some((first, size)) = lines.next() {
        let size = size
            .parse()
            .ok()
            .filter(|size| (2..=MAX_SIZE).contains(size))
            .ok_or(format!("line {first} is {}, not a size from 2 to {MAX_SIZE}", quoted(size)))?;
        let mut next = |wanted: &str| {
            lines.next().ok_or(format!("the grid on line {first} ends before its {wanted}"))
        };
        let (mut board, mut premiums) = (Board::new(size), Vec::new());
        for row in 0..size {
            let (number, line) = next(&format!("row {}", row + 1))?;
            let cells: Vec<&str> =
                line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty()).collect();
            if cells.len() != size {
                return Err(format!(
                    "line {number} has {} squares, but the size is {size}",
                    cells.len()
                ));
            }
            for (column, cell) in cells.into_iter().enumerate() {
                let (premium, tile) = read_cell(cell, kit).ok_or(format!(
                    "line {number}: {} is neither a premium like 3. or .2 nor a tile",
                    quoted(cell)
                ))?;
                board.set(Lane::row(row), column, tile);
                premiums.push(premium);
            }
        }
        let (number, rack) = if with_racks { next("rack")? } else { (first, "") };
        let rack = kit.rules.tiles.read_rack(&rack.replace([' ', '\t'], ""), kit.rules.rack);
        let rack = rack.map_err(|problem| format!("line {number}: on the rack, {problem}"))?;
        let rules = kit.rules.with_board(premiums).and_then(|mut rules| {
            board
                .tiles()
                .map(|(_, tile)| tile)
                .chain(rack.iter().copied())
                .for_each(|tile| rules.tiles.all.add(tile, 1));
            rules.with_tiles(&rules.tiles)
        });
        let rules = rules.map_err(|problem| format!("the grid on line {first}: {problem}"))?;
        let evaluation = Evaluation { leaves: None, ..kit.evaluation.clone() };
        puzzles.push(Puzzle {
            kit: Kit::new(rules.into(), kit.lexicon.clone(), evaluation),
            board,
            rack,
        });
    }
    if puzzles.is_empty() { Err("it holds no grid".into()) } else { Ok(puzzles) }
}

/// Here a capital is a blank, the other way round from every other notation.
fn read_cell(cell: &str, kit: &Kit) -> Option<(Premium, Option<Tile>)> {
    let factor = |mark: u8| {
        if mark == b'.' { Some(1) } else { (b'1'..=b'9').contains(&mark).then(|| mark - b'0') }
    };
    if let [Some(word), Some(letter)] = cell.bytes().map(factor).collect::<Vec<_>>()[..] {
        return Some((Premium { letter, word }, None));
    }
    let alphabet = &kit.rules.tiles.alphabet;
    let letter = alphabet.first_of_word(cell).filter(|(_, rest)| rest.is_empty())?.0;
    let is_blank = cell.trim_matches(['[', ']']) != alphabet.lower(letter);
    Some((Premium::NONE, Some(if is_blank { Tile::blank_as(letter) } else { Tile::of(letter) })))
}

impl Puzzle {
    fn verdict(&self, play: Play) -> Verdict {
        let text = notation::write(&Move::Play(play), &self.board, &self.kit.rules);
        let mut position = Position { board: self.board.clone(), ..Position::new(&self.kit.rules) };
        position.state.racks[0] = play.tiles().into();
        referee::check(&text, &position, &self.kit, false).map(|scoring| (text, scoring))
    }

    /// The highest-scoring play, and the board after it.
    pub fn solve(&self) -> (Verdict, Self) {
        let (mut hand, mut after) = (Hand::default(), self.clone());
        hand.hold(self.rack, Stage::LastTurn, &self.kit);
        let best = movegen::list(
            &Grid::new(&self.kit, &self.board),
            &hand,
            0,
            1,
            (&Deadline::default(), 1),
        );
        let Some(&play) = best.iter().flatten().find_map(|best| best.action.play()) else {
            return (Err("there is no play".into()), after);
        };
        after.board.place(&play);
        (self.verdict(play), after)
    }

    /// The play that leads from this board to a later one, or why none does.
    pub fn play_to(&self, later: &Self) -> Verdict {
        let (size, mut placed) = (self.board.size(), Vec::new());
        if later.board.size() != size {
            return Err("the boards differ in size".into());
        }
        for (row, column) in (0..size * size).map(|at| (at / size, at % size)) {
            let (square, [old, new]) = (
                Square { row, column },
                [self, later].map(|puzzle| puzzle.board.get(Lane::row(row), column)),
            );
            match (old, new) {
                (None, Some(tile)) => placed.push((square, tile)),
                (None, None)
                    if self.kit.rules.premium(square) != later.kit.rules.premium(square) =>
                {
                    return Err(format!("the premium on {square} has changed"));
                }
                _ if old != new => {
                    return Err(format!(
                        "the tile on {square} has been {}",
                        if new.is_some() { "changed" } else { "removed" }
                    ));
                }
                _ => {}
            }
        }
        let (squares, tiles): (Vec<Square>, Vec<Tile>) = placed.into_iter().unzip();
        let first = *squares.first().ok_or("no tile is placed")?;
        if tiles.len() > self.kit.rules.rack {
            return Err(format!(
                "{} tiles are placed, but a rack holds {}",
                tiles.len(),
                self.kit.rules.rack
            ));
        }
        let (lane, place) = match () {
            () if squares.iter().all(|square| square.row == first.row) => {
                (Lane::row(first.row), first.column)
            }
            () if squares.iter().all(|square| square.column == first.column) => {
                (Lane::column(first.column), first.row)
            }
            () => return Err("the new tiles are not in one line".into()),
        };
        let play = Play::new(lane, place, &tiles);
        match crate::bits::ones(self.board.places(&play))
            .map(|place| lane.square(place))
            .find(|square| !squares.contains(square))
        {
            Some(gap) => Err(format!("there is a gap on {gap}")),
            None => self.verdict(play),
        }
    }
}

/// The size and the rows, as a grid file has them.
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, rules) = (self.board.size(), &self.kit.rules);
        let mark = |factor: u8| if factor == 1 { '.' } else { char::from(b'0' + factor) };
        let cell = |square: Square| match self.board.get(Lane::row(square.row), square.column) {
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
            write!(
                f,
                "\n{}",
                (0..size).map(|column| cell(Square { row, column })).collect::<Vec<_>>().join(" ")
            )
        })
    }
}
