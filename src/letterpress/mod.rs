//! Letterpress: two players spell words on a 5×5 grid to own its squares.

mod eval;
mod narrowing;
mod notation;
mod position;
mod search;
mod selfplay;
mod situation;
mod squares;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod tree;
mod vocabulary;

use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::games::{Eval, Resources};
use crate::lexicon::Lexicon;
use crate::random::{self, Rng};
use eval::{Evaluation, Weights};
pub use notation::FIELDS;
use position::Position;
use selfplay::SelfPlayer;
use situation::Match;
use vocabulary::Vocabulary;

/// Holds the last position for its grid's words, which all positions of one game share.
#[derive(Clone, Default)]
pub struct Letterpress(Option<Match>);

fn weights(eval: Eval) -> &'static Weights {
    if eval == Eval::Score { &eval::COUNTING } else { &eval::FITTED }
}

impl Letterpress {
    /// A new game, or the position that the text gives, perhaps with another word list.
    pub fn open(
        &mut self,
        text: Option<&str>,
        words: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Match, Error> {
        let dealt = || Ok(Position::deal(&mut random::stream(resources.options.seed, 0)));
        let position = text.map_or_else(dealt, notation::read_position);
        let position = position.map_err(|problem| ErrorKind::BadPosition.because(problem))?;
        Ok(self.at(position, resources.plain_lexicon(words)?, resources.options.eval))
    }

    pub fn deal(&mut self, rng: &mut Rng, resources: &mut Resources) -> Result<Match, Error> {
        Ok(self.at(Position::deal(rng), resources.plain_lexicon(None)?, resources.options.eval))
    }

    fn at(&mut self, position: Position, lexicon: Arc<Lexicon>, eval: Eval) -> Match {
        let serves = |last: &Match| {
            last.position.grid == position.grid && Arc::ptr_eq(&last.lexicon, &lexicon)
        };
        let words = self.0.take().filter(serves).map(|last| last.words).unwrap_or_else(|| {
            let vocabulary = Vocabulary::new(position.grid, lexicon.trie());
            let evaluation = Evaluation::new(&vocabulary, weights(eval));
            Arc::new((vocabulary, evaluation))
        });
        self.0.insert(Match { position, words, lexicon, eval }).clone()
    }

    pub fn player(resources: &mut Resources) -> Result<SelfPlayer, Error> {
        let lexicon = resources.plain_lexicon(None)?;
        Ok(SelfPlayer { lexicon, weights: weights(resources.options.eval) })
    }
}
