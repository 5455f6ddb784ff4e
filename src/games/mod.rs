//! The games, and the little that the engine knows of any of them.

mod backwords;
pub mod crossword;
mod go;
mod info;
mod job;
mod letterpress;
mod library;
mod options;
pub mod record;
pub mod view;

pub use go::{Certainty, Go, Mode, Pace, TimeLeft};
pub use info::{Info, Report, Scoring, Standing, WordScore};
pub use job::Job;
pub use library::Library;
pub use options::{Eval, Options};
pub use record::{ChallengeRule, Dealer, Deed, Event, MOST_EVENTS, Player, Record, Replay};
pub use view::{Cell, Face, Family, View};

use crate::error::{Error, ErrorKind};
use crate::files::{DataPath, FileError};
use crate::lexicon::Lexicon;
use crate::random::Rng;
use crate::search::share;
use backwords::Backwords;
use crossword::{Crossword, DealtCrossword, Kits, SelfPlayer, Variant};
use letterpress::Letterpress;

/// The games that ship.
pub const GAMES: [&str; 7] =
    ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords"];

/// A position in some game. Positions and moves come and go as text.
pub trait Situation: Shown + Recorded + Send + Sync {
    fn text(&self) -> String;
    fn standing(&self) -> Standing;
    /// Makes a move, and may have a remark on it. A refusal changes nothing, here and below.
    fn play(&mut self, text: &str) -> Result<Option<String>, String>;
    fn set_racks(&mut self, text: &str) -> Result<(), String>;
    /// How a move would score, or why it is illegal.
    fn check(&self, text: &str) -> Result<Scoring, String>;
    /// Searches, and returns the best move unless the game is over.
    fn go(&self, job: &Job, report: Report) -> Result<Option<String>, Error>;
}

/// What a person needs of a position, beyond what a program does.
pub trait Shown {
    fn view(&self) -> View;
    fn lexicon(&self) -> &Lexicon;
    /// Each move in standard form that the text, as a person wrote it, may mean.
    fn readings(&self, text: &str) -> Result<Vec<String>, String>;
    /// How a move would score if its words were good.
    fn score(&self, text: &str) -> Result<Scoring, String>;
    /// The tiles that a move keeps, and their worth.
    fn leave(&self, _text: &str) -> Option<(String, f64)> {
        None
    }
    /// The tiles of a rack that is given as text.
    fn faces(&self, _rack: &str) -> Vec<Face> {
        Vec::new()
    }
}

/// A position as the start or the end of a record.
pub trait Recorded {
    /// Makes an empty record start here.
    fn begin(&self, record: &mut Record);
    /// Replays a record that starts here, and puts its moves in standard form.
    fn replay(&self, record: &mut Record) -> Replay;
    /// Adds a move to a record that ends here.
    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String>;
    /// Deals the first racks of a record that starts here.
    fn deal(&self, _record: &mut Record) -> Result<(), String> {
        Ok(())
    }
    /// A record that starts here, as GCG.
    fn gcg(&self, _record: &Record) -> Result<String, String> {
        Err("GCG holds only crossword games".into())
    }
}

/// A game between two players, under a referee who knows every tile.
pub trait Dealt: Send {
    /// What the mover may know, as it follows `position` in the protocol.
    fn position(&self) -> String;
    fn standing(&self) -> Standing;
    /// Makes a move, or says why it is illegal.
    fn play(&mut self, text: &str) -> Result<(), String>;
}

/// A game in which nothing is hidden.
impl Dealt for Box<dyn Situation> {
    fn position(&self) -> String {
        format!("fen {}", self.text())
    }

    fn standing(&self) -> Standing {
        self.as_ref().standing()
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.check(text)?;
        self.as_mut().play(text).map(drop)
    }
}

/// Plays whole games without lookahead.
trait SelfPlay: Clone + Send {
    fn play(&mut self, rng: &mut Rng) -> Outcome;
}

pub struct Outcome {
    pub turns: usize,
    /// Each player's final score.
    pub scores: Vec<i32>,
}

/// The list of games. Each holds what it has loaded.
#[derive(Clone)]
pub enum Game {
    Crossword(Kits),
    Letterpress(Letterpress),
    Backwords(Backwords),
}

impl Default for Game {
    fn default() -> Self {
        Self::Crossword(Kits::new(Variant::default()))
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
                .map_err(|error| error.and("the others are letterpress and backwords"))
        };
        match Family::of(name) {
            Family::Crossword => Ok(Self::Crossword(Kits::new(variant()?))),
            family => Ok(Self::of(family)),
        }
    }

    /// The start of a record of this family.
    pub fn open_record(
        &mut self,
        record: &Record,
        library: &mut Library,
    ) -> Result<Box<dyn Situation>, Error> {
        match self {
            Self::Crossword(kits) => Ok(Box::new(Crossword::open_record(record, kits, library)?)),
            _ => self.open(record.start.as_deref(), library),
        }
    }

    /// Drops whatever was loaded under the old options.
    pub fn forget(&mut self) {
        match self {
            Self::Crossword(kits) => kits.forget(),
            Self::Letterpress(game) => *game = Letterpress::default(),
            Self::Backwords(game) => *game = Backwords::default(),
        }
    }

    /// Loads whatever the options call for.
    pub fn prepare(&mut self, library: &mut Library) -> Result<(), Error> {
        self.open(None, library).map(drop)
    }

    /// A new game, or the position that the text gives.
    pub fn open(
        &mut self,
        text: Option<&str>,
        library: &mut Library,
    ) -> Result<Box<dyn Situation>, Error> {
        match self {
            Self::Crossword(kits) => Ok(Box::new(Crossword::open(text, kits, library)?)),
            Self::Letterpress(game) => Ok(Box::new(game.open(text, library)?)),
            Self::Backwords(game) => Ok(Box::new(game.open(text, library)?)),
        }
    }

    /// The game with this number for two players. It depends only on that and on the seed.
    pub fn deal(&mut self, number: u64, library: &mut Library) -> Result<Box<dyn Dealt>, Error> {
        let rng = &mut crate::random::stream(library.options.seed, number);
        match self {
            Self::Crossword(kits) => {
                Ok(Box::new(DealtCrossword::new(kits.by_options(library)?, rng)))
            }
            Self::Letterpress(game) => {
                let situation = game.deal(rng, library)?;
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
        library: &mut Library,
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
            Self::Crossword(kits) => {
                // A network takes many times as long, so it plays only if it is asked for.
                let kit = kits.by_options(library)?;
                let net = kit.evaluation.net.clone().filter(|_| library.options.eval == Eval::Net);
                run(SelfPlayer::new(&kit.with_net(net)), games, &library.options, played);
            }
            Self::Letterpress(_) => {
                run(Letterpress::player(library)?, games, &library.options, played)
            }
            Self::Backwords(game) => run(game.player(library)?, games, &library.options, played),
        }
        Ok(())
    }

    /// The kits of a crossword game, for work that no other game has.
    pub fn kits(&mut self, work: &str) -> Result<&mut Kits, Error> {
        match self {
            Self::Crossword(kits) => Ok(kits),
            _ => Err(ErrorKind::Unsupported.because(format!("{work} is only for crossword games"))),
        }
    }
}
