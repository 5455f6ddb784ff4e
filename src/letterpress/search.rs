//! Answers `go` in Letterpress.

use std::collections::BTreeSet;

use super::eval::{DECIDED, SQUARE_VALUE};
use super::notation;
use super::position::Position;
use super::situation::Match;
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::common::{Info, Job, Report};
use crate::error::Error;
use crate::games::{Shown, Situation};
use crate::search::{Deepening, Edge, Goal, Line, Progress, Solver, Tree};

/// How many words the root starts with, and how many moves are tried below it.
const CANDIDATES: usize = 120;
const WIDTH: usize = 6;
/// A narrowed search that gets this deep has only decided lines left.
const MOST_DEPTH: u32 = 40;
/// The turns that a clock is shared among. A game has no set length.
const TURNS: usize = 16;

pub(super) fn path_of(ply: Ply, position: &Position, vocabulary: &Vocabulary) -> Vec<usize> {
    ply.word().map(|word| position.path(vocabulary.word(word), ply.taken)).unwrap_or_default()
}

/// How many moves the root keeps after an iteration. If they all lose, the rest get another look.
pub(super) fn breadth(depth: u8, best: i32) -> usize {
    if best < -DECIDED { usize::MAX } else { (400 >> depth.min(8)).max(16) }
}

/// The moves to search, each with whether it was named, and whether none is left out.
fn roots(game: &mut Game, only: &[Ply], also: &[Ply], job: &Job) -> (Vec<(Edge<Ply>, bool)>, bool) {
    let (moves, is_whole) = if !only.is_empty() {
        (Vec::new(), true)
    } else if job.options.narrowing {
        (game.candidates(job.options.candidates.unwrap_or(CANDIDATES).max(job.lines)), false)
    } else {
        game.every_move()
    };
    let named: BTreeSet<Ply> = only.iter().chain(also).copied().collect();
    let all = moves.iter().filter(|ply| !named.contains(ply)).chain(&named);
    (all.map(|ply| (Edge::unbounded(*ply), named.contains(ply))).collect(), is_whole)
}

impl Match {
    pub(super) fn search(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        let [only, also] = job.named_moves(|text| self.legal_move(text))?;
        let options = job.options;
        let provenance = self.provenance(options);
        let (clock, mut depth) = job.start_plain(self.position.mover, TURNS, provenance, report)?;
        if self.position.is_over() {
            return Ok(None);
        }
        let width = options.narrowing.then(|| options.width.unwrap_or(WIDTH));
        let mut game =
            Game::new(&self.position, &self.words.0, &self.words.1, width, clock.deadline());
        let (roots, is_whole) = roots(&mut game, &only, &also, job);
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
        solver
            .deepen(&clock, |solver, progress| self.report(solver.lines(), progress, job, report));
        if solver.is_proven() {
            report(Info::Proven);
        }
        Ok(self.write_line(&[solver.lines().first().map_or(first, |line| line.moves[0])]).pop())
    }

    fn report(&self, lines: &[Line<Ply>], progress: Progress, job: &Job, report: Report) {
        report(Info::Progress(progress));
        for (rank, Line { value, moves }) in (1..).zip(lines) {
            let equity = f64::from(*value) / f64::from(SQUARE_VALUE);
            let mut line = self.write_line(moves);
            // A move that was named keeps its own squares.
            let mut named = job.go.search_moves.iter().chain(&job.go.also_search_moves);
            if let Some(text) = named.find(|text| self.legal_move(text) == Ok(moves[0])) {
                line[0] = self.readings(text).unwrap_or_default().concat();
            }
            report(Info::Variation { depth: progress.depth, rank, equity, line });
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
