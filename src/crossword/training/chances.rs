//! Fits the table of winning chances to self-play.

use super::Batch;
use crate::crossword::eval::{Outlook, WinTable};
use crate::crossword::{GameConfig, SelfPlayer};
use crate::random::{self, Rng};
use crate::search::share;

/// An outlook rests on at least this many positions, taken from nearby bags if need be.
const POSITIONS_PER_OUTLOOK: i64 = 300;
/// This many games are played even when time has run out.
const FEWEST_GAMES: usize = 200;

/// By the size of the bag: how many positions there were, what the mover went on to gain, and its
/// square. Whole numbers, so that their order of adding does not matter.
type Swings = Vec<[i64; 3]>;

fn add(sums: &mut [i64; 3], other: [i64; 3]) {
    sums.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

fn watch_game(player: &mut SelfPlayer, swings: &mut Swings, rng: &mut Rng) {
    let mut leads: Vec<(usize, usize, f64)> = Vec::new();
    let outcome = player.play_watched(rng, |_, deal, _| {
        if leads.last().is_none_or(|&(bag, ..)| bag > 0) {
            leads.push((deal.state.bag, deal.state.mover, deal.lead()));
        }
    });
    for (bag, mover, lead) in leads {
        let swing =
            i64::from(outcome.scores[mover] - outcome.scores[1 - mover]) - lead.round() as i64;
        add(&mut swings[bag], [1, swing, swing * swing]);
    }
}

pub fn fit(
    config: &GameConfig,
    name: &str,
    Batch { deals, seed, threads }: Batch,
    has_time: impl Fn() -> bool + Sync,
) -> WinTable {
    let bags = config.rules.tiles.all.len() - 2 * config.rules.rack + 1;
    let mut workers = vec![(SelfPlayer::new(config), vec![[0; 3]; bags]); threads];
    share(&mut workers, 0..deals, |(player, swings), game| {
        if game < FEWEST_GAMES || has_time() {
            watch_game(player, swings, &mut random::stream(!seed, game as u64));
        }
    });
    let outlook = |bag: usize| {
        // One tile more or less matters only near the end. Elsewhere a difference would be noise,
        // and would favour moves of one length.
        let blur = bag.saturating_sub(config.rules.rack) / 4;
        let mut nearest = Vec::from_iter(0..bags);
        let mut sums = [0; 3];
        nearest.sort_by_key(|other| other.abs_diff(bag));
        for other in nearest {
            if sums[0] < POSITIONS_PER_OUTLOOK || other.abs_diff(bag) <= blur {
                workers.iter().for_each(|(_, swings)| add(&mut sums, swings[other]));
            }
        }
        let [_, tempo, square] = sums.map(|sum| sum as f64 / sums[0].max(1) as f64);
        Outlook { tempo, std_dev: (square - tempo * tempo).max(1.0).sqrt() }
    };
    WinTable::new(name, (0..bags).map(outlook).collect())
}
