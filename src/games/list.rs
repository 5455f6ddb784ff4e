//! The list of games. A new game is a folder of its own, and an entry here.

use super::{Dealt, Eval, Options, Outcome, Record, Resources, SelfPlay, Situation};
use crate::backwords::{self, Backwords};
use crate::common::opcodes::{self, Opcodes};
use crate::crossword::{Configs, Crossword, DealtCrossword, SelfPlayer, Variant, cgp};
use crate::error::{Error, ErrorKind};
use crate::files::{DataPath, FileError};
use crate::letterpress::{self, Letterpress};
use crate::search::share;

/// The games that ship.
pub const GAMES: [&str; 7] =
    ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    #[default]
    Crossword,
    Letterpress,
    Backwords,
}

/// A game, with what it has loaded.
#[derive(Clone)]
pub enum Game {
    Crossword(Configs),
    Letterpress(Letterpress),
    Backwords(Backwords),
}

impl Default for Game {
    fn default() -> Self {
        Self::Crossword(Configs::new(Variant::default()))
    }
}

impl Family {
    /// That of a value of the option `Game`.
    pub fn of(game: &str) -> Self {
        match game.to_ascii_lowercase().as_str() {
            "letterpress" => Self::Letterpress,
            "backwords" => Self::Backwords,
            _ => Self::Crossword,
        }
    }

    /// The opcodes of a position of any family, whose shape tells how many fields come first.
    pub fn opcodes(position: &str) -> Result<Opcodes<'_>, String> {
        let is_divided = |at| position.split_whitespace().nth(at).is_some_and(|f| f.contains('/'));
        let fields = match (is_divided(0), is_divided(2)) {
            (false, _) => backwords::FIELDS,
            (true, false) => letterpress::FIELDS,
            (true, true) => cgp::FIELDS.len(),
        };
        opcodes::after(position, fields)
    }
}

impl Game {
    pub fn of(family: Family) -> Self {
        match family {
            Family::Crossword => Self::default(),
            Family::Letterpress => Self::Letterpress(Letterpress::default()),
            Family::Backwords => Self::Backwords(Backwords::default()),
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Crossword(_) => Family::Crossword,
            Self::Letterpress(_) => Family::Letterpress,
            Self::Backwords(_) => Family::Backwords,
        }
    }

    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        let variant = || {
            Variant::find(name, data_path)
                .map_err(|error| error.if_missing("the others are letterpress and backwords"))
        };
        match Family::of(name) {
            Family::Crossword => Ok(Self::Crossword(Configs::new(variant()?))),
            family => Ok(Self::of(family)),
        }
    }

    /// The start of a record of this family.
    pub fn open_record(
        &mut self,
        record: &Record,
        resources: &mut Resources,
    ) -> Result<Box<dyn Situation>, Error> {
        let (start, words) = (record.start.as_deref(), resources.other_words(record));
        match self {
            Self::Crossword(configs) => {
                Ok(Box::new(Crossword::open_record(record, configs, resources)?))
            }
            Self::Letterpress(game) => Ok(Box::new(game.open(start, words, resources)?)),
            Self::Backwords(game) => Ok(Box::new(game.open(start, words, resources)?)),
        }
    }

    /// Drops whatever was loaded under the old options.
    pub fn forget(&mut self) {
        match self {
            Self::Crossword(configs) => configs.forget(),
            Self::Letterpress(game) => *game = Letterpress::default(),
            Self::Backwords(game) => *game = Backwords::default(),
        }
    }

    /// Loads whatever the options call for.
    pub fn prepare(&mut self, resources: &mut Resources) -> Result<(), Error> {
        self.open(None, resources).map(drop)
    }

    /// A new game, or the position that the text gives.
    pub fn open(
        &mut self,
        text: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Box<dyn Situation>, Error> {
        match self {
            Self::Crossword(configs) => Ok(Box::new(Crossword::open(text, configs, resources)?)),
            Self::Letterpress(game) => Ok(Box::new(game.open(text, None, resources)?)),
            Self::Backwords(game) => Ok(Box::new(game.open(text, None, resources)?)),
        }
    }

    /// The game with this number for two players. It depends only on that and on the seed.
    pub fn deal(
        &mut self,
        number: u64,
        resources: &mut Resources,
    ) -> Result<Box<dyn Dealt>, Error> {
        let rng = &mut crate::random::stream(resources.options.seed, number);
        match self {
            Self::Crossword(configs) => {
                Ok(Box::new(DealtCrossword::new(configs.by_options(resources)?, rng)))
            }
            Self::Letterpress(game) => {
                let situation = game.deal(rng, resources)?;
                Ok(Box::new(Box::new(situation) as Box<dyn Situation>))
            }
            Self::Backwords(_) => Err(ErrorKind::Unsupported
                .because("backwords has one player; cazique selfplay gives its mean score")),
        }
    }

    /// Plays the numbered games, and calls `played` with each outcome.
    pub fn play_itself(
        &mut self,
        games: usize,
        resources: &mut Resources,
        played: impl Fn(Outcome) + Sync,
    ) -> Result<(), Error> {
        fn run(
            player: impl SelfPlay,
            games: usize,
            options: &Options,
            played: impl Fn(Outcome) + Sync,
        ) {
            share(&mut vec![player; options.threads], 0..games, |player, game| {
                played(player.play(&mut crate::random::stream(options.seed, game as u64)));
            });
        }
        match self {
            Self::Crossword(configs) => {
                // A network takes many times as long, so it plays only if it is asked for.
                let config = configs.by_options(resources)?;
                let net =
                    config.evaluation.net.clone().filter(|_| resources.options.eval == Eval::Net);
                run(SelfPlayer::new(&config.with_net(net)), games, &resources.options, played);
            }
            Self::Letterpress(_) => {
                run(Letterpress::player(resources)?, games, &resources.options, played)
            }
            Self::Backwords(game) => {
                run(game.player(resources)?, games, &resources.options, played)
            }
        }
        Ok(())
    }

    /// The configs of a crossword game, for work that no other game has.
    pub fn configs(&mut self, work: &str) -> Result<&mut Configs, Error> {
        match self {
            Self::Crossword(configs) => Ok(configs),
            _ => Err(ErrorKind::Unsupported.because(format!("{work} is only for crossword games"))),
        }
    }
}
