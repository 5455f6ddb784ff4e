//! The figures behind an explanation: what follows each of two moves, in the same worlds.
//!
//! These playouts are apart from the search, which therefore pays nothing for them. In each, every
//! player makes the move with the best score plus leave.

mod draws;
mod hot_spot;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use hot_spot::HotSpot;

use super::eval::Stage;
use super::movegen::{Hand, MoveGenerator};
use super::search::Worlds;
use super::{
    Action, Board, Crossword, Deal, GameConfig, POINT, Rack, Rules, ScoredMove, State, notation,
    referee, scoring,
};
use crate::bits;
use crate::common::{GameState, InferredLeave, Move, Seat};
use crate::error::Error;
use crate::search::{Deadline, share};

/// A playout gives each player this many more turns.
const ROUNDS: usize = 2;
/// So many worlds are played out even if there is no time for them.
const LEAST_WORLDS: usize = 48;
const REPLIES_LISTED: usize = 5;

/// One turn after a move, over all worlds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ply {
    /// Whose turn it is.
    pub player: Seat,
    /// The mean score. A world in which the game has ended counts as 0.
    pub score: f64,
    /// The standard error of that mean.
    pub score_error: f64,
    /// The share of worlds in which the turn is a bingo.
    pub bingo: f64,
}

/// What follows one move. Moves are text here, so that it can be stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playouts {
    pub worlds: usize,
    pub plies: Vec<Ply>,
    /// The commonest replies, each with its score and its share of the worlds.
    pub replies: Vec<(String, i32, f64)>,
    /// By row and column, the share of worlds in which the reply puts a tile there.
    pub heat: Vec<Vec<f64>>,
    pub hot_spot: Option<HotSpot>,
    /// What the move's own leave is worth, and on average that of the mover's next turn.
    pub leave: f64,
    pub next_leave: f64,
    /// The standard error of its lead over the other move, after one round. There is none near the
    /// end of a game, where one round says little of the result.
    pub lead_error: Option<f64>,
}

/// Up to `worlds` are played out, until the deadline.
pub struct Sampling<'a> {
    pub worlds: usize,
    pub deadline: Deadline,
    pub seed: u64,
    pub threads: usize,
    /// What the opponent is thought to have kept. If it is empty, any tiles are as likely.
    pub inferred: &'a [InferredLeave],
}

/// One move's playout in one world.
struct Line {
    /// The score of each ply, and whether it was a bingo.
    plies: SmallVec<[(i32, bool); 4]>,
    /// There is none if the move ends the game.
    reply: Option<ScoredMove>,
    next_leave: f64,
}

/// A move with the board that it leaves, and its playouts.
struct Tried {
    board: Board,
    lines: Vec<Line>,
}

impl Crossword {
    /// Plays out each move in the same worlds. Their words need not be in the list.
    pub fn play_out(&self, moves: &[Move], sampling: &Sampling) -> Result<Vec<Playouts>, Error> {
        let Self { config, position, .. } = self;
        let moves: Vec<_> = moves.iter().map(|one| self.scored(one)).collect::<Result<_, _>>()?;
        let believe = |found: &InferredLeave| Ok((self.as_rack(&found.leave)?, found.chance));
        let belief = match sampling.inferred {
            [] => vec![(Rack::default(), 1.0)],
            inferred => inferred.iter().map(believe).collect::<Result<_, Error>>()?,
        };
        let worlds = Worlds::sampled(position, &config.rules, sampling.seed, belief)
            .knowing(self.known_bag());
        let advised = config.for_advice();
        let generator = MoveGenerator::advising(&advised, position, Deadline::default());
        let play_world = |generator: &mut MoveGenerator, world: usize| -> Vec<Line> {
            if world >= LEAST_WORLDS && sampling.deadline.has_passed() {
                return Vec::new();
            }
            let (deal, _) = worlds.deal(world);
            moves.iter().map(|one| play_line(generator, deal.clone(), one, self.seats())).collect()
        };
        let numbers = 0..sampling.worlds.max(LEAST_WORLDS);
        let mut tried: Vec<Tried> = moves.iter().map(|one| self.untried(one)).collect();
        for lines in share(&mut vec![generator; sampling.threads], numbers, play_world) {
            tried.iter_mut().zip(lines).for_each(|(tried, line)| tried.lines.push(line));
        }
        let sum_up = |(at, choice): (usize, &ScoredMove)| {
            let other = tried.iter().enumerate().find(|&(other, _)| other != at);
            self.sum_up(choice, &tried[at], other.map(|(_, other)| other))
        };
        Ok(moves.iter().enumerate().map(sum_up).collect())
    }

    fn scored(&self, action: &Move) -> Result<ScoredMove, Error> {
        let Self { config, position, .. } = self;
        let action = referee::legal_move(action, position, config, true)?;
        let rack = position.state.rack();
        let lacking = |_| refusal!(BadMove, "the move needs tiles that the rack lacks");
        let pick = rack.pick(action.tiles()).map_err(lacking)?;
        let mut hand = Hand::default();
        hand.hold(rack, Stage::of(&position.state, &config.rules), config);
        let score =
            action.play().map_or(0, |play| scoring::score(&position.board, play, &config.rules));
        Ok(ScoredMove { equity: score * POINT + hand.leave_value(pick), score, action, pick })
    }

