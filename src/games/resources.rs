//! The options, and the word lists that have been indexed under them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::options::Options;
use crate::cache::Cache;
use crate::common::Eval;
use crate::crossword::{Variant, usual_words};
use crate::error::Error;
use crate::files::FileError;
use crate::lexicon::{Alphabet, Amendments, Bundled, Lexicon, WordList};
use crate::search::Stop;

/// How many indexed lists are kept: that of the options, and one that a position named.
const SHELF: usize = 2;

/// All that an indexed list is made from.
type Recipe = (Arc<WordList>, Alphabet, Amendments);
type Indexed = (Recipe, Weak<Lexicon>);

/// The lists that an engine or any of its siblings still holds, so that no other needs a copy.
#[derive(Clone, Default)]
struct InUse(Arc<Mutex<Vec<Indexed>>>);

impl InUse {
    fn lock(&self) -> MutexGuard<'_, Vec<Indexed>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// No lock is held while a list is indexed, as that thread may take up a sibling's work meanwhile.
    fn get(&self, recipe: Recipe, cache: &Cache) -> Result<Arc<Lexicon>, FileError> {
        let find = || self.lock().iter().rfind(|(own, _)| *own == recipe)?.1.upgrade();
        self.lock().retain(|(_, lexicon)| lexicon.strong_count() > 0);
        if let Some(lexicon) = find() {
            return Ok(lexicon);
        }
        let new = Lexicon::new(&recipe.0, &recipe.1, &recipe.2, cache)?;
        Ok(find().unwrap_or_else(|| {
            let new = Arc::new(new);
            self.lock().push((recipe, Arc::downgrade(&new)));
            new
        }))
    }
}

#[derive(Clone)]
pub struct Resources {
    pub options: Options,
    pub cache: Cache,
    /// The one used last comes last.
    shelf: Vec<(Arc<WordList>, Alphabet, Arc<Lexicon>)>,
    in_use: InUse,
    /// What the user should be told about the files that were loaded.
    pub remarks: Vec<String>,
    /// Given when the user leaves, so that long preparations need not be finished.
    pub quit: Stop,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            options: Options::default(),
            cache: Cache::of_user(),
            shelf: Vec::new(),
            in_use: InUse::default(),
            remarks: Vec::new(),
            quit: Stop::default(),
        }
    }
}

impl Resources {
    /// Drops the indexed lists, whose amendments have changed.
    pub fn clear_shelf(&mut self) {
        self.shelf.clear();
    }

    /// Whether this is the user's list, or one that can be found.
    pub fn has_words(&self, name: &str) -> bool {
        let Options { words, data_path, .. } = &self.options;
        words.as_ref().is_some_and(|words| words.is_called(name))
            || Bundled::find(name).is_some()
            || data_path.find(name, WordList::EXTENSIONS).is_ok()
    }

    /// The list that a record of `game` names, or the best stand-in for it, if that is to take the
    /// place of the one that the options give.
    pub fn other_words<'n>(&self, name: Option<&'n str>, game: &str) -> Option<&'n str> {
        let Options { words, words_are_chosen, .. } = &self.options;
        let name = match name.filter(|_| !words_are_chosen)? {
            name if self.has_words(name) => name,
            name => Bundled::like(name).filter(|_| words.is_none())?.name,
        };
        let is_usual = match words {
            Some(words) => words.is_called(name),
            None => usual_words(game).name.eq_ignore_ascii_case(name),
        };
        (!is_usual).then_some(name)
    }

    /// The list of this name, or else the user's, or else that of `game`.
    pub fn words(&self, name: Option<&str>, game: &str) -> Result<Arc<WordList>, FileError> {
        let Options { words, data_path, .. } = &self.options;
        match words.as_ref().filter(|words| name.is_none_or(|name| words.is_called(name))) {
            Some(words) => Ok(words.clone()),
            None => Ok(WordList::find(name.unwrap_or(usual_words(game).name), data_path)?.into()),
        }
    }

    /// The tiles that come with the word list of a saved game which names this one.
    pub fn tiles_of_list(&self, game: &Variant, name: Option<&str>) -> Option<Variant> {
        let words = self.words(self.other_words(name, &game.source), &game.source).ok()?;
        game.tiles_of_list(&words, &self.options.data_path, &mut Vec::new()).ok()?
    }

    /// The same as [`Self::words`], indexed in the letters A to Z.
    pub fn plain_lexicon(&mut self, name: Option<&str>, game: &str) -> Result<Arc<Lexicon>, Error> {
        ensure!(self.options.eval != Eval::Net, BadOption, "Eval net is only for crossword games");
        Ok(self.lexicon(&self.words(name, game)?, &Alphabet::plain())?)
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
                let recipe = (words.clone(), alphabet.clone(), amendments);
                let lexicon = self.in_use.get(recipe, &self.cache)?;
                self.remarks.extend(lexicon.remark());
                lexicon
            }
        };
        self.shelf.push((words.clone(), alphabet.clone(), lexicon.clone()));
        Ok(lexicon)
    }
}
