//! What the opponent's last move says about the tiles that they kept.
//!
//! A leave is likely if, with it on the rack, the move was the best or close to it; and if that rack
//! holds a leave that fits the opponent's turn before.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;

use super::ObservedMove;
use super::observed::Witness;
use super::worlds::Belief;
use crate::crossword::known_bag::{KnownBag, without};
use crate::crossword::pool::{count_draws, every_draw};
use crate::crossword::tile::KINDS;
use crate::crossword::{GameConfig, MAX_RACK, POINT, Position, Rack};
use crate::random;
use crate::search::{Clock, share};

/// Good tiles are kept from turn to turn, so each point of a leave makes it this much likelier.
const HOARDING: f64 = 0.025;
/// A sample is thinned with so many ordinary leaves, lest a few lucky ones decide everything.
const ORDINARY_LEAVES: f64 = 1.5;
const TRIALS_PER_JOB: usize = 16;

/// One trial in so many goes to the turn before the last, but no fewer or more than these.
const TRIALS_PER_EARLIER_TRIAL: usize = 3;
const EARLIER_TRIALS: RangeInclusive<usize> = 60..=600;
/// A tile's odds start from so many trials in which it was as likely as any.
const EVEN_TRIALS: f64 = 6.0;

/// By kind of tile, how many times likelier than chance it is to have been kept on some turn.
struct KeptOdds {
    odds: [f64; KINDS],
    /// How many tiles were kept.
    count: usize,
}

impl KeptOdds {
    /// Learns them from trials of these leaves.
    fn new(count: usize, trials: impl Iterator<Item = (Rack, f64)>) -> Self {
        let trials = Vec::from_iter(trials);
        let mean =
            trials.iter().map(|(_, likelihood)| likelihood).sum::<f64>() / trials.len() as f64;
        let mut sums = [(EVEN_TRIALS, EVEN_TRIALS); KINDS];
        for (leave, likelihood) in trials {
            for tile in leave.iter() {
                let (sum, seen) = sums[tile.kind()];
                sums[tile.kind()] = (sum + likelihood / mean, seen + 1.0);
            }
        }
        Self { odds: sums.map(|(sum, seen)| sum / seen), count }
    }

    /// How well the next turn's rack fits: the sum of the odds of each leave that it holds.
    fn of_rack(&self, rack: Rack) -> f64 {
        let mut by_size = [0.0; MAX_RACK + 1];
        by_size[0] = 1.0;
        for tile in rack.iter() {
            for size in (1..=self.count).rev() {
                by_size[size] += by_size[size - 1] * self.odds[tile.kind()];
            }
        }
        by_size[self.count]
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
        let (state, hidden) = (&position.state, last_move.hidden());
        let seen = state.racks[state.waiter()];
        let known = Some(seen)
            .filter(|seen| seen.is_empty() || last_move.is_play() && seen.len() <= hidden);
        let mut pool =
            without(&Vec::from_iter(position.unseen(&config.rules).tiles()), &known_bag.tiles);
        if known.is_none() {
            if seen.len() == state.held(state.waiter()) && last_move.is_play() {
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
        let witness = |observed| Witness::new(observed, config.of_opponents(), clock.deadline());
        let is_before = |share| !clock.is_up() && clock.share_used() < share;
        let earlier_trials = (most / TRIALS_PER_EARLIER_TRIAL).min(*EARLIER_TRIALS.end());
        let earlier = last_move.earlier().filter(|earlier| {
            let fits = earlier.hidden() <= fixed.len() + free + last_move.shown().len();
            fits && free > 0 && EARLIER_TRIALS.contains(&earlier_trials)
        });
        let kept_before = earlier.map(|earlier| {
            let (mut witness, count) = (witness(earlier), earlier.hidden());
            let until = until.min(1.0) / TRIALS_PER_EARLIER_TRIAL as f64;
            let trial = |_| {
                let drawn = &*pool.partial_shuffle(rng, free).0;
                let mut rack = [&fixed, drawn, last_move.shown()].concat();
                witness.weigh(Rack::from(&*rack.partial_shuffle(rng, count).0))
            };
            KeptOdds::new(count, (0..earlier_trials).take_while(|_| is_before(until)).map(trial))
        });
        let weighed = share(
            &mut vec![witness(last_move); threads.min(jobs.len())],
            0..jobs.len(),
            |witness, job| {
                let is_due = job == 0 || is_before(until);
                let weigh = |&(draw, chance): &(Rack, f64)| {
                    let (leave, likelihood) = witness.weigh(fixed.with(&draw));
                    let rack = fixed.with(&draw).with(last_move.shown());
                    let fit = kept_before.as_ref().map_or(1.0, |odds| odds.of_rack(rack));
                    let worth = config.evaluation.leaves.as_ref().map_or(0, |all| all.of(&leave));
                    let hoarding = (HOARDING * f64::from(worth) / f64::from(POINT)).exp();
                    ((leave, likelihood * fit * hoarding), chance)
                };
                jobs[job].iter().filter(|_| is_due).map(weigh).collect::<Vec<_>>()
            },
        );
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
