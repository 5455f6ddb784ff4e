//! The pre-endgame: each move over every draw of the last few tiles.
//!
//! The search over worlds gives a first answer, with greedy finishes. With a tile or two left, a
//! search for who wins then looks through every move. Last, the best moves get their endgames
//! solved for the spread, and each further pass takes in more moves, more replies and more plies.

use std::collections::BTreeMap;

use super::calibration::borne_out;
use super::prover::{Prover, Standing, led_by, mean};
use super::win_prover::{Contender, WinProver};
use super::win_search::WinSearch;
use super::worlds::FEW_TILES;
use super::{Endgame, Finisher, Lookahead, Search, Worlds};
use crate::common::{Candidate, Draws, Report};
use crate::crossword::appraisal::Appraisal;
use crate::crossword::pool::every_draw;
use crate::crossword::{Action, ScoredMove, Tile};
use crate::search::{Deepening, Estimate, Hidden, Plan, Progress, Sampler, Value};

/// The passes with greedy finishes.
const QUICK_PASSES: usize = 4;
/// In an analysis, the search for who wins ends at this share of the limits, so that the other moves
/// get their values. With no limit it gets so many nodes.
const SHARE_FOR_THE_WINNER: f64 = 0.6;
const NODES_FOR_THE_WINNER: u64 = 2_000_000;
/// Sampled worlds are played out for so many plies, which ends all but a game of exchanges.
const TO_THE_END: u32 = 16;
/// The draws of so many of them are listed.
const LISTED_WORLDS: usize = 256;

