//! The pre-endgame: each move over every draw of the last few tiles.
//!
//! The search over worlds gives a first answer, with greedy finishes. Then the best moves get their
//! endgames searched, and each further pass takes in more moves, more replies and more plies.

use std::time::{Duration, Instant};

use super::{Endgame, Finisher, Lookahead, Search, Worlds};
use crate::games::crossword::pool::every_draw;
use crate::games::crossword::{Candidate, Move};
use crate::games::{Info, Report};
use crate::search::{
    ByDraw, Clock, Deepening, Estimate, Hidden, Plan, Progress, Prospect, Sampler, share,
    weigh_draws,
};

/// The passes with greedy finishes.
const QUICK_PASSES: usize = 4;
/// A pass that searches the endgames.
#[derive(Clone, Copy)]
struct Pass {
    /// How many of the best moves it takes.
    breadth: usize,
    /// The plies and the width while tiles remain, and the plies of each endgame.
    depth: u32,
    width: usize,
    endgame_plies: u8,
}

const fn pass(breadth: usize, depth: u32, width: usize, endgame_plies: u8) -> Pass {
    Pass { breadth, depth, width, endgame_plies }
}

const PASSES: [Pass; 7] = [
    pass(4, 2, 2, 2),
    pass(12, 2, 4, 3),
    pass(4, 2, 4, u8::MAX),
    pass(24, 3, 8, u8::MAX),
    pass(100, 4, 24, u8::MAX),
    pass(1000, 6, 128, u8::MAX),
    pass(usize::MAX, 64, usize::MAX, u8::MAX),
];
/// A long pass reports about this often.
const PATIENCE: Duration = Duration::from_secs(1);

/// What is known of one move.
struct Verdict {
    choice: Candidate,
    is_pinned: bool,
    mean: Prospect,
    /// For each world that it has met, from the first.
    outcomes: Vec<ByDraw>,
    /// How many of the passes that solve it has had.
    passes: usize,
    /// Whether its mean is exact, or it is sure to be behind all the moves that are reported.
    is_exact: bool,
    is_beaten: bool,
}

impl Verdict {
    fn new(choice: Candidate, is_pinned: bool, mean: Prospect, outcomes: &[ByDraw]) -> Self {
        Self {
            choice,
            is_pinned,
            mean,
            outcomes: outcomes.into(),
            passes: 0,
            is_exact: false,
            is_beaten: false,
        }
    }
}

struct Prover<'a> {
    workers: Vec<Lookahead<'a>>,
    worlds: &'a Worlds,
    /// Best first.
    verdicts: Vec<Verdict>,
    /// How many moves need their values, and the width that the user fixed.
    lines: usize,
    width: Option<usize>,
    pass: usize,
}

fn mean(outcomes: &[ByDraw], worlds: &Worlds) -> Prospect {
    let in_world = |(world, draws)| Prospect::mean(draws) * worlds.bag(world).1;
    outcomes.iter().enumerate().map(in_world).fold(Prospect::default(), |sum, part| sum + part)
}

impl Prover<'_> {
    /// The best move that this pass has yet to solve.
    fn next(&self) -> Option<usize> {
        let breadth = PASSES[self.pass].breadth.max(self.lines);
        self.verdicts.iter().enumerate().position(|(rank, verdict)| {
            (rank < breadth || verdict.is_pinned)
                && verdict.passes <= self.pass
                && !verdict.is_exact
                && !verdict.is_beaten
        })
    }

    /// Solves a move in each world, until it could not be reported even if it won in all the rest.
    fn solve(&mut self, index: usize, clock: &Clock) {
        let Pass { depth, width, endgame_plies, .. } = PASSES[self.pass];
        self.workers
            .iter_mut()
            .flat_map(|game| &mut game.finisher)
            .for_each(|finisher| finisher.plies = endgame_plies);
        let (width, count) = (self.width.unwrap_or(width), self.worlds.census().unwrap_or(0));
        let mut exact = self.verdicts.iter().filter(|verdict| verdict.is_exact);
        let to_beat = exact.nth(self.lines - 1).map_or(f64::MIN, |last| last.mean.utility());
        let (verdict, mut solved, mut is_exact) = (&mut self.verdicts[index], Vec::new(), true);
        while solved.len() < count {
            let batch = solved.len()..count.min(solved.len() + 2 * self.workers.len() - 1);
            let results = share(&mut self.workers, batch.clone(), |game, world| {
                game.enter(world);
                Some((weigh_draws(game, verdict.choice, (depth, width), clock)?, game.is_exact()))
            });
            for (outcome, was_exact) in results.into_iter().map_while(|result| result) {
                solved.push(outcome);
                is_exact &= was_exact;
            }
            let rest: f64 = (solved.len()..count).map(|world| self.worlds.bag(world).1).sum();
            let ceiling = mean(&solved, self.worlds) + Prospect::UTMOST * rest;
            if solved.len() < batch.end {
                break;
            }
            if ceiling.utility() < to_beat && !verdict.is_pinned && solved.len() < count {
                (verdict.passes, verdict.is_beaten) = (self.pass + 1, is_exact);
                verdict.mean =
                    if ceiling.utility() < verdict.mean.utility() { ceiling } else { verdict.mean };
                return;
            }
        }
        if solved.len() == count {
            (verdict.passes, verdict.is_exact) = (self.pass + 1, is_exact);
        }
        solved.extend(verdict.outcomes.iter().skip(solved.len()).cloned());
        if solved.len() == count {
            (verdict.mean, verdict.outcomes) = (mean(&solved, self.worlds), solved);
        }
    }

    fn is_proven(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.is_exact || verdict.is_beaten)
    }
}

