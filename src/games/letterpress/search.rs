//! Answers `go` in Letterpress.

use super::eval::{DECIDED, POINT};
use super::notation;
use super::position::Position;
use super::situation::Match;
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::error::Error;
use crate::games::{Eval, Info, Job, Report, Shown};
use crate::search::{Deepening, Edge, Goal, Solver, Tree};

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

impl Match {
    pub(super) fn search(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        let [only, also] = job.named_moves(|text| self.legal_move(text))?;
        let options = job.options;
        let leaves = if options.eval == Eval::Score { "none" } else { "letterpress" }.into();
        let provenance = Info::Provenance {
            leaves,
            win_table: "none".into(),
            lexicon: self.lexicon.name().into(),
        };
        let (clock, mut depth) = job.start_plain(self.position.mover, TURNS, provenance, report)?;
        if self.position.is_over() {
            return Ok(None);
        }
        let width = options.narrowing.then(|| options.width.unwrap_or(WIDTH));
        let mut game =
            Game::new(&self.position, &self.words.0, &self.words.1, width, clock.deadline());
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
                let mut texts = job.go.search_moves.iter().chain(&job.go.also_search_moves);
                if let Some(text) = texts.find(|text| self.legal_move(text) == Ok(line.moves[0])) {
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
