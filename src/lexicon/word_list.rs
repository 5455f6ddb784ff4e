//! Word lists: from a file to sorted, distinct words.

use std::borrow::Cow;
use std::collections::BTreeMap;

#[cfg(feature = "threads")]
use rayon::slice::ParallelSliceMut;

use super::lines::Lines;
use super::{Alphabet, Graph, Letter, MAX_WORD};
use crate::error::quoted;
use crate::files::{self, Damaged, DataPath, Fault, FileError, Limit};

const BUNDLED_NAME: &str = "english";
const BUNDLED_TEXT: &str = include_str!("../../dictionaries/english.txt");
/// These keep every offset in the indexes within 32 bits.
const MAX_WORDS: usize = 20_000_000;
const MAX_LETTERS_IN_ALL: usize = 250_000_000;

/// Why a word list cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(transparent)]
    Damaged(#[from] Damaged),
    #[error("holds no words")]
    Empty,
    #[error("more than the limit of {MAX_WORDS} words or {MAX_LETTERS_IN_ALL} letters")]
    TooLarge,
    #[error("it has more than this game's {letters} letters; choose its LetterDistribution")]
    OtherAlphabet { letters: usize },
    #[error("no word can be spelt with this game's tiles{}{skipped}", if skipped.is_empty() { "" } else { ": " })]
    Unspellable { skipped: String },
}

impl Fault for ListError {}

/// A word list as it is stored. Which letters it holds depends on the game that reads it.
#[derive(Debug, PartialEq, Eq)]
pub struct WordList {
    name: String,
    /// The name or the path that finds it again.
    pub source: String,
    content: Content,
}

#[derive(Debug, PartialEq, Eq)]
enum Content {
    Text(Cow<'static, str>),
    Graph(Vec<u8>),
}

/// Words that are taken out of a list, and put in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amendments {
    pub banned: Vec<String>,
    pub allowed: Vec<String>,
}

/// The words of a list in one alphabet, sorted and distinct.
#[derive(Default)]
pub struct Words {
    letters: Vec<Letter>,
    /// Where each word starts in `letters`, and its length.
    places: Vec<(u32, u8)>,
    /// By why they were left out: how many entries, and the first.
    skipped: BTreeMap<&'static str, (usize, String)>,
}

impl WordList {
    pub const EXTENSIONS: &[&str] = &["txt", "kwg", "txt.gz"];

    pub fn bundled() -> Self {
        Self {
            name: BUNDLED_NAME.into(),
            source: BUNDLED_NAME.into(),
            content: Content::Text(BUNDLED_TEXT.into()),
        }
    }

    /// The bundled list, a file, or a name on the data path.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if name.eq_ignore_ascii_case(BUNDLED_NAME) {
            return Ok(Self::bundled());
        }
        let path = data_path.find(name, Self::EXTENSIONS)?;
        let content = if files::has_extension(&path, "kwg") {
            Content::Graph(files::read(&path, Limit::Table)?)
        } else {
            Content::Text(files::read_text(&path, Limit::Table)?.into())
        };
        let problem = match &content {
            Content::Text(text) => {
                (!text.contains(char::is_alphabetic)).then_some(ListError::Empty)
            }
            Content::Graph(bytes) => Graph::new(bytes).err().map(ListError::from),
        };
        if let Some(problem) = problem {
            return Err(FileError::of(path.display(), problem));
        }
        Ok(Self { name: files::short_name(&path), source: files::source(name, &path), content })
    }

    #[cfg(any(test, fuzzing))]
    pub fn of_graph(name: String, bytes: Vec<u8>) -> Self {
        Self { source: name.clone(), name, content: Content::Graph(bytes) }
    }

    pub fn new(name: String, text: String) -> Self {
        Self { source: name.clone(), name, content: Content::Text(text.into()) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || self.source == name
    }

    /// Its contents as a file, and that file's extension.
    pub fn as_file(&self) -> (&[u8], &'static str) {
        match &self.content {
            Content::Text(text) => (text.as_bytes(), "txt"),
            Content::Graph(bytes) => (bytes, "kwg"),
        }
    }

    pub fn words(&self, alphabet: &Alphabet, amendments: &Amendments) -> Result<Words, FileError> {
        let mut words = Words::default();
        let refuse = |problem| FileError::of(&self.name, problem);
        match &self.content {
            Content::Text(text) => words.add_text(text, alphabet),
            Content::Graph(bytes) => words.add_graph(bytes, alphabet),
        }
        .map_err(refuse)?;
        for word in &amendments.allowed {
            words
                .add(alphabet.read_word(word), || format!("{} of Allow", quoted(word)))
                .map_err(refuse)?;
        }
        let banned: ahash::AHashSet<_> =
            amendments.banned.iter().filter_map(|word| alphabet.read_word(word)).collect();
        let Words { letters, places, .. } = &mut words;
        let word = |&(start, length): &(u32, u8)| &letters[start as usize..][..length as usize];
        places.retain(|place| banned.is_empty() || !banned.contains(word(place)));
        #[cfg(feature = "threads")]
        places.par_sort_by_key(word);
        #[cfg(not(feature = "threads"))]
        places.sort_by_key(word);
        places.dedup_by_key(|place| word(place));
        if places.is_empty() {
            return Err(refuse(ListError::Unspellable { skipped: words.remark() }));
        }
        Ok(words)
    }
}

