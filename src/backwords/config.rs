//! The words and the learned values that a game is played with.

use std::sync::Arc;

use super::tiles::Rules;
use super::values::{Learned, Prices, Values};
use super::{learning, words};
use crate::block::Block;
use crate::cache::Cache;
use crate::common::Eval;
use crate::lexicon::{Lexicon, plain};
use crate::search::Stop;

/// Everything that stays the same through a game.
pub struct Config {
    pub lexicon: Arc<Lexicon>,
    pub values: Values,
    /// Whether only the next score counts.
    pub is_greedy: bool,
}

impl Config {
    /// The values are learned from `teacher`, which may be `lexicon` before a few words were banned or
    /// allowed. If `stop` cuts that short, the player is a greedy one.
    pub fn new(
        rules: Rules,
        [lexicon, teacher]: [Arc<Lexicon>; 2],
        eval: Eval,
        cache: &Cache,
        stop: &Stop,
    ) -> Self {
        let words = words::all(&teacher, rules.tiles);
        let listing: String = words.iter().map(|word| plain::write(word.letters()) + " ").collect();
        let learned = cache.get("Learning Backwords", &[listing.as_bytes()], |tell| {
            learning::learn(&rules, &teacher, &words, tell, stop).ok_or(())
        });
        let is_greedy = eval == Eval::Score || learned.is_err();
        let nothing = |()| Learned { racks: Block::zeroed(0), prices: Prices::default() };
        Self { lexicon, values: Values::new(rules, learned.unwrap_or_else(nothing)), is_greedy }
    }
}
