//! Proves which move of a pre-endgame wins the most draws.
//!
//! Each round searches two plies deeper. The leader is searched in every draw. Any other move is
//! searched only until it is proven to lose as many, and first where it seems to lose worst.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::win_search::{Share, TINY, WinSearch, deal_after, draws_of};
use super::worlds::Worlds;
use crate::crossword::{Deal, GameConfig, Rack, ScoredMove};
use crate::search::{ByDraw, Clock, Deepening, Value, share_with_help};

/// The plies of an endgame in the first round.
const FIRST_PLIES: u8 = 4;
/// The likeliest moves are settled first, for up to so many plies. The better the leader that they
/// give, the fewer draws must each of the rest be proven to lose.
const LIKELIEST: usize = 24;
const PLIES_ALONE: u8 = 8;
/// So many moves that seem just as good as an unproven leader are searched too: one may be easier.
const RIVALS: usize = 4;

/// One move in one world, after one draw.
#[derive(Clone, Copy)]
struct Trial {
    world: u16,
    drawn: Rack,
    /// The chance of both the world and the draw.
    chance: f64,
    share: Share,
    /// The final lead after a greedy finish, and the plies that have been searched since.
    guess: i32,
    plies: u8,
}

/// A move at the root, and what is known of it.
pub struct Contender {
    pub choice: ScoredMove,
    /// Whether its share is wanted even if it is not the best.
    pub is_pinned: bool,
    /// By world and draw. There are none before its first turn, or once it is beaten for good.
    trials: Vec<Trial>,
    is_beaten: bool,
}

impl Contender {
    /// Its share of the wins if each trial that is not proven turned out as `unproven` says.
    fn share_if(&self, unproven: impl Fn(f64) -> f64) -> f64 {
        let won = |Share { won, is_proven }| if is_proven { won } else { unproven(won) };
        self.trials.iter().map(|trial| trial.chance * won(trial.share)).sum()
    }

    fn estimate(&self) -> f64 {
        self.share_if(|won| won)
    }

    fn ceiling(&self) -> f64 {
        if self.trials.is_empty() { 1.0 } else { self.share_if(|_| 1.0) }
    }

    pub fn is_exact(&self) -> bool {
        !self.trials.is_empty() && self.trials.iter().all(|trial| trial.share.is_proven)
    }

    /// Whether every draw has been searched at all.
    pub fn is_searched(&self) -> bool {
        !self.trials.is_empty() && self.trials.iter().all(|trial| trial.plies > 0)
    }

    /// Its value in each world and draw, from a lead of `spread`. The gain is only a greedy finish's.
    pub fn outcomes(&self, worlds: &Worlds, spread: i32) -> Vec<ByDraw> {
        let value = |trial: &Trial| {
            let chance = trial.chance / worlds.bag(trial.world.into()).1;
            (Value::new(trial.share.won, (trial.guess - spread).into()), chance)
        };
        self.trials
            .chunk_by(|a, b| a.world == b.world)
            .map(|draws| draws.iter().map(value).collect())
            .collect()
    }
}

pub struct WinProver<'a> {
    config: &'a GameConfig,
    workers: Vec<WinSearch<'a>>,
    /// Each world with its chance.
    deals: Vec<(Deal, f64)>,
    /// The leader comes first.
    pub contenders: Vec<Contender>,
    /// How many of them the next round takes, and its plies.
    breadth: usize,
    plies: u8,
}

/// What the threads of one round share.
struct Round<'a> {
    config: &'a GameConfig,
    deals: &'a [(Deal, f64)],
    plies: u8,
    /// The bits of the highest share that has been found, which order as the shares do.
    bar: AtomicU64,
}

impl<'a> WinProver<'a> {
    /// `moves` are the likeliest first, each with whether its share is wanted in any case.
    pub fn new(
        config: &'a GameConfig,
        workers: Vec<WinSearch<'a>>,
        worlds: &Worlds,
        moves: Vec<(ScoredMove, bool)>,
    ) -> Self {
        let deal = |world| (worlds.deal(world).0, worlds.bag(world).1);
        let deals = (0..worlds.count().unwrap_or(0)).map(deal).collect();
        let contender = |(choice, is_pinned)| Contender {
            choice,
            is_pinned,
            trials: Vec::new(),
            is_beaten: false,
        };
        let breadth = moves.len().min(LIKELIEST);
        let contenders = moves.into_iter().map(contender).collect();
        Self { config, workers, deals, contenders, breadth, plies: FIRST_PLIES }
    }

    /// Whether the leader's share is exact, and no move wins more.
    pub fn is_proven(&self) -> bool {
        self.is_proven_among(self.contenders.len())
    }

    fn is_proven_among(&self, first: usize) -> bool {
        let is_settled = |other: &Contender| other.is_beaten || other.is_exact();
        self.contenders[0].is_exact() && self.contenders[1..first].iter().all(is_settled)
    }

    /// Puts the best of the moves that have been searched first, and forgets those that are beaten.
    fn rank(&mut self) {
        self.contenders.sort_by_cached_key(|contender| {
            let share = (contender.estimate() / TINY.sqrt()).round() as i64;
            std::cmp::Reverse(contender.is_searched().then_some((share, contender.is_exact())))
        });
        if self.contenders[0].trials.is_empty() {
            return;
        }
        let floor = self.contenders[0].share_if(|_| 0.0);
        for other in &mut self.contenders[1..] {
            if !other.is_pinned && !other.is_exact() && other.ceiling() <= floor + TINY {
                (other.is_beaten, other.trials) = (true, Vec::new());
            }
        }
    }
}

