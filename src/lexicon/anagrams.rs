//! The words that some letters spell.

use std::collections::BTreeMap;

use super::regions::Regions;
use super::{AnagramKey, Block, Letter, LetterSet, Word, Words};

/// A record is a word's key, the number of its hooks, and its letters.
const KEY: usize = 8;
const HEADER: usize = KEY + 4;

/// A hash table from a key to its records, which lie side by side.
#[derive(Clone, Copy)]
pub struct Anagrams<'a> {
    /// One more than the offset of a key's first record, or 0; collisions take the next slot.
    pub(super) slots: &'a [u32],
    pub(super) regions: &'a Regions,
    pub(super) records: &'a [u8],
}

impl<'a> Anagrams<'a> {
    /// The slots, their regions and the records, given the number of each word's hooks.
    pub(super) fn build(words: &Words, hooks: &[u32]) -> (Block<u32>, Regions, Block<u8>) {
        let mut order: Vec<_> = words.iter().map(AnagramKey::of).zip(0..words.len()).collect();
        order.sort_unstable_by_key(|&(key, word)| {
            (key.0.rotate_right(AnagramKey::LENGTHS.ilog2()), word)
        });
        let regions = Regions::new(words.iter().map(<[_]>::len), |words, _| words * 15 / 8);
        let mut slots = Block::zeroed(regions.slots());
        let mut records = Block::zeroed(words.iter().map(|word| HEADER + word.len()).sum());
        let (table, bytes, mut end) = (&mut *slots, &mut *records, 0);
        for anagrams in order.chunk_by(|a, b| a.0 == b.0) {
            let mut at = regions.slot(anagrams[0].0);
            while table[at] != 0 {
                at = (at + 1) % table.len();
            }
            table[at] = end as u32 + 1;
            for &(key, word) in anagrams {
                for field in
                    record(&key.0.to_ne_bytes(), &hooks[word].to_ne_bytes(), words.get(word))
                {
                    bytes[end..][..field.len()].copy_from_slice(field);
                    end += field.len();
                }
            }
        }
        (slots, regions, records)
    }

    /// The slots and the further records with which these words have the hooks of these numbers, or
    /// are gone if they have none. Each is written again, with its anagrams.
    pub(super) fn patch(self, numbers: &BTreeMap<Word, Option<u32>>) -> (Block<u32>, Vec<u8>) {
        let mut changed: Vec<_> = numbers.keys().map(|word| (AnagramKey::of(word), word)).collect();
        changed.sort_unstable();
        let (mut slots, mut more) = (Block::from_slice(self.slots), Vec::new());
        for anagrams in changed.chunk_by(|a, b| a.0 == b.0) {
            let (key, length) = (anagrams[0].0, anagrams[0].1.len());
            let old =
                self.of(key, length).map(|word| (word, self.hooks_of(word).map(|n| n as u32)));
            let mut words: BTreeMap<_, _> = old.collect();
            words.extend(anagrams.iter().map(|&(_, word)| (&word[..], numbers[word])));
            let is_for_key = |offset: u32| {
                self.records.get(offset as usize - 1..).is_some_and(|rest| has_key(rest, key))
            };
            let mut at = self.regions.slot(key);
            while slots[at] != 0 && !is_for_key(slots[at]) {
                at = (at + 1) % slots.len();
            }
            slots[at] = (self.records.len() + more.len()) as u32 + 1;
            // A key that has no word left keeps its slot, for the keys that lie beyond it.
            more.extend(
                words
                    .values()
                    .all(Option::is_none)
                    .then_some([u8::MAX; HEADER])
                    .into_iter()
                    .flatten(),
            );
            for (word, hooks) in words.into_iter().filter_map(|(word, hooks)| Some((word, hooks?)))
            {
                more.extend(record(&key.0.to_ne_bytes(), &hooks.to_ne_bytes(), word).concat());
            }
        }
        (slots, more)
    }

    /// The words of `length` letters that have this key.
    #[inline]
    pub fn of(self, key: AnagramKey, length: usize) -> impl Iterator<Item = &'a [Letter]> {
        self.records(key, length).map(|record| bytemuck::cast_slice(&record[HEADER..]))
    }

    /// Like [`Self::of`], but only the words whose letters are in `allowed`, place by place.
    #[inline(always)]
    pub fn each_fitting(
        self,
        key: AnagramKey,
        allowed: &[LetterSet],
        mut visit: impl FnMut(&'a [Letter]),
    ) {
        let (mut rest, length) = (self.first_record(key), key.length());
        while has_key(rest, key) {
            // The first letters are tested without a branch, and most words fail there.
            let (mut refused, mut tested) = (1u32 << length, 0);
            if let (Some(letters), Some(allowed)) =
                (rest[HEADER..].first_chunk::<8>(), allowed.first_chunk::<8>())
            {
                let bit = |at: usize| (!allowed[at].0 >> (letters[at] % 64)) as u32 & 1;
                (refused, tested) = ((0..8).fold(refused, |all, at| all | bit(at) << at), 8);
            }
            let (record, later) = rest.split_at(HEADER + length);
            let word: &[Letter] = bytemuck::cast_slice(&record[HEADER..]);
            if refused.trailing_zeros() as usize == length
                && (tested..length).all(|at| allowed[at].contains(word[at]))
            {
                visit(word);
            }
            rest = later;
        }
    }

    /// Brings the records of these keys into the processor's cache. One look-up waits for memory
    /// twice; here all the waits overlap.
    #[inline(always)]
    pub fn prefetch(self, keys: impl Iterator<Item = AnagramKey>) {
        let byte = |at: usize| self.records[at.min(self.records.len() - 1)];
        let read = |key| {
            let at = self.regions.slot(key);
            let (first, next) = (self.slots[at], self.slots[(at + 1).min(self.slots.len() - 1)]);
            byte(first as usize) ^ byte(first as usize + 2 * HEADER) ^ byte(next as usize)
        };
        if !self.records.is_empty() {
            let mut all = 0;
            for key in keys {
                all ^= read(key);
            }
            std::hint::black_box(all);
        }
    }

    pub(super) fn hooks_of(self, word: &[Letter]) -> Option<usize> {
        let letters: &[u8] = bytemuck::cast_slice(word);
        let mut records = self.records(AnagramKey::of(word), word.len());
        let record = records.find(|record| record[HEADER..].iter().eq(letters))?;
        Some(bytemuck::pod_read_unaligned::<u32>(&record[KEY..HEADER]) as usize)
    }

    #[inline]
    fn records(self, key: AnagramKey, length: usize) -> impl Iterator<Item = &'a [u8]> {
        let mut rest = self.first_record(key);
        std::iter::from_fn(move || has_key(rest, key).then(|| rest.split_off(..HEADER + length))?)
    }

    /// All records from the first one with this key on, or none.
    #[inline(always)]
    fn first_record(self, key: AnagramKey) -> &'a [u8] {
        let mut at = self.regions.slot(key);
        loop {
            let Some(offset) = self.slots[at].checked_sub(1) else { return &[] };
            let records = &self.records[offset as usize..];
            if has_key(records, key) {
                return records;
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }
}

fn record<'a>(key: &'a [u8; KEY], hooks: &'a [u8; 4], word: &'a [Letter]) -> [&'a [u8]; 3] {
    [key, hooks, bytemuck::cast_slice(word)]
}

#[inline(always)]
fn has_key(record: &[u8], key: AnagramKey) -> bool {
    record.first_chunk() == Some(&key.0.to_ne_bytes())
}
