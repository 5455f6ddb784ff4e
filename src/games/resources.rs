//! The options, and the word lists that have been indexed under them.

use std::sync::Arc;

use super::options::Options;
use crate::cache::Cache;
use crate::common::Eval;
use crate::crossword::Variant;
use crate::error::{Error, ErrorKind};
use crate::files::FileError;
use crate::lexicon::{Alphabet, Lexicon, WordList};
use crate::search::Stop;

/// How many indexed lists are kept: that of the options, and one that a position named.
const SHELF: usize = 2;

#[derive(Clone)]
pub struct Resources {
    pub options: Options,
    pub cache: Cache,
    /// The one used last comes last.
    shelf: Vec<(Arc<WordList>, Alphabet, Arc<Lexicon>)>,
    /// What the user should be told about the files that were loaded.
    pub notes: Vec<String>,
    /// Given when the user leaves, so that long preparations need not be finished.
    pub quit: Stop,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            options: Options::default(),
            cache: Cache::of_user(),
            shelf: Vec::new(),
            notes: Vec::new(),
            quit: Stop::default(),
        }
    }
}

impl Resources {
    /// Drops the indexed lists, whose amendments have changed.
    pub fn clear_shelf(&mut self) {
        self.shelf.clear();
    }

    /// Whether this is the list in use, or one that can be found.
    pub fn has_words(&self, name: &str) -> bool {
        let Options { words, data_path, .. } = &self.options;
        words.is_called(name)
            || name.eq_ignore_ascii_case("english")
            || data_path.find(name, WordList::EXTENSIONS).is_ok()
    }

    /// The list that a record names, if it is to take the place of the one in use.
    pub fn other_words<'n>(&self, name: Option<&'n str>) -> Option<&'n str> {
        let Options { words, words_are_chosen, .. } = &self.options;
        let name = name?;
        (!words_are_chosen && !words.is_called(name) && self.has_words(name)).then_some(name)
    }

    /// The list of this name, or else the one in use.
    pub fn words(&self, name: Option<&str>) -> Result<Arc<WordList>, FileError> {
        let Options { words, data_path, .. } = &self.options;
        match name.filter(|name| !words.is_called(name)) {
            Some(name) => Ok(WordList::find(name, data_path)?.into()),
            None => Ok(words.clone()),
        }
    }

    /// The tiles that come with the word list of a saved game which names this one.
    pub fn tiles_of_list(&self, game: &Variant, name: Option<&str>) -> Option<Variant> {
        let words = self.words(self.other_words(name)).ok()?;
        game.tiles_of_list(&words, &self.options.data_path, &mut Vec::new()).ok()?
    }

    /// The list of this name, or else the one in use, in the letters A to Z.
    pub fn plain_lexicon(&mut self, name: Option<&str>) -> Result<Arc<Lexicon>, Error> {
        if self.options.eval == Eval::Net {
            return Err(ErrorKind::BadOption.because("Eval net is only for crossword games"));
        }
        Ok(self.lexicon(&self.words(name)?, &Alphabet::plain())?)
    }

    pub fn lexicon(
        &mut self,
        words: &Arc<WordList>,
        alphabet: &Alphabet,
    ) -> Result<Arc<Lexicon>, FileError> {
        let found = self.shelf.iter().position(|(list, letters, _)| {
            letters == alphabet && (Arc::ptr_eq(list, words) || list == words)
        });
        let lexicon = match found {
            Some(at) => self.shelf.remove(at).2,
            None => {
                self.shelf.drain(..self.shelf.len().saturating_sub(SHELF - 1));
                let amendments = self.options.amendments_of(words.name());
                let lexicon = Lexicon::new(words, alphabet, &amendments, &self.cache)?;
                self.notes.extend(lexicon.remark());
                lexicon.into()
            }
        };
        self.shelf.push((words.clone(), alphabet.clone(), lexicon.clone()));
        Ok(lexicon)
    }
}
