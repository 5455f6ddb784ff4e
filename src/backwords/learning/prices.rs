//! Setting the prices of tiles, by playing with the values so far.

use rand::RngExt;

use super::{Learner, bounded};
use crate::backwords::position::Word;
use crate::backwords::tiles::{Kind, Tiles};
use crate::backwords::values::PARTS_PER_POINT;
use crate::backwords::words;
use crate::lexicon::Letter;
use crate::lexicon::plain::LETTERS;
use crate::random;

/// How many words are played to set the prices after each round.
const TRIAL_WORDS: usize = 3000;
/// How far the price of a vowel moves against a consonant's, in prices per share of vowels.
const PRICE_STEP: f64 = 6.0;

/// What drawing one kind of tile may bring.
struct Outlook {
    kind: Kind,
    tiles: Tiles,
    /// Each letter with its chance, and the value of the rack with it.
    outcomes: Vec<(Letter, f64, f64)>,
    mean: f64,
}

impl Learner<'_> {
    fn value(&self, rack: &Tiles) -> f64 {
        f64::from(self.values[self.racks.number(rack)]) / PARTS_PER_POINT
    }

    fn outlook(&self, rack: Tiles, kind: Kind) -> Option<Outlook> {
        let tiles = (self.rules.tiles - rack).of_kind(kind);
        let outcome = |(letter, count): (Letter, u8)| {
            (letter, f64::from(count) / tiles.len() as f64, self.value(&rack.with(letter)))
        };
        let outcomes: Vec<_> = tiles.counts().map(outcome).collect();
        let mean = outcomes.iter().map(|(_, chance, value)| chance * value).sum();
        (!outcomes.is_empty()).then_some(Outlook { kind, tiles, outcomes, mean })
    }

    /// Plays by the values, and sets the prices by what that scores and uses.
    pub(super) fn set_prices(&mut self, round: usize) {
        let rng = &mut random::stream(0, round as u64);
        let all = self.rules.tiles;
        let mut rack = Tiles::default();
        let mut score = 0.0;
        let mut drawn = [0.0_f64; 2];
        // By letter: what drawing it did for the rack, and how often.
        let mut boosts = [(0.0, 0.0); LETTERS];
        for _ in 0..TRIAL_WORDS {
            if self.stop.is_stopped() {
                return;
            }
            while rack.len() < self.rules.rack {
                let outlooks = Kind::BOTH.into_iter().filter_map(|kind| self.outlook(rack, kind));
                let Some(Outlook { kind, tiles, outcomes, mean }) =
                    outlooks.max_by(|a, b| a.mean.total_cmp(&b.mean))
                else {
                    return;
                };
                for (letter, chance, value) in outcomes {
                    let boost = &mut boosts[letter.index()];
                    *boost = (boost.0 + chance * (value - mean), boost.1 + chance);
                }
                let letter = tiles.nth(rng.random_range(0..tiles.len()));
                // Taking out the luck of the draw leaves the same mean with far less noise.
                score -= self.value(&rack.with(letter)) - mean;
                drawn[kind as usize] += 1.0;
                rack = rack.with(letter);
            }
            let worth = |word: Word| {
                (
                    f64::from(self.profit(&word)) / PARTS_PER_POINT
                        + self.value(&(rack - Tiles::of(word.letters()))),
                    word,
                )
            };
            let best = words::best_of_each(self.lexicon, rack)
                .map(worth)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|best| best.1);
            score += best.map_or(0.0, |word| word.score().into());
            rack = best.map_or(Tiles::default(), |word| rack - Tiles::of(word.letters()));
        }
        let price = (score / (drawn[0] + drawn[1])).max(0.0);
        let share = all.of_kind(Kind::Vowel).len() as f64 / all.len() as f64;
        let gap = self.prices.kinds[0] - self.prices.kinds[1]
            + PRICE_STEP * price * (drawn[0] / (drawn[0] + drawn[1]) - share);
        self.prices.kinds = [price + gap * (1.0 - share), price - gap * share];
        self.prices.letters = std::array::from_fn(|index| {
            let (boost, times) = boosts.get(index).copied().unwrap_or_default();
            bounded(
                PARTS_PER_POINT
                    * (self.prices.kinds[Kind::of(Letter::new(index)) as usize]
                        + boost / f64::max(times, 1.0)),
            )
        });
    }
}
