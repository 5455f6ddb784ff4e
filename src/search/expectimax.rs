//! Looking ahead for one player, against chance alone.

use smallvec::SmallVec;

use super::clock::{Clock, Meter, OutOfTime};
use super::deepening::Deepening;
use super::sharing::share;
use super::table::{Entry, TranspositionTable};

/// A position in a game for one player. Its value is what the player can expect yet to score.
pub trait Solitaire: Copy + Send + Sync {
    type Move: Copy + Send + Sync;

    /// Equal for positions that have the same future.
    fn key(&self) -> u64;
    /// Every move that could be the best. There are none once the game is over.
    fn moves(&self) -> SmallVec<[Self::Move; 2]>;
    /// What a move scores, and how much depth it uses.
    fn terms(choice: Self::Move) -> (f64, u8);
    /// The positions that a move may lead to, with their chances.
    fn outcomes(&self, choice: Self::Move) -> impl Iterator<Item = (Self, f64)>;
    /// A guess at the value, for the horizon. `None` where it takes the moves to tell.
    fn estimate(&self) -> Option<f64>;
    /// How far a move may seem to be behind the best, and still be searched this deep.
    fn margin(&self, depth: u8) -> f64;
}

#[derive(Clone, Copy, Debug)]
struct Found {
    value: f64,
    /// Whether it rests on no estimate and no narrowing.
    proven: bool,
}

struct Expectimax<'a> {
    table: &'a TranspositionTable,
    meter: Meter<'a>,
    width: usize,
}

impl Expectimax<'_> {
    fn after<G: Solitaire>(
        &mut self,
        game: &G,
        choice: G::Move,
        depth: u8,
    ) -> Result<Found, OutOfTime> {
        let (score, cost) = G::terms(choice);
        let mut mean = Found { value: score, proven: true };
        for (next, chance) in game.outcomes(choice) {
            let found = self.best(&next, depth.saturating_sub(cost))?;
            mean = Found {
                value: mean.value + chance * found.value,
                proven: mean.proven && found.proven,
            };
        }
        Ok(mean)
    }

    fn best<G: Solitaire>(&mut self, game: &G, depth: u8) -> Result<Found, OutOfTime> {
        self.meter.count_node();
        if let Some(value) = (depth == 0).then(|| game.estimate()).flatten() {
            return Ok(Found { value, proven: false });
        }
        let key = game.key();
        // A deeper guess would not compare fairly with its neighbours, so only an equal one serves.
        if let Some(entry) =
            self.table.get(key).filter(|entry| entry.proven || entry.depth == depth)
        {
            return Ok(Found { value: f64::from_bits(entry.best as u64), proven: entry.proven });
        }
        self.meter.check()?;
        let mut moves = game.moves();
        let mut best = Found { value: if moves.is_empty() { 0.0 } else { f64::MIN }, proven: true };
        if moves.len() > 1 && depth > G::terms(moves[0]).1 && game.margin(depth).is_finite() {
            best.proven = self.narrow(game, &mut moves, depth)?;
        }
        self.width = self.width.max(moves.len());
        for choice in moves {
            let found = self.after(game, choice, depth)?;
            best =
                Found { value: best.value.max(found.value), proven: best.proven && found.proven };
        }
        let bits = best.value.to_bits().into();
        let proven = best.proven;
        let entry = Entry {
            value: 0,
            at_least: true,
            at_most: true,
            proven,
            depth,
            effort: depth,
            best: bits,
        };
        self.table.put(key, entry);
        Ok(best)
    }

    /// Drops the moves that look beaten at a glance. Returns whether all were kept.
    fn narrow<G: Solitaire>(
        &mut self,
        game: &G,
        moves: &mut SmallVec<[G::Move; 2]>,
        depth: u8,
    ) -> Result<bool, OutOfTime> {
        let glances = moves.iter().map(|&choice| Ok(self.after(game, choice, 0)?.value));
        let values: SmallVec<[f64; 8]> = glances.collect::<Result<_, _>>()?;
        let least = values.iter().copied().fold(f64::MIN, f64::max) - game.margin(depth);
        let mut kept = values.iter().map(|&value| value >= least);
        moves.retain(|_| kept.next() == Some(true));
        if moves.len() < values.len() {
            self.meter.count_cutoff();
        }
        Ok(moves.len() == values.len())
    }
}

/// Deepens the search over the moves at the root.
pub struct Planner<'a, G: Solitaire> {
    game: G,
    table: &'a TranspositionTable,
    threads: usize,
    /// Each move, whether it must be searched in any case, and its value. The best comes first.
    ranking: Vec<(G::Move, bool, f64)>,
    depth: u8,
    most_depth: u8,
    proven: bool,
}

impl<'a, G: Solitaire> Planner<'a, G> {
    pub fn new(
        game: G,
        moves: Vec<(G::Move, bool)>,
        depth: Option<u32>,
        table: &'a TranspositionTable,
        threads: usize,
    ) -> Self {
        let ranking = moves.into_iter().map(|(choice, pinned)| (choice, pinned, 0.0)).collect();
        let most_depth = depth.and_then(|depth| depth.try_into().ok()).unwrap_or(u8::MAX);
        Self { game, table, threads, ranking, depth: 0, most_depth, proven: false }
    }

    /// Each move with its value, best first.
    pub fn ranking(&self) -> impl Iterator<Item = (G::Move, f64)> {
        self.ranking.iter().map(|&(choice, _, value)| (choice, value))
    }

    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

impl<G: Solitaire> Deepening for Planner<'_, G> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let game = self.game;
        let depth = self.depth + 1;
        let lead = self.ranking.first()?.2;
        // The first iteration is quick, and without it there would be no answer.
        let unhurried = clock.without_limits();
        let clock = if depth == 1 { &unhurried } else { clock };
        let is_live = |&index: &usize| {
            let (_, pinned, value) = self.ranking[index];
            index < 2 || pinned || value >= lead - game.margin(depth)
        };
        let outcomes = |index: usize| {
            game.outcomes(self.ranking[index].0).map(move |outcome| (index, outcome))
        };
        let jobs: Vec<_> = (0..self.ranking.len()).filter(is_live).flat_map(outcomes).collect();
        let results = share(&mut vec![(); self.threads], 0..jobs.len(), |(), job| {
            let (index, (next, _)) = jobs[job];
            let mut search = Expectimax { table: self.table, meter: clock.meter(), width: 0 };
            let found = search.best(&next, depth - G::terms(self.ranking[index].0).1);
            found.map(|found| (found, search.width))
        });

        let mut values = vec![None; self.ranking.len()];
        let mut proven = true;
        let mut width = 0;
        for (&(index, (_, chance)), result) in jobs.iter().zip(results) {
            let (found, widest) = result.ok()?;
            *values[index].get_or_insert(G::terms(self.ranking[index].0).0) += chance * found.value;
            (proven, width) = (proven && found.proven, width.max(widest));
        }
        self.depth = depth;
        self.proven = proven && values.iter().all(Option::is_some);
        // A move that was left out keeps its distance to the last leader.
        let shift = values[0]? - lead;
        self.ranking
            .iter_mut()
            .zip(values)
            .for_each(|(row, value)| row.2 = value.unwrap_or(row.2 + shift));
        self.ranking.sort_by(|a, b| b.2.total_cmp(&a.2));
        Some((depth.into(), width))
    }

    fn is_done(&self) -> bool {
        self.proven || self.depth >= self.most_depth || self.ranking.is_empty()
    }
}
