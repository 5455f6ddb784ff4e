//! Fits leave values to self-play.
//!
//! Random racks are tried on the boards of self-play games. A leave is worth the mean equity of
//! the racks that hold it, less that of all racks. Those equities use the last fit, so each
//! generation looks one turn further.

use rand::seq::SliceRandom;

use super::{Batch, chances};
use crate::crossword::eval::{Leaves, Multisets, Stage, WinTable};
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{Deal, GameConfig, MAX_RACK, POINT, Rack, Rules, SelfPlayer, Tile};
use crate::random::{self, Rng};
use crate::search::share;

const RACKS_PER_BOARD: usize = 32;
/// Each generation's share of the games. The early ones only need to get close.
const GENERATIONS: [f64; 7] = [0.02, 0.02, 0.03, 0.05, 0.08, 0.15, 0.65];
/// About the variance of a rack's equity, in points, given some of its tiles.
const NOISE: f64 = 400.0;
/// A game in which no racks are tried is quick, so the winning chances get this many times as many.
const GAMES_FOR_CHANCES: usize = 4;
/// The share of a limited time that goes to the leaves. The winning chances get the rest.
const TIME_FOR_LEAVES: f64 = 0.9;

/// Whole numbers, so that their order of adding does not matter.
#[derive(Clone, Copy, Default)]
struct Sums {
    count: i64,
    sum: i64,
}

impl Sums {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
    }

    fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }
}

#[derive(Clone)]
struct Observations {
    /// By the number of a set of tiles: the equities of the racks that held it.
    equities: Vec<Sums>,
}

impl Observations {
    fn new(sets: &Multisets) -> Self {
        Self { equities: vec![Sums::default(); sets.len()] }
    }

    fn merge(mut self, other: Self) -> Self {
        self.equities.iter_mut().zip(other.equities).for_each(|(a, b)| a.add(b));
        self
    }

    fn watch_game(&mut self, player: &mut SelfPlayer, sets: &Multisets, rng: &mut Rng) {
        player.play_watched(rng, |generator, deal, rng| {
            if deal.state.bag > 0 {
                self.try_racks(generator, deal, sets, rng);
            }
        });
    }

    /// The racks come from the whole set, so that a tile is not credited with the boards on which
    /// it tends to be left.
    fn try_racks(
        &mut self,
        generator: &mut MoveGenerator,
        deal: &Deal,
        sets: &Multisets,
        rng: &mut Rng,
    ) {
        let rules = &generator.config().rules;
        let mut tiles: Vec<Tile> = rules.tiles.all.tiles().collect();
        let tried: [(Rack, i64); RACKS_PER_BOARD] = std::array::from_fn(|_| {
            let rack = Rack::from(&*tiles.partial_shuffle(rng, rules.rack).0);
            let best =
                generator.above(rack, Stage::Drawing, deal.state.exchangeable(rules), 1, i32::MIN);
            (rack, best[0].equity.into())
        });
        let total: i64 = tried.iter().map(|(_, equity)| equity).sum();
        let numbers = &mut [0; 1 << MAX_RACK][..1 << rules.rack];
        for (rack, equity) in tried {
            let others = (total - equity) / (RACKS_PER_BOARD as i64 - 1);
            sets.number_each(&rack, numbers);
            for (slots, &number) in numbers.iter().enumerate() {
                if slots.count_ones() as usize <= sets.order {
                    self.equities[number as usize].add(Sums { count: 1, sum: equity - others });
                }
            }
        }
    }

    /// Smaller sets first, each term takes up what they leave unexplained, as far as its number of
    /// racks lets that be told from noise.
    fn leaves(&self, name: &str, sets: &Multisets, rules: &Rules) -> Leaves {
        let mut leaves = Leaves::blank(name, rules);
        for size in 1..=sets.order {
            let unexplained = |set: Rack| {
                let seen = self.equities[sets.number(&set)];
                let points = (seen.mean() - f64::from(leaves.of(&set))) / f64::from(POINT);
                (seen.count > 0).then_some((set, seen.count as f64, points))
            };
            let rows: Vec<_> =
                sets.of_size(size, rules).into_iter().filter_map(unexplained).collect();
            let excess: f64 =
                rows.iter().map(|(_, count, points)| count * points * points - NOISE).sum();
            let variance = (excess / rows.iter().map(|row| row.1).sum::<f64>()).max(0.02);
            for (set, count, points) in rows {
                leaves.set_term(&set, points * count / (count + NOISE / variance));
            }
        }
        leaves
    }
}

/// Trains on about a batch of games, starting from a guess, and calls `played` after each.
pub fn train(
    config: &GameConfig,
    name: &str,
    batch: Batch,
    played: impl Fn() + Sync,
) -> (Leaves, WinTable) {
    train_in_time(config, name, batch, || 0.0, played)
}

/// Like `train`, but plays fewer games if time runs out. `time_used` goes from 0 to 1.
pub fn train_in_time(
    config: &GameConfig,
    name: &str,
    Batch { deals, seed, threads }: Batch,
    time_used: impl Fn() -> f64 + Sync,
    played: impl Fn() + Sync,
) -> (Leaves, WinTable) {
    let rules = &config.rules;
    let sets = Multisets::for_rules(&config.rules);
    let with = |leaves: &Leaves| config.with_leaves(Some(leaves.clone().into()));
    let mut leaves = Leaves::guess(rules);
    let (mut first, mut due, mut games_of_last_fit) = (0, 0.0, 1);
    for share_of_games in GENERATIONS {
        let config = with(&leaves);
        let mut workers = vec![(SelfPlayer::new(&config), Observations::new(&sets)); threads];
        let numbers = first..first + ((deals as f64 * share_of_games) as usize).max(1);
        first = numbers.end;
        due += share_of_games * TIME_FOR_LEAVES;
        let were_played = share(&mut workers, numbers, |(player, seen), game| {
            let is_in_time = time_used() < due;
            if is_in_time {
                seen.watch_game(player, &sets, &mut random::stream(seed, game as u64));
                played();
            }
            is_in_time
        });
        // A generation that was cut very short knows less than the one before it.
        let games = were_played.into_iter().filter(|&was_played| was_played).count();
        if 2 * games >= games_of_last_fit {
            let seen = workers.into_iter().map(|(_, seen)| seen);
            let seen = seen.fold(Observations::new(&sets), Observations::merge);
            (leaves, games_of_last_fit) = (seen.leaves(name, &sets, rules), games);
        }
    }
    let batch = Batch { deals: GAMES_FOR_CHANCES * deals, seed, threads };
    let winning = chances::fit(&with(&leaves), name, batch, || time_used() < 1.0);
    (leaves, winning)
}
