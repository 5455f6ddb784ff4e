//! The words and the learned values that a game is played with.

use std::convert::Infallible;
use std::sync::Arc;

use super::tiles::Rules;
use super::values::Values;
use super::{learning, words};
use crate::cache::Cache;
use crate::common::Eval;
use crate::lexicon::{Lexicon, plain};

/// Everything that stays the same through a game.
pub struct Config {
    pub lexicon: Arc<Lexicon>,
    pub values: Values,
    /// Whether only the next score counts.
    pub is_greedy: bool,
}

impl Config {
    pub fn new(rules: Rules, lexicon: Arc<Lexicon>, eval: Eval, cache: &Cache) -> Self {
        let words = words::all(&lexicon, rules.tiles);
        let listing: String = words.iter().map(|word| plain::write(word.letters()) + " ").collect();
        let Ok(learned) = cache.get("Learning Backwords", &[listing.as_bytes()], |tell| {
            Ok::<_, Infallible>(learning::learn(&rules, &lexicon, &words, tell))
        });
        Self { lexicon, values: Values::new(rules, learned), is_greedy: eval == Eval::Score }
    }
}
