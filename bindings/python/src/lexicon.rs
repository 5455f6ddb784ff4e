//! A word list.

use pyo3::prelude::*;

use crate::errors::Outcome;

/// A list of its own, or that of a position.
pub enum Words {
    Own(Box<cazique::Lexicon>),
    Of(cazique::Position),
}

impl From<cazique::Position> for Words {
    fn from(position: cazique::Position) -> Self {
        Self::Of(position)
    }
}

#[pyclass(frozen, module = "cazique._native")]
pub struct Lexicon(pub Words);

impl Lexicon {
    fn words(&self) -> &cazique::Lexicon {
        match &self.0 {
            Words::Own(lexicon) => lexicon,
            Words::Of(position) => position.lexicon(),
        }
    }
}

#[pymethods]
impl Lexicon {
    #[new]
    fn new(py: Python, name: &str, words: Vec<String>) -> Outcome<Self> {
        Ok(Self(Words::Own(py.detach(|| cazique::Lexicon::from_words(name, words))?.into())))
    }

    fn name(&self) -> &str {
        self.words().name()
    }

    fn len(&self) -> usize {
        self.words().len()
    }

    fn contains(&self, word: &str) -> bool {
        self.words().contains(word)
    }

    fn is_doubtful(&self, word: &str) -> bool {
        self.words().is_doubtful(word)
    }

    fn definition(&self, word: &str) -> Option<&str> {
        self.words().definition(word)
    }

    fn hooks(&self, word: &str) -> Outcome<(Vec<String>, Vec<String>)> {
        let hooks = self.words().hooks(word)?;
        Ok((hooks.front, hooks.back))
    }

    fn anagrams(&self, py: Python, tiles: &str) -> Outcome<Vec<String>> {
        Ok(py.detach(|| self.words().anagrams(tiles))?)
    }

    fn build(&self, py: Python, tiles: &str) -> Outcome<Vec<String>> {
        Ok(py.detach(|| self.words().build(tiles))?)
    }

    fn pattern(&self, py: Python, pattern: &str) -> Outcome<Vec<String>> {
        Ok(py.detach(|| self.words().pattern(pattern))?)
    }
}
