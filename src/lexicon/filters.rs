//! Bloom filters that turn away most anagram look-ups before they reach the large table.
//!
//! Both may say yes wrongly, about once in a hundred, and never say no wrongly.

use super::regions::Regions;
use super::{AnagramKey, Block, Letter, LetterSet, Words};

/// Three numbers below 64, from bits of the key that its slot does not depend on.
#[inline(always)]
fn turns(key: AnagramKey) -> [u32; 3] {
    [key.0 as u32 >> 8 & 63, key.0 as u32 >> 14 & 63, key.0 as u32 >> 20 & 63]
}

/// Whether some letters spell a word. Small enough to stay in the processor's cache.
#[derive(Clone, Copy)]
pub struct WordFilter<'a> {
    pub(super) slots: &'a [u64],
    pub(super) regions: &'a Regions,
}

impl WordFilter<'_> {
    pub(super) fn build(words: &Words) -> (Block<u64>, Regions) {
        let regions = Regions::new(words.iter().map(<[_]>::len), |words, _| words.div_ceil(5));
        let mut slots = Block::zeroed(regions.slots());
        let table = &mut *slots;
        words.iter().for_each(|word| Self::insert(table, &regions, word));
        (slots, regions)
    }

    pub(super) fn insert(slots: &mut [u64], regions: &Regions, word: &[Letter]) {
        let key = AnagramKey::of(word);
        slots[regions.slot(key)] |= Self::bits(key);
    }

    #[inline(always)]
    fn bits(key: AnagramKey) -> u64 {
        let [first, second, third] = turns(key);
        1 << first | 1 << second | 1 << third
    }

    #[inline(always)]
    pub fn may_spell(self, key: AnagramKey) -> bool {
        Self::bits(key) & !self.slots[self.regions.slot(key)] == 0
    }
}

/// Which one more letter would make some letters a word.
///
/// A slot holds three rotations of each answer, so one probe tests every letter. That settles a
/// blank, or a tile to play through, without storing each expansion.
#[derive(Clone, Copy)]
pub struct Completions<'a> {
    pub(super) slots: &'a [u64],
    pub(super) regions: &'a Regions,
    pub(super) alphabet: LetterSet,
}

impl Completions<'_> {
    pub(super) fn build(words: &Words) -> (Block<u64>, Regions) {
        let regions = Regions::new(words.iter().map(|word| word.len() - 1), |words, length| {
            words * (length + 1).min(12) / 4
        });
        let mut slots = Block::zeroed(regions.slots());
        let table = &mut *slots;
        words.iter().for_each(|word| Self::insert(table, &regions, word));
        (slots, regions)
    }

    pub(super) fn insert(slots: &mut [u64], regions: &Regions, word: &[Letter]) {
        let whole = AnagramKey::of(word);
        for &letter in word {
            let key = whole - letter;
            let bit = LetterSet::only(letter).0;
            slots[regions.slot(key)] |=
                turns(key).into_iter().fold(0, |bits, turn| bits | bit.rotate_left(turn));
        }
    }

    #[inline(always)]
    pub fn of(self, key: AnagramKey) -> LetterSet {
        let (bits, [first, second, third]) = (self.slots[self.regions.slot(key)], turns(key));
        let letters =
            bits.rotate_right(first) & bits.rotate_right(second) & bits.rotate_right(third);
        self.alphabet & LetterSet(letters)
    }
}
