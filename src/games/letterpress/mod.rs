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

use super::{Eval, Library};
use crate::error::{Error, ErrorKind};
use crate::random::{self, Rng};
use eval::{Evaluation, Weights};
use position::Position;
use selfplay::SelfPlayer;
use situation::Match;
use vocabulary::Vocabulary;

/// Holds the words of the last grid, which all positions of one game share.
#[derive(Clone, Default)]
pub struct Letterpress(Option<Arc<(Vocabulary, Evaluation)>>);

fn weights(eval: Eval) -> &'static Weights {
    if eval == Eval::Score { &eval::COUNTING } else { &eval::FITTED }
}

impl Letterpress {
    /// A new game, or the position that the text gives.
    pub fn open(&mut self, text: Option<&str>, library: &mut Library) -> Result<Match, Error> {
        let Some(text) = text else {
            return self.deal(&mut random::stream(library.options.seed, 0), library);
        };
        let position = notation::read_position(text);
        self.at(position.map_err(|problem| ErrorKind::BadPosition.because(problem))?, library)
    }

    pub fn deal(&mut self, rng: &mut Rng, library: &mut Library) -> Result<Match, Error> {
        self.at(Position::deal(rng), library)
    }

    fn at(&mut self, position: Position, library: &mut Library) -> Result<Match, Error> {
        let lexicon = library.plain_lexicon()?;
        self.0.take_if(|last| last.0.grid != position.grid);
        let words = self.0.get_or_insert_with(|| {
            let vocabulary = Vocabulary::new(position.grid, lexicon.trie());
            let evaluation = Evaluation::new(&vocabulary, weights(library.options.eval));
            Arc::new((vocabulary, evaluation))
        });
        Ok(Match { position, words: words.clone(), lexicon })
    }

    pub fn player(library: &mut Library) -> Result<SelfPlayer, Error> {
        Ok(SelfPlayer { lexicon: library.plain_lexicon()?, weights: weights(library.options.eval) })
    }
}
