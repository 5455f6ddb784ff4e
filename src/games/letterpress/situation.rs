//! A Letterpress position as the engine handles it.

use std::sync::Arc;

use super::eval::{DECIDED, Evaluation, POINT};
use super::notation;
use super::position::Position;
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::error::Error;
use crate::games::{Eval, Info, Job, Report, Scoring, Situation, Standing, WordScore};
use crate::lexicon::{Lexicon, plain};
use crate::search::{Deepening, Edge, Goal, Solver, Tree};

/// How many words the root starts with, and how many moves are tried below it.
const CANDIDATES: usize = 120;
const WIDTH: usize = 6;
/// A narrowed search that gets this deep has only decided lines left.
const MOST_DEPTH: u32 = 40;
/// The turns that a clock is shared among. A game has no set length.
const TURNS: usize = 16;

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

    /// A move scores the squares that it takes.
    fn check(&self, text: &str) -> Result<Scoring, String> {
        let (taken, path) =
            (self.legal_move(text)?.taken, notation::read_move(text, &self.position)?);
        let letter = |&square: &usize| {
            (plain::write(&self.position.spell(&[square])), taken.contains(square).into())
        };
        let (word, score) = (plain::write(&self.position.spell(&path)), taken.len() as i32);
        let word = WordScore { word, letters: path.iter().map(letter).collect(), factor: 1, score };
        Ok(Scoring { score, words: Vec::from_iter((!path.is_empty()).then_some(word)), bonus: 0 })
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
        };
        let mut solver = Solver::new(game, roots, goal, job.table(), job.threads);
        solver.deepen(&clock, |solver, progress| {
            report(Info::Progress(progress));
            for (rank, line) in (1..).zip(solver.lines()) {
                let equity = f64::from(line.value) / f64::from(POINT);
                report(Info::Variation {
                    depth: progress.depth,
                    rank,
                    equity,
                    line: self.write_line(&line.moves),
                });
            }
        });
        if solver.is_proven() {
            report(Info::Proven);
        }
        Ok(self.write_line(&[solver.lines().first().map_or(first, |line| line.moves[0])]).pop())
    }
}
