//! Value iteration over every rack, for a bag that never runs down.
//!
//! A word is charged the price of its tiles, since each could have scored later. The prices are set
//! so that a game neither gains nor loses on them, and uses vowels as fast as the set supplies them.

mod growth;
mod prices;

use std::collections::BTreeMap;

use super::position::Word;
use super::racks::Racks;
use super::tiles::{Kind, Rules, SHORTEST_WORD, Tiles};
use super::values::{Learned, PARTS_PER_POINT, Prices};

use crate::block::Block;

use crate::lexicon::{Letter, Lexicon};
use crate::search::Stop;
use growth::{Growth, NONE};

/// Each round looks one word further, and may try so many millions of pairs of a word and a leave.
/// Short words have the most leaves and matter least, so the first rounds do without them.
const ROUNDS: [usize; 6] = [200, 200, 200, 200, 200, 2000];
/// What a rack with only such words is taken to lose meanwhile, in tiles.
const SHORT_WORD_LOSS: f64 = 4.0;
/// Values stay within this, so that two can be added.
const UTMOST: f64 = i16::MAX as f64 / 2.0;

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
    /// Each step looks at this often, and leaves its work undone once it is given.
    stop: &'a Stop,
}

/// Learns the values of racks, unless it is stopped. It tells how far it has come.
pub fn learn(
    rules: &Rules,
    lexicon: &Lexicon,
    words: &[Word],
    tell: &dyn Fn(f64),
    stop: &Stop,
) -> Option<Learned> {
    let racks = Racks::new(rules);
    let mut families = Families::new();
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
    let mut learner = Learner { rules, lexicon, racks, growth, families, values, prices, stop };
    let full = learner.racks.smaller_than[rules.rack];
    for (round, shortest) in shortest.into_iter().enumerate() {
        learner.value_full_racks(shortest);
        (0..rules.rack).rev().for_each(|size| learner.value_draws(size));
        learner.set_prices(round);
        if stop.is_stopped() {
            return None;
        }
        let empty = f64::from(learner.values[0]);
        learner.values[..full]
            .iter_mut()
            .for_each(|value| *value = bounded(f64::from(*value) - empty));
        tell((round + 1) as f64 / (ROUNDS.len() + 3) as f64);
    }
    let racks = Block::from_slice(&learner.values[..full]);
    Some(Learned { racks, prices: learner.prices })
}

fn bounded(value: f64) -> i16 {
    value.clamp(-UTMOST, UTMOST) as i16
}

impl Learner<'_> {
    fn profit(&self, word: &Word) -> i16 {
        bounded(
            (f64::from(word.score()) - self.prices.by_kind(Tiles::of(word.letters())))
                * PARTS_PER_POINT,
        )
    }

    /// A full rack is worth its best word and leave. With no word it forfeits the rest of the game,
    /// which is half of it on average.
    fn value_full_racks(&mut self, shortest: usize) {
        let full = self.racks.smaller_than[self.rules.rack];
        let [rows, columns] = &self.racks.halves;
        let share = if shortest == SHORTEST_WORD {
            0.5
        } else {
            SHORT_WORD_LOSS / self.rules.tiles.len() as f64
        };
        self.values[full..]
            .fill(bounded(-share * self.prices.by_kind(self.rules.tiles) * PARTS_PER_POINT));
        for ((first, length), family) in
            self.families.iter().filter(|((_, length), _)| *length >= shortest)
        {
            for in_rows in (0..=self.rules.rack - length).take_while(|_| !self.stop.is_stopped()) {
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
        let [rows, columns] = &self.racks.halves;
        let [by_row, by_column] = &self.growth;
        for (in_rows, in_columns) in (0..=size).map(|in_rows| (in_rows, size - in_rows)) {
            if self.stop.is_stopped() {
                return;
            }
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
            for row in (0..rows.sets[in_rows]).take_while(|_| !self.stop.is_stopped()) {
                sums.iter_mut().for_each(|sums| sums.fill(0));
                let mut spare_in_row = [0; 2];
                for &letter in &rows.letters {
                    let grown = by_row.next[in_rows][letter.index()][row];
                    let spare = i16::from(by_row.spare[in_rows][letter.index()][row]);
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
}