    fn untried(&self, choice: &ScoredMove) -> Tried {
        let mut board = self.position.board.clone();
        if let Some(play) = choice.action.play() {
            board.place(play);
        }
        Tried { board, lines: Vec::new() }
    }

    fn sum_up(&self, choice: &ScoredMove, tried: &Tried, other: Option<&Tried>) -> Playouts {
        let Self { config, position, .. } = self;
        let (seats, lines) = (self.seats(), &tried.lines);
        let ply = |ply: usize| {
            let turn = |line: &Line| line.plies.get(ply).copied().unwrap_or_default();
            Ply {
                player: Seat::of((self.mover().index() + 1 + ply) % seats),
                score: rounded(mean(lines, |line| turn(line).0.into())),
                score_error: error_of_mean(lines.iter().map(|line| turn(line).0.into())),
                bingo: rounded(mean(lines, |line| turn(line).1.into())),
            }
        };
        Playouts {
            worlds: lines.len(),
            plies: (0..ROUNDS * seats).map(ply).collect(),
            replies: tried.commonest_replies(&config.rules),
            heat: tried.heat(self.view().board.iter().map(Vec::len)),
            hot_spot: other
                .and_then(|other| hot_spot::find(tried, other, &position.board, &config.rules)),
            leave: leave_value(choice, &position.state, config),
            next_leave: rounded(mean(lines, |line| line.next_leave)),
            lead_error: other.filter(|_| position.state.bag > 2 * config.rules.rack).map(|other| {
                let pairs = lines.iter().zip(&other.lines);
                error_of_mean(pairs.map(|(own, other)| own.gain(seats) - other.gain(seats)))
            }),
        }
    }
}

fn points(equity: i32) -> f64 {
    f64::from(equity) / f64::from(POINT)
}

/// Near the end of a game, a leave's usual worth says nothing, and is not counted.
fn leave_value(choice: &ScoredMove, state: &State, config: &GameConfig) -> f64 {
    if state.bag > config.rules.rack { points(config.evaluation.kept(choice)) } else { 0.0 }
}

fn mean(lines: &[Line], figure: impl Fn(&Line) -> f64) -> f64 {
    lines.iter().map(figure).sum::<f64>() / lines.len() as f64
}

fn error_of_mean(figures: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = figures.len() as f64;
    let mean = figures.clone().sum::<f64>() / count;
    let squares: f64 = figures.map(|figure| (figure - mean).powi(2)).sum();
    rounded((squares / (count - 1.0) / count).sqrt())
}

/// No sample here is good for more places, and they would only lengthen the JSON.
fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

fn play_line(
    generator: &mut MoveGenerator,
    mut deal: Deal,
    first: &ScoredMove,
    seats: usize,
) -> Line {
    let config = generator.config();
    let mut line = Line { plies: SmallVec::new(), reply: None, next_leave: 0.0 };
    let mut choice = *first;
    for ply in 1..=ROUNDS * seats {
        deal.play(&choice, config);
        if deal.state.over {
            break;
        }
        generator.push(choice.action.play());
        choice = generator.best(&deal.state);
        line.plies.push((choice.score, choice.action.placed() == config.rules.rack));
        line.reply.get_or_insert(choice);
        if ply == seats {
            line.next_leave = leave_value(&choice, &deal.state, config);
        }
    }
    generator.rewind();
    line
}

impl Line {
    /// The mover's next score and leave, less the mean of the scores before that.
    fn gain(&self, seats: usize) -> f64 {
        let score = |ply: usize| f64::from(self.plies.get(ply).map_or(0, |turn| turn.0));
        let replies: f64 = (0..seats - 1).map(score).sum();
        score(seats - 1) + self.next_leave - replies / (seats - 1) as f64
    }
}

impl Tried {
    fn replies(&self) -> impl Iterator<Item = &ScoredMove> {
        self.lines.iter().filter_map(|line| line.reply.as_ref())
    }

    fn share(&self, worlds: usize) -> f64 {
        rounded(worlds as f64 / self.lines.len() as f64)
    }

    fn commonest_replies(&self, rules: &Rules) -> Vec<(String, i32, f64)> {
        let mut counts = BTreeMap::<(Action, i32), usize>::new();
        self.replies()
            .for_each(|reply| *counts.entry((reply.action, reply.score)).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&((_, score), count)| std::cmp::Reverse((count, score)));
        let describe = |((action, score), count)| {
            (notation::written(&action, &self.board, rules).to_string(), score, self.share(count))
        };
        counts.into_iter().take(REPLIES_LISTED).map(describe).collect()
    }

    /// `rows` gives the length of each row.
    fn heat(&self, rows: impl Iterator<Item = usize>) -> Vec<Vec<f64>> {
        let mut counts: Vec<Vec<usize>> = rows.map(|length| vec![0; length]).collect();
        for play in self.replies().filter_map(|reply| reply.action.play()) {
            for square in bits::ones(self.board.places(play)).map(|at| play.lane.square(at)) {
                counts[square.row][square.column] += 1;
            }
        }
        counts.iter().map(|row| row.iter().map(|&count| self.share(count)).collect()).collect()
    }
}
