//! From a word list to its words in one alphabet, sorted and distinct.

use std::collections::BTreeMap;

use ahash::AHashMap;
use itertools::Itertools;
#[cfg(feature = "threads")]
use rayon::slice::ParallelSliceMut;

use super::error::{ListError, MAX_LETTERS_IN_ALL, MAX_WORDS};
use super::line::{Entry, Line, has_case};
use super::lines::Lines;
use super::{Alphabet, Graph, Letter, MAX_LETTERS, MAX_WORD, Trie, Word, WordList};
use crate::error::quoted;
use crate::files::FileError;

/// What lists put after a word that is new, or that is not in some other list.
const MARKS: [char; 3] = ['#', '+', '$'];

/// Words that are taken out of a list, and put in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amendments {
    pub banned: Vec<String>,
    pub allowed: Vec<String>,
}

/// What happened to an entry that the user should hear of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// It is no word, for this reason.
    Skipped(&'static str),
    Respelt,
    /// It has capitals where others have none, and is a word all the same.
    KeptName,
}

/// The words of a list in one alphabet, sorted and distinct.
#[derive(Default)]
pub struct Words {
    letters: Vec<Letter>,
    /// Where each word starts in `letters`, and its length.
    places: Vec<(u32, u8)>,
    /// How many entries were read, words or not.
    entries: usize,
    /// For each fate: how many entries met it, and where the first is.
    fates: BTreeMap<Fate, (usize, String)>,
}

impl WordList {
    pub fn words(&self, alphabet: &Alphabet) -> Result<Words, FileError> {
        self.read_words(alphabet).map_err(|fault| FileError::of(self.name(), fault))
    }

    fn read_words(&self, alphabet: &Alphabet) -> Result<Words, ListError> {
        let mut words = Words::default();
        match self.graph() {
            Some(graph) => words.add_graph(graph?, &self.graph_letters(), alphabet)?,
            None => {
                words.add_text(self.text().unwrap_or_default(), self.profile.no_names, alphabet)?
            }
        }
        words.into_sorted()
    }

    /// The words of a list in text, as it spells them.
    pub fn entries(&self) -> Vec<String> {
        let word = |entry| match entry {
            Entry::Word { word, .. } => Some(word.trim_end_matches(MARKS).into()),
            Entry::More { .. } | Entry::Error { .. } => None,
        };
        Lines::new(self.text().unwrap_or_default()).entries().filter_map(word).collect()
    }

    /// What the list says after each word. Entries that are spelt with the same tiles share one.
    pub(super) fn definitions(&self, alphabet: &Alphabet) -> AHashMap<Word, String> {
        let (mut definitions, mut last) = (AHashMap::<Word, String>::default(), None);
        for entry in Lines::new(self.own_text().unwrap_or_default()).entries() {
            let (text, joint) = match entry {
                Entry::Word { word, definition, .. } => {
                    last = Some(word);
                    (definition, "; ")
                }
                Entry::More { text, .. } => (text.into(), " "),
                Entry::Error { .. } => {
                    last = None;
                    continue;
                }
            };
            let word = last.as_ref().filter(|_| text.contains(char::is_alphabetic));
            if let Some(word) =
                word.and_then(|word| alphabet.read_word(word.trim_end_matches(MARKS)))
            {
                let known = definitions.entry(word).or_default();
                known.push_str(if known.is_empty() { "" } else { joint });
                known.push_str(&text.replace(char::is_control, " "));
            }
        }
        definitions
    }
}

/// Tells which entries look like names or abbreviations: those with more capitals than others have.
fn name_test(lines: &Lines) -> impl Fn(&str) -> bool + use<> {
    let has_word_in = |case| {
        lines
            .entries()
            .any(|entry| matches!(entry, Entry::Word { word, .. } if has_case(&word) == case))
    };
    let has_lowercase = has_word_in([false, true]);
    let has_capitals = !has_lowercase && has_word_in([true, false]);
    move |word| {
        word.contains(char::is_uppercase)
            && (has_lowercase || has_capitals && word.contains(char::is_lowercase))
    }
}

impl Words {
    /// Words that were given one by one, in that order. A remark calls them all by `name`.
    pub fn of_entries(
        entries: &[String],
        name: &str,
        alphabet: &Alphabet,
    ) -> Result<Self, ListError> {
        let mut words = Self::default();
        for entry in entries {
            words.add(alphabet.read_word(entry), || format!("{} of {name}", quoted(entry)))?;
        }
        Ok(words)
    }

