//! Backwords: one player spells words in which each letter counts twice the one before.

mod learning;
mod position;
mod racks;
mod search;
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

use crate::cache::Cache;
use crate::error::{Error, ErrorKind};
use crate::games::{Eval, Resources};
use crate::lexicon::{Lexicon, plain};
use crate::random;
pub use position::FIELDS;
use position::Position;
use selfplay::SelfPlayer;
use situation::Solo;
use tiles::Rules;
use values::Values;

/// Everything that stays the same through a game.
pub struct Config {
    lexicon: Arc<Lexicon>,
    values: Values,
    /// Whether only the next score counts.
    is_greedy: bool,
}

impl Config {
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
pub struct Backwords(Option<Arc<Config>>);

impl Backwords {
    fn config(
        &mut self,
        words: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Arc<Config>, Error> {
        let lexicon = resources.plain_lexicon(words)?;
        self.0.take_if(|config| !Arc::ptr_eq(&config.lexicon, &lexicon));
        let new = || {
            Config::new(Rules::default(), lexicon, resources.options.eval, &resources.cache).into()
        };
        Ok(self.0.get_or_insert_with(new).clone())
    }

    /// A new game, or the position that the text gives, perhaps with another word list.
    pub fn open(
        &mut self,
        text: Option<&str>,
        words: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Solo, Error> {
        let (rules, seed) = (Rules::default(), resources.options.seed);
        let dealt = || Ok(Position::deal(&rules, &mut random::stream(seed, 0)));
        let position = text.map_or_else(dealt, |text| Position::read(text, &rules));
        let position = position.map_err(|problem| ErrorKind::BadPosition.because(problem))?;
        Ok(Solo { config: self.config(words, resources)?, position, seed })
    }

    pub fn player(&mut self, resources: &mut Resources) -> Result<SelfPlayer, Error> {
        self.config(None, resources).map(SelfPlayer)
    }
}
