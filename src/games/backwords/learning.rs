//! Value iteration over every rack, for a bag that never runs down.
//!
//! A word is charged the price of its tiles, since each could have scored later. The prices are set
//! so that a game neither gains nor loses on them, and uses vowels as fast as the set supplies them.

use std::collections::BTreeMap;

use rand::RngExt;

use super::position::Word;
use super::racks::{Half, Racks};
use super::tiles::{Kind, Rules, SHORTEST_WORD, Tiles};
use super::values::{Learned, POINT, Prices};
use super::words;
use crate::block::Block;
use crate::lexicon::plain::LETTERS;
use crate::lexicon::{Letter, Lexicon};
use crate::random;

/// Each round looks one word further, and may try so many millions of pairs of a word and a leave.
/// Short words have the most leaves and matter least, so the first rounds do without them.
const ROUNDS: [usize; 6] = [200, 200, 200, 200, 200, 2000];
/// What a rack with only such words is taken to lose meanwhile, in tiles.
const SHORT_WORD_LOSS: f64 = 4.0;
/// Values stay within this, so that two can be added.
const UTMOST: f64 = i16::MAX as f64 / 2.0;
/// How many words are played to set the prices after each round.
const TRIAL_WORDS: usize = 3000;
/// How far the price of a vowel moves against a consonant's, in prices per share of vowels.
const PRICE_STEP: f64 = 6.0;
/// Stands for a set that the game's tiles cannot make.
const NONE: u32 = u32::MAX;

/// How the sets of one half grow: by size, letter and set.
struct Growth {
    /// The set with one more of the letter.
    next: Vec<[Vec<u32>; LETTERS]>,
    /// How many more of the letter there are.
    spare: Vec<[Vec<u8>; LETTERS]>,
}

impl Growth {
    fn new(half: &Half, rules: &Rules) -> Self {
        let (mut growth, mut sets) =
            (Self { next: Vec::new(), spare: Vec::new() }, vec![Tiles::default()]);
        for size in 1..=rules.rack {
            let (mut next, mut spare): ([Vec<u32>; LETTERS], [Vec<u8>; LETTERS]) =
                Default::default();
            let mut larger = vec![Tiles::default(); half.sets[size]];
            for (&letter, set) in
                half.letters.iter().flat_map(|letter| sets.iter().map(move |set| (letter, set)))
            {
                let left = rules.tiles.count(letter) - set.count(letter);
                let number = (left > 0).then(|| half.place(&set.with(letter)).1);
                number.iter().for_each(|&number| larger[number] = set.with(letter));
                next[letter.index()].push(number.map_or(NONE, |number| number as u32));
                spare[letter.index()].push(left);
            }
            growth.next.push(next);
            growth.spare.push(spare);
            sets = larger;
        }
        growth
    }

    /// Each of the `count` sets of a size that can take these letters, with the set that it becomes.
    fn add(&self, letters: &[Letter], size: usize, count: usize) -> Vec<(u32, u32)> {
        let mut pairs: Vec<(u32, u32)> = (0..count as u32).map(|set| (set, set)).collect();
        for (next, letter) in self.next[size..].iter().zip(letters) {
            pairs.retain_mut(|(_, set)| {
                *set = next[letter.index()][*set as usize];
                *set != NONE
            });
        }
        pairs
    }
}

/// Words that have the same length and the same letters of the first half: for each, the letters of
/// the second half, and its best spelling.
type Families = BTreeMap<(Vec<Letter>, usize), BTreeMap<Vec<Letter>, Word>>;

struct Learner<'a> {
    rules: &'a Rules,
    lexicon: &'a Lexicon,
    racks: Racks,
    growth: [Growth; 2],
    families: Families,
    /// By the number of a rack, the full ones included.
    values: Block<i16>,
    prices: Prices,
}

