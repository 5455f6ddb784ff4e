//! Options and loaded data, which any number of Python threads may search with at once.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cazique::{Grades, Limits, Mode, PlacedTile, ReviewOptions, Scan, Season, Session, Setting};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Outcome, warn};
use crate::game::Game;
use crate::position::Position;
use crate::values::{self, Search};
use crate::waiting::interruptibly;

/// A screenshot, by its contents or by its path.
#[derive(FromPyObject)]
enum Picture {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl Picture {
    fn scan(&self, engine: &cazique::Engine, game: Option<&str>) -> Result<Scan, cazique::Error> {
        match self {
            Self::Bytes(file) => engine.scan(file, game),
            Self::Path(path) => engine.scan_file(path, game),
        }
    }
}

#[pyclass(frozen, module = "cazique._native")]
pub struct Engine {
    /// The first is only copied. Each call takes one of the others, with its hash table.
    engines: Mutex<Vec<cazique::Engine>>,
}

impl Engine {
    fn engines(&self) -> MutexGuard<'_, Vec<cazique::Engine>> {
        self.engines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sibling(&self) -> cazique::Engine {
        self.engines()[0].sibling()
    }

    fn borrow<T>(&self, work: impl FnOnce(&mut cazique::Engine) -> T) -> T {
        let idle = {
            let mut engines = self.engines();
            if engines.len() > 1 { engines.pop() } else { None }
        };
        let mut engine = idle.unwrap_or_else(|| self.sibling());
        let result = work(&mut engine);
        self.engines().push(engine);
        result
    }

