//! Answers `go` in a crossword game.

mod endgame;
mod lookahead;
mod root;
#[cfg(test)]
mod tests;
mod threats;
mod worlds;

use std::ops::RangeInclusive;

use super::{Candidate, Kit, Move, POINT, Position, notation};
use crate::error::{Error, ErrorKind};
use crate::games::{Info, Job, Mode, Report};
use crate::search::{Clock, Deepening, Goal, Line, Plan, Sampler, Solver};
use endgame::{Endgame, Ply};
use lookahead::Lookahead;
use root::Root;
use worlds::Worlds;

/// How many moves the sampled search starts with, by its budget, unless told otherwise; and at most.
const CANDIDATES: RangeInclusive<usize> = 12..=24;
const MOST_CANDIDATES: usize = 1000;
/// A rough rate for one thread, and a rough cost, by which a search plans its effort.
const NODES_PER_SECOND: f64 = 50_000.0;
const NODES_PER_PAIR: f64 = 3.0;
/// About how many tiles both players use in a round.
const TILES_PER_ROUND: usize = 9;

struct Search<'a> {
    kit: &'a Kit,
    position: &'a Position,
    job: &'a Job<'a>,
    clock: Clock,
    root: Root<'a>,
}

/// The best move, or `None` if the game is over.
pub fn go(
    kit: &Kit,
    position: &Position,
    job: &Job,
    report: Report,
) -> Result<Option<String>, Error> {
    let state = &position.state;
    let clock = job.start_clock(state.mover, 2 + state.bag / TILES_PER_ROUND);
    let mode = choose_mode(position, job.go.mode)?;
    let root = Root::new(kit, position, job)?;
    report(Info::Provenance {
        leaves: kit.evaluation.leaves.as_ref().map_or("none", |leaves| &leaves.name).into(),
        win_table: kit.evaluation.winning.name.clone(),
        lexicon: kit.lexicon.name().into(),
    });
    job.go.ignored_by(mode).for_each(|name| report(Info::Ignored(name)));
    if state.over {
        return Ok(None);
    }
    let mut search = Search { kit, position, job, clock, root };
    let best = match mode {
        Mode::Gen => search.list(report),
        Mode::Endgame => search.solve(report),
        _ => search.sample(report),
    };
    Ok(Some(search.write(&best)))
}

fn choose_mode(position: &Position, mode: Mode) -> Result<Mode, Error> {
    let (state, unsupported) = (&position.state, ErrorKind::Unsupported);
    match mode {
        Mode::Infer => Err(unsupported.because("go infer is not supported")),
        Mode::Peg => {
            Err(unsupported.because("go peg is not supported; go sim serves the last tiles"))
        }
        _ if state.over => Ok(mode),
        _ if state.rack().is_empty() => {
            Err(ErrorKind::NoPosition.because("the mover's rack is unknown; give it with rack"))
        }
        Mode::Auto => Ok(if position.is_endgame() { Mode::Endgame } else { Mode::Sim }),
        Mode::Endgame if !position.is_endgame() => Err(unsupported.because(match state.bag {
            0 => "go endgame needs all of the mover's rack".into(),
            bag => format!("go endgame needs an empty bag, and this one holds {bag}"),
        })),
        _ => Ok(mode),
    }
}

impl Search<'_> {
    fn write(&self, action: &Move) -> String {
        notation::write(action, &self.position.board, &self.kit.rules)
    }

    fn list(&mut self, report: Report) -> Move {
        let (moves, is_whole) = self.root.candidates(self.job.lines, &self.clock.deadline());
        if !is_whole {
            report(Info::Note(
                "the listing was cut short, so only the best few moves follow".into(),
            ));
        }
        report(Info::Progress(self.clock.progress_of_listing(moves.len())));
        let rack = self.position.state.rack();
        let mut leaves = vec![None; 1 << rack.len()];
        for (rank, &Candidate { equity, score, action, pick }) in moves.iter().enumerate() {
            if rank < self.job.lines || self.root.is_asked_for(action) {
                let equity = f64::from(equity) / f64::from(POINT);
                let leave = leaves[usize::from(pick)]
                    .get_or_insert_with(|| self.kit.rules.tiles.write(&rack.leave(pick)))
                    .clone();
                report(Info::Listed { action: self.write(&action), score, equity, leave });
            }
        }
        moves[0].action
    }

    fn sample(&mut self, report: Report) -> Move {
        let Job { go, options, lines, threads, .. } = *self.job;
        let by_clock = || {
            self.clock
                .allowance(NODES_PER_SECOND * threads as f64)
                .map(|nodes| nodes / NODES_PER_PAIR)
        };
        let budget = go.pairs().map(|pairs| pairs as f64).or_else(by_clock);
        let usual = budget
            .filter(|_| self.position.state.bag > self.kit.rules.rack)
            .map_or(usize::MAX, |pairs| pairs as usize / 200);
        let keep = options
            .candidates
            .unwrap_or(usual.clamp(*CANDIDATES.start(), *CANDIDATES.end()).max(options.multi_pv));
        let (mut moves, _) =
            self.root.candidates(keep.min(MOST_CANDIDATES), &self.clock.deadline());
        moves.extend(self.root.final_pass().filter(|pass| keep > 1 && !moves.contains(pass)));
        let is_forced = moves.len() == 1 && go.mode == Mode::Auto && !go.infinite;
        let plan = Plan {
            depth: go.depth,
            width: options.width,
            pairs: if is_forced { Some(1) } else { go.pairs() },
            certainty: go.certainty.map(|certainty| certainty.sigmas()),
            budget,
            narrowing: options.narrowing,
        };
        let worlds = Worlds::new(self.position, &self.kit.rules, options.seed);
        let game = Lookahead::new(self.kit, self.position, &worlds, self.clock.deadline());
        let pinned = moves.iter().map(|&choice| (choice, self.root.is_asked_for(choice.action)));
        let mut sampler = Sampler::new(game, pinned.collect(), plan, threads);
        sampler.deepen(&self.clock, |sampler, progress| {
            report(Info::Progress(progress));
            for (rank, (Candidate { action, .. }, estimate)) in (1..).zip(sampler.ranking()) {
                if rank <= lines || self.root.is_asked_for(action) {
                    report(Info::simulated(self.write(&action), rank, progress.depth, estimate));
                }
            }
        });
        sampler.ranking().next().map_or(Move::Pass, |(best, _)| best.action)
    }

    fn solve(&mut self, report: Report) -> Move {
        let (Job { go, lines, threads, .. }, spread) = (*self.job, self.position.state.spread());
        let (moves, _) = self.root.candidates(usize::MAX, &self.clock.deadline());
        let mut game = Endgame::new(self.kit, self.position, self.clock.deadline());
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
        let (mut position, rules) = (self.position.clone(), &self.kit.rules);
        let passes = std::iter::repeat(Move::Pass).take_while(|_| to_the_end);
        let step = |action: Move| {
            let text = notation::write(&action, &position.board, rules);
            position = position.after_move(action, rules).ok()?;
            Some(text)
        };
        plies.iter().map(Ply::action).chain(passes).map_while(step).collect()
    }
}
