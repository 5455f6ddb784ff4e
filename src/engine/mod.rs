//! The engine: options and loaded data. A position and limits go in, and an analysis comes out.

mod games;
mod go;
mod handicap;
mod options;
mod pictures;
mod record;
mod saving;
mod setting;
mod threads;

use std::sync::{Arc, Once, OnceLock};
use std::time::Duration;

pub use go::{Go, check_text};
pub use options::{Kind, OptionSpec};
pub use pictures::is_picture_file;
pub use record::Record;
pub use setting::Setting;

use crate::common::{Analysis, Job, Limits};
use crate::crossword::GameConfig;
use crate::error::Error;
use crate::games::{Loader, Options, Position, Resources};
use crate::record::{FolderStore, MemoryStore, Store};
use crate::search::{Stop, TranspositionTable};
use threads::Threads;

/// The most threads, and megabytes of hash table, that one web page gets.
const CONFINED_THREADS: usize = 8;
const CONFINED_HASH: usize = 256;

/// A word-game engine. It starts with Scrabble and the bundled word list.
///
/// It sets up [`Position`]s under its options, reads and saves [`Game`](crate::Game)s, and analyses.
///
/// ```
/// use cazique::{Engine, Limits, Mode, Setting};
///
/// let mut engine = Engine::new();
/// engine.set(Setting::Game("crossplay"))?;
/// let mut position = engine.start_position()?;
/// position.set_rack("AEINRST")?;
///
/// let best = engine.analyse(&position, &Limits::mode(Mode::Gen))?.best.unwrap();
/// assert_eq!(position.check(&best)?.bonus, 40);
/// # Ok::<(), cazique::Error>(())
/// ```
///
/// It holds no position of its own. A [`Session`](crate::Session) has an open game.
pub struct Engine {
    pub(crate) resources: Resources,
    pub(crate) loader: Loader,
    pub(crate) store: Arc<dyn Store>,
    /// Counts the changes to the options after which a position would be set up differently.
    pub(crate) revision: u64,
    /// Whether `Seed` has been set, so that deals repeat.
    is_seeded: bool,
    table: OnceLock<TranspositionTable>,
    /// A fingerprint of the rules and the words that the table was filled under.
    table_game: u64,
    pub(crate) pool: Threads,
}

/// glibc gives freed memory back to the system until it has seen a large block freed. Each short
/// search would then fault its buffers in again, which can take as long as the search.
fn keep_freed_memory() {
    static ONCE: Once = Once::new();
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20))));
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the default options. It loads nothing until it must.
    pub fn new() -> Self {
        keep_freed_memory();
        let store: Arc<dyn Store> = match cfg!(feature = "fs") {
            true => Arc::new(FolderStore::default()),
            false => Arc::new(MemoryStore::default()),
        };
        Self::with(Resources::default(), Loader::default(), store)
    }

    fn with(resources: Resources, loader: Loader, store: Arc<dyn Store>) -> Self {
        let (revision, is_seeded, table, table_game, pool) = Default::default();
        Self { resources, loader, store, revision, is_seeded, table, table_game, pool }
    }

    /// An engine with the same options, which shares what this one has loaded. It
    /// is quick to make, so each thread can have its own.
    pub fn sibling(&self) -> Self {
        let bare = Self::with(self.resources.clone(), self.loader.clone(), self.store.clone());
        Self { is_seeded: self.is_seeded, ..bare }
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

    /// Forgets the hash table, so that no search gains from an earlier one.
    pub fn new_game(&mut self) {
        self.table.take();
    }

    /// Loads whatever the options call for, so that the next search need not.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.start_position().map(drop)
    }

    /// What the options call for, for `work` that only a crossword game for two has.
    pub(crate) fn crossword_config(&mut self, work: &str) -> Result<Arc<GameConfig>, Error> {
        self.resources.options.check_two_players(work)?;
        self.loader.configs(work)?.by_options(&mut self.resources)
    }

    /// Remarks that have come up since the last call, such as an unknown word among the moves.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.resources.remarks)
    }

    pub(crate) fn remark(&mut self, remark: String) {
        self.resources.remarks.push(remark);
    }

    /// The start of a game under the options. Letterpress and Backwords deal theirs from `Seed`.
    pub fn start_position(&mut self) -> Result<Position, Error> {
        self.loader.open(None, &mut self.resources)
    }

    /// Reads a position in the notation of the game that the options choose: CGP for a crossword game.
    pub fn read_position(&mut self, text: &str) -> Result<Position, Error> {
        self.loader.open(Some(text), &mut self.resources)
    }

    /// Searches a position until a limit is reached.
    pub fn analyse(&mut self, position: &Position, limits: &Limits) -> Result<Analysis, Error> {
        self.analyse_with(position, limits, &Stop::default(), |_| {})
    }

    /// The same, until `stop` is used if that is sooner. `observer` sees the analysis when the
    /// search starts, and again after each iteration.
    pub fn analyse_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut observer: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        let analysis = self.search(position, limits, stop, &mut observer)?;
        // An infinite search answers only when it is stopped, even if it has nothing left to find.
        while limits.infinite && !stop.is_stopped() {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(analysis)
    }

    pub(crate) fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        observer: crate::common::Observer,
    ) -> Result<Analysis, Error> {
        limits.check()?;
        let game = position.fingerprint();
        if std::mem::replace(&mut self.table_game, game) != game {
            self.table.take();
        }
        let options = &self.resources.options;
        let threads = limits.threads.unwrap_or(options.threads);
        let job = Job {
            limits,
            options: &options.search,
            seed: options.seed,
            lines: self.lines(limits),
            threads: threads::usable(Options::allow("threads", threads, options.most_threads)?),
            stop,
            table: &self.table,
        };
        let is_choosing = job.is_playing() && !limits.infinite;
        self.pool.run(job.threads, || match options.strength {
            strength @ ..Options::FULL_STRENGTH if is_choosing => {
                handicap::choose_move(position, &job, strength, observer)
            }
            _ => position.search(&job, observer),
        })
    }

    /// Does some numbered jobs on so many threads, each with a sibling of this engine.
    pub(crate) fn share<T: Send>(
        &mut self,
        threads: usize,
        jobs: usize,
        work: impl Fn(&mut Self, usize) -> T + Sync + Send,
    ) -> Vec<T> {
        let engines = &mut Vec::from_iter((0..threads.min(jobs).max(1)).map(|_| self.sibling()));
        self.pool.run(engines.len(), || crate::search::share(engines, 0..jobs, work))
    }

    /// Refuses a path that comes from a web page.
    pub(crate) fn allow_path(&self, path: &str) -> Result<(), Error> {
        self.resources.options.data_path.allow(path).map_err(crate::files::FileError::of_position)
    }

    /// How many moves a search reports.
    pub(crate) fn lines(&self, limits: &Limits) -> usize {
        let lines = limits.lines.unwrap_or(self.resources.options.search.multi_pv);
        if lines == 0 { usize::MAX } else { lines }
    }
}