impl Words {
    fn add_text(&mut self, text: &str, alphabet: &Alphabet) -> Result<(), ListError> {
        let lines = Lines::new(text);
        let place = |number, text| format!("line {number}, {}", quoted(text));
        lines
            .titles
            .iter()
            .for_each(|&(number, title)| self.skip("taken for a title", || place(number, title)));
        if let Some((number, line)) = lines.doubtful {
            self.skip("column taken for definitions", || place(number, line));
        }
        lines.entries().try_for_each(|(number, word)| {
            self.add(alphabet.read_word(word), || place(number, word))
        })
    }

    fn add_graph(&mut self, bytes: &[u8], alphabet: &Alphabet) -> Result<(), ListError> {
        let graph = Graph::new(bytes)?;
        if graph.count()? as usize > MAX_WORDS {
            return Err(ListError::TooLarge);
        }
        let mut count = 0;
        graph.each_word(&mut |numbers| {
            let word =
                numbers.iter().map(|&number| alphabet.numbered(number)).collect::<Option<_>>();
            let other = || ListError::OtherAlphabet { letters: alphabet.len() };
            count += 1;
            self.add(Some(word.ok_or_else(other)?), || format!("word {count}"))
        })
    }

    fn add(
        &mut self,
        word: Option<super::Word>,
        place: impl Fn() -> String,
    ) -> Result<(), ListError> {
        match word {
            None => self.skip("with a character that is no tile", place),
            Some(word) if word.len() < 2 => self.skip("shorter than two tiles", place),
            Some(word) if word.len() > MAX_WORD => self.skip("longer than any board", place),
            Some(word) => {
                self.places.push((self.letters.len() as u32, word.len() as u8));
                self.letters.extend_from_slice(&word);
            }
        }
        let entries = self.len() + self.skipped.values().map(|skipped| skipped.0).sum::<usize>();
        if entries > MAX_WORDS || self.letters.len() > MAX_LETTERS_IN_ALL {
            return Err(ListError::TooLarge);
        }
        Ok(())
    }

    fn skip(&mut self, reason: &'static str, place: impl Fn() -> String) {
        self.skipped.entry(reason).or_insert_with(|| (0, place())).0 += 1;
    }

    /// What was left out, and why. It is empty if nothing was.
    pub fn remark(&self) -> String {
        let describe = |(reason, (count, first)): (&&str, &(usize, String))| {
            format!("skipped {count} {reason}, first {first}")
        };
        self.skipped.iter().map(describe).collect::<Vec<_>>().join("; ")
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

    fn read(text: &str, amendments: &Amendments) -> Result<(String, String), FileError> {
        let alphabet = Alphabet::of("A C CH H O T");
        let words = WordList::new("list".into(), text.into()).words(&alphabet, amendments)?;
        let spell = |word: &[Letter]| word.iter().map(|&l| alphabet.upper(l)).collect::<Vec<_>>();
        let spelt: Vec<String> = words.iter().map(|word| spell(word).join("-")).collect();
        Ok((spelt.join(" "), words.remark()))
    }

    #[test]
    fn words_come_out_sorted_once_and_amended() {
        let amendments = Amendments { banned: vec!["HAT".into()], allowed: vec!["oh".into()] };
        assert_eq!(read("to\nChat\nhat\nTO\nat", &amendments).unwrap().0, "A-T CH-A-T O-H T-O");
    }

    #[test]
    fn skipped_lines_are_counted_by_cause() {
        assert_eq!(
            read("at\nhot cat\nto\na\ndog", &Amendments::default()).unwrap().1,
            "skipped 1 shorter than two tiles, first line 4, \"a\"; \
             skipped 2 with a character that is no tile, first line 2, \"hot cat\""
        );
    }

    #[test]
    fn a_list_in_other_letters_is_refused() {
        assert!(
            read("ναι", &Amendments::default())
                .unwrap_err()
                .to_string()
                .contains("no tile, first line 1, \"ναι\"")
        );
    }
}
