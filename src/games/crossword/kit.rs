//! Everything that stays the same through a game.

use std::sync::Arc;

use fearless_simd::Level;

use super::{Evaluation, Rules};
use crate::lexicon::Lexicon;

#[derive(Clone)]
pub struct Kit {
    pub rules: Arc<Rules>,
    pub lexicon: Arc<Lexicon>,
    pub evaluation: Evaluation,
    /// The vector instructions to use.
    pub vectors: Level,
    /// Whether every equity, in whole points, fits their 16 bits.
    pub fits_vectors: bool,
    /// Keeps the positions of different kits apart in one hash table.
    pub salt: u64,
    pub sources: Sources,
}

/// The game's name, and the values of options that would make the kit again.
#[derive(Clone, Default)]
pub struct Sources {
    pub name: String,
    pub game: String,
    pub tiles: Option<String>,
    pub lexicon: String,
}

impl Kit {
    pub fn new(rules: Arc<Rules>, lexicon: Arc<Lexicon>, evaluation: Evaluation) -> Self {
        let dearest = rules.tiles.values.iter().max().copied().unwrap_or(0);
        let fits_vectors = rules.score_ceiling() < 30_000 && dearest <= 50;
        Self {
            rules,
            lexicon,
            evaluation,
            vectors: Level::new(),
            fits_vectors,
            salt: 0,
            sources: Sources::default(),
        }
    }
}
