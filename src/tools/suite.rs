//! Positions with expected answers.

use std::path::Path;

use serde::Serialize;

use super::findings::Findings;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{self, FileError, Limit};
use crate::games::{Family, Go, Info, Mode};
use crate::search::Stop;

const MOST_CASES: usize = 500_000;
/// The opcodes that hold a number, and those that hold moves.
const NUMBERS: [&str; 4] = ["plays", "sum", "best", "spread"];
const MOVES: [&str; 2] = ["bm", "am"];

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
    /// The first opcode follows the position's fields, whose number depends on the game.
    fn opcode(&self, name: &str) -> Option<Vec<&str>> {
        self.text.split(';').enumerate().find_map(|(at, part)| {
            let words: Vec<&str> = part.split_whitespace().collect();
            let mut starts = if at == 0 { 3..=5 } else { 0..=0 };
            starts
                .find(|&start| words.get(start).is_some_and(|word| word.eq_ignore_ascii_case(name)))
                .map(|start| words[start + 1..].to_vec())
        })
    }

    /// `game` is the engine's `Game` for a case that names none. A case that is itself wrong is refused.
    pub fn run(&self, engine: &mut Engine, game: &str, limits: &Go) -> Result<Outcome, Error> {
        let misses = self
            .misses(engine, game, limits)
            .map_err(|error| error.kind().because(format!("{}: {error}", self.place)))?;
        let id = self.opcode("id").map(|words| words.join(" "));
        Ok(Outcome {
            id,
            place: self.place.clone(),
            position: engine.position()?,
            passed: misses.is_empty(),
            misses,
        })
    }

    fn misses(&self, engine: &mut Engine, game: &str, limits: &Go) -> Result<Vec<Miss>, Error> {
        let named = self.opcode("game").map(|words| words.join(" "));
        let refuse = |problem: String| ErrorKind::BadPosition.because(problem);
        let wanted =
            named.as_deref().filter(|&name| Family::of(name) != Family::of(game)).unwrap_or(game);
        if Family::of(wanted) != engine.game.family() {
            engine.set_option("Game", wanted)?;
        }
        engine.new_game();
        engine.set_position(Some(&self.text), &[])?;
        if NUMBERS.iter().chain(&MOVES).all(|name| self.opcode(name).is_none()) {
            return Err(refuse(
                "it expects nothing; give bm, am, spread, plays, sum or best".into(),
            ));
        }

        let (mut misses, stop) = (Vec::new(), Stop::default());
        let mut scores: Vec<i64> = Vec::new();
        if NUMBERS[..3].iter().any(|name| self.opcode(name).is_some()) {
            engine.go(
                &Go { mode: Mode::Gen, lines: Some(usize::MAX), ..Go::default() },
                &stop,
                |info| match info {
                    Info::Listed { action, score, .. }
                        if action != "pass" && !action.starts_with("ex.") =>
                    {
                        scores.push(score.into())
                    }
                    _ => {}
                },
            )?;
        }
        let (mut findings, mut best) = (Findings::default(), None);
        if self.opcode("spread").is_some() || MOVES.iter().any(|name| self.opcode(name).is_some()) {
            let mode = if self.opcode("spread").is_some() { Mode::Endgame } else { limits.mode };
            best = engine.go(&Go { mode, lines: Some(1), ..limits.clone() }, &stop, |info| {
                findings.add(info)
            })?;
        }

        let spread = findings.moves.first().map(|best| best.equity as i64);
        let numbers = [
            Some(scores.len() as i64),
            Some(scores.iter().sum()),
            scores.iter().max().copied().or(Some(0)),
            spread,
        ];
        for (opcode, found) in NUMBERS.into_iter().zip(numbers) {
            let Some(text) = self.opcode(opcode).map(|words| words.join(" ")) else { continue };
            let expected: i64 = text
                .parse()
                .map_err(|_| refuse(format!("{opcode} is {}, not a number", quoted(&text))))?;
            if found != Some(expected) {
                let found = found.map_or("nothing".into(), |found| found.to_string());
                misses.push(Miss { opcode, expected: text, found });
            }
        }
        // Two moves are the same if they lead to the same position, however they are written.
        let mut after = |action: &str| {
            engine.set_position(Some(&self.text), &[])?;
            engine
                .check(action)?
                .map_err(|why| ErrorKind::BadMove.because(format!("{}: {why}", quoted(action))))?;
            engine.set_position(Some(&self.text), &[action]).and_then(|()| engine.position())
        };
        for (opcode, moves) in
            MOVES.into_iter().filter_map(|opcode| Some((opcode, self.opcode(opcode)?)))
        {
            let reached = best.as_deref().map(&mut after).transpose()?;
            let listed = moves.iter().map(|action| after(action)).collect::<Result<Vec<_>, _>>()?;
            if reached.is_some_and(|reached| listed.contains(&reached)) != (opcode == "bm") {
                misses.push(Miss {
                    opcode,
                    expected: moves.join(" "),
                    found: best.clone().unwrap_or("none".into()),
                });
            }
        }
        engine.set_position(Some(&self.text), &[])?;
        Ok(misses)
    }
}
