//! Puzzles from games that the engine plays against itself: positions where the highest score is a mistake.

use super::{Puzzle, Schedule};
use crate::common::{Candidate, Limits, Mode, Move};
use crate::engine::{Engine, Setting};
use crate::error::Error;
use crate::games::Position;
use crate::random;
use crate::search::Stop;
use crate::tools::review;

/// A position is searched only if its highest score is this far behind without lookahead.
const LEAST_STATIC_LOSS: f64 = 7.0;
/// The highest score is looked for among so many of the best moves.
const LISTED: usize = 100;
const MOST_GAMES: u64 = 40;
/// Each game is entered at one of its first turns, so that not all puzzles are openings.
const FIRST_TURNS: u64 = 20;

/// The start of the ids of this game's puzzles. The position follows, so that it can be set again.
fn prefix(position: &Position) -> String {
    format!("selfplay {} {} ", position.view().game, position.lexicon().name())
}

/// The best move without lookahead, and the move that scores most.
fn best_and_highest(
    engine: &mut Engine,
    position: &Position,
) -> Result<Option<(Candidate, Candidate)>, Error> {
    let listing = Limits { lines: Some(LISTED), ..Limits::mode(Mode::Gen) };
    let moves = engine.analyse(position, &listing)?.candidates;
    let highest = moves.iter().rev().max_by_key(|found| found.score);
    Ok(moves.first().cloned().zip(highest.cloned()))
}

/// The puzzle of avoiding a move, and whether that is a clear mistake.
fn puzzle_of(
    engine: &mut Engine,
    position: &Position,
    tempting: &Move,
    limits: &Limits,
    stop: &Stop,
) -> Option<(Puzzle, bool)> {
    let grade = review::grade_move(engine, position, tempting, limits, stop).ok()?;
    let id = format!("{}{position}", prefix(position));
    Some((Puzzle::new(id, "self-play".into(), position, &grade), grade.is_clear_mistake()))
}

impl Engine {
    /// A new puzzle from a crossword game that is dealt from `seed`, in which the highest-scoring
    /// move is a clear mistake. Each likely position is searched within the `limits`. There is none
    /// if `stop` is used first, or if forty games have no such position.
    pub fn selfplay_puzzle(
        &mut self,
        seed: u64,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Option<Puzzle>, Error> {
        if self.start_position()?.crossword().is_none() {
            bail!(Unsupported, "only a crossword game has such puzzles");
        }
        let mut dealer = self.sibling();
        for seed in (0..MOST_GAMES).map(|game| random::mix(random::mix(seed) ^ game)) {
            dealer.set(Setting::Seed(seed))?;
            let mut game = dealer.deal(None)?;
            while let Some((best, highest)) = best_and_highest(self, game.position())? {
                if stop.is_stopped() {
                    return Ok(None);
                }
                let is_likely = best.equity - highest.equity >= LEAST_STATIC_LOSS;
                if is_likely
                    && game.turn() as u64 > seed % FIRST_TURNS
                    && let Some((puzzle, true)) =
                        puzzle_of(self, game.position(), &highest.action, limits, stop)
                {
                    return Ok(Some(puzzle));
                }
                game.play(&best.action)?;
            }
        }
        Ok(None)
    }

    /// The ids of this game's self-play puzzles that a schedule has due.
    pub(crate) fn due_from_selfplay(
        &mut self,
        schedule: &Schedule,
        now: u64,
    ) -> Result<Vec<String>, Error> {
        let prefix = prefix(&self.start_position()?);
        Ok(schedule.due(now).filter(|id| id.starts_with(&prefix)).map(String::from).collect())
    }

    /// Sets a puzzle of [`Engine::selfplay_puzzle`] again by its id, and analyses it afresh.
    pub fn selfplay_puzzle_again(
        &mut self,
        id: &str,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Option<Puzzle>, Error> {
        let Some(text) = id.strip_prefix(&prefix(&self.start_position()?)) else { return Ok(None) };
        let position = self.read_position(text)?;
        let Some((_, highest)) = best_and_highest(self, &position)? else { return Ok(None) };
        let puzzle = puzzle_of(self, &position, &highest.action, limits, stop);
        Ok(puzzle.map(|(mut puzzle, _)| {
            id.clone_into(&mut puzzle.id);
            puzzle
        }))
    }
}
