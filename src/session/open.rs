//! The open game, which follows the engine's options.

use std::path::PathBuf;

use super::history::History;
use super::listed::Listed;
use super::settings::Settings;
use crate::common::{Analysis, Mode};
use crate::engine::{Engine, Record};
use crate::error::Error;
use crate::games::{Loader, Position};
use crate::record::{Duplicate, Game};

/// An [`Engine`] with one open game, which is changed by an [`Edit`](crate::Edit) at a time.
///
/// The protocol, the REPL, the page and Python each drive one.
///
/// ```
/// use cazique::{Edit, Engine, Game, Session};
///
/// let mut session = Session::new(Engine::new());
/// let start = session.engine.start_position()?;
/// session.open(Game::new(start));
/// session.edit(Edit::play("8g quiz"))?;
/// session.edit(Edit::Score { turn: 1, points: Some(42) })?;
///
/// session.edit(Edit::Revert)?;
/// assert_eq!(session.position()?.scores(), [44, 0]);
/// # Ok::<(), cazique::Error>(())
/// ```
pub struct Session {
    /// When one of its options changes, the open game is set up again under that.
    pub engine: Engine,
    pub(super) open: Option<Open>,
    /// The revision of the options under which it was set up.
    pub(super) revision: u64,
    pub(super) history: History,
    /// A refused rack leaves a position that the user did not mean, which must not be searched.
    pub(super) is_rack_refused: bool,
    pub(super) shown: Shown,
    /// Where the user's settings are. A program's session has none, so that its results repeat.
    pub(super) data_folder: Option<PathBuf>,
}

#[expect(clippy::large_enum_variant, reason = "a session has just one")]
pub(super) enum Open {
    Listed(Box<Listed>),
    Record(Record),
}

/// The searches that the user has seen of one position.
#[derive(Default)]
pub struct Shown {
    /// The position as text, and the fingerprint of its rules and words.
    pub(super) position: (String, u64),
    pub last: Option<Analysis>,
    pub last_with_lookahead: Option<Analysis>,
}

impl Shown {
    pub fn remember(&mut self, analysis: Analysis) {
        if !matches!(analysis.mode, Mode::Gen | Mode::Infer) {
            self.last_with_lookahead = Some(analysis.clone());
        }
        self.last = Some(analysis);
    }
}

impl Session {
    /// A session with nothing open.
    pub fn new(engine: Engine) -> Self {
        let (history, shown) = Default::default();
        let (open, data_folder) = (None, None);
        Self { engine, open, revision: 0, history, is_rack_refused: false, shown, data_folder }
    }

    /// A person's session, whose settings are kept in this folder.
    pub(crate) fn personal(engine: Engine, data_folder: Option<PathBuf>) -> Self {
        Self { data_folder, ..Self::new(engine) }
    }

    /// Goes on with a game. If it is of another family, the option `Game` follows it.
    pub fn open(&mut self, record: impl Into<Record>) {
        let record = record.into();
        let family = record.position().family();
        if family != self.engine.loader.family() {
            self.engine.loader = Loader::of(family);
            self.engine.resources.options.game_is_chosen = false;
        }
        self.close();
        self.open = Some(Open::Record(record));
    }

    /// Opens a position in the game's notation, or else a new game, after some listed moves.
    pub(crate) fn open_position(
        &mut self,
        start: Option<&str>,
        moves: Vec<String>,
    ) -> Result<(), Error> {
        self.close();
        let listed = Listed::new(&mut self.engine, start.map(String::from), moves)?;
        self.open = Some(Open::Listed(listed.into()));
        Ok(())
    }

    pub(crate) fn close(&mut self) {
        (self.open, self.history, self.is_rack_refused) = Default::default();
        self.revision = self.engine.revision;
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Sets an option of the engine. Another `Game` closes the game, and a `Lexicon` becomes its own.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.engine.set_option(name, value)?;
        match (name.to_ascii_lowercase().as_str(), &mut self.open) {
            ("game", _) => self.close(),
            ("lexicon", Some(Open::Record(Record::Game(game)))) => {
                let words = self.engine.resources.words(None, &game.header().game)?;
                game.set_lexicon_name(words.source.clone());
            }
            _ => {}
        }
        Ok(())
    }

    /// What is open. It is set up again only now, as several options may have to change together.
    pub(super) fn current(&mut self) -> Result<&mut Open, Error> {
        let missing = || refusal!(NoPosition, "no position is set");
        let open = self.open.as_mut().ok_or_else(missing)?;
        if self.revision != self.engine.revision {
            match open {
                Open::Listed(listed) => listed.set_up_again(&mut self.engine)?,
                Open::Record(record) => self.engine.set_up_again(record)?,
            }
            self.history.put_into_text();
            self.revision = self.engine.revision;
        }
        Ok(open)
    }

    /// The position in view, which holds only what its mover could see.
    pub fn position(&mut self) -> Result<&Position, Error> {
        Ok(match self.current()? {
            Open::Listed(listed) => &listed.position,
            Open::Record(record) => record.position(),
        })
    }

    /// The open game. A position that was given as text starts one.
    pub(crate) fn record(&mut self) -> Result<&mut Record, Error> {
        let open = self.current()?;
        if let Open::Listed(listed) = open {
            *open = Open::Record(listed.to_game().into());
        }
        let Open::Record(record) = open else { unreachable!("a list has become a game") };
        Ok(record)
    }

    /// The open game, unless it is one of duplicate.
    pub fn game(&mut self) -> Result<&Game, Error> {
        match self.record()? {
            Record::Game(game) => Ok(game),
            _ => Err(refusal!(Unsupported, "that is not for a duplicate game")),
        }
    }

    /// The open game, if it is one of duplicate.
    pub fn duplicate(&mut self) -> Result<&Duplicate, Error> {
        match self.is_duplicate().then(|| self.record()).transpose()? {
            Some(Record::Duplicate(game)) => Ok(game),
            _ => Err(refusal!(NoPosition, "no duplicate game is being played")),
        }
    }

    pub(crate) fn is_duplicate(&self) -> bool {
        matches!(self.open, Some(Open::Record(Record::Duplicate(_))))
    }

    /// Whether the engine deals the tiles of the open game.
    pub(crate) fn is_dealt(&self) -> bool {
        match &self.open {
            Some(Open::Record(Record::Game(game))) => game.dealer().is_some(),
            _ => self.is_duplicate(),
        }
    }

    /// What the user should be told of all that has happened since the last call.
    pub fn take_remarks(&mut self) -> Vec<String> {
        let mut remarks = self.engine.take_notes();
        if let Some(Open::Record(Record::Game(game))) = &mut self.open {
            remarks.extend(game.take_remarks());
        }
        remarks
    }

    /// The user's settings as they are now, which another window may have changed.
    pub(crate) fn settings(&self) -> Result<Settings, Error> {
        self.data_folder.as_deref().map_or_else(|| Ok(Settings::default()), Settings::load)
    }

    pub(crate) fn change_settings(
        &mut self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), Error> {
        let missing = || refusal!(BadOption, "there is no folder to keep settings in");
        let settings = Settings::update(self.data_folder.as_deref().ok_or_else(missing)?, change)?;
        settings.amend_lists(&mut self.engine);
        Ok(())
    }
}