    pub fn of_trie(trie: Trie) -> Self {
        let mut words = Self::default();
        trie.words_from(&[u8::MAX; MAX_LETTERS], |word| words.push(word));
        words.sort();
        words
    }

    /// Sorted and distinct, unless there are none.
    pub fn into_sorted(mut self) -> Result<Self, ListError> {
        self.sort();
        match self.len() {
            0 => Err(ListError::Unspellable { skipped: self.remark() }),
            _ => Ok(self),
        }
    }

    fn sort(&mut self) {
        let Self { letters, places, .. } = self;
        let word = |&(start, length): &(u32, u8)| &letters[start as usize..][..length as usize];
        #[cfg(feature = "threads")]
        places.par_sort_by_key(word);
        #[cfg(not(feature = "threads"))]
        places.sort_by_key(word);
        places.dedup_by_key(|place| word(place));
        places.shrink_to_fit();
        letters.shrink_to_fit();
    }

    fn push(&mut self, word: &[Letter]) {
        invariant!(u32::try_from(self.letters.len()).is_ok());
        self.places.push((self.letters.len() as u32, word.len() as u8));
        self.letters.extend_from_slice(word);
    }

    fn add_text(
        &mut self,
        text: &str,
        no_names: bool,
        alphabet: &Alphabet,
    ) -> Result<(), ListError> {
        let lines = Lines::new(text);
        let place = |line: usize, text: &str| format!("line {line}, {}", quoted(text));
        for &Line { number, text, .. } in &lines.titles {
            self.note(Fate::Skipped("taken for a title"), || place(number, text));
        }
        for &Line { number, text, .. } in &lines.totals {
            self.note(Fate::Skipped("taken for a row of totals"), || place(number, text));
        }
        if let Some(Line { number, text, .. }) = lines.doubtful {
            self.note(Fate::Skipped("column taken for definitions"), || place(number, text));
        }
        let is_name = name_test(&lines);
        for entry in lines.entries() {
            let (line, word) = match &entry {
                Entry::Word { line, word, .. } => (*line, word.trim_end_matches(MARKS)),
                Entry::More { line, .. } => {
                    self.note(Fate::Skipped("taken for more of a definition"), || {
                        format!("line {line}")
                    });
                    continue;
                }
                Entry::Error { line, text } => {
                    self.note(Fate::Skipped("with a spreadsheet's error"), || place(*line, text));
                    continue;
                }
            };
            let place = || place(line, word);
            if no_names && is_name(word) {
                self.note(Fate::Skipped("taken for a name"), place);
                continue;
            }
            let exact = alphabet.read_exactly(word);
            let is_respelt = exact.is_none();
            if self.add(exact.or_else(|| alphabet.read_exactly(&alphabet.respell(word))), place)? {
                let fates = [(is_respelt, Fate::Respelt), (is_name(word), Fate::KeptName)];
                fates
                    .into_iter()
                    .filter(|fate| fate.0)
                    .for_each(|(_, fate)| self.note(fate, place));
            }
        }
        Ok(())
    }

    /// Without `labels`, the graph's letters are taken to be those of the alphabet, in order.
    fn add_graph(
        &mut self,
        graph: Graph,
        labels: &[String],
        alphabet: &Alphabet,
    ) -> Result<(), ListError> {
        if graph.count()? as usize > MAX_WORDS {
            return Err(ListError::TooLarge);
        }
        let own = labels.iter().map(String::as_str);
        let labels: Vec<&str> =
            if labels.is_empty() { alphabet.labels().collect() } else { own.collect() };
        let spellings: Vec<_> = labels
            .iter()
            .map(|label| (alphabet.read_word(label), alphabet.read_exactly(label).is_none()))
            .collect();
        graph.each_word(&mut |numbers| {
            let (mut word, mut is_respelt) = (Some(Word::new()), false);
            for &number in numbers {
                let found = spellings.get(usize::from(number).wrapping_sub(1));
                let (letters, is_other) =
                    found.ok_or(ListError::OtherAlphabet { letters: labels.len() })?;
                match (&mut word, letters) {
                    (Some(word), Some(letters)) => word.extend_from_slice(letters),
                    _ => word = None,
                }
                is_respelt |= is_other;
            }
            let place =
                || quoted(&numbers.iter().map(|&number| labels[usize::from(number) - 1]).join(""));
            if self.add(word, place)? && is_respelt {
                self.note(Fate::Respelt, place);
            }
            Ok(())
        })
    }

