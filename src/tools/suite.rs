//! Positions with expected answers.

use std::path::Path;

use serde::Serialize;

use super::findings::Findings;
use crate::common::Mode;
use crate::common::opcodes::{self, Opcodes};
use crate::engine::Engine;
use crate::engine::{Go, Info};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, FileError, Limit};
use crate::games::Family;
use crate::search::Stop;

const MOST_CASES: usize = 500_000;
/// The opcodes that a listing answers, and those that take a search.
const LISTED: [&str; 3] = ["plays", "sum", "best"];
const SEARCHED: [&str; 3] = ["spread", "bm", "am"];

pub struct Case {
    /// Its file and line.
    place: String,
    text: String,
}

#[derive(Serialize)]
pub struct Miss {
    pub opcode: &'static str,
    pub expected: String,
    pub found: String,
}

#[derive(Serialize)]
pub struct Outcome {
    pub id: Option<String>,
    pub place: String,
    pub position: String,
    pub passed: bool,
    pub misses: Vec<Miss>,
    /// The opcodes that were skipped, each of which may be a misspelt one.
    #[serde(skip)]
    pub unknown: Vec<String>,
}

pub fn open(path: &Path) -> Result<Vec<Case>, Error> {
    read(&files::read_text(path, Limit::Collection).map_err(FileError::of_position)?, path)
}

pub fn read(text: &str, path: &Path) -> Result<Vec<Case>, Error> {
    let lines = (1..).zip(text.lines().map(|line| line.trim().trim_matches('"')));
    let is_title = |(number, line): &(usize, &str)| *number < 5 && !line.contains(['/', ';']);
    let lines =
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).skip_while(is_title);
    let cases: Vec<Case> = lines
        .take(MOST_CASES + 1)
        .map(|(number, line)| Case {
            place: format!("{}:{number}", path.display()),
            text: line.into(),
        })
        .collect();
    let refuse = |problem: String| Err(FileError::new(path.display(), problem).of_position());
    match cases.len() {
        0 => refuse("it holds no position".into()),
        1..=MOST_CASES => Ok(cases),
        _ => refuse(format!("more than the limit of {MOST_CASES} positions")),
    }
}

impl Case {
    /// A position that is wrong has none, and the engine will say why.
    fn opcodes(&self) -> Opcodes<'_> {
        Family::opcodes(&self.text).unwrap_or_default()
    }

    fn opcode(&self, name: &str) -> Option<&str> {
        opcodes::find(&self.opcodes(), name)
    }

    /// `game` is the engine's `Game` for a case that names none. A case that is itself wrong is refused.
    pub fn run(&self, engine: &mut Engine, game: &str, limits: &Go) -> Result<Outcome, Error> {
        let misses = self
            .misses(engine, game, limits)
            .map_err(|error| error.kind().because(format!("{}: {error}", self.place)))?;
        let names = self.opcodes().into_iter().map(|(name, _)| name);
        let unknown = names.filter(|name| !opcodes::is_known(name)).map(String::from).collect();
        Ok(Outcome {
            id: self.opcode("id").map(String::from),
            place: self.place.clone(),
            position: engine.position()?,
            passed: misses.is_empty(),
            unknown,
            misses,
        })
    }

    fn has_any(&self, opcodes: &[&str]) -> bool {
        opcodes.iter().any(|name| self.opcode(name).is_some())
    }

    fn misses(&self, engine: &mut Engine, game: &str, limits: &Go) -> Result<Vec<Miss>, Error> {
        let named = self.opcode("game");
        let wanted = named.filter(|&name| Family::of(name) != Family::of(game)).unwrap_or(game);
        if Family::of(wanted) != engine.game.family() {
            engine.set_option("Game", wanted)?;
        }
        engine.new_game();
        engine.set_position(Some(&self.text), &[])?;
        if !self.has_any(&LISTED) && !self.has_any(&SEARCHED) {
            return Err(ErrorKind::BadPosition
                .because("it expects nothing; give bm, am, spread, plays, sum or best"));
        }
        let mut misses = Vec::new();
        if self.has_any(&LISTED) {
            self.check_listing(engine, &mut misses)?;
        }
        if self.has_any(&SEARCHED) {
            self.check_search(engine, limits, &mut misses)?;
        }
        Ok(misses)
    }

    fn check_listing(&self, engine: &mut Engine, misses: &mut Vec<Miss>) -> Result<(), Error> {
        let go = Go { mode: Mode::Gen, lines: Some(usize::MAX), ..Go::default() };
        let (mut plays, mut sum, mut best) = (0, 0, 0);
        engine.go(&go, &Stop::default(), |info| {
            if let Info::Listed { action, score, .. } = info
                && action != "pass"
                && !action.starts_with("ex.")
            {
                plays += 1;
                sum += i64::from(score);
                best = best.max(score.into());
            }
        })?;
        for (opcode, found) in LISTED.into_iter().zip([plays, sum, best]) {
            misses.extend(self.compare(opcode, Some(found))?);
        }
        Ok(())
    }

    fn check_search(
        &self,
        engine: &mut Engine,
        limits: &Go,
        misses: &mut Vec<Miss>,
    ) -> Result<(), Error> {
        let mode = if self.opcode("spread").is_some() { Mode::Endgame } else { limits.mode };
        let go = Go { mode, lines: Some(1), ..limits.clone() };
        let mut findings = Findings::default();
        let best = engine.go(&go, &Stop::default(), |info| findings.add(info))?;
        misses
            .extend(self.compare("spread", findings.moves.first().map(|best| best.equity as i64))?);

        // Two moves are the same if they lead to the same position, however they are written.
        let reached = best.as_deref().map(|action| self.after(engine, action)).transpose()?;
        for (opcode, is_wanted) in [("bm", true), ("am", false)] {
            let Some(moves) = self.opcode(opcode) else { continue };
            let mut is_listed = false;
            for action in moves.split_whitespace() {
                is_listed |= Some(self.after(engine, action)?) == reached;
            }
            if is_listed != is_wanted {
                let found = best.clone().unwrap_or("none".into());
                misses.push(Miss { opcode, expected: moves.into(), found });
            }
        }
        engine.set_position(Some(&self.text), &[])
    }

    /// The miss, if the case expects another number for this opcode.
    fn compare(&self, opcode: &'static str, found: Option<i64>) -> Result<Option<Miss>, Error> {
        let Some(expected) = self.opcode(opcode) else {
            return Ok(None);
        };
        let refuse = |_| {
            ErrorKind::BadPosition
                .because(format!("{opcode} is {}, not a number", quoted(expected)))
        };
        let is_met = found == Some(expected.parse().map_err(refuse)?);
        let found = found.map_or("nothing".into(), |found| found.to_string());
        Ok((!is_met).then(|| Miss { opcode, expected: expected.into(), found }))
    }

    /// The position after a legal move.
    fn after(&self, engine: &mut Engine, action: &str) -> Result<String, Error> {
        engine.set_position(Some(&self.text), &[])?;
        let refuse = |why| ErrorKind::BadMove.because(format!("{}: {why}", quoted(action)));
        engine.check(action)?.map_err(refuse)?;
        engine.set_position(Some(&self.text), &[action])?;
        engine.position()
    }
}
