//! Answers `go` in a crossword game.

mod calibration;
mod doubtful;
mod endgame;
mod finisher;
pub mod horizon;
mod inference;
mod last_draws;
mod lookahead;
mod luck;
mod observed;
mod ordering;
mod pace;
#[cfg(test)]
mod playout_tests;
mod prover;
mod root;
mod sampling;
mod seats;
#[cfg(test)]
mod tests;
mod win_prover;
mod win_search;
mod worlds;

pub use lookahead::Lookahead;
pub use observed::ObservedMove;
pub use worlds::Worlds;

use super::appraisal::{Appraisal, MOST_RERANKED};
use super::known_bag::{KnownBag, without};
use super::{Action, GameConfig, Position, Rack, ScoredMove, notation};
use crate::common::{
    Analysis, Candidate, InferredLeave, Job, Mode, Move, Observer, Provenance, Report,
};
use crate::error::{Error, ErrorKind};
use crate::search::{Clock, Deepening, Goal, Line, Solver, with_threads_awake};
use endgame::{Endgame, Ply};
use finisher::Finisher;
use inference::{Effort, Inference};
use root::Root;
use worlds::{ENUMERATED_BAG, PRE_ENDGAME_BAG};

/// The racks that `go infer` tries by default, and at most.
const USUAL_TRIALS: u64 = 20_000;
const MOST_TRIALS: u64 = 1_000_000;

struct Search<'a> {
    config: &'a GameConfig,
    position: &'a Position,
    last_move: Option<&'a ObservedMove>,
    known_bag: KnownBag,
    job: &'a Job<'a>,
    clock: Clock,
    root: Root<'a>,
}

pub fn provenance(config: &GameConfig) -> Provenance {
    Provenance {
        leaves: config.evaluation.name(),
        win_table: config.evaluation.winning.name.clone(),
        lexicon: config.lexicon.name().into(),
    }
}

/// Runs the search that the job asks for, or that fits the position.
pub fn go(
    config: &GameConfig,
    position: &Position,
    last_move: Option<&ObservedMove>,
    known_bag: KnownBag,
    job: &Job,
    observer: Observer,
) -> Result<Analysis, Error> {
    let (config, state) = (&*config.for_advice(), &position.state);
    let clock = job.start_clock(state.mover, pace::pace(state, config));
    let has_clue = || last_move.is_some() || !surely_held(config, position, &known_bag).is_empty();
    let mode = choose_mode(position, has_clue, job)?;
    let root = Root::new(config, position, job)?;
    let blank =
        job.blank_analysis(mode, provenance(config), last_move.is_some() && state.seats() == 2);
    let mut report = Report::start(blank, observer);
    if state.over {
        return Ok(report.finish(None));
    }
    let mut search = Search { config, position, last_move, known_bag, job, clock, root };
    if mode != Mode::Infer && job.limits.search_moves.is_empty() {
        report.analysis.worth_a_try = search.worth_a_try();
    }
    let best = match mode {
        Mode::Infer => {
            search.infer(&mut report);
            return Ok(report.finish(None));
        }
        Mode::Gen => search.list(&mut report),
        _ if state.seats() > 2 => search.sample_table(&mut report),
        Mode::Endgame => with_threads_awake(job.threads, || search.solve(&mut report)),
        Mode::Peg => search.solve_draws(&mut report),
        _ => search.sample(&mut report),
    };
    Ok(report.finish(Some(notation::written(&best, &position.board, &config.rules))))
}

/// The tiles that the opponent must hold: those that were shown, and all the others if nothing
/// else is left for them.
fn surely_held(config: &GameConfig, position: &Position, known_bag: &KnownBag) -> Rack {
    let (state, unseen) = (&position.state, Vec::from_iter(position.unseen(&config.rules).tiles()));
    let (shown, others) = (state.racks[state.waiter()], without(&unseen, known_bag.certain()));
    if shown.len() + others.len() == state.held(state.waiter()) {
        shown.with(&others)
    } else {
        shown
    }
}

fn choose_mode(position: &Position, has_clue: impl Fn() -> bool, job: &Job) -> Result<Mode, Error> {
    let (state, mode) = (&position.state, job.limits.mode);
    let is_pre_endgame =
        (1..=PRE_ENDGAME_BAG).contains(&state.bag) && state.rack().len() == state.held(state.mover);
    let needs = |what: &str| Err(ErrorKind::Unsupported.because(format!("go {mode} needs {what}")));
    match mode {
        _ if state.over => Ok(mode),
        Mode::Infer | Mode::Endgame | Mode::Peg if state.seats() > 2 => {
            needs(&format!("two players, and this game has {}", state.seats()))
        }
        Mode::Infer if !has_clue() => Err(ErrorKind::NoPosition
            .because("go infer needs the opponent's last move; give it after moves")),
        Mode::Infer => Ok(mode),
        _ if state.rack().is_empty() => {
            Err(ErrorKind::NoPosition.because("the mover's rack is unknown; give it with rack"))
        }
        Mode::Auto if state.seats() > 2 => Ok(Mode::Sim),
        Mode::Auto if position.is_endgame() => Ok(Mode::Endgame),
        Mode::Auto if is_pre_endgame && state.bag <= ENUMERATED_BAG && job.options.pre_endgame => {
            Ok(Mode::Peg)
        }
        Mode::Auto => Ok(Mode::Sim),
        Mode::Endgame if state.bag > 0 => {
            needs(&format!("an empty bag, and this one holds {}", state.bag))
        }
        Mode::Peg if !(1..=PRE_ENDGAME_BAG).contains(&state.bag) => needs(&format!(
            "1 to {PRE_ENDGAME_BAG} tiles in the bag, and this one holds {}",
            state.bag
        )),
        Mode::Endgame | Mode::Peg if !position.is_endgame() && !is_pre_endgame => {
            needs("all of the mover's rack")
        }
        _ => Ok(mode),
    }
}