impl Search<'_> {
    pub(super) fn solve_draws(&mut self, report: &mut Report) -> Action {
        let (moves, job) = (self.candidates(), self.job);
        let worlds = &self.worlds(&moves).of_pre_endgame();
        let Some(count) = worlds.count() else { return self.sample_draws(&moves, worlds, report) };
        let plan = self.plan(&moves);
        let will_solve = plan.depth.is_none() && plan.pairs.is_none();
        let has_few_tiles = self.position.state.bag <= FEW_TILES;
        let passes = will_solve.then_some(QUICK_PASSES);
        let plan = Plan { passes, certainty: None, ..plan };
        let mut sampler = self.sampler(&moves, worlds, plan);
        let mut latest = None;
        sampler.deepen(&self.clock, |sampler, progress| {
            self.report_draws(self.standings(sampler).iter(), worlds, progress, report);
            latest = Some(progress);
        });
        let mut standings = self.standings(&sampler);
        if job.limits.first_win {
            standings.sort_by(|a, b| b.mean.edge.total_cmp(&a.mean.edge));
        }
        if will_solve && !self.clock.is_up() {
            let every = if job.options.candidates.is_none() { usize::MAX } else { 1 };
            let (mut rest, is_whole) = self.root.candidates(every, &self.clock.deadline());
            rest.retain(|&choice| every > 1 && moves.iter().all(|known| known.choice != choice));
            standings.extend(
                rest.into_iter().map(|choice| Standing::new(choice, false, -Value::UTMOST, &[])),
            );
            let is_proven = if job.limits.first_win {
                self.prove_wins(&mut standings, worlds, report)
            } else {
                let winner = (has_few_tiles && job.options.width.is_none())
                    .then(|| self.find_winner(&mut standings, worlds, &mut latest, report));
                self.prove_values(&mut standings, winner.flatten(), worlds, latest, report)
            };
            report.analysis.is_proven = is_whole && is_proven;
        }
        let met = standings[0].outcomes.len();
        if met < count && !self.is_forced(&moves) {
            report
                .analysis
                .remarks
                .push(format!("sampled {met} of the {count} racks that the opponent may hold"));
        }
        standings[0].choice.action
    }

    /// Where the worlds are too many to visit, plays some of them to the end.
    fn sample_draws(&self, moves: &[Appraisal], worlds: &Worlds, report: &mut Report) -> Action {
        let plan = self.plan(moves);
        let (depth, pairs) = (plan.depth.or(Some(TO_THE_END)), plan.pairs.or(Some(u64::MAX)));
        let plan = Plan { depth, pairs, kept_worlds: LISTED_WORLDS, ..plan };
        let best = self.rank(self.sampler(moves, worlds, plan), moves, worlds, report);
        let met = report.analysis.candidates.first().map_or(0, |best| best.worlds);
        let remark =
            format!("sampled {met} worlds, as the opponent may hold too many racks to try each");
        report.analysis.remarks.push(remark);
        best
    }

    /// The draws that a move has met in sampled worlds. Each is only the tiles that it takes.
    pub(super) fn sampled_draws<G: Hidden<Move = ScoredMove>>(
        &self,
        choice: &ScoredMove,
        sampler: &Sampler<G>,
        worlds: &Worlds,
    ) -> Draws {
        let mut edges = BTreeMap::<Vec<Tile>, f64>::new();
        for (world, outcome) in (sampler.first_world()..).zip(sampler.outcomes(*choice)) {
            let deal = worlds.deal(world).0;
            let count = deal.draw_size(&choice.action);
            let mut drawn = deal.bag[deal.first_drawn(count)..][..count].to_vec();
            drawn.sort();
            *edges.entry(drawn).or_default() += Value::mean(outcome).edge;
        }
        self.by_result(edges.into_iter().filter(|(drawn, _)| !drawn.is_empty()))
    }

    fn win_prover<'s>(&'s self, moves: Vec<(ScoredMove, bool)>, worlds: &Worlds) -> WinProver<'s> {
        let search = WinSearch::new(self.config, self.position, self.job.table(), &self.clock);
        WinProver::new(self.config, vec![search; self.job.threads], worlds, moves)
    }

    fn standing_of(&self, contender: &Contender, worlds: &Worlds) -> Standing {
        let outcomes = contender.outcomes(worlds, self.position.state.spread());
        let Contender { choice, is_pinned, .. } = *contender;
        let mut standing = Standing::new(choice, is_pinned, mean(&outcomes, worlds), &outcomes);
        standing.is_searched = true;
        standing
    }

    /// The move that wins the most draws, as far as time allows. It is put first.
    fn find_winner(
        &self,
        standings: &mut Vec<Standing>,
        worlds: &Worlds,
        latest: &mut Option<Progress>,
        report: &mut Report,
    ) -> Option<Standing> {
        let moves = standings.iter().map(|known| (known.choice, false)).collect();
        let share = if self.job.is_playing() { 1.0 } else { SHARE_FOR_THE_WINNER };
        let clock = match self.clock.allowance(1.0) {
            Some(_) => self.clock.until_share(share),
            None => self.clock.until_nodes(NODES_FOR_THE_WINNER),
        };
        let mut winner = None;
        self.win_prover(moves, worlds).deepen(&clock, |prover, progress| {
            let leader = Some(&prover.contenders[0]).filter(|leader| leader.is_searched());
            winner = leader.map(|leader| self.standing_of(leader, worlds));
            let Some(winner) = &mut winner else { return };
            // The earlier passes know more of the spread than a greedy finish does.
            let earlier = standings.iter().find(|known| known.choice == winner.choice);
            let earlier = earlier.filter(|known| !known.outcomes.is_empty());
            winner.mean.gain = earlier.map_or(winner.mean.gain, |known| known.mean.gain);
            self.report_draws(led_by(Some(winner), standings), worlds, progress, report);
            *latest = Some(progress);
        });
        let winner = winner?;
        standings.retain(|known| known.choice != winner.choice);
        standings.insert(0, winner.clone());
        standings[0].is_pinned = true;
        Some(winner)
    }

    /// Solves the endgames for their spread. Returns whether all that is reported is proven.
    fn prove_values(
        &self,
        standings: &mut Vec<Standing>,
        winner: Option<Standing>,
        worlds: &Worlds,
        latest: Option<Progress>,
        report: &mut Report,
    ) -> bool {
        let job = self.job;
        let mut game =
            Lookahead::new(self.config, self.position, &[], worlds, self.clock.deadline());
        let endgame = Endgame::new(self.config, self.position, self.clock.deadline());
        game.finisher =
            Some(Finisher { game: endgame, table: job.table(), clock: &self.clock, plies: 1 });
        let workers = vec![game; job.threads];
        let lines = if job.is_playing() { 1 } else { job.lines };
        let mut prover =
            Prover::new(workers, worlds, std::mem::take(standings), lines, job.options.width);
        let winner = |prover: &Prover| winner.as_ref().filter(|_| !prover.is_proven());
        prover.deepen(&self.clock, |prover, progress| {
            let progress = latest.filter(|_| progress.depth == 0).unwrap_or(progress);
            self.report_draws(led_by(winner(prover), &prover.standings), worlds, progress, report);
        });
        *standings = led_by(winner(&prover), &prover.standings).cloned().collect();
        let mut reported = (1..).zip(&*standings).filter(|(rank, one)| self.is_shown(*rank, one));
        prover.is_proven() && reported.all(|(_, standing)| standing.is_exact)
    }

    /// Solves the endgames only for who wins. Returns whether the best move's share is proven.
    fn prove_wins(
        &self,
        standings: &mut Vec<Standing>,
        worlds: &Worlds,
        report: &mut Report,
    ) -> bool {
        let moves = standings.iter().map(|known| (known.choice, known.is_pinned)).collect();
        let mut prover = self.win_prover(moves, worlds);
        prover.deepen(&self.clock, |prover, progress| {
            // Until the leader has met every draw, the first answer stands.
            if !prover.contenders[0].is_searched() {
                return;
            }
            let is_proven = prover.is_proven();
            let has_share =
                |one: &&Contender| if is_proven { one.is_exact() } else { one.is_searched() };
            let ranked = (1..).zip(prover.contenders.iter().filter(has_share));
            let shown = ranked.filter(|(rank, one)| *rank <= self.job.lines || one.is_pinned);
            *standings = shown.map(|(_, contender)| self.standing_of(contender, worlds)).collect();
            self.report_draws(standings.iter(), worlds, progress, report);
        });
        prover.is_proven()
    }

    fn standings(&self, sampler: &Sampler<Lookahead>) -> Vec<Standing> {
        let standing = |(choice, estimate): (ScoredMove, Estimate)| {
            Standing::new(
                choice,
                self.root.is_asked_for(choice.action),
                estimate.mean,
                sampler.outcomes(choice),
            )
        };
        sampler.ranking().map(standing).collect()
    }

    /// A move that is known only to be behind others has no value to show.
    fn is_shown(&self, rank: usize, standing: &Standing) -> bool {
        let has_value = !standing.is_beaten && !standing.outcomes.is_empty();
        self.is_reported(rank, standing.choice.action)
            && (has_value || rank == 1 || standing.is_pinned)
    }

    fn report_draws<'s>(
        &self,
        standings: impl Iterator<Item = &'s Standing>,
        worlds: &Worlds,
        progress: Progress,
        report: &mut Report,
    ) {
        let shown = (1..).zip(standings).filter(|(rank, standing)| self.is_shown(*rank, standing));
        let mut shown = shown.peekable();
        // A move that is not solved has no better claim than a first one that has been searched.
        let most = shown.peek().filter(|(_, best)| best.is_searched);
        let most = most.map_or(1.0, |(_, best)| best.mean.winning_chance());
        let chance = |standing: &Standing| match standing.mean.winning_chance() {
            mean if standing.is_exact => mean,
            mean if standing.is_searched => mean.min(most),
            mean => borne_out(mean, &self.position.state, &self.config.rules).min(most),
        };
        let found = |(rank, (_, standing)): (_, (_, &Standing))| Candidate {
            chance: Some(chance(standing)),
            spread: Some(f64::from(self.position.state.spread()) + standing.mean.gain),
            worlds: standing.outcomes.len() as u64,
            draws: Some(self.draws(standing, worlds)),
            ..self.candidate(&standing.choice, rank, standing.mean.gain)
        };
        report.iteration(progress, (1..).zip(shown).map(found).collect());
    }

    /// The draws that a move has met, sorted by their result.
    fn draws(&self, Standing { choice, outcomes, .. }: &Standing, worlds: &Worlds) -> Draws {
        let mut edges = Vec::new();
        for (world, outcome) in outcomes.iter().enumerate() {
            let bag = worlds.bag(world).0;
            let count = choice.action.tiles().len().min(bag.len());
            for ((drawn, _), (value, _)) in every_draw(&bag, count).iter().zip(outcome) {
                edges.push(([&drawn[..], &bag.without(drawn)].concat(), value.edge));
            }
        }
        self.by_result(edges.into_iter())
    }

    fn by_result(&self, edges: impl Iterator<Item = (Vec<Tile>, f64)>) -> Draws {
        let mut draws = Draws::default();
        for (tiles, edge) in edges {
            let list = match edge {
                ..-1e-9 => &mut draws.losses,
                1e-9.. => &mut draws.wins,
                _ => &mut draws.ties,
            };
            list.push(self.config.rules.tiles.named(&tiles));
        }
        for list in [&mut draws.wins, &mut draws.ties, &mut draws.losses] {
            list.sort_by_cached_key(ToString::to_string);
        }
        draws
    }
}
