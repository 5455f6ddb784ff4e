//! What the opponent may hold, as far as the unseen tiles tell.

use std::cmp::Reverse;

use ahash::AHashMap;

use crate::bits;
use crate::crossword::net::odds::{self, BySpot, WordOdds};
use crate::crossword::{GameConfig, Pool, Tile};
use crate::lexicon::LetterSet;

/// Some letters, as a bit for each in order of value. The lowest bit is then the dearest letter.
pub type Ranked = u64;

/// The tiles that the mover cannot see, as the source of the opponent's rack.
#[derive(Clone)]
pub struct Unseen<'k> {
    pool: Pool,
    size: usize,
    /// How many of them the opponent holds.
    pub held: usize,
    pub mean_value: f32,
    pub odds: &'k WordOdds,
    alphabet: LetterSet,
    /// Each letter's rank by value, and the value at each rank. Past the last rank it is 0.
    ranks: [u8; 64],
    pub values: [f32; 65],
    /// By rank: how many of the letter are unseen, and the chance that a word has it in each spot.
    letters: Vec<(usize, BySpot)>,
    /// By a number of tiles, the chance that the rack holds none of them.
    lacking: Vec<f32>,
    /// For a square that takes any letter.
    pub anything: Fit,
    /// The same few sets of letters come up all over the board.
    fits: AHashMap<u64, Fit>,
}

/// What the opponent may have for a square.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub letters: Ranked,
    /// The share of the unseen tiles that fit.
    pub share: f32,
    /// The chance of holding a tile that fits, and the mean value of the dearest one.
    pub held: f32,
    pub dearest: f32,
    /// What the square multiplies the chance of a word by.
    pub odds: BySpot,
}

impl<'k> Unseen<'k> {
    pub fn new(config: &'k GameConfig, pool: Pool, held: usize) -> Self {
        let (size, odds, alphabet) = (pool.len(), config.word_odds(), config.lexicon.letters());
        let value = |letter| config.rules.tiles.value(Tile::of(letter));
        let mut order: Vec<_> = alphabet.iter().collect();
        order.sort_by_key(|&letter| Reverse(value(letter)));
        let (mut ranks, mut values, mut letters, mut points) =
            ([0; 64], [0.0; 65], Vec::new(), 0.0);
        for (rank, letter) in order.into_iter().enumerate() {
            let (count, supply) = (pool.count(Tile::of(letter)), odds::supply(&pool, size, letter));
            (ranks[letter.index()], values[rank]) = (rank as u8, value(letter) as f32);
            letters.push((count, odds.with_letter[letter.index()].map(|odds| odds * supply)));
            points += values[rank] * count as f32;
        }
        let mut lacking = vec![1.0];
        for left in (1..=size).rev() {
            lacking.push(lacking[size - left] * left.saturating_sub(held) as f32 / left as f32);
        }
        let unseen = Self {
            pool,
            size,
            held,
            mean_value: points / size.max(1) as f32,
            odds,
            alphabet,
            ranks,
            values,
            letters,
            lacking,
            anything: Fit::default(),
            fits: AHashMap::with_capacity(400),
        };
        Self { anything: Fit { odds: [1.0; 5], ..unseen.work_out(LetterSet::ALL) }, ..unseen }
    }

    pub fn ranked(&self, letters: LetterSet) -> Ranked {
        (letters & self.alphabet)
            .iter()
            .fold(0, |all, letter| all | 1 << self.ranks[letter.index()])
    }

    #[inline]
    pub fn fit(&mut self, allowed: LetterSet) -> Fit {
        self.fits.get(&allowed.0).copied().unwrap_or_else(|| {
            let fit = self.work_out(allowed);
            *self.fits.entry(allowed.0).or_insert(fit)
        })
    }

    fn work_out(&self, allowed: LetterSet) -> Fit {
        let (mut fit, mut count) = (Fit { letters: self.ranked(allowed), ..Fit::default() }, 0);
        if allowed.is_empty() {
            return fit;
        }
        for rank in bits::ones(fit.letters) {
            let (copies, spots) = self.letters[rank];
            fit.dearest += self.values[rank] * (self.lacking[count] - self.lacking[count + copies]);
            fit.odds.iter_mut().zip(spots).for_each(|(sum, odds)| *sum += odds);
            count += copies;
        }
        count += self.pool.count(Tile::BLANK);
        Fit {
            share: count as f32 / self.size.max(1) as f32,
            held: 1.0 - self.lacking[count],
            ..fit
        }
    }
}