impl Deepening for Prover<'_> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        let (start, Pass { depth, width, .. }, mut is_new) =
            (Instant::now(), PASSES[self.pass], false);
        while let Some(index) = self.next().filter(|_| start.elapsed() < PATIENCE && !clock.is_up())
        {
            self.solve(index, clock);
            self.verdicts.sort_by(|a, b| b.mean.utility().total_cmp(&a.mean.utility()));
            is_new = true;
        }
        self.pass += usize::from(self.next().is_none());
        let widest = self.workers.iter().map(Lookahead::widest).max().unwrap_or(0);
        is_new.then_some((depth, width.min(widest)))
    }

    fn is_done(&self) -> bool {
        self.pass == PASSES.len() || self.is_proven()
    }
}

impl Search<'_> {
    pub(super) fn solve_draws(&mut self, report: Report) -> Move {
        let (moves, job) = (self.candidates(), self.job);
        let worlds = &self.worlds(&moves).enumerated();
        let plan = self.plan(&moves);
        let will_solve = plan.depth.is_none() && plan.pairs.is_none();
        let plan = Plan { passes: will_solve.then_some(QUICK_PASSES), certainty: None, ..plan };
        let mut sampler = self.sampler(&moves, worlds, plan);
        let mut latest = None;
        sampler.deepen(&self.clock, |sampler, progress| {
            self.report_draws(&self.verdicts(sampler), worlds, progress, report);
            latest = Some(progress);
        });
        let mut verdicts = self.verdicts(&sampler);
        if will_solve && !self.clock.is_up() {
            let every = if job.options.candidates.is_none() { usize::MAX } else { 1 };
            let (mut rest, is_whole) = self.root.candidates(every, &self.clock.deadline());
            rest.retain(|&choice| every > 1 && moves.iter().all(|known| known.choice != choice));
            verdicts.extend(
                rest.into_iter().map(|choice| Verdict::new(choice, false, -Prospect::UTMOST, &[])),
            );
            let mut game =
                Lookahead::new((self.kit, self.position), &[], worlds, self.clock.deadline());
            let endgame = Endgame::new(self.kit, self.position, self.clock.deadline());
            game.finisher =
                Some(Finisher { game: endgame, table: job.table(), clock: &self.clock, plies: 1 });
            let workers = vec![game; job.threads];
            let lines = if job.is_playing() { 1 } else { job.lines };
            let mut prover =
                Prover { workers, worlds, verdicts, lines, width: job.options.width, pass: 0 };
            prover.deepen(&self.clock, |prover, progress| {
                let progress = latest.filter(|_| progress.depth == 0).unwrap_or(progress);
                self.report_draws(&prover.verdicts, worlds, progress, report);
            });
            let mut reported =
                (1..).zip(&prover.verdicts).filter(|(rank, v)| self.is_shown(*rank, v));
            if is_whole && prover.is_proven() && reported.all(|(_, verdict)| verdict.is_exact) {
                report(Info::Proven);
            }
            verdicts = prover.verdicts;
        }
        let (met, count) = (verdicts[0].outcomes.len(), worlds.census().unwrap_or(0));
        if met < count && !self.is_forced(&moves) {
            report(Info::Note(format!(
                "sampled {met} of the {count} racks that the opponent may hold"
            )));
        }
        verdicts[0].choice.action
    }

    fn verdicts(&self, sampler: &Sampler<Lookahead>) -> Vec<Verdict> {
        let verdict = |(choice, estimate): (Candidate, Estimate)| {
            Verdict::new(
                choice,
                self.root.is_asked_for(choice.action),
                estimate.mean,
                sampler.outcomes(choice),
            )
        };
        sampler.ranking().map(verdict).collect()
    }

    /// A move that is known only to be behind others has no value to show.
    fn is_shown(&self, rank: usize, verdict: &Verdict) -> bool {
        let has_value = !verdict.is_beaten && !verdict.outcomes.is_empty();
        self.is_reported(rank, verdict.choice.action)
            && (has_value || rank == 1 || verdict.is_pinned)
    }

    fn report_draws(
        &self,
        verdicts: &[Verdict],
        worlds: &Worlds,
        progress: Progress,
        report: Report,
    ) {
        report(Info::Progress(progress));
        let shown = (1..).zip(verdicts).filter(|(rank, verdict)| self.is_shown(*rank, verdict));
        for (rank, (_, Verdict { choice, mean, outcomes, .. })) in (1..).zip(shown) {
            let [mut wins, mut ties, mut losses] = [Vec::new(), Vec::new(), Vec::new()];
            for (world, outcome) in outcomes.iter().enumerate() {
                let bag = worlds.bag(world).0;
                for ((drawn, _), (prospect, _)) in
                    every_draw(&bag, choice.action.tiles().len().min(bag.len())).iter().zip(outcome)
                {
                    let list = match prospect.edge {
                        ..-1e-9 => &mut losses,
                        1e-9.. => &mut wins,
                        _ => &mut ties,
                    };
                    list.push(
                        self.kit.rules.tiles.write(&[&drawn[..], &bag.without(drawn)].concat()),
                    );
                }
            }
            [&mut wins, &mut ties, &mut losses].into_iter().for_each(|draws| draws.sort());
            report(Info::PreEndgame {
                action: self.write(&choice.action),
                rank,
                wins,
                ties,
                losses,
                winning_chance: mean.winning_chance(),
                spread: f64::from(self.position.state.spread()) + mean.gain,
                equity: mean.gain,
            });
        }
    }
}