pub fn learn(rules: &Rules, lexicon: &Lexicon, words: &[Word], tell: &dyn Fn(f64)) -> Learned {
    let (racks, mut families) = (Racks::new(rules), Families::new());
    for word in words.iter().filter(|word| word.letters().len() <= rules.rack) {
        let sorted = Tiles::of(word.letters()).letters();
        let (first, second) =
            sorted.iter().partition(|letter| racks.halves[0].letters.contains(letter));
        let best =
            families.entry((first, sorted.len())).or_default().entry(second).or_insert(*word);
        *best = std::cmp::max_by_key(*best, *word, Word::score);
    }
    let leaves = |length: usize| {
        racks.smaller_than[rules.rack - length + 1] - racks.smaller_than[rules.rack - length]
    };
    let millions = |shortest: usize| {
        let long = families.iter().filter(|((_, length), _)| *length >= shortest);
        long.map(|((_, length), family)| family.len() * leaves(*length)).sum::<usize>() / 1_000_000
    };
    let shortest = ROUNDS.map(|most| {
        (SHORTEST_WORD..rules.rack).find(|&length| millions(length) <= most).unwrap_or(rules.rack)
    });

    let growth = racks.halves.each_ref().map(|half| Growth::new(half, rules));
    let values = Block::zeroed(racks.smaller_than[rules.rack + 1]);
    let prices = Prices { kinds: [4.0 * rules.rack as f64; 2], ..Prices::default() };
    let mut learner = Learner { rules, lexicon, racks, growth, families, values, prices };
    let full = learner.racks.smaller_than[rules.rack];
    for (round, shortest) in shortest.into_iter().enumerate() {
        learner.value_full_racks(shortest);
        (0..rules.rack).rev().for_each(|size| learner.value_draws(size));
        learner.set_prices(round);
        let empty = f64::from(learner.values[0]);
        learner.values[..full]
            .iter_mut()
            .for_each(|value| *value = bounded(f64::from(*value) - empty));
        tell((round + 1) as f64 / (ROUNDS.len() + 3) as f64);
    }
    let racks = Block::from_slice(&learner.values[..full]);
    Learned { racks, prices: learner.prices }
}

fn bounded(value: f64) -> i16 {
    value.clamp(-UTMOST, UTMOST) as i16
}

