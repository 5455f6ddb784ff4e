//! Answers `go` in a crossword game.

mod endgame;
mod finisher;
pub mod horizon;
mod inference;
mod last_draws;
mod lookahead;
mod pace;
mod prover;
mod root;
mod sampling;
#[cfg(test)]
mod tests;
mod threats;
mod worlds;

pub use inference::ObservedMove;
pub use worlds::Worlds;

use super::appraisal::{Appraisal, MOST_RERANKED};
use super::{Action, GameConfig, Position, ScoredMove, notation};
use crate::common::{Info, Job, Mode, Report};
use crate::error::{Error, ErrorKind};
use crate::search::{Clock, Deepening, Goal, Line, Solver};
use endgame::{Endgame, Ply};
use finisher::Finisher;
use inference::{Effort, Inference};
use lookahead::Lookahead;
use root::Root;
use worlds::ENUMERATED_BAG;

/// The most racks that `go infer` tries, whatever its iterations.
const MOST_TRIALS: u64 = 1_000_000;

struct Search<'a> {
    config: &'a GameConfig,
    position: &'a Position,
    last_move: Option<&'a ObservedMove>,
    job: &'a Job<'a>,
    clock: Clock,
    root: Root<'a>,
}

pub fn provenance(config: &GameConfig) -> Info {
    Info::Provenance {
        leaves: config.evaluation.name(),
        win_table: config.evaluation.winning.name.clone(),
        lexicon: config.lexicon.name().into(),
    }
}

/// The best move, or `None` if the game is over or no move was asked for.
pub fn go(
    config: &GameConfig,
    position: &Position,
    last_move: Option<&ObservedMove>,
    job: &Job,
    report: Report,
) -> Result<Option<String>, Error> {
    let state = &position.state;
    let clock = job.start_clock(state.mover, pace::pace(state, config));
    let mode = choose_mode(position, last_move, job)?;
    let root = Root::new(config, position, job)?;
    report(provenance(config));
    job.go.ignored_by(mode, last_move.is_some()).for_each(|name| report(Info::Ignored(name)));
    if state.over {
        return Ok(None);
    }
    let mut search = Search { config, position, last_move, job, clock, root };
    let best = match (mode, last_move) {
        (Mode::Infer, Some(last_move)) => {
            search.infer(last_move, report);
            return Ok(None);
        }
        (Mode::Gen, _) => search.list(report),
        (Mode::Endgame, _) => search.solve(report),
        (Mode::Peg, _) => search.solve_draws(report),
        _ => search.sample(report),
    };
    Ok(Some(search.write(&best)))
}

fn choose_mode(
    position: &Position,
    last_move: Option<&ObservedMove>,
    job: &Job,
) -> Result<Mode, Error> {
    let (state, mode) = (&position.state, job.go.mode);
    let is_pre_endgame =
        (1..=ENUMERATED_BAG).contains(&state.bag) && state.rack().len() == state.held[state.mover];
    let needs = |what: &str| Err(ErrorKind::Unsupported.because(format!("go {mode} needs {what}")));
    match mode {
        _ if state.over => Ok(mode),
        Mode::Infer if last_move.is_none() => Err(ErrorKind::NoPosition
            .because("go infer needs the opponent's last move; give it after moves")),
        Mode::Infer => Ok(mode),
        _ if state.rack().is_empty() => {
            Err(ErrorKind::NoPosition.because("the mover's rack is unknown; give it with rack"))
        }
        Mode::Auto if position.is_endgame() => Ok(Mode::Endgame),
        Mode::Auto if is_pre_endgame && job.options.pre_endgame => Ok(Mode::Peg),
        Mode::Auto => Ok(Mode::Sim),
        Mode::Endgame if state.bag > 0 => {
            needs(&format!("an empty bag, and this one holds {}", state.bag))
        }
        Mode::Peg if !(1..=ENUMERATED_BAG).contains(&state.bag) => needs(&format!(
            "1 to {ENUMERATED_BAG} tiles in the bag, and this one holds {}",
            state.bag
        )),
        Mode::Endgame | Mode::Peg if !position.is_endgame() && !is_pre_endgame => {
            needs("all of the mover's rack")
        }
        _ => Ok(mode),
    }
}

