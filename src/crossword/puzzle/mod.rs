//! Puzzles: boards of any size with their own premiums, to solve or to score.

mod file;

pub use file::read_puzzles;

use super::eval::Stage;
use super::movegen::{self, Grid, Hand};
use super::{
    Action, Board, GameConfig, Lane, Play, Position, Rack, Square, Tile, notation, referee,
};
use crate::common::Scoring;
use crate::search::Deadline;

/// A board, under rules that have its premiums and enough tiles for it.
#[derive(Clone)]
pub struct Puzzle {
    config: GameConfig,
    board: Board,
    rack: Rack,
}

/// A play in the engine's notation, and how it scores.
pub type Verdict = Result<(String, Scoring), String>;

impl Puzzle {
    fn verdict(&self, play: Play) -> Verdict {
        let text = notation::write(&Action::Play(play), &self.board, &self.config.rules);
        let mut position =
            Position { board: self.board.clone(), ..Position::new(&self.config.rules) };
        position.state.racks[0] = play.tiles().into();
        referee::check(&text, &position, &self.config, false).map(|scoring| (text, scoring))
    }

    /// The highest-scoring play, and the board after it.
    pub fn solve(&self) -> (Verdict, Self) {
        let (mut hand, mut after) = (Hand::default(), self.clone());
        hand.hold(self.rack, Stage::LastTurn, &self.config);
        let best = movegen::list(
            &Grid::new(&self.config, &self.board),
            &hand,
            0,
            1,
            &Deadline::default(),
            1,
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
            let square = Square { row, column };
            let [old, new] = [self, later].map(|puzzle| puzzle.board.get(Lane::row(row), column));
            match (old, new) {
                (None, Some(tile)) => placed.push((square, tile)),
                (None, None)
                    if self.config.rules.premium(square) != later.config.rules.premium(square) =>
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
        if tiles.len() > self.config.rules.rack {
            return Err(format!(
                "{} tiles are placed, but a rack holds {}",
                tiles.len(),
                self.config.rules.rack
            ));
        }
        let (lane, place) = if squares.iter().all(|square| square.row == first.row) {
            (Lane::row(first.row), first.column)
        } else if squares.iter().all(|square| square.column == first.column) {
            (Lane::column(first.column), first.row)
        } else {
            return Err("the new tiles are not in one line".into());
        };
        let play = Play::new(lane, place, &tiles);
        match crate::bits::ones(self.board.places(&play))
            .map(|place| lane.square(place))
            .find(|square| !squares.contains(square))
        {
            Some(gap) => Err(format!("there is a gap on {gap}")),
            None => self.verdict(notation::canonical(play, &self.board)),
        }
    }
}
