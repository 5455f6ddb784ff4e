//! Positions with expected answers.

use serde::Serialize;

use crate::common::opcodes::{self, Opcodes};
use crate::common::{Family, Limits, Mode, Move};
use crate::engine::{Engine, Go, Setting, check_text};
use crate::error::{Error, Place, quoted};
use crate::files::FileError;
use crate::games::{Position, opcodes_of};

const MOST_CASES: usize = 500_000;
/// The opcodes that a listing answers, and those that take a search.
const LISTED: [&str; 3] = ["plays", "sum", "best"];
const SEARCHED: [&str; 3] = ["spread", "bm", "am"];

pub struct Case {
    /// Its file and line.
    pub place: String,
    pub text: String,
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
}

/// The positions in the text of the file called `name`.
pub fn read(text: &str, name: &str) -> Result<Vec<Case>, Error> {
    let case = |(number, line)| Some((number, Case::of_line(line, || format!("{name}:{number}"))?));
    let is_title = |(number, case): &(usize, Case)| *number < 5 && !case.text.contains(['/', ';']);
    let cases = (1..).zip(text.lines()).filter_map(case).skip_while(is_title);
    let cases: Vec<Case> = cases.take(MOST_CASES + 1).map(|(_, case)| case).collect();
    let refuse = |problem: String| Err(FileError::new(name, problem).of_position());
    match cases.len() {
        0 => refuse("it holds no position".into()),
        1..=MOST_CASES => Ok(cases),
        _ => refuse(format!("more than the limit of {MOST_CASES} positions")),
    }
}

impl Case {
    /// There is none on a line that is empty or a comment.
    pub fn of_line(line: &str, place: impl FnOnce() -> String) -> Option<Self> {
        let text = line.trim().trim_matches('"');
        (!text.is_empty() && !text.starts_with('#'))
            .then(|| Self { place: place(), text: text.into() })
    }

    /// A position that is wrong has none, and the engine will say why.
    fn opcodes(&self) -> Opcodes<'_> {
        opcodes_of(&self.text).unwrap_or_default()
    }

    pub fn opcode(&self, name: &str) -> Option<&str> {
        opcodes::find(&self.opcodes(), name)
    }

    /// `game` is the engine's `Game` for a case that names none. A case that is itself wrong is refused.
    pub fn run(&self, engine: &mut Engine, game: &str, limits: &Go) -> Result<Outcome, Error> {
        let in_case = |error: Error| error.at(Place::File(self.place.clone()));
        let position = self.position(engine, game).map_err(in_case)?;
        let mut misses = self.misses(engine, &position, limits).map_err(in_case)?;
        let names = self.opcodes().into_iter().map(|(name, _)| name);
        // An unknown opcode may be a misspelt check, which must not pass unseen.
        let unknown = |name: &str| Miss {
            opcode: "opcode",
            expected: "that is known".into(),
            found: name.into(),
        };
        misses.extend(names.filter(|name| !opcodes::is_known(name)).map(unknown));
        Ok(Outcome {
            id: self.opcode("id").map(String::from),
            place: self.place.clone(),
            position: position.to_string(),
            passed: misses.is_empty(),
            misses,
        })
    }

    fn has_any(&self, opcodes: &[&str]) -> bool {
        opcodes.iter().any(|name| self.opcode(name).is_some())
    }

    pub fn position(&self, engine: &mut Engine, game: &str) -> Result<Position, Error> {
        let named = self.opcode("game");
        let wanted = named.filter(|&name| Family::of(name) != Family::of(game)).unwrap_or(game);
        if Family::of(wanted) != engine.loader.family() {
            engine.set(Setting::Game(wanted))?;
        }
        // No case gains from the hash table of an earlier one.
        engine.new_game();
        engine.read_position(&self.text)
    }

    fn misses(
        &self,
        engine: &mut Engine,
        position: &Position,
        go: &Go,
    ) -> Result<Vec<Miss>, Error> {
        if !self.has_any(&LISTED) && !self.has_any(&SEARCHED) {
            bail!(BadPosition, "it expects nothing; give bm, am, spread, plays, sum or best");
        }
        let mut misses = Vec::new();
        if self.has_any(&LISTED) {
            let mut plays = position.moves()?;
            plays.retain(|found| matches!(found.action, Move::Play { .. }));
            let scores = || plays.iter().map(|play| i64::from(play.score));
            let found = [plays.len() as i64, scores().sum(), scores().max().unwrap_or(0)];
            for (opcode, found) in LISTED.into_iter().zip(found) {
                misses.extend(self.compare(opcode, Some(found))?);
            }
        }
        if !self.has_any(&SEARCHED) {
            return Ok(misses);
        }
        let limits = go.limits(position)?;
        let mode = if self.opcode("spread").is_some() { Mode::Endgame } else { limits.mode };
        let analysis = engine.analyse(position, &Limits { mode, lines: Some(1), ..limits })?;
        let spread = analysis.candidates.first().and_then(|best| best.spread);
        misses.extend(self.compare("spread", spread.map(|spread| spread as i64))?);

        // Two moves are the same if they lead to the same position, however they are written.
        let after = |action: &Move| {
            let mut position = position.clone();
            position.play(action).map(|_| position.to_string())
        };
        let reached = analysis.best.as_ref().map(after).transpose()?;
        for (opcode, is_wanted) in [("bm", true), ("am", false)] {
            let Some(moves) = self.opcode(opcode) else { continue };
            let mut is_listed = false;
            for text in moves.split_whitespace() {
                let (action, _) = check_text(position, text)
                    .map_err(|error| error.at(Place::Text(text.into())))?;
                is_listed |= Some(after(&action)?) == reached;
            }
            if is_listed != is_wanted {
                let found = analysis.best.as_ref().map_or("none".into(), Move::to_string);
                misses.push(Miss { opcode, expected: moves.into(), found });
            }
        }
        Ok(misses)
    }

    /// The miss, if the case expects another number for this opcode.
    fn compare(&self, opcode: &'static str, found: Option<i64>) -> Result<Option<Miss>, Error> {
        let Some(expected) = self.opcode(opcode) else {
            return Ok(None);
        };
        let refuse = |_| refusal!(BadPosition, "{opcode} is {}, not a number", quoted(expected));
        let is_met = found == Some(expected.parse().map_err(refuse)?);
        let found = found.map_or("nothing".into(), |found| found.to_string());
        Ok((!is_met).then(|| Miss { opcode, expected: expected.into(), found }))
    }
}
