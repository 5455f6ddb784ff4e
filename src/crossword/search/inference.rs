//! What the opponent's last move says about the tiles that they kept.
//!
//! A leave is likely if, with it on the rack, the move was the best or close to it.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::worlds::Belief;
use crate::crossword::eval::Stage;
use crate::crossword::known_bag::{KnownBag, without};
use crate::crossword::movegen::{Hand, MoveGenerator};
use crate::crossword::pool::{count_draws, every_draw};
use crate::crossword::position::Act;
use crate::crossword::{Action, GameConfig, POINT, Play, Position, Rack, State, Tile, scoring};
use crate::random;
use crate::search::{Clock, share};

/// A move that gives up this many points is `e` times less likely. Near the end, players look
/// further than score and leave.
const SLACK: f64 = 2.5;
const SLACK_NEAR_THE_END: f64 = 5.0;
/// Anyone may overlook a move, however good.
const OVERSIGHT: f64 = 0.002;
/// Good tiles are kept from turn to turn, so each point of a leave makes it this much likelier.
const HOARDING: f64 = 0.025;
/// A sample is thinned with so many ordinary leaves, lest a few lucky ones decide everything.
const ORDINARY_LEAVES: f64 = 1.5;
const TRIALS_PER_JOB: usize = 16;

/// The opponent's last turn, as it was seen across the table.
pub struct ObservedMove {
    before: Position,
    /// The play, or else how many tiles were exchanged.
    play: Result<Play, usize>,
}

impl ObservedMove {
    pub fn new(before: &Position, act: &Act) -> Self {
        let play = match act {
            Act::Known(Action::Play(play)) => Ok(*play),
            Act::Known(action) => Err(action.tiles().len()),
            Act::Swapped(count) => Err(*count),
        };
        let state = State { racks: Default::default(), ..before.state };
        Self { before: Position { board: before.board.clone(), state }, play }
    }

    /// The tiles that were seen to leave the rack.
    fn shown(&self) -> &[Tile] {
        self.play.as_ref().map_or(&[], Play::tiles)
    }

    /// What a rack would have kept, and how likely it was to make this move.
    fn weigh(&self, hidden: Rack, (generator, hand): &mut (MoveGenerator, Hand)) -> (Rack, f64) {
        let config = generator.config();
        let mut state = self.before.state;
        let rack = hidden.with(self.shown());
        state.racks[state.mover] = rack;
        let leave_value =
            |leave: &Rack| config.evaluation.leaves.as_ref().map_or(0, |leaves| leaves.of(leave));
        let (leave, equity) = match &self.play {
            Ok(play) if state.bag > 0 => (
                hidden,
                scoring::score(&self.before.board, play, &config.rules) * POINT
                    + leave_value(&hidden),
            ),
            // With the bag empty, players look so far ahead that a move says nothing.
            Ok(_) => return (hidden, 1.0),
            &Err(count) => {
                hand.hold(rack, Stage::of(&state, &config.rules), config);
                let picks = rack.picks().filter(|pick| pick.count_ones() as usize == count);
                let pick = picks.max_by_key(|&pick| hand.leave_value(pick)).unwrap_or(0);
                (rack.leave(pick), hand.leave_value(pick))
            }
        };
        let points = |equity: i32| f64::from(equity) / f64::from(POINT);
        let missed = generator
            .top_above(&state, 1, equity + 1)
            .first()
            .map_or(0, |best| best.equity - equity);
        let slack = if state.bag <= config.rules.rack { SLACK_NEAR_THE_END } else { SLACK };
        (
            leave,
            ((-points(missed) / slack).exp() + OVERSIGHT)
                * (HOARDING * points(leave_value(&leave))).exp(),
        )
    }
}

/// Up to `most` racks are tried, while less than `until` of the clock's limits is used.
pub struct Effort<'a> {
    pub most: usize,
    pub until: f64,
    pub clock: &'a Clock,
    pub seed: u64,
    pub threads: usize,
}

pub struct Inference {
    /// Each leave with its chance, likeliest first.
    pub leaves: Vec<(Rack, f64)>,
    pub trials: usize,
    /// The tiles of every leave that the position already shows, unless it shows more than a leave.
    known: Option<Rack>,
}

impl Inference {
    pub fn new(
        config: &GameConfig,
        position: &Position,
        last_move: &ObservedMove,
        known_bag: &KnownBag,
        Effort { most, until, clock, seed, threads }: Effort,
    ) -> Self {
        let (state, before) = (&position.state, &last_move.before.state);
        let seen = state.racks[state.waiter()];
        let hidden = before.held(before.mover) - last_move.shown().len();
        let known = Some(seen)
            .filter(|seen| seen.is_empty() || last_move.play.is_ok() && seen.len() <= hidden);
        let mut pool =
            without(&Vec::from_iter(position.unseen(&config.rules).tiles()), &known_bag.tiles);
        if known.is_none() {
            if seen.len() == state.held(state.waiter()) && last_move.play.is_ok() {
                pool.clear();
            }
            pool.extend(seen.iter());
            pool.sort();
        }
        let fixed = known.unwrap_or_default();
        let rng = &mut random::stream(seed, u64::MAX);
        let free = (hidden - fixed.len()).min(pool.len());
        let is_sampled = count_draws(&pool, free) > most as f64;
        let mut draws = if is_sampled {
            (0..most).map(|_| (Rack::from(&*pool.partial_shuffle(rng, free).0), 1.0)).collect()
        } else {
            every_draw(&pool, free)
        };
        draws.shuffle(rng);

        let jobs: Vec<_> = draws.chunks(TRIALS_PER_JOB).collect();
        let tools = (
            MoveGenerator::new(config.of_opponents(), &last_move.before.board, clock.deadline()),
            Hand::default(),
        );
        let weighed =
            share(&mut vec![tools; threads.min(jobs.len())], 0..jobs.len(), |tools, job| {
                let is_due = job == 0 || !clock.is_up() && clock.share_used() < until;
                let weigh = |&(draw, chance): &(Rack, f64)| {
                    (last_move.weigh(fixed.with(&draw), tools), chance)
                };
                jobs[job].iter().filter(|_| is_due).map(weigh).collect::<Vec<_>>()
            });
        let weighed = weighed.concat();
        let is_partial = is_sampled || weighed.len() < draws.len();
        let likeliest = weighed.iter().map(|((_, likelihood), _)| *likelihood).fold(0.0, f64::max);
        let thinning =
            if is_partial { ORDINARY_LEAVES * likeliest / weighed.len() as f64 } else { 0.0 };

        let mut chances = BTreeMap::<Rack, f64>::new();
        for &((leave, likelihood), chance) in &weighed {
            *chances.entry(leave).or_default() += chance * (likelihood + thinning);
        }
        let total: f64 = chances.values().sum();
        let mut leaves: Vec<_> =
            chances.into_iter().map(|(leave, chance)| (leave, chance / total)).collect();
        leaves.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { leaves, trials: weighed.len(), known }
    }

    /// What it adds to the position's own knowledge, if anything.
    pub fn belief(&self) -> Option<Belief> {
        let known = self.known?;
        Some(self.leaves.iter().map(|&(leave, chance)| (leave.without(&known), chance)).collect())
    }
}
