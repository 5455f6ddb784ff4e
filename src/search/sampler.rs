//! Ranks candidates by their mean over worlds, in rounds that grow deeper and wider.

use super::clock::{Clock, OutOfTime};
use super::deepening::Deepening;
use super::expectiminimax::{Chance, Expectiminimax};
use super::schedule::{Plan, Round};
use super::sharing::share;
use super::tally::{Estimate, Tally};
use super::value::{ByDraw, Value};

/// The fewest worlds whose standard errors may drop a move, and may end the search.
const WORLDS_TO_DROP: usize = 4;
const WORLDS_TO_END: usize = 64;
/// Moves closer than this are as good as each other, or two equals would never be told apart.
const INDIFFERENCE: f64 = 0.0005;

/// A game in which the mover cannot see everything. A world is one way that it may all lie.
pub trait Hidden: Chance {
    /// How many worlds there are, if they are few enough to visit each.
    fn world_count(&self) -> Option<usize>;
    /// Sets up the world with this number, and returns its weight. Weights average 1.
    fn enter(&mut self, world: usize) -> f64;
    /// What the draws that were met since the last call gave the root's mover above their due. Over
    /// all worlds it must average zero.
    fn take_luck(&mut self) -> Value {
        Value::default()
    }
    /// From now on, a close ending is worth a search of its own.
    fn search_endings(&mut self) {}
    /// Moves are tried in the order of this number, so that the game may reuse its work for like ones.
    fn likeness(_choice: Self::Move) -> u32 {
        0
    }
    /// How many worlds a move's prior counts for in its mean, so that a short search is no worse
    /// than none.
    fn prior_weight(&self) -> f64;
    /// What a move promises without lookahead.
    fn prior(&self, choice: Self::Move) -> Value;
}

/// How far a search over sampled worlds came.
pub struct Checkpoint<M> {
    estimates: Vec<(M, Estimate)>,
    worlds: usize,
    round: usize,
}

pub struct Sampler<G: Hidden> {
    workers: Vec<G>,
    /// Each candidate, and whether it must be searched to the end.
    candidates: Vec<(G::Move, bool)>,
    plan: Plan,
    world_count: Option<usize>,
    tally: Tally,
    /// The worlds before this one were an earlier search's.
    first_world: usize,
    /// Each candidate's latest result in each world that it has met, of those enumerated or kept.
    outcomes: Vec<Vec<ByDraw>>,
    rounds: usize,
    pairs: u64,
    done: bool,
}

impl<G: Hidden> Sampler<G> {
    pub fn new(game: G, candidates: Vec<(G::Move, bool)>, plan: Plan, threads: usize) -> Self {
        let priors = candidates.iter().map(|&(choice, _)| game.prior(choice)).collect();
        let world_count = game.world_count();
        let prior_weight =
            if plan.narrowing || world_count.is_some() { game.prior_weight() } else { 0.0 };
        let tally = Tally::new(priors, prior_weight, world_count);
        let workers = vec![game; threads];
        let outcomes = vec![Vec::new(); candidates.len()];
        Self {
            workers,
            candidates,
            plan,
            world_count,
            tally,
            first_world: 0,
            outcomes,
            rounds: 0,
            pairs: 0,
            done: false,
        }
    }

    /// There is none for enumerated worlds, each pass over which starts again.
    pub fn checkpoint(&self) -> Option<Checkpoint<G::Move>> {
        self.world_count.is_none().then(|| Checkpoint {
            estimates: self.estimates().collect(),
            worlds: self.first_world + self.tally.worlds(),
            round: self.rounds.saturating_sub(1),
        })
    }

    /// Goes on from there in new worlds. Candidates may have come and gone.
    pub fn resume(&mut self, checkpoint: &Checkpoint<G::Move>) {
        let earlier = |(choice, _): &(G::Move, bool)| {
            checkpoint.estimates.iter().find(|(known, _)| known == choice).map(|&(_, found)| found)
        };
        if let Some(anchor) =
            self.tally.resume(&Vec::from_iter(self.candidates.iter().map(earlier)))
        {
            self.candidates[anchor].1 = true;
        }
        (self.first_world, self.rounds) = (checkpoint.worlds, checkpoint.round);
    }

    /// The number of the first world that it searches.
    pub fn first_world(&self) -> usize {
        self.first_world
    }

    fn estimates(&self) -> impl Iterator<Item = (G::Move, Estimate)> {
        let standing = |index: usize| (self.candidates[index].0, self.tally.estimate(index));
        self.tally.ranking().into_iter().map(standing)
    }

    /// Every candidate, best first. The chances of all give up what the first owes to being picked.
    pub fn ranking(&self) -> impl Iterator<Item = (G::Move, Estimate)> {
        let curse = self.tally.winners_curse();
        let cured = move |found: Estimate| Estimate { mean: found.mean - curse, ..found };
        self.estimates().map(move |(choice, found)| (choice, cured(found)))
    }

    /// A candidate's results in the enumerated or kept worlds, from the first as far as it has come.
    pub fn outcomes(&self, choice: G::Move) -> &[ByDraw] {
        let index = self.candidates.iter().position(|candidate| candidate.0 == choice);
        index.map_or(&[], |index| &self.outcomes[index])
    }

