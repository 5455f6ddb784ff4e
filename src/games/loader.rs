//! The list of games, and what each has loaded. A new family is a folder, and an entry here.

use std::sync::Arc;

use super::configs::Configs;
use super::header::Header;
use super::options::Options;
use super::position::{Position, State};
use super::refereed::RefereedGame;
use super::resources::Resources;
use crate::backwords::{self, Backwords};
use crate::common::opcodes::{self, Opcodes};
use crate::common::{Family, Outcome, SelfPlay};
use crate::crossword::{self, Crossword, Variant, cgp};
use crate::error::Error;
use crate::files::{DataPath, FileError};
use crate::letterpress::{self, Letterpress};
use crate::lexicon::{Alphabet, Lexicon};
use crate::random::{self, Rng};
use crate::search::share;

/// The games that ship.
pub const GAMES: [&str; 7] =
    ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords"];

/// Sets up the positions of one game, and keeps what it has loaded for them until an option changes.
#[derive(Clone)]
pub enum Loader {
    Crossword(Configs),
    /// Keeps the last position, for the words of its grid.
    Letterpress(Option<Letterpress>),
    Backwords(Option<Arc<backwords::Config>>),
}

impl Default for Loader {
    fn default() -> Self {
        Self::Crossword(Configs::new(Variant::default()))
    }
}

/// The opcodes of a position of any family, whose shape tells how many fields come first.
pub fn opcodes_of(position: &str) -> Result<Opcodes<'_>, Error> {
    let is_divided = |at| position.split_whitespace().nth(at).is_some_and(|f| f.contains('/'));
    let fields = match (is_divided(0), is_divided(2)) {
        (false, _) => backwords::FIELDS,
        (true, false) => letterpress::FIELDS,
        (true, true) => cgp::FIELDS.len(),
    };
    opcodes::after(position, fields)
}

impl Loader {
    pub fn of(family: Family) -> Self {
        match family {
            Family::Crossword => Self::default(),
            Family::Letterpress => Self::Letterpress(None),
            Family::Backwords => Self::Backwords(None),
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Crossword(_) => Family::Crossword,
            Self::Letterpress(_) => Family::Letterpress,
            Self::Backwords(_) => Family::Backwords,
        }
    }

    /// The loader for a value of the option `Game`.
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

    /// Drops whatever was loaded under the old options.
    pub fn forget(&mut self) {
        match self {
            Self::Crossword(configs) => configs.forget(),
            _ => *self = Self::of(self.family()),
        }
    }

    /// A new game, or the position that the text gives.
    pub fn open(
        &mut self,
        text: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Position, Error> {
        let seed = resources.options.seed;
        self.open_with(text, None, seed, &mut random::stream(seed, 0), resources)
    }

    /// The first position of a saved game of this family, whose draws come from `seed`.
    pub fn open_header(
        &mut self,
        header: &Header,
        seed: u64,
        resources: &mut Resources,
    ) -> Result<Position, Error> {
        if let Self::Crossword(configs) = self {
            return configs.open_header(header, resources).map(of_crossword);
        }
        let words = resources.other_words(header.lexicon.as_deref(), &header.game);
        self.open_with(
            header.start.as_deref(),
            words,
            seed,
            &mut random::stream(seed, 0),
            resources,
        )
    }

    fn open_with(
        &mut self,
        text: Option<&str>,
        words: Option<&str>,
        seed: u64,
        rng: &mut Rng,
        resources: &mut Resources,
    ) -> Result<Position, Error> {
        let state = match self {
            Self::Crossword(configs) => return configs.open(text, resources).map(of_crossword),
            Self::Letterpress(last) => {
                let (lexicon, eval) =
                    (resources.plain_lexicon(words, "letterpress")?, resources.options.eval);
                let state = Letterpress::open(text, rng, lexicon, eval, last.as_ref())?;
                State::Letterpress(last.insert(state).clone())
            }
            Self::Backwords(kept) => {
                State::Backwords(Backwords::open(text, seed, || learned(kept, words, resources))?)
            }
        };
        Ok(Position::new(state))
    }

    /// The game of a match with this number. It depends only on that and on the seed.
    pub fn deal(&mut self, number: u64, resources: &mut Resources) -> Result<RefereedGame, Error> {
        if self.family() == Family::Backwords {
            bail!(Unsupported, "backwords has one player; cazique selfplay gives its mean score");
        }
        if self.family() == Family::Crossword {
            resources.options.check_two_players("a match")?;
        }
        let seed = resources.options.seed;
        let rng = &mut random::stream(seed, number);
        Ok(RefereedGame::new(self.open_with(None, None, seed, rng, resources)?, rng))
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
                played(player.play(&mut random::stream(options.seed, game as u64)));
            });
        }
        let eval = resources.options.eval;
        match self {
            Self::Crossword(configs) => {
                let config = configs.for_self_play(resources)?;
                run(crossword::SelfPlayer::new(&config), games, &resources.options, played);
            }
            Self::Letterpress(_) => {
                let player = letterpress::SelfPlayer::new(
                    resources.plain_lexicon(None, "letterpress")?,
                    eval,
                );
                run(player, games, &resources.options, played);
            }
            Self::Backwords(kept) => {
                let player = backwords::SelfPlayer(learned(kept, None, resources)?);
                run(player, games, &resources.options, played);
            }
        }
        Ok(())
    }

    /// The configs of a crossword game, for work that no other game has.
    pub fn configs(&mut self, work: &str) -> Result<&mut Configs, Error> {
        match self {
            Self::Crossword(configs) => Ok(configs),
            _ => Err(refusal!(Unsupported, "{work} is only for crossword games")),
        }
    }
}

fn of_crossword(state: Crossword) -> Position {
    Position::new(State::Crossword(state.into()))
}

/// What Backwords has learned of a word list, which is `kept` for the next position.
fn learned(
    kept: &mut Option<Arc<backwords::Config>>,
    words: Option<&str>,
    resources: &mut Resources,
) -> Result<Arc<backwords::Config>, Error> {
    let lexicon = resources.plain_lexicon(words, "backwords")?;
    kept.take_if(|config| !Arc::ptr_eq(&config.lexicon, &lexicon));
    if let Some(config) = kept {
        return Ok(config.clone());
    }
    let Resources { options, cache, quit, .. } = &*resources;
    let teacher = if options.amendments_of(lexicon.name()) == Default::default() {
        lexicon.clone()
    } else {
        Lexicon::new(
            &*resources.words(words, "backwords")?,
            &Alphabet::plain(),
            &Default::default(),
            cache,
        )?
        .into()
    };
    let config = Arc::new(backwords::Config::new(
        Default::default(),
        [lexicon, teacher],
        options.eval,
        cache,
        quit,
    ));
    *kept = (!quit.is_stopped()).then(|| config.clone());
    Ok(config)
}
