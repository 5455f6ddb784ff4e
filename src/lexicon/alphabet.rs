//! How letters are written.

use std::cmp::Reverse;

use unicode_normalization::char::is_combining_mark;

use super::{Letter, MAX_LETTERS, Word};

/// Why some labels are not the letters of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlphabetError {
    #[error("{count} letters, but a game has 1 to {MAX_LETTERS}")]
    Size { count: usize },
    #[error("the tile \"{label}\" is not made of letters")]
    NotLetters { label: String },
    #[error("the tile {label} is given twice")]
    Twice { label: String },
}

/// The letters of a game, in the order of their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    upper: Vec<String>,
    lower: Vec<String>,
    /// How each is written when a blank stands for it.
    blanks: Vec<String>,
    /// The letters in the order that they were given.
    listed: Vec<Letter>,
    /// The letters of several characters, longest first.
    digraphs: Vec<Letter>,
    /// The letters of one character, by that character in either case.
    singles: Vec<(char, Letter)>,
    ascii: [Option<Letter>; 128],
    is_plain: bool,
}

impl Alphabet {
    /// `labels` are capitals, such as `A`, `Ż` or `CH`.
    pub fn new(labels: impl IntoIterator<Item = String>) -> Result<Self, AlphabetError> {
        let given: Vec<String> = labels.into_iter().collect();
        let mut upper = given.clone();
        upper.sort();
        if !(1..=MAX_LETTERS).contains(&upper.len()) {
            return Err(AlphabetError::Size { count: upper.len() });
        }
        // Turkish has a dotted and a dotless I in both cases.
        let turkish = upper.iter().any(|label| label == "İ");
        let lower = upper.iter().map(|label| {
            if turkish {
                label.replace('I', "ı").replace('İ', "i").to_lowercase()
            } else {
                label.to_lowercase()
            }
        });
        let lower: Vec<String> = lower.collect();
        let as_blank = |(upper, lower): (&String, &String)| {
            if upper == lower { format!("?{upper}") } else { lower.clone() }
        };
        let blanks = upper.iter().zip(&lower).map(as_blank).collect();
        let listed = given
            .iter()
            .map(|label| Letter::new(upper.partition_point(|earlier| earlier < label)))
            .collect();
        let mut alphabet = Self {
            upper,
            lower,
            blanks,
            listed,
            digraphs: Vec::new(),
            singles: Vec::new(),
            ascii: [None; 128],
            is_plain: given.into_iter().eq(('A'..='Z').map(String::from)),
        };
        for letter in alphabet.letters() {
            alphabet.register(letter)?;
        }
        alphabet.digraphs.sort_by_key(|letter| Reverse(alphabet.upper[letter.index()].len()));
        Ok(alphabet)
    }

