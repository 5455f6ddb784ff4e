//! How each word can grow.

use std::collections::BTreeMap;
use std::ops::Range;

use ahash::AHashMap;
use bytemuck::{Pod, Zeroable};

use super::{
    AnagramKey, Anagrams, Block, Changes, Letter, LetterSet, MAX_LETTERS, MAX_WORD, Prefix, Trie,
    Word, Words,
};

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

/// The letters from `start` to the end of a prefix, which begin some word.
#[derive(Clone, Copy)]
struct Suffix {
    start: usize,
    prefix: Prefix,
    key: u64,
    /// Where their hooks are, if they are a word or a single letter.
    hooks: Option<usize>,
}

/// Stands for some letters in their order.
fn extended(key: u64, letter: Letter) -> u64 {
    (key.rotate_left(23) ^ AnagramKey::from(letter).0).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Finds the words inside each word. Words that begin alike share that work.
struct Survey<'a> {
    words: &'a Words,
    trie: Trie<'a>,
    numbers: AHashMap<u64, u32>,
    /// Each letter's, and then each word's.
    hooks: Vec<Hooks>,
    suffixes: Vec<Suffix>,
}

impl Survey<'_> {
    /// Surveys a run of words that agree before `depth`, whose suffixes there are those from
    /// `first` on. Returns the length of the longest.
    fn run(&mut self, mut run: Range<usize>, depth: usize, first: usize) -> usize {
        let words = self.words;
        let end = self.suffixes.len();
        let mut longest = 0;
        while let Some(number) = run.next() {
            let word = words.get(number);
            let letter = words.get(number)[depth];
            while !run.is_empty() && words.get(run.start)[depth] == letter {
                run.start += 1;
            }
            let is_word = word.len() == depth + 1;
            for at in first..end {
                let Suffix { start, prefix, key, hooks } = self.suffixes[at];
                if let Some(hooks) = hooks.map(|place| &mut self.hooks[place]) {
                    hooks.after.insert(letter);
                    hooks.back |= if is_word && start == 0 {
                        LetterSet::only(letter)
                    } else {
                        LetterSet::NONE
                    };
                }
                if let Some(prefix) = self.trie.step(prefix, letter) {
                    let key = extended(key, letter);
                    let place = || {
                        MAX_LETTERS + if start == 0 { number } else { self.numbers[&key] as usize }
                    };
                    self.suffixes.push(Suffix {
                        start,
                        prefix,
                        key,
                        hooks: prefix.is_word().then(place),
                    });
                }
            }
            let prefix = self.trie.step(self.trie.root(), letter).unwrap_or(Prefix::zeroed());
            self.suffixes.push(Suffix {
                start: depth,
                prefix,
                key: extended(0, letter),
                hooks: Some(letter.index()),
            });

            let length =
                self.run(number + usize::from(is_word)..run.start, depth + 1, end).max(depth + 1);
            for Suffix { start, hooks, .. } in self.suffixes.drain(end..) {
                let Some(hooks) = hooks.map(|place| &mut self.hooks[place]) else { continue };
                let before: LetterSet = word[..start].last().copied().into_iter().collect();
                hooks.before |= before;
                hooks.front |= if is_word && start == 1 { before } else { LetterSet::NONE };
                hooks.longest = hooks.longest.max(length as u64);
            }
            longest = longest.max(length);
        }
        longest
    }
}

/// A table of hooks, which starts with each letter's, and each word's place in it.
pub(super) fn build(words: &Words, trie: Trie) -> (Block<Hooks>, Vec<u32>) {
    let numbers =
        words.iter().map(|word| word.iter().copied().fold(0, extended)).zip(0..).collect();
    let hooks = vec![Hooks::default(); MAX_LETTERS + words.len()];
    let mut survey = Survey { words, trie, numbers, hooks, suffixes: Vec::new() };
    survey.run(0..words.len(), 0, 0);
    drop(survey.numbers);
    let (letters, by_word) = survey.hooks.split_at(MAX_LETTERS);
    let mut table = letters.to_vec();
    // Most words grow in one of a few ways, so equal hooks are stored once.
    let mut places = AHashMap::new();
    let place = |hooks: Hooks| {
        *places.entry(hooks).or_insert_with(|| {
            table.push(hooks);
            table.len() as u32 - 1
        })
    };
    let numbers = by_word.iter().copied().map(place).collect();
    (Block::from_slice(&table), numbers)
}

/// Works in some changes, which `trie` already has. It gives the new place of each word
/// whose hooks differ, and none for a word that is gone.
pub(super) fn patch(
    table: &mut Block<Hooks>,
    old: Anagrams,
    trie: Trie,
    changes: &Changes,
) -> BTreeMap<Word, Option<u32>> {
    let first_hooks = |part: &[Letter]| match (part, old.hooks_of(part)) {
        ([letter], _) => table[letter.index()],
        (_, Some(place)) => table[place],
        // To find the words that contain a new one would take a pass over the whole list.
        (_, None) => Hooks {
            front: trie.between(&[], LetterSet::ALL, part),
            back: trie.between(part, LetterSet::ALL, &[]),
            before: LetterSet::ALL,
            after: LetterSet::ALL,
            longest: MAX_WORD as u64,
        },
    };
    let mut changed = BTreeMap::<Word, Hooks>::new();
    for (word, &is_added) in changes {
        let parts =
            (0..word.len()).flat_map(|start| (start + 1..=word.len()).map(move |end| start..end));
        for part in parts.filter(|part| part.len() == 1 || trie.contains(&word[part.clone()])) {
            let letters = &word[part.clone()];
            let hooks = changed.entry(letters.into()).or_insert_with(|| first_hooks(letters));
            let before: LetterSet = word[..part.start].last().copied().into_iter().collect();
            let after: LetterSet = word[part.end..].first().copied().into_iter().collect();
            if is_added {
                (hooks.before, hooks.after) = (hooks.before | before, hooks.after | after);
                hooks.longest = hooks.longest.max(word.len() as u64);
            }
            if part.len() + 1 == word.len() {
                for (set, hook) in [(&mut hooks.front, before), (&mut hooks.back, after)] {
                    *set = if is_added { *set | hook } else { LetterSet(set.0 & !hook.0) };
                }
            }
        }
    }
    let mut places: BTreeMap<_, _> = changes.keys().map(|word| (word.clone(), None)).collect();
    let mut more = Vec::new();
    for (word, hooks) in changed {
        if let [letter] = word[..] {
            table[letter.index()] = hooks;
        } else {
            places.insert(word, Some((table.len() + more.len()) as u32));
            more.push(hooks);
        }
    }
    table.extend(&more);
    places
}
