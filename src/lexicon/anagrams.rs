//! The words that some letters spell.

use super::filters::slot;
use super::{AnagramKey, Block, Letter, Words};

/// A record is a word's key, the number of its hooks, and its letters.
const KEY: usize = 8;
const HEADER: usize = KEY + 4;

/// A hash table from a key to its records, which lie side by side.
#[derive(Clone, Copy)]
pub struct Anagrams<'a> {
    /// One more than the offset of a key's first record, or 0; collisions take the next slot.
    pub(super) slots: &'a [u32],
    pub(super) records: &'a [u8],
}

impl<'a> Anagrams<'a> {
    /// The slots and the records, given the number of each word's hooks.
    pub(super) fn build(words: &Words, hooks: &[u32]) -> (Block<u32>, Block<u8>) {
        let mut order: Vec<_> = words.iter().map(AnagramKey::of).zip(0..words.len()).collect();
        order.sort_unstable();
        let mut slots = vec![0; words.len() * 15 / 8 + 1];
        let mut records = Vec::new();
        for anagrams in order.chunk_by(|a, b| a.0 == b.0) {
            let mut at = slot(anagrams[0].0, slots.len());
            while slots[at] != 0 {
                at = (at + 1) % slots.len();
            }
            slots[at] = records.len() as u32 + 1;
            for &(key, word) in anagrams {
                records.extend(key.0.to_ne_bytes());
                records.extend(hooks[word].to_ne_bytes());
                records.extend(bytemuck::cast_slice::<Letter, u8>(words.get(word)));
            }
        }
        (Block::from_slice(&slots), Block::from_slice(&records))
    }

    /// The words of `length` letters that have this key.
    #[inline]
    pub fn of(self, key: AnagramKey, length: usize) -> impl Iterator<Item = &'a [Letter]> {
        self.records(key, length).map(|record| bytemuck::cast_slice(&record[HEADER..]))
    }

    pub(super) fn hooks_of(self, word: &[Letter]) -> Option<usize> {
        let letters: &[u8] = bytemuck::cast_slice(word);
        let mut records = self.records(AnagramKey::of(word), word.len());
        let record = records.find(|record| record[HEADER..].iter().eq(letters))?;
        Some(bytemuck::pod_read_unaligned::<u32>(&record[KEY..HEADER]) as usize)
    }

    #[inline]
    fn records(self, key: AnagramKey, length: usize) -> impl Iterator<Item = &'a [u8]> {
        let has_key = move |record: &[u8]| record.first_chunk() == Some(&key.0.to_ne_bytes());
        let mut at = slot(key, self.slots.len());
        let mut rest = loop {
            let Some(offset) = self.slots[at].checked_sub(1) else { break &[][..] };
            let records = &self.records[offset as usize..];
            if has_key(records) {
                break records;
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        };
        std::iter::from_fn(move || has_key(rest).then(|| rest.split_off(..HEADER + length))?)
    }
}
