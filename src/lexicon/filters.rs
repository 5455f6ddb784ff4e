//! Bloom filters that turn away most anagram look-ups before they reach the large table.
//!
//! Both may say yes wrongly, about once in a hundred, and never say no wrongly.

use super::{AnagramKey, Block, Letter, LetterSet, Words};

/// The slot for a key in a table of any length, from the key's high bits. It takes only 32 of them,
/// since WebAssembly has no wide multiplication.
#[inline]
pub(super) fn slot(key: AnagramKey, len: usize) -> usize {
    (((key.0 >> 32) * len as u64) >> 32) as usize
}

/// Three numbers below 64, from the key's low bits.
#[inline]
fn turns(key: AnagramKey) -> [u32; 3] {
    [key.0 as u32 & 63, key.0 as u32 >> 6 & 63, key.0 as u32 >> 12 & 63]
}

/// Whether some letters spell a word. Small enough to stay in the processor's cache.
#[derive(Clone, Copy)]
pub struct WordFilter<'a>(pub(super) &'a [u64]);

impl WordFilter<'_> {
    pub(super) fn build(words: &Words) -> Block<u64> {
        let mut slots = Block::zeroed(words.len().div_ceil(5));
        let table = &mut *slots;
        words.iter().for_each(|word| Self::insert(table, word));
        slots
    }

    pub(super) fn insert(slots: &mut [u64], word: &[Letter]) {
        let key = AnagramKey::of(word);
        slots[slot(key, slots.len())] |= Self::bits(key);
    }

    #[inline]
    fn bits(key: AnagramKey) -> u64 {
        turns(key).into_iter().fold(0, |bits, turn| bits | 1 << turn)
    }

    #[inline]
    pub fn may_spell(self, key: AnagramKey) -> bool {
        Self::bits(key) & !self.0[slot(key, self.0.len())] == 0
    }
}

/// Which one more letter would make some letters a word.
///
/// A slot holds three rotations of each answer, so one probe tests every letter. That settles a
/// blank, or a tile to play through, without storing each expansion.
#[derive(Clone, Copy)]
pub struct Completions<'a> {
    pub(super) slots: &'a [u64],
    pub(super) alphabet: LetterSet,
}

impl Completions<'_> {
    pub(super) fn build(words: &Words) -> Block<u64> {
        let mut slots = Block::zeroed(words.len() * 3);
        let table = &mut *slots;
        words.iter().for_each(|word| Self::insert(table, word));
        slots
    }

    pub(super) fn insert(slots: &mut [u64], word: &[Letter]) {
        let whole = AnagramKey::of(word);
        for &letter in word {
            let key = whole - letter;
            let bit = LetterSet::only(letter).0;
            slots[slot(key, slots.len())] |=
                turns(key).into_iter().fold(0, |bits, turn| bits | bit.rotate_left(turn));
        }
    }

    #[inline]
    pub fn of(self, key: AnagramKey) -> LetterSet {
        let bits = self.slots[slot(key, self.slots.len())];
        turns(key)
            .into_iter()
            .fold(self.alphabet, |set, turn| set & LetterSet(bits.rotate_right(turn)))
    }
}
