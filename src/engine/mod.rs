//! The engine: options, the current position, and one search at a time.

mod go;
mod handicap;
mod info;
mod options;
mod records;
mod threads;

use std::sync::OnceLock;
use std::time::Duration;

pub use go::Go;
pub use info::Info;
pub use options::{Kind, OptionSpec};

use crate::common::{Analysis, Job, Scoring, Standing};
use crate::error::{Error, ErrorKind, Place};
use crate::games::{Game, Options, Record, Resources, Situation};
use crate::search::{Stop, TranspositionTable};
use threads::Threads;

/// The most threads, and megabytes of hash table, that one web page gets.
const CONFINED_THREADS: usize = 8;
const CONFINED_HASH: usize = 256;

/// A position as it was given, so that it can be read again under other options.
#[derive(Clone, Default)]
struct Setup {
    start: Option<String>,
    moves: Vec<String>,
    racks: Option<String>,
    /// In place of the start: a record, and how many of its moves are made.
    recorded: Option<(Record, usize)>,
}

/// A word-game engine. It starts with Scrabble and the bundled word list.
///
/// ```
/// use cazique::{Engine, Go, Mode, Stop};
///
/// let mut engine = Engine::new();
/// engine.set_position(None, &["8G.QUIZ"])?;
/// engine.set_racks("AEINRS?")?;
///
/// let mut go = Go::default();
/// go.mode = Mode::Gen;
/// let best = engine.go(&go, &Stop::default(), |info| println!("{info:?}"))?.unwrap();
/// assert_eq!(engine.check(&best)?.unwrap().bonus, 50);
/// # Ok::<(), cazique::Error>(())
/// ```
pub struct Engine {
    pub(crate) resources: Resources,
    pub(crate) game: Game,
    setup: Option<Setup>,
    situation: Option<Box<dyn Situation>>,
    /// Whether the last racks were refused, which leaves the position stale.
    lacks_racks: bool,
    table: OnceLock<TranspositionTable>,
    /// The fingerprint of the words that the table was filled with, which a record may have named.
    table_words: u64,
    pub(crate) pool: Threads,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the default options. It loads nothing until it must.
    pub fn new() -> Self {
        Self {
            resources: Resources::default(),
            game: Game::default(),
            setup: None,
            situation: None,
            lacks_racks: false,
            table: OnceLock::new(),
            table_words: 0,
            pool: Threads::default(),
        }
    }

    /// An engine with the same options and no position, which shares what this one has loaded.
    pub(crate) fn sibling(&self) -> Self {
        Self { resources: self.resources.clone(), game: self.game.clone(), ..Self::new() }
    }

    /// Makes it safe to be driven by a web page: it takes no path, and only so much of the machine.
    /// Its word list becomes the default, as the page could not name that by its path.
    pub(crate) fn confine(&mut self) {
        let options = &mut self.resources.options;
        options.data_path = options.data_path.clone().confined();
        options.first_words = options.words.clone();
        options.threads = options.threads.min(CONFINED_THREADS);
        options.most_threads = options.threads;
        options.most_hash_megabytes = CONFINED_HASH;
    }