impl Round<'_> {
    fn bar(&self) -> f64 {
        f64::from_bits(self.bar.load(Relaxed))
    }

    /// A move's trials, each with the result of a greedy finish.
    fn first_trials(
        &self,
        search: &mut WinSearch,
        choice: &ScoredMove,
        clock: &Clock,
    ) -> Option<Vec<Trial>> {
        let mut trials = Vec::new();
        search.push(choice);
        for (world, (deal, chance)) in (0..).zip(self.deals) {
            for (drawn, of_draw) in
                draws_of(deal, choice).into_iter().take_while(|_| !clock.is_up())
            {
                clock.count_node();
                let guess = search.greedy_lead(deal_after(deal, choice, &drawn, self.config));
                let share = Share::of_lead(guess, false);
                trials.push(Trial {
                    world,
                    drawn,
                    chance: chance * of_draw,
                    share,
                    guess,
                    plies: 0,
                });
            }
        }
        search.pop();
        (!clock.is_up()).then_some(trials)
    }

    /// A trial after a search of so many plies.
    fn deepened(
        &self,
        search: &mut WinSearch,
        choice: &ScoredMove,
        trial: Trial,
        plies: u8,
        clock: &Clock,
    ) -> Option<Trial> {
        let deal =
            deal_after(&self.deals[usize::from(trial.world)].0, choice, &trial.drawn, self.config);
        // What has been searched is a better guess at the winner than the greedy finish.
        let guess = if trial.share.won > 0.5 { trial.guess.max(1) } else { trial.guess.min(-1) };
        search.push(choice);
        let share = search.share(&deal, guess, plies, clock);
        search.pop();
        Some(Trial { share: share?, plies, ..trial })
    }

    /// The trial to search next in a move that is not the leader, if it needs any in this round.
    fn next_trial(&self, contender: &Contender, is_rival: bool) -> Option<usize> {
        let bar = if contender.is_pinned {
            -1.0
        } else {
            self.bar() + if is_rival { -TINY } else { TINY }
        };
        if contender.ceiling() <= bar {
            return None;
        }
        let may_lead = contender.estimate() > bar;
        let is_won = |trial: &Trial| trial.share.won > 1.0 - TINY;
        let is_due = |trial: &Trial| {
            !trial.share.is_proven && trial.plies < self.plies && (may_lead || !is_won(trial))
        };
        let due = contender.trials.iter().enumerate().filter(|(_, trial)| is_due(trial));
        due.min_by_key(|(_, trial)| (is_won(trial), trial.plies, trial.guess))
            .map(|(index, _)| index)
    }

    /// Searches a move until it seems no better than the leader, or else takes its place. Other threads
    /// may join in, and what each finds goes into the same contender.
    fn challenge(
        &self,
        search: &mut WinSearch,
        contender: &Mutex<&mut Contender>,
        (is_rival, is_helper): (bool, bool),
        clock: &Clock,
    ) -> Option<()> {
        let lock = || contender.lock().unwrap_or_else(PoisonError::into_inner);
        let choice = {
            let mut contender = lock();
            if contender.trials.is_empty()
                && (contender.is_pinned || is_rival || self.bar() < 1.0 - TINY)
                && !is_helper
            {
                contender.trials = self.first_trials(search, &contender.choice, clock)?;
            }
            contender.choice
        };
        loop {
            let contender = lock();
            let Some(index) = self.next_trial(&contender, is_rival) else {
                if contender.is_searched() {
                    self.bar.fetch_max(contender.estimate().abs().to_bits(), Relaxed);
                }
                return Some(());
            };
            let trial = contender.trials[index];
            drop(contender);
            let plies = trial.plies.saturating_add(2).max(FIRST_PLIES);
            let trial = self.deepened(search, &choice, trial, plies, clock)?;
            let known = &mut lock().trials[index];
            if !known.share.is_proven && (trial.share.is_proven || trial.plies > known.plies) {
                *known = trial;
            }
        }
    }
}

impl Deepening for WinProver<'_> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let Self { config, workers, deals, contenders, breadth, plies } = self;
        let round = Round { config, deals, plies: *plies, bar: AtomicU64::new(0) };
        let (leader, others) = contenders[..*breadth].split_first_mut()?;
        if leader.trials.is_empty() {
            leader.trials = round.first_trials(&mut workers[0], &leader.choice, clock)?;
        }
        let is_due = |trial: &Trial| !trial.share.is_proven && trial.plies < *plies;
        let open: Vec<_> =
            (0..leader.trials.len()).filter(|&index| is_due(&leader.trials[index])).collect();
        let deepened = share_with_help(workers, 0..open.len(), clock, |search, job, _, clock| {
            round.deepened(search, &leader.choice, leader.trials[open[job]], *plies, clock)
        });
        for (&index, trial) in open.iter().zip(deepened) {
            leader.trials[index] = trial.unwrap_or(leader.trials[index]);
        }
        round.bar.store(leader.estimate().abs().to_bits(), Relaxed);

        let rivals = if leader.is_exact() || *plies == FIRST_PLIES { 0 } else { RIVALS };
        let others: Vec<_> =
            others.iter_mut().filter(|other| !other.is_beaten).map(Mutex::new).collect();
        share_with_help(workers, 0..others.len(), clock, |search, job, is_helper, clock| {
            round.challenge(search, &others[job], (job < rivals, is_helper), clock)
        });
        drop(others);
        let searched = *plies;
        *plies = searched.saturating_add(2);
        self.rank();
        let all = self.contenders.len();
        if self.breadth < all && (searched >= PLIES_ALONE || self.is_proven_among(self.breadth)) {
            (self.breadth, self.plies) = (all, FIRST_PLIES);
        }
        Some((searched.into(), 0))
    }

    fn is_done(&self) -> bool {
        self.plies == u8::MAX || self.is_proven()
    }
}
