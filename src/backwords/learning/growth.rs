//! Tables for adding a letter to a set of tiles, by the numbers of the sets.

use crate::backwords::racks::Half;
use crate::backwords::tiles::{Rules, Tiles};
use crate::lexicon::Letter;
use crate::lexicon::plain::LETTERS;

/// Stands for a set that the game's tiles cannot make.
pub const NONE: u32 = u32::MAX;

/// How the sets of one half grow: by size, letter and set.
pub struct Growth {
    /// The set with one more of the letter.
    pub next: Vec<[Vec<u32>; LETTERS]>,
    /// How many more of the letter there are.
    pub spare: Vec<[Vec<u8>; LETTERS]>,
}

impl Growth {
    pub fn new(half: &Half, rules: &Rules) -> Self {
        let mut growth = Self { next: Vec::new(), spare: Vec::new() };
        let mut sets = vec![Tiles::default()];
        for size in 1..=rules.rack {
            let (mut next, mut spare): ([Vec<u32>; LETTERS], [Vec<u8>; LETTERS]) =
                Default::default();
            let mut larger = vec![Tiles::default(); half.sets[size]];
            for (&letter, set) in
                half.letters.iter().flat_map(|letter| sets.iter().map(move |set| (letter, set)))
            {
                let left = rules.tiles.count(letter) - set.count(letter);
                let number = (left > 0).then(|| half.place(&set.with(letter)).1);
                if let Some(number) = number {
                    larger[number] = set.with(letter);
                }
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
    pub fn add(&self, letters: &[Letter], size: usize, count: usize) -> Vec<(u32, u32)> {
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
