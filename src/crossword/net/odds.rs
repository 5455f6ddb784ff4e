//! How likely random tiles are to spell a word, so that the network need not learn the words.

use crate::crossword::tile::KINDS;
use crate::crossword::{Pool, Rules, Tile};
use crate::lexicon::{Letter, LetterSet, Lexicon, Prefix, Trie};

/// The longest words that count.
pub const LONGEST: usize = 10;
/// Shorter words say little about where letters stand.
const SHORTEST_TYPICAL: usize = 4;
/// A blank can be any letter, but is not spent on every word that it could make.
const BLANK_USE: f32 = 0.5;

/// By spot in a word: the first, the second, any in the middle, the last but one, and the last.
pub type BySpot = [f32; 5];

pub fn spot(at: usize, length: usize) -> usize {
    match (at, length - 1 - at) {
        (0, _) => 0,
        (_, 0) => 4,
        (1, _) => 1,
        (_, 1) => 3,
        _ => 2,
    }
}

/// The chance that a tile from the pool can be this letter.
pub fn supply(pool: &Pool, size: usize, letter: Letter) -> f32 {
    (pool.count(Tile::of(letter)) as f32 + BLANK_USE * pool.count(Tile::BLANK) as f32)
        / size.max(1) as f32
}

#[derive(Clone)]
pub struct WordOdds {
    /// By length, the chance that so many tiles spell a word in the order drawn.
    pub of_length: [f32; LONGEST + 1],
    /// By letter, how many times likelier that is with the letter in a given spot.
    pub with_letter: [BySpot; KINDS],
}

impl WordOdds {
    pub fn new(rules: &Rules, lexicon: &Lexicon) -> Self {
        let all = &rules.tiles.all;
        let mut supplies = [0.0; KINDS];
        lexicon.letters().iter().for_each(|l| supplies[l.index()] = supply(all, all.len(), l));
        let mut count = Count {
            trie: lexicon.trie(),
            supplies,
            word: Vec::new(),
            of_length: [0.0; LONGEST + 1],
            by_letter: vec![[BySpot::default(); KINDS]; LONGEST + 1],
        };
        count.extend(lexicon.trie().root(), 1.0);

        let with_letter = std::array::from_fn(|letter| {
            std::array::from_fn(|wanted| {
                let share = |length: usize| {
                    let spots = (0..length).filter(|&at| spot(at, length) == wanted).count();
                    let words = count.of_length[length] * spots as f32;
                    (words > 0.0).then(|| count.by_letter[length][letter][wanted] / words)
                };
                let shares: Vec<f32> =
                    (SHORTEST_TYPICAL..=rules.rack.clamp(5, 9) + 1).filter_map(share).collect();
                shares.iter().sum::<f32>() / (shares.len() as f32 * supplies[letter]).max(1e-9)
            })
        });
        Self { of_length: count.of_length, with_letter }
    }
}

/// Adds up the chances of all words.
struct Count<'a> {
    trie: Trie<'a>,
    supplies: [f32; KINDS],
    word: Vec<Letter>,
    of_length: [f32; LONGEST + 1],
    by_letter: Vec<[BySpot; KINDS]>,
}

impl Count<'_> {
    fn extend(&mut self, prefix: Prefix, chance: f32) {
        let trie = self.trie;
        for longer in trie.branches(prefix, LetterSet::ALL) {
            self.word.push(longer.letter());
            let chance = chance * self.supplies[longer.letter().index()];
            let length = self.word.len();
            if longer.is_word() {
                self.of_length[length] += chance;
                for (at, letter) in self.word.iter().enumerate() {
                    self.by_letter[length][letter.index()][spot(at, length)] += chance;
                }
            }
            if length < LONGEST {
                self.extend(longer, chance);
            }
            self.word.pop();
        }
    }
}
