//! Backwords: one player spells words in which each letter counts twice the one before.

mod learning;
mod position;
mod racks;
mod selfplay;
mod situation;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;
mod values;
mod words;

use std::convert::Infallible;
use std::sync::Arc;

use super::{Eval, Library};
use crate::cache::Cache;
use crate::error::{Error, ErrorKind};
use crate::lexicon::{Lexicon, plain};
use crate::random;
pub use position::FIELDS;
use position::Position;
use selfplay::SelfPlayer;
use situation::Solo;
use tiles::Rules;
use values::Values;

/// Everything that stays the same through a game.
pub struct Kit {
    lexicon: Arc<Lexicon>,
    values: Values,
    /// Whether only the next score counts.
    is_greedy: bool,
}

impl Kit {
    fn new(rules: Rules, lexicon: Arc<Lexicon>, eval: Eval, cache: &Cache) -> Self {
        let words = words::all(&lexicon, rules.tiles);
        let listing: String = words.iter().map(|word| plain::write(word.letters()) + " ").collect();
        let Ok(learned) = cache.get("Learning Backwords", &[listing.as_bytes()], |tell| {
            Ok::<_, Infallible>(learning::learn(&rules, &lexicon, &words, tell))
        });
        Self { lexicon, values: Values::new(rules, learned), is_greedy: eval == Eval::Score }
    }
}

#[derive(Clone, Default)]
pub struct Backwords(Option<Arc<Kit>>);

impl Backwords {
    fn kit(&mut self, words: Option<&str>, library: &mut Library) -> Result<Arc<Kit>, Error> {
        let lexicon = library.plain_lexicon(words)?;
        self.0.take_if(|kit| !Arc::ptr_eq(&kit.lexicon, &lexicon));
        let new =
            || Kit::new(Rules::default(), lexicon, library.options.eval, &library.cache).into();
        Ok(self.0.get_or_insert_with(new).clone())
    }

    /// A new game, or the position that the text gives, perhaps with another word list.
    pub fn open(
        &mut self,
        text: Option<&str>,
        words: Option<&str>,
        library: &mut Library,
    ) -> Result<Solo, Error> {
        let (rules, seed) = (Rules::default(), library.options.seed);
        let dealt = || Ok(Position::deal(&rules, &mut random::stream(seed, 0)));
        let position = text.map_or_else(dealt, |text| Position::read(text, &rules));
        let position = position.map_err(|problem| ErrorKind::BadPosition.because(problem))?;
        Ok(Solo { kit: self.kit(words, library)?, position, seed })
    }

    pub fn player(&mut self, library: &mut Library) -> Result<SelfPlayer, Error> {
        self.kit(None, library).map(SelfPlayer)
    }
}