impl Search<'_> {
    /// A move of the root as an analysis gives it, with this equity in points.
    #[inline(always)]
    fn candidate(&self, choice: &ScoredMove, rank: usize, equity: f64) -> Candidate {
        let Position { board, state } = self.position;
        let rules = &self.config.rules;
        let leave = rules.tiles.named(&state.rack().leave(choice.pick));
        let action = notation::written(&choice.action, board, rules);
        Candidate::new(action, rank, choice.score, leave, equity)
    }

    /// Whether a move with this rank, from 1, gets a line.
    fn is_reported(&self, rank: usize, action: Action) -> bool {
        rank <= self.job.lines || self.root.is_asked_for(action)
    }

    fn list(&mut self, report: &mut Report) -> Action {
        let (moves, is_whole) =
            self.root.ranked(self.job.lines, MOST_RERANKED, &self.clock.deadline());
        if !is_whole {
            let remark = "the listing was cut short, so it has only the best few moves";
            report.analysis.remarks.push(remark.into());
        }
        let listed =
            |(rank, found): (_, &Appraisal)| self.candidate(&found.choice, rank, found.equity);
        let progress = self.clock.progress_of_listing(moves.len());
        report.iteration(progress, (1..).zip(&moves).map(listed).collect());
        moves[0].choice.action
    }

    fn infer(&self, report: &mut Report) {
        let Job { limits, lines, threads, .. } = *self.job;
        let most = limits.iterations.unwrap_or(USUAL_TRIALS).min(MOST_TRIALS) as usize;
        let effort =
            Effort { most, until: f64::INFINITY, clock: &self.clock, seed: self.job.seed, threads };
        let (config, position, known_bag) = (self.config, self.position, &self.known_bag);
        let (leaves, trials) = match self.last_move {
            Some(last_move) => {
                let inference = Inference::new(config, position, last_move, known_bag, effort);
                (inference.leaves, inference.trials)
            }
            None => (vec![(surely_held(config, position, known_bag), 1.0)], 1),
        };
        let named = |(leave, chance): (Rack, f64)| InferredLeave {
            leave: self.config.rules.tiles.named(&leave),
            chance,
        };
        report.analysis.inferred = leaves.into_iter().take(lines).map(named).collect();
        report.iteration(self.clock.progress_of_listing(trials), Vec::new());
    }

    fn solve(&mut self, report: &mut Report) -> Action {
        let Job { limits, lines, threads, .. } = *self.job;
        let spread = self.position.state.spread();
        let (moves, _) = self.root.candidates(usize::MAX, &self.clock.deadline());
        let mut game = Endgame::new(self.config, self.position, self.clock.deadline());
        let edges = game.order(&moves).into_iter();
        let edges =
            edges.map(|edge| (edge, self.root.is_asked_for(edge.choice.action()))).collect();
        let goal = Goal {
            lines,
            depth: limits.depth,
            enough: limits.first_win.then_some(1 - spread),
            narrowing: None,
            is_playing: self.job.is_playing(),
        };
        let mut solver = Solver::new(game, edges, goal, self.job.table(), threads).with_proofs();
        solver.deepen(&self.clock, |solver, progress| {
            let found = |(rank, Line { value, moves: plies }): (_, &Line<Ply>)| {
                let choice = moves.iter().find(|choice| choice.action == plies[0].action())?;
                Some(Candidate {
                    spread: Some((spread + value).into()),
                    chance: Some(0.5 + 0.5 * f64::from((spread + value).signum())),
                    line: self
                        .write_line(
                            plies,
                            solver.is_proven() || rank == 1 && solver.is_best_proven(),
                        )
                        .split_off(1),
                    ..self.candidate(choice, rank, f64::from(*value))
                })
            };
            report.analysis.is_proven = solver.is_proven();
            report.analysis.is_best_proven = solver.is_best_proven();
            report.iteration(progress, (1..).zip(solver.lines()).filter_map(found).collect());
        });
        solver.lines().first().map_or(moves[0].action, |line| line.moves[0].action())
    }

    /// The solver ends a game at two passes, so a proven line may need the rest of them.
    fn write_line(&self, plies: &[Ply], to_the_end: bool) -> Vec<Move> {
        let mut position = self.position.clone();
        let rules = &self.config.rules;
        let passes = std::iter::repeat(Action::Pass).take_while(|_| to_the_end);
        let step = |action: Action| {
            let written = notation::written(&action, &position.board, rules);
            position = position.after_move(action, rules).ok()?;
            Some(written)
        };
        plies.iter().map(Ply::action).chain(passes).map_while(step).collect()
    }
}
