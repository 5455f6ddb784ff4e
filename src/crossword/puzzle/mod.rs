//! Puzzles: boards of any size with their own premiums, to solve or to score.

mod file;

pub use file::read_puzzles;

use super::eval::Stage;
use super::movegen::{self, Grid, Hand};
use super::{
    Action, Board, GameConfig, Lane, Play, Position, Rack, Square, Tile, notation, referee,
};
use crate::common::{DoubtfulMove, IllegalMove, Move, Scoring};
use crate::search::Deadline;

/// A board, under rules that have its premiums and enough tiles for it.
#[derive(Clone)]
pub struct Puzzle {
    config: GameConfig,
    board: Board,
    rack: Rack,
}

/// A play, and how it scores.
pub type PuzzlePlay = (Move, Scoring);

/// Why a puzzle has no solution, or why no play leads from one board to another.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoPlay {
    #[error("there is no play")]
    Unsolvable,
    #[error("the boards differ in size")]
    OtherSize,
    #[error("the premium on {0} has changed")]
    PremiumChanged(Square),
    #[error("the tile on {0} has been changed")]
    TileChanged(Square),
    #[error("the tile on {0} has been removed")]
    TileRemoved(Square),
    #[error("no tile is placed")]
    NothingPlaced,
    #[error("{placed} tiles are placed, but a rack holds {rack}")]
    TooManyTiles { placed: usize, rack: usize },
    #[error("the new tiles are not in one line")]
    NotInLine,
    #[error("there is a gap on {0}")]
    Gap(Square),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl Puzzle {
    fn judge(&self, play: Play) -> Result<PuzzlePlay, NoPlay> {
        let action = notation::written(&Action::Play(play), &self.board, &self.config.rules);
        let mut position =
            Position { board: self.board.clone(), ..Position::new(&self.config.rules) };
        position.state.racks[0] = play.tiles().into();
        let ruling = referee::judge(&action, &position, &self.config)?;
        IllegalMove::unless_known(ruling.unknown_words, &self.config.lexicon)?;
        Ok((action, ruling.scoring))
    }

    /// The highest-scoring play with the words of a config.
    fn best_play(&self, config: &GameConfig) -> Option<Play> {
        let (grid, mut hand) = (Grid::new(config, &self.board), Hand::default());
        hand.hold(self.rack, Stage::LastTurn, config);
        let best = movegen::list(&grid, &hand, 0, 1, &Deadline::default(), 1);
        best.iter().flatten().find_map(|best| best.action.play()).copied()
    }

    /// The highest-scoring play, and the board after it.
    pub fn solve(&self) -> (Result<PuzzlePlay, NoPlay>, Self) {
        let (play, mut after) = (self.best_play(&self.config), self.clone());
        play.iter().for_each(|play| _ = after.board.place(play));
        (play.ok_or(NoPlay::Unsolvable).and_then(|play| self.judge(play)), after)
    }

    /// The highest-scoring play, if it needs a doubtful word and beats the sure one's `score`.
    pub fn worth_a_try(&self, score: i32) -> Option<DoubtfulMove> {
        self.config.lexicon.likely()?;
        let play = self.best_play(self.config.for_advice().of_opponents())?;
        let (action, scoring) = self.judge(play).ok().filter(|(_, found)| found.score > score)?;
        Some(DoubtfulMove {
            action,
            words: scoring.doubtful_words,
            score: scoring.score,
            leave: self.config.rules.tiles.named(&self.rack.without(play.tiles())),
            gain: (scoring.score - score).into(),
        })
    }

    /// The play that leads from this board to a later one, or why none does.
    pub fn play_to(&self, later: &Self) -> Result<PuzzlePlay, NoPlay> {
        let (size, mut placed) = (self.board.size(), Vec::new());
        if later.board.size() != size {
            return Err(NoPlay::OtherSize);
        }
        for (row, column) in (0..size * size).map(|at| (at / size, at % size)) {
            let square = Square { row, column };
            let [old, new] = [self, later].map(|puzzle| puzzle.board.get(Lane::row(row), column));
            match (old, new) {
                (None, Some(tile)) => placed.push((square, tile)),
                (None, None)
                    if self.config.rules.premium(square) != later.config.rules.premium(square) =>
                {
                    return Err(NoPlay::PremiumChanged(square));
                }
                (Some(_), None) => return Err(NoPlay::TileRemoved(square)),
                _ if old != new => return Err(NoPlay::TileChanged(square)),
                _ => {}
            }
        }
        let (squares, tiles): (Vec<Square>, Vec<Tile>) = placed.into_iter().unzip();
        let first = *squares.first().ok_or(NoPlay::NothingPlaced)?;
        if tiles.len() > self.config.rules.rack {
            return Err(NoPlay::TooManyTiles { placed: tiles.len(), rack: self.config.rules.rack });
        }
        let (lane, place) = if squares.iter().all(|square| square.row == first.row) {
            (Lane::row(first.row), first.column)
        } else if squares.iter().all(|square| square.column == first.column) {
            (Lane::column(first.column), first.row)
        } else {
            return Err(NoPlay::NotInLine);
        };
        let play = Play::new(lane, place, &tiles);
        match crate::bits::ones(self.board.places(&play))
            .map(|place| lane.square(place))
            .find(|square| !squares.contains(square))
        {
            Some(gap) => Err(NoPlay::Gap(gap)),
            None => self.judge(notation::canonical(play, &self.board)),
        }
    }
}