    /// The letters A to Z, which [`super::plain`] reads and writes.
    pub fn plain() -> Self {
        Self::new(('A'..='Z').map(String::from)).expect("A to Z are letters")
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    fn register(&mut self, letter: Letter) -> Result<(), AlphabetError> {
        let upper = &self.upper[letter.index()];
        let lower = &self.lower[letter.index()];
        let writable = |c: char| c.is_alphabetic() || is_combining_mark(c) || c == '·';
        if upper.is_empty() || !upper.chars().all(writable) {
            return Err(AlphabetError::NotLetters { label: upper.clone() });
        }
        if self.lower[..letter.index()].contains(lower) {
            return Err(AlphabetError::Twice { label: upper.clone() });
        }
        if upper.chars().count() > 1 {
            self.digraphs.push(letter);
            return Ok(());
        }
        for c in upper.chars().chain(lower.chars()) {
            match self.ascii.get_mut(c as usize) {
                Some(slot) => *slot = Some(letter),
                None => self.singles.push((c, letter)),
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.upper.len()
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        (0..self.len()).map(Letter::new)
    }

    pub fn upper(&self, letter: Letter) -> &str {
        &self.upper[letter.index()]
    }

    /// A blank that is played as this letter: its lowercase, or `?א` in a script that has none.
    pub fn lower(&self, letter: Letter) -> &str {
        &self.blanks[letter.index()]
    }

    pub fn has_lowercase(&self, letter: Letter) -> bool {
        self.upper[letter.index()] != self.lower[letter.index()]
    }

    /// The labels in the order in which other programs' files number them.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(|&letter| self.upper(letter))
    }

    /// Whether a character is a letter, or a part of one, in either case.
    pub(super) fn has_char(&self, c: char) -> bool {
        let is_in = |letter: &Letter| {
            self.upper[letter.index()].contains(c) || self.lower[letter.index()].contains(c)
        };
        self.single(c).is_some() || self.digraphs.iter().any(is_in)
    }

    /// The letter that other programs' files give this number. The first is 1.
    pub fn numbered(&self, number: u8) -> Option<Letter> {
        self.listed.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// A word as a list has it, or as [`Self::respell`] spells it.
    pub fn read_word(&self, text: &str) -> Option<Word> {
        self.read_exactly(text).or_else(|| self.read_exactly(&self.respell(text)))
    }

    /// A word in which every character is one of this alphabet's.
    pub(super) fn read_exactly(&self, mut text: &str) -> Option<Word> {
        let mut word = Word::new();
        while let Some((letter, rest)) = self.first_of_word(text) {
            word.push(letter);
            text = rest;
        }
        text.is_empty().then_some(word)
    }

    /// Whether its label has several characters, as CH has.
    pub fn is_digraph(&self, letter: Letter) -> bool {
        self.digraphs.contains(&letter)
    }

    fn single(&self, c: char) -> Option<Letter> {
        match self.ascii.get(c as usize) {
            Some(&letter) => letter,
            None => self.singles.iter().find(|single| single.0 == c).map(|single| single.1),
        }
    }

    /// The letter that `text` starts with, in either case, and the text after it.
    ///
    /// `[CH]` is always one letter. A bare `CH` is one too if `joins` says so of that text.
    fn split_first<'t>(
        &self,
        text: &'t str,
        joins: impl Fn(&str) -> bool,
    ) -> Option<(Letter, &'t str)> {
        if let Some(bracketed) = text.strip_prefix('[') {
            let (label, rest) = bracketed.split_once(']')?;
            let (letter, extra) = self.split_bare(label.trim_start_matches('?'), &|_| true)?;
            let is_whole =
                extra.is_empty() && (!label.starts_with('?') || label == self.lower(letter));
            return is_whole.then_some((letter, rest));
        }
        self.split_bare(text, &joins)
    }

    fn split_bare<'t>(
        &self,
        text: &'t str,
        joins: &impl Fn(&str) -> bool,
    ) -> Option<(Letter, &'t str)> {
        for &letter in &self.digraphs {
            let mut chars = text.chars();
            let mut label = self.upper(letter).chars().zip(self.lower[letter.index()].chars());
            if label.all(|(upper, lower)| chars.next().is_some_and(|c| c == upper || c == lower))
                && joins(self.upper(letter))
            {
                return Some((letter, chars.as_str()));
            }
        }
        let mut chars = text.chars();
        Some((self.single(chars.next()?)?, chars.as_str()))
    }

    /// The first letter of a word in a list, where CH is the tile CH if the game has one.
    pub fn first_of_word<'t>(&self, text: &'t str) -> Option<(Letter, &'t str)> {
        self.split_first(text, |_| true)
    }

    /// The first tile of a rack or a play, where CH is a C and an H if the game has both.
    pub fn first_of_tiles<'t>(&self, text: &'t str) -> Option<(Letter, &'t str)> {
        self.split_first(text, |label| label.chars().any(|c| self.single(c).is_none()))
    }

    #[cfg(test)]
    pub fn of(labels: &str) -> Self {
        Self::new(labels.split(' ').map(String::from)).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digraphs_need_brackets_only_where_they_are_ambiguous() {
        let alphabet = Alphabet::of("C CH H N NY");
        let first = |text| alphabet.first_of_tiles(text).map(|(l, rest)| (alphabet.upper(l), rest));
        assert_eq!(first("CH"), Some(("C", "H")));
        assert_eq!(first("[ch]N"), Some(("CH", "N")));
        assert_eq!(first("NYC"), Some(("NY", "C")));
        assert_eq!(first("[CHN]"), None);
        assert_eq!(alphabet.first_of_word("Chn"), Some((Letter::new(1), "n")));
    }

    #[test]
    fn turkish_keeps_its_two_is_apart() {
        let alphabet = Alphabet::of("I İ");
        let upper = |text| alphabet.upper(alphabet.first_of_word(text).unwrap().0);
        assert_eq!((upper("ı"), upper("i")), ("I", "İ"));
    }
}
