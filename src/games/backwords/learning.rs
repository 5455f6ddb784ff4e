//! Value iteration over every rack, for a bag that never runs down.
//!
//! A word is charged the price of its tiles, since each could have scored later. The prices are set
//! so that a game neither gains nor loses on them, and uses vowels as fast as the set supplies them.

use std::collections::BTreeMap;

use rand::RngExt;

use super::position::Word;
use super::racks::{Half, Racks};
use super::tiles::{Kind, Rules, Tiles};
use super::values::{Learned, POINT, Prices};
use super::words;
use crate::block::Block;
use crate::lexicon::plain::LETTERS;
use crate::lexicon::{Letter, Lexicon};
use crate::random;

/// Each round looks one word further. A list with very many short words gets fewer.
const ROUNDS: std::ops::RangeInclusive<usize> = 2..=8;
/// The most pairs of a word and a leave that are tried, over all rounds.
const BUDGET: usize = 8_000_000_000;
/// How many words are played to set the prices after each round.
const TRIAL_WORDS: usize = 6000;
/// How far the price of a vowel moves against a consonant's, in prices per share of vowels.
const PRICE_STEP: f64 = 3.0;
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
                let left = rules.tiles[letter] - set[letter];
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
    let pairs: usize =
        families.iter().map(|((_, length), family)| family.len() * leaves(*length)).sum();
    let rounds = (BUDGET / pairs.max(1)).clamp(*ROUNDS.start(), *ROUNDS.end());

    let growth = racks.halves.each_ref().map(|half| Growth::new(half, rules));
    let values = Block::zeroed(racks.smaller_than[rules.rack + 1]);
    let prices = Prices { kinds: [4.0 * rules.rack as f64; 2], ..Prices::default() };
    let mut learner = Learner { rules, lexicon, racks, growth, families, values, prices };
    for round in 0..rounds {
        learner.value_full_racks();
        (0..rules.rack).rev().for_each(|size| learner.value_draws(size));
        let empty = learner.values[0];
        learner.values.iter_mut().for_each(|value| *value = value.saturating_sub(empty));
        learner.set_prices(round);
        tell((round + 1) as f64 / (rounds + 1) as f64);
    }
    let racks = Block::from_slice(&learner.values[..learner.racks.smaller_than[rules.rack]]);
    Learned { racks, prices: learner.prices }
}

impl Learner<'_> {
    fn profit(&self, word: &Word) -> i16 {
        ((f64::from(word.score()) - self.prices.by_kind(Tiles::of(word.letters()))) * POINT) as i16
    }

    /// A full rack is worth its best word and leave. With no word it forfeits the rest of the game,
    /// which is half of it on average.
    fn value_full_racks(&mut self) {
        let (full, [rows, columns]) =
            (self.racks.smaller_than[self.rules.rack], &self.racks.halves);
        self.values[full..].fill((-self.prices.by_kind(self.rules.tiles) / 2.0 * POINT) as i16);
        for ((first, length), family) in &self.families {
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
                            *rack = leaves[leave as usize].saturating_add(*profit).max(*rack);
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
            // By kind and column: the sum over the tiles that may come, and their count.
            let mut draws = [(); 2].map(|()| vec![(0, 0); columns.sets[in_columns]]);
            for row in 0..rows.sets[in_rows] {
                draws.iter_mut().for_each(|draws| draws.fill((0, 0)));
                for &letter in &rows.letters {
                    let (grown, spare) = (
                        by_row.next[in_rows][letter.index()][row],
                        i32::from(by_row.spare[in_rows][letter.index()][row]),
                    );
                    if grown != NONE {
                        let values =
                            &self.values[self.racks.row([in_rows + 1, in_columns], grown as usize)];
                        for (draw, &value) in
                            draws[Kind::of(letter) as usize].iter_mut().zip(values)
                        {
                            *draw = (draw.0 + spare * i32::from(value), draw.1 + spare);
                        }
                    }
                }
                let values = &self.values[self.racks.row([in_rows, in_columns + 1], row)];
                for &letter in &columns.letters {
                    let grown = by_column.next[in_columns][letter.index()]
                        .iter()
                        .zip(&by_column.spare[in_columns][letter.index()]);
                    for (draw, (&grown, &spare)) in
                        draws[Kind::of(letter) as usize].iter_mut().zip(grown)
                    {
                        let value = values.get(grown as usize).copied().unwrap_or(0);
                        *draw = (
                            draw.0 + i32::from(spare) * i32::from(value),
                            draw.1 + i32::from(spare),
                        );
                    }
                }
                let mean = |(sum, count): (i32, i32)| sum as f32 / count as f32;
                let values = &mut self.values[self.racks.row([in_rows, in_columns], row)];
                for (value, (&vowel, &consonant)) in
                    values.iter_mut().zip(draws[0].iter().zip(&draws[1]))
                {
                    // A kind that has run out has no mean, and `max` passes over that.
                    *value = mean(vowel).max(mean(consonant)) as i16;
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
            let worth = |word: &Word| {
                f64::from(self.profit(word)) / POINT
                    + self.value(&(rack - Tiles::of(word.letters())))
            };
            let best = words::best_of_each(self.lexicon, rack)
                .max_by(|a, b| worth(a).total_cmp(&worth(b)));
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
            self.prices.kinds[Kind::of(Letter::new(index)) as usize]
                + boosts[index].0 / f64::max(boosts[index].1, 1.0)
        });
        eprintln!("{:?} share {}", self.prices.kinds, drawn[0] / (drawn[0] + drawn[1]));
    }
}
