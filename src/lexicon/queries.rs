//! What a player asks of a word list.

use super::{Letter, LetterSet, Lexicon, Prefix, Word};
use crate::error::quoted;

/// One place in a pattern.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Is(Letter),
    One,
    Any,
}

impl Lexicon {
    fn read_marks(&self, mut text: &str) -> Result<Vec<Mark>, String> {
        let mut marks = Vec::new();
        while !text.is_empty() {
            let wild = |signs: &[char], mark| text.strip_prefix(signs).map(|rest| (mark, rest));
            let letter =
                || self.alphabet.first_of_word(text).map(|(letter, rest)| (Mark::Is(letter), rest));
            let next =
                wild(&['?', '.', '_'], Mark::One).or(wild(&['*'], Mark::Any)).or_else(letter);
            let (mark, rest) = next.ok_or_else(|| {
                format!("{} does not start with a letter of this game", quoted(text))
            })?;
            marks.push(mark);
            text = rest;
        }
        Ok(marks)
    }

    pub fn spell(&self, word: &[Letter]) -> String {
        word.iter().map(|&letter| self.alphabet.upper(letter)).collect()
    }

    pub fn has(&self, word: &str) -> bool {
        self.alphabet.read_word(word).is_some_and(|word| self.trie().contains(&word))
    }

    /// The letters that make a word in front of some letters, and behind them.
    pub fn hooks_of(&self, word: &str) -> Result<[Vec<&str>; 2], String> {
        let word = self
            .alphabet
            .read_word(word)
            .ok_or(format!("{} is not in this game's letters", quoted(word)))?;
        let sets = [self.between(&[], self.letters, &word), self.between(&word, self.letters, &[])];
        Ok(sets.map(|set| set.iter().map(|letter| self.alphabet.upper(letter)).collect()))
    }

    /// The words that a walk accepts, in order. `step` gives its state after one more letter.
    fn walk<S>(
        &self,
        start: S,
        step: impl Fn(&S, Letter) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Vec<String> {
        let mut pending: Vec<(Prefix, Word, S)> = vec![(self.trie().root(), Word::new(), start)];
        let mut found: Vec<Word> = Vec::new();
        while let Some((prefix, word, state)) = pending.pop() {
            self.trie().branches(prefix, LetterSet::ALL, |longer| {
                let grown = || word.iter().copied().chain([longer.letter()]).collect();
                pending.extend(step(&state, longer.letter()).map(|next| (longer, grown(), next)));
            });
            found.extend(Some(word).filter(|_| prefix.is_word() && accepts(&state)));
        }
        found.sort();
        found.iter().map(|word| self.spell(word)).collect()
    }

    /// The words that use all of some tiles, or with `partial` any of them. `?` and `*` are blanks.
    pub fn anagrams_of(&self, tiles: &str, partial: bool) -> Result<Vec<String>, String> {
        let take = |left: &Vec<Mark>, letter| {
            let at = left.iter().position(|&mark| mark == Mark::Is(letter));
            let at = at.or_else(|| left.iter().position(|mark| !matches!(mark, Mark::Is(_))))?;
            Some([&left[..at], &left[at + 1..]].concat())
        };
        Ok(self.walk(self.read_marks(tiles)?, take, |left| partial || left.is_empty()))
    }

    /// The words that fit a pattern, in which `?` or `.` is one letter and `*` any number.
    pub fn matches_of(&self, pattern: &str) -> Result<Vec<String>, String> {
        let mut marks = self.read_marks(pattern)?;
        marks.dedup_by(|a, b| (*a, *b) == (Mark::Any, Mark::Any));
        if marks.len() > 63 {
            return Ok(Vec::new());
        }
        // A state has a bit for each number of marks that may have been passed.
        let places = |test: &dyn Fn(Mark) -> bool| {
            (0..)
                .zip(&marks)
                .filter(|&(_, &mark)| test(mark))
                .map(|(at, _)| 1u64 << at)
                .sum::<u64>()
        };
        let stars = places(&|mark| mark == Mark::Any);
        let close = |state: u64| state | (state & stars) << 1;
        let step = |&state: &u64, letter| {
            let fitting = places(&|mark| mark == Mark::One || mark == Mark::Is(letter));
            Some(close((state & fitting) << 1 | state & stars)).filter(|&next| next != 0)
        };
        Ok(self.walk(close(1), step, |state| state >> marks.len() & 1 == 1))
    }

    /// How hard a word is to think of: its length, and more if its letters are rare or no longer
    /// word is built on it, as many are on an everyday word.
    pub fn difficulty(&self, word: &str) -> f64 {
        let word = self.alphabet.read_word(word).unwrap_or_default();
        let uses = &self.tables.uses;
        let all = self.tables.uses[..self.alphabet.len()].iter().sum::<u64>();
        let rare = word
            .iter()
            .filter(|letter| uses[letter.index()] * 4 * (self.alphabet.len() as u64) < all)
            .count();
        let offspring = self.hooks(&word).map_or(0, |hooks| hooks.after.iter().count());
        word.len() as f64 + rare as f64 + 2.0 / (1.0 + offspring as f64)
    }
}