    /// Returns whether it is a word.
    fn add(&mut self, word: Option<Word>, place: impl Fn() -> String) -> Result<bool, ListError> {
        let before = self.len();
        match word {
            None => self.note(Fate::Skipped("with a character that is no tile"), place),
            Some(word) if word.len() < 2 => {
                self.note(Fate::Skipped("shorter than two tiles"), place)
            }
            Some(word) if word.len() > MAX_WORD => {
                self.note(Fate::Skipped("longer than any board"), place)
            }
            Some(word) => self.push(&word),
        }
        self.entries += 1;
        if self.entries > MAX_WORDS || self.letters.len() > MAX_LETTERS_IN_ALL {
            return Err(ListError::TooLarge);
        }
        Ok(self.len() > before)
    }

    fn note(&mut self, fate: Fate, place: impl Fn() -> String) {
        self.fates.entry(fate).or_insert_with(|| (0, place())).0 += 1;
    }

    /// What was left out or changed, and why. It is empty if nothing was.
    pub fn remark(&self) -> String {
        let describe = |(fate, (count, first)): (&Fate, &(usize, String))| match fate {
            Fate::Skipped(reason) => format!("skipped {count} {reason}, first {first}"),
            Fate::Respelt => format!("respelt {count} with this game's tiles, first {first}"),
            Fate::KeptName => format!(
                "the list is in mixed case: kept {count} with capitals, first {first}, \
                 which lexicon add --no-names leaves out"
            ),
        };
        self.fates.iter().map(describe).join("; ")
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

    fn read(text: &str) -> Result<(String, String), FileError> {
        let alphabet = Alphabet::of("A C CH H O T");
        let words = WordList::new("list".into(), text.into()).words(&alphabet)?;
        let spell = |word: &[Letter]| word.iter().map(|&l| alphabet.upper(l)).collect::<Vec<_>>();
        let spelt: Vec<String> = words.iter().map(|word| spell(word).join("-")).collect();
        Ok((spelt.join(" "), words.remark()))
    }

    #[test]
    fn words_come_out_sorted_once() {
        assert_eq!(read("to\nChat\nhat\nTO\nat").unwrap().0, "A-T CH-A-T H-A-T T-O");
    }

    #[test]
    fn skipped_lines_are_counted_by_cause() {
        assert_eq!(
            read("at\nhot cat\nto\na\ndog").unwrap().1,
            "skipped 1 shorter than two tiles, first line 4, \"a\"; \
             skipped 2 with a character that is no tile, first line 2, \"hot cat\""
        );
    }

    #[test]
    fn a_spreadsheet_s_error_in_place_of_a_word_is_told_of() {
        let remark = |row| format!("skipped 1 with a spreadsheet's error, first line 2, \"{row}\"");
        assert_eq!(read("At\n#N/A\nTo").unwrap(), ("A-T T-O".into(), remark("#N/A")));
        assert_eq!(read("at,1\n#REF!,2\nto,3").unwrap(), ("A-T T-O".into(), remark("#REF!,2")));
    }

    #[test]
    fn definitions_are_kept_whole() {
        let definition = |text: &str| {
            let list = WordList::new("list".into(), text.into());
            crate::lexicon::Lexicon::of(&list, &Alphabet::plain())
                .definition("cat")
                .map(String::from)
        };
        for text in [
            "AT near\nCAT# a pet, kept\n  for mice\nDOG a pet",
            "n,meaning,word\n1,near,at\n2,\"a pet, kept\nfor mice\",cat",
            "at\tnear\ncat\ta pet, kept for mice",
        ] {
            assert_eq!(definition(text).as_deref(), Some("a pet, kept for mice"), "{text}");
        }
        for text in ["at/S\ncat/SM", "at 12\ncat 7", "word,count\ncat,9E+01", "at,near\ncat,#N/A"] {
            assert_eq!(definition(text), None, "{text}");
        }
    }

    #[test]
    fn a_list_in_other_letters_is_refused() {
        assert!(read("ναι").unwrap_err().to_string().contains("no tile, first line 1, \"ναι\""));
    }
}
