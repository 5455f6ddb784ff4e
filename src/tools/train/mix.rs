//! The games that one network learns from, which take turns shard by shard.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::crossword::{GameConfig, on_shuffled_board};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::random;

const SHUFFLED: &str = "+shuffled";

/// One game of a mix, written `GAME[:LEXICON][+shuffled]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ingredient {
    game: String,
    lexicon: Option<String>,
    /// Whether each shard has the premiums in new, random places.
    is_shuffled: bool,
}

impl FromStr for Ingredient {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = text.strip_suffix(SHUFFLED).unwrap_or(text);
        let (game, lexicon) = plain.split_once(':').map_or((plain, None), |(a, b)| (a, Some(b)));
        if game.is_empty() || lexicon == Some("") {
            return Err("give a game, such as wwf, scrabble:french or wordfeud+shuffled");
        }
        Ok(Self { game: game.into(), lexicon: lexicon.map(Into::into), is_shuffled: plain != text })
    }
}

impl Display for Ingredient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.game)?;
        self.lexicon.iter().try_for_each(|lexicon| write!(f, ":{lexicon}"))?;
        f.write_str(if self.is_shuffled { SHUFFLED } else { "" })
    }
}

/// The loaded games, each without a network, and whether it is shuffled. There is at least one.
pub struct Mix(Vec<(GameConfig, bool)>);

impl Mix {
    /// Without ingredients, it has the one game that the engine's options call for.
    pub fn load(
        engine: &mut Engine,
        ingredients: &[Ingredient],
        work: &str,
    ) -> Result<Self, Error> {
        let config_of = |engine: &mut Engine| {
            let config = engine.crossword_config(work)?;
            // Worked out here, it is shared by every shard.
            config.word_odds();
            let refusal =
                || ErrorKind::BadOption.because(format!("{work} needs leaves, and Eval is score"));
            config.evaluation.leaves.as_ref().map(|_| config.with_net(None)).ok_or_else(refusal)
        };
        if ingredients.is_empty() {
            return Ok(Self(vec![(config_of(engine)?, false)]));
        }
        let load = |Ingredient { game, lexicon, is_shuffled }: &Ingredient| {
            let mut engine = engine.sibling();
            engine.set_option("Game", game)?;
            lexicon.iter().try_for_each(|lexicon| engine.set_option("Lexicon", lexicon))?;
            Ok((config_of(&mut engine)?, *is_shuffled))
        };
        ingredients.iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// The game in which a run's matches are played.
    pub fn first(&self) -> &GameConfig {
        &self.0[0].0
    }

    pub fn of_shard(&self, number: usize, seed: u64) -> GameConfig {
        let (config, is_shuffled) = &self.0[number % self.0.len()];
        match is_shuffled {
            true => on_shuffled_board(config, &mut random::stream(!seed, number as u64)),
            false => config.clone(),
        }
    }
}
