//! A Letterpress position as the engine handles it.

use std::sync::Arc;

use super::eval::{DECIDED, Evaluation, POINT};
use super::notation;
use super::position::Position;
use super::squares::{SIDE, Squares};
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::error::Error;
use crate::games::{
    Cell, Eval, Face, Family, Info, Job, Record, Recorded, Replay, Report, Scoring, Shown,
    Situation, Standing, View, WordScore, record,
};
use crate::lexicon::{Lexicon, plain};
use crate::search::{Deadline, Deepening, Edge, Goal, Solver, Tree};

/// How many words the root starts with, and how many moves are tried below it.
const CANDIDATES: usize = 120;
const WIDTH: usize = 6;
/// A narrowed search that gets this deep has only decided lines left.
const MOST_DEPTH: u32 = 40;
/// The turns that a clock is shared among. A game has no set length.
const TURNS: usize = 16;
/// The most placements that are offered for a word alone.
const MOST_READINGS: usize = 9;

#[derive(Clone)]
pub struct Match {
    pub(super) position: Position,
    pub(super) words: Arc<(Vocabulary, Evaluation)>,
    pub(super) lexicon: Arc<Lexicon>,
}

pub(super) fn path_of(ply: Ply, position: &Position, vocabulary: &Vocabulary) -> Vec<usize> {
    ply.word().map(|word| position.path(vocabulary.word(word), ply.taken)).unwrap_or_default()
}

/// How many moves the root keeps after an iteration. If they all lose, the rest get another look.
pub(super) fn breadth(depth: u8, best: i32) -> usize {
    if best < -DECIDED { usize::MAX } else { (400 >> depth.min(8)).max(16) }
}

impl Match {
    fn legal_move(&self, text: &str) -> Result<Ply, String> {
        let path = notation::read_move(text, &self.position)?;
        let word = self.position.spell(&path);
        match self.words.0.number(&word) {
            _ if path.is_empty() => Ok(Ply::PASS),
            Some(number) => Ok(Ply::new(number, self.position.taken_by(&path))),
            None => Err(format!("{} is not in {}", plain::write(&word), self.lexicon.name())),
        }
    }

    fn write_line(&self, plies: &[Ply]) -> Vec<String> {
        let mut position = self.position.clone();
        let step = |&ply: &Ply| {
            let path = path_of(ply, &position, &self.words.0);
            let text = notation::write_move(&path, &position);
            position.play(&path);
            text
        };
        plies.iter().map(step).collect()
    }
}

impl Situation for Match {
    fn text(&self) -> String {
        notation::write_position(&self.position)
    }

    fn standing(&self) -> Standing {
        let scores = self.position.owned().map(|squares| squares.len() as i32);
        Standing { mover: self.position.mover, scores, is_over: self.position.is_over() }
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let (path, remark) =
            (notation::read_move(text, &self.position)?, self.legal_move(text).err());
        self.position.play(&path);
        Ok(remark)
    }

    fn set_racks(&mut self, _: &str) -> Result<(), String> {
        Err("Letterpress has no racks".into())
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        self.legal_move(text).and_then(|_| self.score(text))
    }

    fn go(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        let ([only, also], options) = (job.named_moves(|text| self.legal_move(text))?, job.options);
        let leaves = if options.eval == Eval::Score { "none" } else { "letterpress" }.into();
        let provenance = Info::Provenance {
            leaves,
            win_table: "none".into(),
            lexicon: self.lexicon.name().into(),
        };
        let (clock, mut depth) =
            job.start_plain((self.position.mover, TURNS), provenance, report)?;
        if self.position.is_over() {
            return Ok(None);
        }
        let width = options.narrowing.then(|| options.width.unwrap_or(WIDTH));
        let mut game =
            Game::new(&self.position, (&self.words.0, &self.words.1), width, clock.deadline());
        let (moves, is_whole) = match width {
            _ if !only.is_empty() => (Vec::new(), true),
            Some(_) => {
                (game.candidates(options.candidates.unwrap_or(CANDIDATES).max(job.lines)), false)
            }
            None => game.every_move(),
        };
        let mut named = [only, also].concat();
        named.sort();
        named.dedup();
        let others = moves
            .iter()
            .filter(|ply| !named.contains(ply))
            .map(|&ply| (Edge::unbounded(ply), false));
        let roots: Vec<_> =
            others.chain(named.iter().map(|&ply| (Edge::unbounded(ply), true))).collect();
        let first = roots[0].0.choice;
        if !is_whole {
            let value = game.look(first);
            game.play(first);
            depth = if game.is_over() && value > DECIDED {
                Some(1)
            } else {
                depth.or(Some(MOST_DEPTH))
            };
            game.undo();
        }

        let goal = Goal {
            lines: job.lines,
            depth,
            enough: None,
            narrowing: (!is_whole).then_some(breadth),
            is_playing: job.is_playing(),
        };
        let mut solver = Solver::new(game, roots, goal, job.table(), job.threads);
        solver.deepen(&clock, |solver, progress| {
            report(Info::Progress(progress));
            for (rank, line) in (1..).zip(solver.lines()) {
                let equity = f64::from(line.value) / f64::from(POINT);
                let mut written = self.write_line(&line.moves);
                // A move that was named keeps its own squares.
                let texts = job.go.search_moves.iter().chain(&job.go.also_search_moves);
                if let Some(text) =
                    texts.into_iter().find(|text| self.legal_move(text) == Ok(line.moves[0]))
                {
                    written[0] = self.readings(text).unwrap_or_default().concat();
                }
                report(Info::Variation { depth: progress.depth, rank, equity, line: written });
            }
        });
        if solver.is_proven() {
            report(Info::Proven);
        }
        Ok(self.write_line(&[solver.lines().first().map_or(first, |line| line.moves[0])]).pop())
    }
}