    /// Loads whatever the options call for, so that the next search need not.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.game.prepare(&mut self.resources)
    }

    /// Remarks that have come up since the last call, such as an unknown word among the moves.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.resources.notes)
    }

    pub(crate) fn note(&mut self, remark: String) {
        self.resources.notes.push(remark);
    }

    /// Forgets the position and the hash table.
    pub fn new_game(&mut self) {
        self.clear_position();
        self.table.take();
    }

    pub(crate) fn clear_position(&mut self) {
        self.setup = None;
        self.situation = None;
        self.lacks_racks = false;
    }

    /// Sets a position in the game's notation, or a new game for `None`, and makes the moves.
    ///
    /// After a refusal there is no position.
    pub fn set_position(&mut self, start: Option<&str>, moves: &[&str]) -> Result<(), Error> {
        self.clear_position();
        let moves = moves.iter().map(|&text| text.into()).collect();
        let setup = Setup { start: start.map(String::from), moves, ..Setup::default() };
        self.situation = Some(self.open(&setup)?);
        self.setup = Some(setup);
        Ok(())
    }

    fn open(&mut self, setup: &Setup) -> Result<Box<dyn Situation>, Error> {
        let mut situation = match setup.recorded.clone() {
            Some((mut record, turn)) => {
                let mut situations = self.replay(&mut record)?;
                situations.swap_remove(turn.min(situations.len() - 1))
            }
            None => self.game.open(setup.start.as_deref(), &mut self.resources)?,
        };
        let mut notes = Vec::new();
        for (number, text) in (1..).zip(&setup.moves) {
            let refuse =
                |why| ErrorKind::BadMove.because(why).at(Place::ListedMove(number, text.clone()));
            notes.extend(situation.play(text).map_err(refuse)?);
        }
        if let Some(racks) = &setup.racks {
            situation.set_racks(racks).map_err(|why| ErrorKind::BadPosition.because(why))?;
        }
        self.resources.notes.extend(notes);
        Ok(situation)
    }

    /// The start and the moves that the position was set with.
    pub(crate) fn history(&self) -> (Option<String>, Vec<String>) {
        self.setup.clone().map(|setup| (setup.start, setup.moves)).unwrap_or_default()
    }

    pub(crate) fn situation(&mut self) -> Result<&mut dyn Situation, Error> {
        let situation = match (self.situation.take(), &self.setup) {
            (Some(situation), _) => situation,
            (None, Some(setup)) => self.open(&setup.clone())?,
            (None, None) => return Err(ErrorKind::NoPosition.because("no position is set")),
        };
        Ok(self.situation.insert(situation).as_mut())
    }

    /// Replaces the mover's rack, and what is known of the opponent's: `MINE` or `MINE/THEIRS`.
    ///
    /// After a refusal nothing is searched until there are good racks or a new position.
    pub fn set_racks(&mut self, racks: &str) -> Result<(), Error> {
        let outcome = self.situation()?.set_racks(racks);
        self.lacks_racks = outcome.is_err();
        outcome.map_err(|why| ErrorKind::BadPosition.because(why))?;
        if let Some(setup) = &mut self.setup {
            setup.racks = Some(racks.into());
        }
        Ok(())
    }

    pub(crate) fn refuse_racks(&mut self) {
        self.lacks_racks = self.setup.is_some();
    }

    /// The position, as [`Engine::set_position`] reads it.
    pub fn position(&mut self) -> Result<String, Error> {
        Ok(self.situation()?.text())
    }

    /// Whose turn it is, the scores, and whether the game is over.
    pub fn standing(&mut self) -> Result<Standing, Error> {
        let standing = self.situation()?.standing();
        Ok(self.resigned().map_or(standing, |seat| Standing {
            is_over: true,
            winner: Some(1 - seat),
            ..standing
        }))
    }

    /// Who gave up, if the position is the end of a record that ends so.
    fn resigned(&self) -> Option<usize> {
        let (record, turn) = self.setup.as_ref()?.recorded.as_ref()?;
        record.resigned.filter(|_| *turn >= record.moves().count())
    }

    /// How a move would score, or else why it is illegal.
    pub fn check(&mut self, action: &str) -> Result<Result<Scoring, String>, Error> {
        Ok(self.situation()?.check(action))
    }

    /// Searches until a limit is reached or `stop` is used, and returns the best move. There is
    /// none if the game is over.
    pub fn go(
        &mut self,
        go: &Go,
        stop: &Stop,
        mut report: impl FnMut(Info) + Send,
    ) -> Result<Option<String>, Error> {
        self.situation()?;
        let Some(situation) = self.situation.as_deref().filter(|_| !self.lacks_racks) else {
            return Err(ErrorKind::NoPosition
                .because("the last rack was refused; give another, or a position"));
        };
        let limits = &go.limits(|text| situation.read_move(text))?;
        limits.check()?;
        let words = situation.lexicon().fingerprint;
        if std::mem::replace(&mut self.table_words, words) != words {
            self.table.take();
        }
        let options = &self.resources.options;
        let lines = Some(options.search.multi_pv).filter(|&lines| lines > 0).unwrap_or(usize::MAX);
        let lines = go.lines.unwrap_or(lines);
        let threads =
            Options::allow("threads", go.threads.unwrap_or(options.threads), options.most_threads)?;
        let job = Job {
            limits,
            options: &options.search,
            seed: options.seed,
            lines,
            threads,
            stop,
            table: &self.table,
        };
        let is_choosing = job.is_playing() && !go.infinite;
        let is_resigned = self.resigned().is_some();
        let narrator = info::Narrator { family: self.game.family(), is_single_line: lines == 1 };
        let observer = &mut |analysis: &Analysis| narrator.tell(analysis, &mut report);
        let analysis = self.pool.run(threads, || {
            if is_resigned {
                let analysis = Analysis::new(go.mode, situation.provenance());
                observer(&analysis);
                Ok(analysis)
            } else if is_choosing && options.strength < Options::FULL_STRENGTH {
                handicap::go(situation, &job, options.strength, observer)
            } else {
                situation.go(&job, observer)
            }
        })?;
        narrator.conclude(&analysis, report);
        while go.infinite && !stop.is_stopped() {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(analysis.best.map(|best| best.to_string()))
    }
}
