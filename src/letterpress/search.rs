//! Answers `go` in Letterpress.

use std::collections::BTreeSet;

use super::eval::{COUNTING, DECIDED, Evaluation, SQUARE_VALUE};
use super::notation;
use super::position::Position;
use super::swindle::{Resigning, Swindler};
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::common::{Analysis, Candidate, Job, Move, Observer, Report, Tiles};
use crate::error::Error;
use crate::search::{Deepening, Edge, Goal, Line, Solver};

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
    let named: BTreeSet<Ply> = only.iter().chain(also).copied().collect();
    let (mut roots, unnamed) = (Vec::new(), |ply| (Edge::unbounded(ply), false));
    let mut is_whole = !only.is_empty();
    if only.is_empty() && job.options.narrowing {
        let count = job.options.candidates.unwrap_or(CANDIDATES).max(job.lines);
        roots.extend(game.candidates(count).into_iter().map(unnamed));
    } else if only.is_empty() {
        is_whole = game.every_move(&mut roots, unnamed);
    }
    if !named.is_empty() {
        roots.retain(|(edge, _)| !named.contains(&edge.choice));
    }
    roots.extend(named.into_iter().map(|ply| (Edge::unbounded(ply), true)));
    (roots, is_whole)
}

/// Searches, with the moves of `searchmoves` and `alsosearchmoves`, and fills in the `blank` analysis.
pub fn go(
    position: &Position,
    (vocabulary, evaluation): &(Vocabulary, Evaluation),
    [only, also]: [Vec<Ply>; 2],
    job: &Job,
    blank: Analysis,
    observer: Observer,
) -> Result<Analysis, Error> {
    let options = job.options;
    let (clock, mut depth) = job.start_plain(position.mover, TURNS)?;
    let mut report = Report::start(blank, observer);
    if position.is_over() {
        return Ok(report.finish(None));
    }
    let width = options.narrowing.then(|| options.width.unwrap_or(WIDTH));
    let mut game = Game::new(position, vocabulary, evaluation, width, clock.deadline());
    let (roots, is_whole) = roots(&mut game, &only, &also, job);
    let first = roots[0].0.choice;
    if !is_whole {
        let (value, is_over) = game.outcome(first);
        depth = if is_over && value > DECIDED { Some(1) } else { depth.or(Some(MOST_DEPTH)) };
    }

    let goal = Goal {
        lines: job.lines,
        depth,
        enough: None,
        narrowing: (!is_whole).then_some(breadth),
        is_playing: job.is_playing(),
    };
    let solver = Solver::new(game.clone(), roots, goal, job.table(), job.threads);
    let mut search = Resigning::new(solver, job.is_playing() && options.narrowing);
    let named = || {
        let moves = job.limits.search_moves.iter().chain(&job.limits.also_search_moves);
        only.iter().chain(&also).zip(moves)
    };
    // A move that was named keeps its own squares, though others would take the same.
    let as_named = |ply: Ply, found: Move| {
        named().find(|(named, _)| **named == ply).map_or(found, |(_, named)| named.clone())
    };
    let found = |(rank, Line { value, moves }): (_, &Line<Ply>)| {
        let mut line = write_line(moves, position, vocabulary);
        let action = as_named(moves[0], line.remove(0));
        let (score, equity) =
            (moves[0].taken.len() as i32, f64::from(*value) / f64::from(SQUARE_VALUE));
        Candidate { line, ..Candidate::new(action, rank, score, Tiles::default(), equity) }
    };
    search.deepen(&clock, |search, progress| {
        report.iteration(progress, (1..).zip(search.solver.lines()).map(found).collect());
    });
    report.analysis.is_proven = search.solver.is_proven();
    let mut lines = search.solver.lines().to_vec();
    if search.has_given_up()
        && let counting = &Evaluation::new(vocabulary, &COUNTING)
        && let Some(hardest) =
            (Swindler { game, counting, clock: &clock }).choose(search.solver.moves())
        && hardest != lines[0].moves[0]
    {
        // A move that has no line yet is known only to be no better than the last that has.
        let line = match lines.iter().position(|line| line.moves[0] == hardest) {
            Some(at) => lines.remove(at),
            None => Line { moves: vec![hardest], ..lines.remove(lines.len() - 1) },
        };
        lines.insert(0, line);
        let progress = clock.progress(search.depth, width.unwrap_or(0));
        report.iteration(progress, (1..).zip(&lines).map(found).collect());
        report.analysis.remarks.push("every move loses, and this is the hardest to answer".into());
    }
    let best = lines.first().map_or(first, |line| line.moves[0]);
    Ok(report
        .finish(write_line(&[best], position, vocabulary).pop().map(|found| as_named(best, found))))
}

fn write_line(plies: &[Ply], position: &Position, vocabulary: &Vocabulary) -> Vec<Move> {
    let mut position = position.clone();
    let step = |&ply: &Ply| {
        let path = path_of(ply, &position, vocabulary);
        let written = notation::written(&path, &position);
        position.play(&path);
        written
    };
    plies.iter().map(step).collect()
}