impl Shown for Match {
    fn view(&self) -> View {
        let owned = self.position.owned();
        let cell = |square: usize| Cell {
            tile: Some(Face {
                label: plain::write(&self.position.spell(&[square])),
                value: 1,
                blank: false,
            }),
            owner: owned.iter().position(|squares| squares.contains(square)),
            defended: owned.iter().any(|squares| squares.defended().contains(square)),
            ..Cell::default()
        };
        let board = (0..SIDE).map(|row| (row * SIDE..).take(SIDE).map(cell).collect()).collect();
        View { family: Family::Letterpress, game: "letterpress".into(), board, ..View::default() }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// A word without squares may mean any of its best placements.
    fn readings(&self, text: &str) -> Result<Vec<String>, String> {
        let (position, (vocabulary, evaluation)) = (&self.position, &*self.words);
        let (word, squares) = text.trim().split_once([' ', '.']).unwrap_or((text.trim(), ""));
        if !squares.is_empty() || word.eq_ignore_ascii_case("pass") {
            let written = format!("{word}.{}", squares.replace([' ', ','], ""));
            return Ok(vec![notation::write_move(
                &notation::read_move(written.trim_end_matches('.'), position)?,
                position,
            )]);
        }
        let unknown = format!(
            "{} is not in {}, or not on the grid",
            word.to_uppercase(),
            self.lexicon.name()
        );
        let number = vocabulary.number(&plain::read(word)?).ok_or(unknown)?;
        let (game, mut found) = (
            Game::new(position, (vocabulary, evaluation), None, Deadline::default()),
            Vec::<Squares>::new(),
        );
        vocabulary
            .placements(number, position.ownership.takeable(), &mut |taken| found.push(taken));
        found.sort_by_cached_key(|&taken| -game.glance(taken));
        let paths = found
            .into_iter()
            .take(MOST_READINGS)
            .map(|taken| position.path(vocabulary.word(number), taken));
        paths
            .map(|path| position.check(&path).map(|()| notation::write_move(&path, position)))
            .collect()
    }

    /// A move scores the squares that it takes.
    fn score(&self, text: &str) -> Result<Scoring, String> {
        let path = notation::read_move(text, &self.position)?;
        let taken = self.position.taken_by(&path);
        let letter = |&square: &usize| {
            (plain::write(&self.position.spell(&[square])), taken.contains(square).into())
        };
        let (word, score) = (plain::write(&self.position.spell(&path)), taken.len() as i32);
        let word = WordScore { word, letters: path.iter().map(letter).collect(), factor: 1, score };
        Ok(Scoring { score, words: Vec::from_iter((!path.is_empty()).then_some(word)), bonus: 0 })
    }
}

impl Recorded for Match {
    fn begin(&self, record: &mut Record) {
        (record.game, record.start) = ("letterpress".into(), Some(self.text()));
    }

    fn replay(&self, record: &mut Record) -> Replay {
        record::replay_plainly(self, record)
    }

    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String> {
        let action =
            notation::write_move(&notation::read_move(text, &self.position)?, &self.position);
        record::enter_plainly(self.clone(), action, |_| String::new(), record)
    }
}
