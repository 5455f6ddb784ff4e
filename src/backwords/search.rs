//! Answers `go` in Backwords.

use super::position::{Action, Position};
use super::tree::Game;
use super::words;
use crate::common::{Analysis, Candidate, Job, Observer, Report, Tiles};
use crate::error::Error;
use crate::search::{Deepening, Planner, Solitaire};

/// Searches, with the moves of `searchmoves` and `alsosearchmoves`, and fills in the `blank` analysis.
pub fn go(
    game: Game,
    [only, also]: [Vec<Action>; 2],
    job: &Job,
    blank: Analysis,
    observer: Observer,
) -> Result<Analysis, Error> {
    let Game { config, position, .. } = game;
    let (clock, depth) = job.start_plain(0, 2 + position.bag.len())?;
    let mut report = Report::start(blank, observer);
    let mut moves: Vec<Action> = if game.is_word_due() {
        let words = words::all(&config.lexicon, position.rack);
        words.into_iter().map(Action::Play).collect()
    } else {
        game.moves().to_vec()
    };
    if moves.is_empty() {
        return Ok(report.finish(None));
    }
    let is_named = |choice: &Action| only.contains(choice) || also.contains(choice);
    moves.retain(|choice| only.is_empty() || is_named(choice));
    let is_forced = moves.len() == 1 && only.is_empty() && !job.limits.infinite;
    let depth = if config.is_greedy { Some(1) } else { depth.or(is_forced.then_some(1)) };

    let roots = moves.iter().map(|choice| (*choice, is_named(choice))).collect();
    let mut planner = Planner::new(game, roots, depth, job.table(), job.threads);
    planner.deepen(&clock, |planner, progress| {
        let ranking = (1..).zip(planner.ranking());
        let reported = ranking.filter(|(rank, (choice, _))| *rank <= job.lines || is_named(choice));
        let found = |(rank, (choice, value))| candidate(position, choice, rank, value);
        report.iteration(progress, reported.map(found).collect());
    });
    report.analysis.is_proven = planner.is_proven();
    let best = planner.ranking().next().map(|(choice, _)| choice.into());
    Ok(report.finish(best))
}

/// A move as an analysis gives it, with the points that are yet to be scored.
fn candidate(position: Position, choice: Action, rank: usize, equity: f64) -> Candidate {
    let after = match choice {
        Action::Play(word) => position.after_word(&word),
        Action::Draw(_) => position,
    };
    let (score, leave) = (after.score - position.score, Tiles::plain(&after.rack.letters()));
    Candidate {
        spread: Some(f64::from(position.score) + equity),
        ..Candidate::new(choice.into(), rank, score, leave, equity)
    }
}