    /// Does work that may read files, and passes on what it has to say of them.
    fn load<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut cazique::Engine) -> Result<T, cazique::Error> + Send,
    ) -> Outcome<T> {
        let (result, notes) =
            py.detach(|| self.borrow(|engine| (work(engine), engine.take_notes())));
        warn(py, notes)?;
        Ok(result?)
    }

    /// A copy whose tiles come from this seed.
    pub fn seeded(&self, seed: Option<u64>) -> Result<cazique::Engine, cazique::Error> {
        let mut engine = self.sibling();
        seed.map_or(Ok(()), |seed| engine.set(Setting::Seed(seed))).map(|()| engine)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python,
        options: Vec<(String, String)>,
        words: Option<(String, Vec<String>)>,
        leaves: Option<Vec<(String, i32)>>,
    ) -> Outcome<Self> {
        let mut engine = cazique::Engine::new();
        py.detach(|| {
            options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
            if let Some(leaves) = &leaves {
                let values = leaves.iter().map(|(leave, worth)| (leave.as_str(), *worth));
                engine.set(Setting::LeaveValues(&Vec::from_iter(values)))?;
            }
            if let Some((name, words)) = &words {
                engine
                    .set(Setting::Words(name, &Vec::from_iter(words.iter().map(String::as_str))))?;
            }
            engine.prepare()
        })?;
        warn(py, engine.take_notes())?;
        Ok(Self { engines: Mutex::new(vec![engine]) })
    }

    fn start(&self, seed: Option<u64>) -> Outcome<Position> {
        Ok(Position(self.seeded(seed)?.start_position()?))
    }

    fn deal(&self, py: Python, seed: u64) -> Outcome<Game> {
        Game::of(py, self.sibling(), self.seeded(Some(seed))?.deal(None)?)
    }

    fn game_of(&self, py: Python, position: &Position) -> Outcome<Game> {
        Game::of(py, self.sibling(), cazique::Game::new(position.0.clone()))
    }

    fn restore(&self, py: Python, snapshot: &str) -> Outcome<Game> {
        let mut session = Session::new(self.sibling());
        py.detach(|| session.restore(snapshot))?;
        Ok(Game(session))
    }

    fn read_board(
        &self,
        py: Python,
        tiles: Vec<(usize, usize, String, bool)>,
        rack: &str,
        scores: Vec<i32>,
    ) -> Outcome<Position> {
        let place = |(row, column, label, blank)| PlacedTile { row, column, label, blank };
        let tiles = Vec::from_iter(tiles.into_iter().map(place));
        self.load(py, |engine| engine.read_board(&tiles, rack, &scores)).map(Position)
    }

    fn read_position(&self, py: Python, text: &str) -> Outcome<Position> {
        self.load(py, |engine| engine.read_position(text)).map(Position)
    }

    fn read_game(&self, py: Python, text: &str) -> Outcome<Game> {
        Game::of(py, self.sibling(), self.load(py, |engine| engine.read_game(text))?)
    }

    fn read_game_file(&self, py: Python, path: PathBuf) -> Outcome<Game> {
        Game::of(py, self.sibling(), self.load(py, |engine| engine.read_game_file(path))?)
    }

    /// As JSON.
    fn scan(&self, py: Python, picture: Picture, game: Option<&str>) -> Outcome<String> {
        Ok(values::json(&self.load(py, |engine| picture.scan(engine, game))?)?)
    }

    fn read_picture(&self, py: Python, picture: Picture, game: Option<&str>) -> Outcome<Game> {
        let read = |engine: &mut cazique::Engine| engine.read_picture(&picture.scan(engine, game)?);
        Game::of(py, self.sibling(), self.load(py, read)?)
    }

    fn follow<'py>(
        &self,
        py: Python<'py>,
        game: &mut Game,
        picture: Picture,
    ) -> Outcome<Vec<Bound<'py, PyAny>>> {
        let scan = self.load(py, |engine| picture.scan(engine, None))?;
        let moves = game.with(py, |session| session.follow(&scan))?;
        Ok(moves.iter().map(|action| values::of_move(py, action)).collect::<Result<_, _>>()?)
    }

    fn best_move<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
    ) -> Outcome<Option<Bound<'py, PyAny>>> {
        let (position, mut limits) = (&position.0, Limits::mode(Mode::Gen));
        (limits.lines, limits.threads) = (Some(1), Some(1));
        let analysis = py.detach(|| self.borrow(|engine| engine.analyse(position, &limits)))?;
        values::of_best(py, &analysis, position)
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        search: Search,
    ) -> Outcome<Bound<'py, PyAny>> {
        let position = &position.0;
        let limits = search.limits(position)?;
        let analysis = interruptibly(py, |stop| {
            self.borrow(|engine| engine.analyse_with(position, &limits, stop, |_| {}))
        })??;
        values::of_analysis(py, &analysis, position)
    }

    /// As JSON.
    fn explain(
        &self,
        py: Python,
        position: &Position,
        action: &str,
        other: Option<&str>,
        search: Search,
    ) -> Outcome<String> {
        let position = &position.0;
        let (action, limits) = (position.parse_move(action)?, search.limits(position)?);
        let other = other.map(|text| position.parse_move(text)).transpose()?;
        let explanation = interruptibly(py, |stop| {
            self.borrow(|engine| {
                engine.explain_with(position, &action, other.as_ref(), None, &limits, stop)
            })
        })??;
        Ok(values::json(&explanation)?)
    }

    /// As JSON: the turns, the missed challenges, and for each seat that was graded its season of one game.
    fn review(
        &self,
        py: Python,
        game: &Bound<Game>,
        seats: Vec<usize>,
        search: Search,
    ) -> Outcome<String> {
        let game = game.try_borrow_mut().map_err(PyErr::from)?.0.game()?.clone();
        let (position, mut options) = (game.position(), ReviewOptions::default());
        options.limits = search.limits(position)?;
        options.seats =
            seats.into_iter().map(|seat| values::seat(position, seat)).collect::<PyResult<_>>()?;
        let review = interruptibly(py, |stop| {
            let grades = &mut Grades::default();
            self.borrow(|engine| engine.review_with(&game, &options, grades, stop, |_| {}))
        })?;
        let rows = options.seats.iter().flat_map(|&seat| Season::of(&[("", &review, seat)]).games);
        Ok(values::json(&serde_json::json!({
            "turns": review.turns,
            "missed_challenges": review.missed_challenges,
            "players": Vec::from_iter(rows),
        }))?)
    }
}
