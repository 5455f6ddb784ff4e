//! The pre-endgame: each move over every draw of the last few tiles.
//!
//! The search over worlds gives a first answer, with greedy finishes. Then the best moves get their
//! endgames searched, and each further pass takes in more moves, more replies and more plies.

use super::prover::{Prover, Verdict};
use super::{Endgame, Finisher, Lookahead, Search, Worlds};
use crate::common::{Candidate, Draws, Report};
use crate::crossword::pool::every_draw;
use crate::crossword::{Action, ScoredMove};
use crate::search::{Deepening, Estimate, Plan, Progress, Sampler, Value};

/// The passes with greedy finishes.
const QUICK_PASSES: usize = 4;

impl Search<'_> {
    pub(super) fn solve_draws(&mut self, report: &mut Report) -> Action {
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
                rest.into_iter().map(|choice| Verdict::new(choice, false, -Value::UTMOST, &[])),
            );
            let mut game =
                Lookahead::new(self.config, self.position, &[], worlds, self.clock.deadline());
            let endgame = Endgame::new(self.config, self.position, self.clock.deadline());
            game.finisher =
                Some(Finisher { game: endgame, table: job.table(), clock: &self.clock, plies: 1 });
            let workers = vec![game; job.threads];
            let lines = if job.is_playing() { 1 } else { job.lines };
            let mut prover = Prover::new(workers, worlds, verdicts, lines, job.options.width);
            prover.deepen(&self.clock, |prover, progress| {
                let progress = latest.filter(|_| progress.depth == 0).unwrap_or(progress);
                self.report_draws(&prover.verdicts, worlds, progress, report);
            });
            let mut reported =
                (1..).zip(&prover.verdicts).filter(|(rank, v)| self.is_shown(*rank, v));
            report.analysis.is_proven =
                is_whole && prover.is_proven() && reported.all(|(_, verdict)| verdict.is_exact);
            verdicts = prover.verdicts;
        }
        let met = verdicts[0].outcomes.len();
        let count = worlds.count().unwrap_or(0);
        if met < count && !self.is_forced(&moves) {
            report
                .analysis
                .remarks
                .push(format!("sampled {met} of the {count} racks that the opponent may hold"));
        }
        verdicts[0].choice.action
    }

    fn verdicts(&self, sampler: &Sampler<Lookahead>) -> Vec<Verdict> {
        let verdict = |(choice, estimate): (ScoredMove, Estimate)| {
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
        report: &mut Report,
    ) {
        let shown = (1..).zip(verdicts).filter(|(rank, verdict)| self.is_shown(*rank, verdict));
        let found = |(rank, (_, verdict)): (_, (_, &Verdict))| Candidate {
            chance: Some(verdict.mean.winning_chance()),
            spread: Some(f64::from(self.position.state.spread()) + verdict.mean.gain),
            worlds: verdict.outcomes.len() as u64,
            draws: Some(self.draws(verdict, worlds)),
            ..self.candidate(&verdict.choice, rank, verdict.mean.gain)
        };
        report.iteration(progress, (1..).zip(shown).map(found).collect());
    }

    /// The draws that a move has met, sorted by their result.
    fn draws(&self, Verdict { choice, outcomes, .. }: &Verdict, worlds: &Worlds) -> Draws {
        let mut draws = Draws::default();
        for (world, outcome) in outcomes.iter().enumerate() {
            let bag = worlds.bag(world).0;
            let count = choice.action.tiles().len().min(bag.len());
            for ((drawn, _), (value, _)) in every_draw(&bag, count).iter().zip(outcome) {
                let list = match value.edge {
                    ..-1e-9 => &mut draws.losses,
                    1e-9.. => &mut draws.wins,
                    _ => &mut draws.ties,
                };
                list.push(
                    self.config.rules.tiles.named(&[&drawn[..], &bag.without(drawn)].concat()),
                );
            }
        }
        for list in [&mut draws.wins, &mut draws.ties, &mut draws.losses] {
            list.sort_by_cached_key(ToString::to_string);
        }
        draws
    }
}