    /// How many worlds come next. It depends on no timing, so results do not either.
    fn batch_size(&mut self) -> usize {
        let seen = self.tally.worlds();
        let live = self.tally.live().len() as u64;
        // Threads wait for each other between batches, so those are small only to drop moves soon.
        let is_watched = self.plan.narrowing || self.plan.certainty.is_some();
        let usual = (seen / 8 * 2).clamp(if is_watched { 4 } else { 64 }, 256);
        let size = usual.min(self.world_count.map_or(usize::MAX, |all| all - seen));
        let left = self.plan.pairs.map_or(u64::MAX, |pairs| pairs.saturating_sub(self.pairs));
        if left >= live {
            return size.min((left / live).try_into().unwrap_or(size));
        }
        if left == 0 || !self.plan.narrowing {
            return usize::from(self.pairs == 0);
        }
        // The last few pairs go to the best candidates.
        let contenders = self.tally.contenders();
        for &index in &contenders[left as usize..] {
            self.tally.drop_behind(contenders[0], index);
        }
        1
    }

    /// Tries each live candidate in the next worlds. A world that is cut short counts for nothing.
    fn run_batch(&mut self, size: usize, round: Round, clock: &Clock) {
        let live = self.tally.live().iter().map(|&index| self.candidates[index].0);
        let mut moves: Vec<_> = live.enumerate().collect();
        moves.sort_by_key(|&(_, choice)| G::likeness(choice));
        let first = self.first_world + self.tally.worlds();
        let worlds = share(&mut self.workers, first..first + size, |game, world| {
            let meter = clock.meter();
            meter.check()?;
            let weight = game.enter(world);
            let mut search =
                Expectiminimax { game, meter, width: round.width, guesses: round.guesses };
            let mut results = vec![(ByDraw::new(), Value::default()); moves.len()];
            for &(place, choice) in &moves {
                let (found, luck) = (search.by_draw(choice, round.depth), search.game.take_luck());
                results[place] = (found?, luck);
            }
            Ok::<_, OutOfTime>((weight, results))
        });
        for (weight, results) in worlds.into_iter().map_while(Result::ok) {
            let world = self.tally.worlds();
            let fair = |(&index, (found, luck)): (&usize, &(ByDraw, Value))| {
                Value::mean(found) - *luck - self.luck_in_last_pass(index, world)
            };
            let fair = Vec::from_iter(self.tally.live().iter().zip(&results).map(fair));
            self.tally.add(weight, &fair);
            self.pairs += results.len() as u64;
            let is_kept = self.world_count.is_some() || world < self.plan.kept_worlds;
            for (&index, (result, _)) in self.tally.live().iter().zip(results).filter(|_| is_kept) {
                let outcomes = &mut self.outcomes[index];
                outcomes.splice(world..outcomes.len().min(world + 1), [result]);
            }
        }
    }

    /// How much better than in all worlds a candidate did in this one, if it has met it before. With
    /// that taken out, a pass that is cut short corrects the one before it, and does not replace it.
    fn luck_in_last_pass(&self, index: usize, world: usize) -> Value {
        let earlier = self.outcomes[index].get(world);
        earlier.map_or(Value::default(), |found| Value::mean(found) - self.tally.prior(index))
    }

    fn narrow(&mut self) {
        // A shallow pass over enumerated worlds is exact about the wrong thing, so more survive it.
        let spared = if self.world_count.is_some() { 6 } else { 2 };
        let contenders = self.tally.contenders();
        let deficits = self.tally.deficits(contenders[0], &contenders[1..]);
        for (&index, deficit) in contenders[1..].iter().zip(deficits).skip(spared - 1) {
            if !self.candidates[index].1 && deficit >= self.plan.sigmas_to_drop() {
                self.tally.drop_behind(contenders[0], index);
            }
        }
    }

    fn is_certain(&self) -> bool {
        let contenders = self.tally.contenders();
        self.plan.certainty.is_some_and(|sigmas| {
            let beaten = |&other| self.tally.beats(contenders[0], other, sigmas, INDIFFERENCE);
            let enough = self.world_count.unwrap_or(usize::MAX).min(WORLDS_TO_END);
            self.tally.worlds() >= enough && contenders[1..].iter().all(beaten)
        })
    }
}

impl<G: Hidden> Deepening for Sampler<G> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let Some(round) = self.plan.round(self.rounds, self.world_count.is_some()) else {
            self.done = true;
            return None;
        };
        if self.world_count.is_some() {
            self.tally.start_over();
        }
        if round.searches_endings {
            self.workers.iter_mut().for_each(G::search_endings);
        }
        let before = self.pairs;
        loop {
            let size = self.batch_size();
            self.run_batch(size, round, clock);
            if self.plan.narrowing && self.tally.worlds() >= WORLDS_TO_DROP {
                self.narrow();
            }
            self.done = size == 0 || self.is_certain();
            let of_pairs = self.plan.pairs.map_or(0.0, |pairs| self.pairs as f64 / pairs as f64);
            let spent = self.pairs - before >= round.pairs
                || clock.share_used().max(of_pairs) >= round.until_share
                || self.world_count == Some(self.tally.worlds());
            if self.done || spent || clock.is_up() {
                self.rounds += usize::from(self.pairs > before);
                return (self.pairs > before).then_some((round.depth, round.width));
            }
        }
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