impl Learner<'_> {
    fn profit(&self, word: &Word) -> i16 {
        bounded((f64::from(word.score()) - self.prices.by_kind(Tiles::of(word.letters()))) * POINT)
    }

    /// A full rack is worth its best word and leave. With no word it forfeits the rest of the game,
    /// which is half of it on average.
    fn value_full_racks(&mut self, shortest: usize) {
        let (full, [rows, columns]) =
            (self.racks.smaller_than[self.rules.rack], &self.racks.halves);
        let share = if shortest == SHORTEST_WORD {
            0.5
        } else {
            SHORT_WORD_LOSS / self.rules.tiles.len() as f64
        };
        self.values[full..].fill(bounded(-share * self.prices.by_kind(self.rules.tiles) * POINT));
        for ((first, length), family) in
            self.families.iter().filter(|((_, length), _)| *length >= shortest)
        {
            for in_rows in 0..=self.rules.rack - length {
                let in_columns = self.rules.rack - length - in_rows;
                let add = |(second, word): (&Vec<Letter>, _)| {
                    (
                        self.profit(word),
                        self.growth[1].add(second, in_columns, columns.sets[in_columns]),
                    )
                };
                let words: Vec<_> = family.iter().map(add).collect();
                let (leaves, racks) = self.values.split_at_mut(full);
                let sizes = [in_rows + first.len(), self.rules.rack - in_rows - first.len()];
                for (row, grown) in self.growth[0].add(first, in_rows, rows.sets[in_rows]) {
                    let leaves = &leaves[self.racks.row([in_rows, in_columns], row as usize)];
                    let racks = &mut racks[self.racks.row(sizes, grown as usize).start - full..];
                    for (profit, pairs) in &words {
                        for &(leave, rack) in pairs {
                            let rack = &mut racks[rack as usize];
                            *rack = leaves[leave as usize].wrapping_add(*profit).max(*rack);
                        }
                    }
                }
            }
        }
    }

    /// A rack of this size is worth the better kind of draw.
    fn value_draws(&mut self, size: usize) {
        let ([rows, columns], [by_row, by_column]) = (&self.racks.halves, &self.growth);
        for (in_rows, in_columns) in (0..=size).map(|in_rows| (in_rows, size - in_rows)) {
            let spare_in_column = |kind: Kind, column: usize| -> i32 {
                let letters = columns.letters.iter().filter(|&&letter| Kind::of(letter) == kind);
                letters
                    .map(|letter| i32::from(by_column.spare[in_columns][letter.index()][column]))
                    .sum()
            };
            // By kind and column: how many tiles of the second half may come, and the sum over all.
            let spares = Kind::BOTH.map(|kind| {
                (0..columns.sets[in_columns])
                    .map(|column| spare_in_column(kind, column))
                    .collect::<Vec<_>>()
            });
            let mut sums = spares.clone();
            for row in 0..rows.sets[in_rows] {
                sums.iter_mut().for_each(|sums| sums.fill(0));
                let mut spare_in_row = [0; 2];
                for &letter in &rows.letters {
                    let (grown, spare) = (
                        by_row.next[in_rows][letter.index()][row],
                        i16::from(by_row.spare[in_rows][letter.index()][row]),
                    );
                    if grown != NONE {
                        let values =
                            &self.values[self.racks.row([in_rows + 1, in_columns], grown as usize)];
                        spare_in_row[Kind::of(letter) as usize] += i32::from(spare);
                        for (sum, &value) in sums[Kind::of(letter) as usize].iter_mut().zip(values)
                        {
                            *sum += i32::from(spare) * i32::from(value);
                        }
                    }
                }
                let values = &self.values[self.racks.row([in_rows, in_columns + 1], row)];
                for &letter in columns.letters.iter().filter(|_| !values.is_empty()) {
                    let grown = by_column.next[in_columns][letter.index()]
                        .iter()
                        .zip(&by_column.spare[in_columns][letter.index()]);
                    for (sum, (&grown, &spare)) in
                        sums[Kind::of(letter) as usize].iter_mut().zip(grown)
                    {
                        *sum += i32::from(spare)
                            * i32::from(values[(grown as usize).min(values.len() - 1)]);
                    }
                }
                let [vowels, consonants] = [0, 1].map(|kind| {
                    sums[kind]
                        .iter()
                        .zip(&spares[kind])
                        .map(move |(&sum, spare)| sum as f32 / (spare + spare_in_row[kind]) as f32)
                });
                let values = &mut self.values[self.racks.row([in_rows, in_columns], row)];
                for (value, (vowel, consonant)) in values.iter_mut().zip(vowels.zip(consonants)) {
                    // A kind that has run out has no mean, and `max` passes over that.
                    *value = vowel.max(consonant) as i16;
                }
            }
        }
    }

    fn value(&self, rack: &Tiles) -> f64 {
        f64::from(self.values[self.racks.number(rack)]) / POINT
    }

    /// Plays by the values, and sets the prices by what that scores and uses.
    fn set_prices(&mut self, round: usize) {
        let (rng, all) = (&mut random::stream(0, round as u64), self.rules.tiles);
        let (mut rack, mut score, mut drawn) = (Tiles::default(), 0.0, [0.0_f64; 2]);
        // By letter: what drawing it did for the rack, and how often.
        let mut boosts = [(0.0, 0.0); LETTERS];
        for _ in 0..TRIAL_WORDS {
            while rack.len() < self.rules.rack {
                let outlook = |kind: Kind| {
                    let tiles = (all - rack).of_kind(kind);
                    let outcome = |(letter, count): (Letter, u8)| {
                        (
                            letter,
                            f64::from(count) / tiles.len() as f64,
                            self.value(&rack.with(letter)),
                        )
                    };
                    let outcomes: Vec<_> = tiles.counts().map(outcome).collect();
                    (
                        outcomes.iter().map(|outcome| outcome.1 * outcome.2).sum::<f64>(),
                        kind,
                        tiles,
                        outcomes,
                    )
                };
                let outlooks =
                    Kind::BOTH.into_iter().map(outlook).filter(|outlook| !outlook.3.is_empty());
                let Some((mean, kind, tiles, outcomes)) =
                    outlooks.max_by(|a, b| a.0.total_cmp(&b.0))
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
                    f64::from(self.profit(&word)) / POINT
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
        let (price, share) = (
            (score / (drawn[0] + drawn[1])).max(0.0),
            all.of_kind(Kind::Vowel).len() as f64 / all.len() as f64,
        );
        let gap = self.prices.kinds[0] - self.prices.kinds[1]
            + PRICE_STEP * price * (drawn[0] / (drawn[0] + drawn[1]) - share);
        self.prices.kinds = [price + gap * (1.0 - share), price - gap * share];
        self.prices.letters = std::array::from_fn(|index| {
            let (boost, times) = boosts.get(index).copied().unwrap_or_default();
            bounded(
                POINT
                    * (self.prices.kinds[Kind::of(Letter::new(index)) as usize]
                        + boost / f64::max(times, 1.0)),
            )
        });
    }
}