impl Search<'_> {
    fn write(&self, action: &Action) -> String {
        notation::write(action, &self.position.board, &self.config.rules)
    }

    /// Whether a move with this rank, from 1, gets a line.
    fn is_reported(&self, rank: usize, action: Action) -> bool {
        rank <= self.job.lines || self.root.is_asked_for(action)
    }

    fn list(&mut self, report: Report) -> Action {
        let (moves, is_whole) =
            self.root.ranked(self.job.lines, MOST_RERANKED, &self.clock.deadline());
        if !is_whole {
            report(Info::Note(
                "the listing was cut short, so only the best few moves follow".into(),
            ));
        }
        report(Info::Progress(self.clock.progress_of_listing(moves.len())));
        let rack = self.position.state.rack();
        let mut leaves = vec![None; 1 << rack.len()];
        for &Appraisal { choice: ScoredMove { score, action, pick, .. }, equity, .. } in &moves {
            let leave = leaves[usize::from(pick)]
                .get_or_insert_with(|| self.config.rules.tiles.write(&rack.leave(pick)))
                .clone();
            report(Info::Listed { action: self.write(&action), score, equity, leave });
        }
        moves[0].choice.action
    }

    fn infer(&self, last_move: &ObservedMove, report: Report) {
        let Job { go, options, lines, threads, .. } = *self.job;
        let most =
            go.iterations.map_or(sampling::MOST_TRIALS, |most| most.min(MOST_TRIALS) as usize);
        let effort =
            Effort { most, until: f64::INFINITY, clock: &self.clock, seed: options.seed, threads };
        let Inference { leaves, trials, .. } =
            Inference::new(self.config, self.position, last_move, effort);
        report(Info::Progress(self.clock.progress_of_listing(trials)));
        for (leave, chance) in leaves.into_iter().take(lines) {
            report(Info::Inferred { leave: self.config.rules.tiles.write(&leave), chance });
        }
    }

    fn solve(&mut self, report: Report) -> Action {
        let Job { go, lines, threads, .. } = *self.job;
        let spread = self.position.state.spread();
        let (moves, _) = self.root.candidates(usize::MAX, &self.clock.deadline());
        let mut game = Endgame::new(self.config, self.position, self.clock.deadline());
        let edges = game.order(&moves).into_iter();
        let edges =
            edges.map(|edge| (edge, self.root.is_asked_for(edge.choice.action()))).collect();
        let goal = Goal {
            lines,
            depth: go.depth,
            enough: go.first_win.then_some(1 - spread),
            narrowing: None,
            is_playing: self.job.is_playing(),
        };
        let mut solver = Solver::new(game, edges, goal, self.job.table(), threads);
        solver.deepen(&self.clock, |solver, progress| {
            report(Info::Progress(progress));
            let mut found: Vec<&Line<Ply>> = solver.lines().iter().collect();
            // With one line wanted, the last that is reported is the answer.
            if lines == 1 {
                found.reverse();
            }
            for Line { value, moves } in found {
                let line = self.write_line(moves, solver.is_proven());
                report(Info::Endgame { depth: progress.depth, spread: spread + value, line });
            }
        });
        if solver.is_proven() {
            report(Info::Proven);
        }
        solver.lines().first().map_or(moves[0].action, |line| line.moves[0].action())
    }

    /// The solver ends a game at two passes, so a proven line may need the rest of them.
    fn write_line(&self, plies: &[Ply], to_the_end: bool) -> Vec<String> {
        let mut position = self.position.clone();
        let rules = &self.config.rules;
        let passes = std::iter::repeat(Action::Pass).take_while(|_| to_the_end);
        let step = |action: Action| {
            let text = notation::write(&action, &position.board, rules);
            position = position.after_move(action, rules).ok()?;
            Some(text)
        };
        plies.iter().map(Ply::action).chain(passes).map_while(step).collect()
    }
}
