//! Everything that stays the same through a game.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::eval::{Evaluation, Leaves};
use super::net::{Net, WordOdds};
use super::rules::Rules;
use crate::lexicon::Lexicon;

#[derive(Clone)]
pub struct GameConfig {
    pub rules: Arc<Rules>,
    pub lexicon: Arc<Lexicon>,
    pub evaluation: Evaluation,
    /// The vector instructions to use.
    pub vectors: Level,
    /// Whether every equity, in whole points, fits the 16 bits that vector code gives it.
    pub fits_vectors: bool,
    /// Keeps the positions of different configs apart in one hash table.
    pub salt: u64,
    /// The same for equal rules. An engine empties its hash table when this changes.
    pub rules_fingerprint: u64,
    pub sources: Sources,
    /// Statistics of the word list, worked out when a network first needs them.
    pub word_odds: OnceLock<Arc<WordOdds>>,
    /// The same with the doubtful words too. Only [`Self::for_advice`] sets it.
    pub opponents: Option<Arc<Self>>,
}

/// The game's name, and the values of options that would make the config again.
#[derive(Clone, Default)]
pub struct Sources {
    pub name: String,
    pub game: String,
    pub tiles: Option<String>,
    pub lexicon: String,
    /// The text of a rules file, if the board or the tiles are not among those that ship.
    pub rules: Option<String>,
}

impl GameConfig {
    pub fn new(rules: Arc<Rules>, lexicon: Arc<Lexicon>, evaluation: Evaluation) -> Self {
        let dearest = rules.tiles.values.iter().max().copied().unwrap_or(0);
        let fits_vectors = rules.score_ceiling() < 30_000 && dearest <= 50;
        Self {
            rules_fingerprint: Xxh3DefaultBuilder.hash_one(&rules),
            rules,
            lexicon,
            evaluation,
            vectors: Level::new(),
            fits_vectors,
            salt: 0,
            sources: Sources::default(),
            word_odds: OnceLock::new(),
            opponents: None,
        }
    }

    /// The same config for other seats or another board. A network that does not serve those gives
    /// way to any that ships for them, and none is for more than two.
    pub fn with_rules(&self, rules: Rules) -> Self {
        let fit = |net: Arc<Net>| {
            if net.serves(&rules) { Some(net) } else { Net::shipped(&rules).map(Arc::new) }
        };
        let net = self.evaluation.net.clone().filter(|_| rules.seats == 2).and_then(fit);
        let evaluation = Evaluation { net, ..self.evaluation.clone() };
        let config = Self::new(rules.into(), self.lexicon.clone(), evaluation);
        Self {
            salt: self.salt,
            sources: self.sources.clone(),
            word_odds: self.word_odds.clone(),
            ..config
        }
    }

    /// The same config with another network, or none.
    pub fn with_net(&self, net: Option<Arc<Net>>) -> Self {
        Self { evaluation: Evaluation { net, ..self.evaluation.clone() }, ..self.clone() }
    }

    /// The same config with other leaves, and so without the network that corrected the old ones.
    pub fn with_leaves(&self, leaves: Option<Arc<Leaves>>) -> Self {
        Self {
            evaluation: Evaluation { leaves, net: None, ..self.evaluation.clone() },
            ..self.clone()
        }
    }

    /// The same config for a player who takes the highest score.
    pub fn greedy(&self) -> Self {
        self.with_leaves(None)
    }

    /// The config of a search. Its mover counts on no doubtful word, and must expect the others to
    /// play them.
    pub fn for_advice(&self) -> Cow<'_, Self> {
        let Some(likely) = self.lexicon.likely() else { return Cow::Borrowed(self) };
        let opponents = Self { lexicon: likely.clone(), ..self.clone() };
        Cow::Owned(Self { opponents: Some(opponents.into()), ..self.clone() })
    }

    /// The config of the seats that are not being advised.
    pub fn of_opponents(&self) -> &Self {
        self.opponents.as_deref().unwrap_or(self)
    }

    pub fn word_odds(&self) -> &WordOdds {
        self.word_odds.get_or_init(|| WordOdds::new(&self.rules, &self.lexicon).into())
    }
}
