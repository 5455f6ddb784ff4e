//! How each word can grow.

use ahash::AHashMap;
use bytemuck::{Pod, Zeroable};

use super::{Block, Letter, LetterSet, MAX_LETTERS, Trie, Words};

/// What the longer words that contain a word, or a single letter, put around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Hooks {
    /// The letters that make a word when put in front, and behind.
    pub front: LetterSet,
    pub back: LetterSet,
    /// The letters found just before it, and just after it, anywhere in a word.
    pub before: LetterSet,
    pub after: LetterSet,
    /// The length of the longest word that contains it.
    pub longest: u64,
}

impl Hooks {
    /// Notes that these hooks' word is `word[start..end]`.
    fn seen_in(&mut self, word: &[Letter], start: usize, end: usize) {
        let one_more = end - start + 1 == word.len();
        if let Some(&letter) = word[..start].last() {
            self.before.insert(letter);
            if one_more {
                self.front.insert(letter);
            }
        }
        if let Some(&letter) = word.get(end) {
            self.after.insert(letter);
            if one_more {
                self.back.insert(letter);
            }
        }
        self.longest = self.longest.max(word.len() as u64);
    }
}

/// A table of hooks, which starts with each letter's, and each word's place in it.
pub(super) fn build(words: &Words, trie: Trie) -> (Block<Hooks>, Vec<u32>) {
    let numbers: AHashMap<&[Letter], usize> = words.iter().zip(0..).collect();
    let mut table = vec![Hooks::default(); MAX_LETTERS];
    let mut by_word = vec![Hooks::default(); words.len()];
    for word in words.iter() {
        for start in 0..word.len() {
            table[word[start].index()].seen_in(word, start, start + 1);
            let mut prefix = trie.root();
            for end in start + 1..=word.len() {
                let Some(longer) = trie.step(prefix, word[end - 1]) else { break };
                prefix = longer;
                if prefix.is_word() {
                    by_word[numbers[&word[start..end]]].seen_in(word, start, end);
                }
            }
        }
    }
    // Most words grow in one of a few ways, so equal hooks are stored once.
    let mut places = AHashMap::new();
    let place = |hooks: Hooks| {
        *places.entry(hooks).or_insert_with(|| {
            table.push(hooks);
            table.len() as u32 - 1
        })
    };
    let numbers = by_word.into_iter().map(place).collect();
    (Block::from_slice(&table), numbers)
}
