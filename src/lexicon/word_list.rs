//! Word lists: from text to sorted, distinct words.

use std::borrow::Cow;
use std::path::Path;

use rayon::slice::ParallelSliceMut;

use super::{Alphabet, Letter, MAX_WORD};
use crate::files::{self, DataPath, FileError};

const BUNDLED_NAME: &str = "english";
const BUNDLED_TEXT: &str = include_str!("../../dictionaries/english.txt");
/// Keeps every offset in the indexes within 32 bits.
const MAX_WORDS: usize = 50_000_000;

/// A word list as text. Which letters it holds depends on the game that reads it.
#[derive(Debug, PartialEq, Eq)]
pub struct WordList {
    name: String,
    text: Cow<'static, str>,
}

/// The words of a list in one alphabet, sorted and distinct.
pub struct Words {
    letters: Vec<Letter>,
    /// Where each word starts in `letters`, and its length.
    places: Vec<(u32, u8)>,
    /// Which lines were left out, and why.
    pub remark: String,
}

impl WordList {
    pub fn bundled() -> Self {
        Self { name: BUNDLED_NAME.into(), text: BUNDLED_TEXT.into() }
    }

    /// The bundled list, a file, or a name on the data path.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if name.eq_ignore_ascii_case(BUNDLED_NAME) {
            return Ok(Self::bundled());
        }
        let is_graph =
            |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("kwg"));
        if is_graph(Path::new(name)) {
            return Err(FileError::unsupported(
                name,
                "KWG files are not supported; give a word list as text",
            ));
        }
        let path = data_path.find(name, "txt")?;
        let text = files::read_text(&path)?;
        if !text.contains(char::is_alphabetic) {
            return Err(FileError::new(path.display(), "holds no words"));
        }
        Ok(Self::new(files::short_name(&path), text))
    }

    pub fn new(name: String, text: String) -> Self {
        Self { name, text: text.into() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The lines that hold something, with their numbers.
    fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub fn words(&self, alphabet: &Alphabet) -> Result<Words, FileError> {
        // Where most lines go on after a space, that is a definition. Elsewhere it is a phrase.
        let spaced = self.entries().take(1000).map(|(_, line)| line.contains(char::is_whitespace));
        let defined = spaced.map(|spaced| if spaced { 1 } else { -1 }).sum::<i32>() > 0;
        let mut words = Words { letters: Vec::new(), places: Vec::new(), remark: String::new() };
        let (mut skipped, mut first_skipped) = (0, String::new());
        for (number, line) in self.entries() {
            let word = if defined { line.split_whitespace().next().unwrap_or(line) } else { line };
            if let Err(reason) = words.push(word, alphabet) {
                if skipped == 0 {
                    let shown: String = word.chars().take(40).collect();
                    first_skipped = format!("line {number}, \"{shown}\", {reason}");
                }
                skipped += 1;
            }
            if words.len() > MAX_WORDS {
                return Err(FileError::new(&self.name, format!("more than {MAX_WORDS} words")));
            }
        }
        if words.places.is_empty() {
            let problem = format!("no word can be spelt with this game's tiles: {first_skipped}");
            return Err(FileError::new(&self.name, problem.trim_end_matches([':', ' '])));
        }
        if skipped > 0 {
            words.remark = format!("skipped {skipped} of its lines, first {first_skipped}");
        }
        words.sort();
        Ok(words)
    }
}

impl Words {
    fn push(&mut self, mut text: &str, alphabet: &Alphabet) -> Result<(), &'static str> {
        let start = self.letters.len();
        while let Some((letter, rest)) = alphabet.first_of_word(text) {
            self.letters.push(letter);
            text = rest;
        }
        let problem = match self.letters.len() - start {
            _ if !text.is_empty() => "which has a character that is no tile",
            ..2 => "which is shorter than two tiles",
            length @ 2..=MAX_WORD => {
                self.places.push((start as u32, length as u8));
                return Ok(());
            }
            _ => "which is longer than any board",
        };
        self.letters.truncate(start);
        Err(problem)
    }

    fn sort(&mut self) {
        let word =
            |&(start, length): &(u32, u8)| &self.letters[start as usize..][..length as usize];
        self.places.par_sort_unstable_by_key(word);
        self.places.dedup_by_key(|place| word(place));
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, index: usize) -> &[Letter] {
        let (start, length) = self.places[index];
        &self.letters[start as usize..][..length as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Letter]> {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(String, String), String> {
        let alphabet = Alphabet::of("A C CH H O T");
        let words = WordList::new("list".into(), text.into()).words(&alphabet);
        let words = words.map_err(|error| error.to_string())?;
        let spell = |word: &[Letter]| word.iter().map(|&l| alphabet.upper(l)).collect::<Vec<_>>();
        let spelt: Vec<String> = words.iter().map(|word| spell(word).join("-")).collect();
        Ok((spelt.join(" "), words.remark))
    }

    #[test]
    fn words_come_out_sorted_and_once() {
        assert_eq!(read("to\n\n  Chat \nTO\n# note\nat").unwrap().0, "A-T CH-A-T T-O");
    }

    #[test]
    fn definitions_are_dropped_but_a_phrase_is_no_word() {
        assert_eq!(read("CAT a pet\nAT\tin a place\nTO").unwrap().0, "A-T C-A-T T-O");
        let (words, remark) = read("at\nhot cat\nto\na").unwrap();
        assert_eq!(words, "A-T T-O");
        assert!(remark.starts_with("skipped 2 of its lines, first line 2, \"hot cat\""));
    }

    #[test]
    fn a_list_in_other_letters_is_refused() {
        assert!(read("ναι").unwrap_err().contains("line 1, \"ναι\", which has a character"));
    }
}
