//! The search over worlds: its candidates, its worlds and its plan.

use std::ops::RangeInclusive;

use super::calibration::borne_out;
use super::worlds::{Belief, FEW_TILES, no_belief};
use super::{Effort, Inference, Lookahead, Search, Worlds};
use crate::common::{Candidate, Certainty, Job, Mode, Report, Work};
use crate::crossword::appraisal::{Appraisal, MOST_RERANKED};
use crate::crossword::{Action, Position, ScoredMove};
use crate::search::{Checkpoint, Deepening, Estimate, Hidden, Plan, Sampler, Value};

/// How many moves it starts with, by its budget, unless told otherwise; and at most.
const CANDIDATES: RangeInclusive<usize> = 12..=24;
/// Near the end, the move that wins is often a block or a fish that ranks far down.
const LATE_CANDIDATES: RangeInclusive<usize> = 24..=MOST_RERANKED;
const MOST_CANDIDATES: usize = 1000;
/// A rough rate for one thread, and a rough cost, by which a search plans its effort.
const NODES_PER_SECOND: f64 = 100_000.0;
const NODES_PER_PAIR: f64 = 3.0;
/// For each pair in the budget, how many moves the network reranks and how many racks inference tries.
const RERANKED_PER_PAIR: f64 = 0.08;
const TRIALS_PER_PAIR: f64 = 0.08;
const MOST_TRIALS: usize = 8_000;
/// Inference ends once this share of the time is used.
const INFERRING: f64 = 0.3;

/// What a search over sampled worlds leaves for `go continue`.
pub(super) struct Sampled {
    /// The position, and the fingerprints of its rules and words.
    subject: (Position, [u64; 2]),
    moves: Vec<Appraisal>,
    belief: Belief,
    checkpoint: Checkpoint<ScoredMove>,
}

impl<'a> Search<'a> {
    fn subject(&self) -> (Position, [u64; 2]) {
        (self.position.clone(), [self.config.rules_fingerprint, self.config.lexicon.fingerprint])
    }

    /// The search that this one goes on with, unless that was of something else.
    fn earlier(&self) -> Option<&'a Sampled> {
        self.job.limits.earlier.get::<Sampled>().filter(|earlier| earlier.subject == self.subject())
    }

    /// About how many pairs of a candidate and a world the limits allow.
    fn budget(&self) -> Option<f64> {
        let by_clock = || self.clock.allowance(NODES_PER_SECOND * self.job.threads as f64);
        self.job
            .limits
            .pairs()
            .map(|pairs| pairs as f64)
            .or_else(|| Some(by_clock()? / NODES_PER_PAIR))
    }

    fn share_of_budget(&self, rate: f64, range: RangeInclusive<usize>) -> usize {
        self.budget()
            .map_or(usize::MAX, |pairs| (pairs * rate) as usize)
            .clamp(*range.start(), *range.end())
    }

    pub(super) fn candidates(&mut self) -> Vec<Appraisal> {
        let usual = match self.position.state.bag {
            1..=FEW_TILES => self.share_of_budget(0.02, LATE_CANDIDATES),
            bag if bag <= self.config.rules.rack => self.share_of_budget(0.001, LATE_CANDIDATES),
            _ => self.share_of_budget(0.005, CANDIDATES),
        };
        let options = self.job.options;
        let keep = options.candidates.unwrap_or(usual.max(options.multi_pv)).min(MOST_CANDIDATES);
        let reranked = self.share_of_budget(RERANKED_PER_PAIR, *CANDIDATES.end()..=MOST_RERANKED);
        let (mut moves, _) = self.root.ranked(keep, reranked, &self.clock.deadline());
        let mut ending = self.root.ending_moves();
        ending.retain(|new| keep > 1 && moves.iter().all(|other| other.choice != new.choice));
        moves.extend(ending);
        if let Some(earlier) = self.earlier().filter(|_| self.job.limits.search_moves.is_empty()) {
            let is_new = |one: &Appraisal| earlier.moves.iter().all(|old| old.choice != one.choice);
            moves.retain(|one| is_new(one) && self.root.is_asked_for(one.choice.action));
            moves.splice(..0, earlier.moves.iter().copied());
        }
        if !self.clock.is_up() {
            self.root.complete(&mut moves);
        }
        moves
    }

    /// What the opponent's last move says, if it is to be used.
    fn belief(&self) -> Option<Belief> {
        let Job { limits, options, threads, .. } = *self.job;
        let last_move = self
            .last_move
            .filter(|_| limits.use_inference || limits.mode == Mode::Auto && options.inference)?;
        let most = self.share_of_budget(TRIALS_PER_PAIR, 1..=MOST_TRIALS);
        let effort =
            Effort { most, until: INFERRING, clock: &self.clock, seed: self.job.seed, threads };
        Inference::new(self.config, self.position, last_move, &self.known_bag, effort).belief()
    }

    pub(super) fn worlds(&self, moves: &[Appraisal]) -> Worlds {
        let belief = match self.earlier() {
            Some(earlier) => Some(earlier.belief.clone()),
            None if self.is_forced(moves) => None,
            None => self.belief(),
        };
        Worlds::sampled(
            self.position,
            &self.config.rules,
            self.job.seed,
            belief.unwrap_or_else(no_belief),
        )
        .knowing(self.known_bag.clone())
    }

    pub(super) fn is_forced(&self, moves: &[Appraisal]) -> bool {
        let needs_no_value = self.job.is_playing() && !self.job.limits.infinite;
        moves.len() == 1 && needs_no_value && self.earlier().is_none()
    }

    pub(super) fn plan(&self, moves: &[Appraisal]) -> Plan {
        let Job { limits, options, .. } = *self.job;
        // Time that a clear move does not need is saved for the turns to come.
        let saving = (self.job.is_playing() && limits.is_on_the_clock()).then_some(Certainty::P99);
        let (state, rules) = (&self.position.state, &self.config.rules);
        // The last few draws are hard to value: a network picks their replies, or else they are played out.
        let is_late = state.seats() == 2 && rules.is_late(state.bag);
        let has_net = self.config.evaluation.net.is_some();
        Plan {
            extra_plies: if is_late && !has_net { 2 } else { 0 },
            is_narrow: !has_net,
            is_wide: is_late && has_net,
            depth: limits.depth,
            width: options.width,
            pairs: if self.is_forced(moves) { Some(1) } else { limits.pairs() },
            certainty: limits.certainty.or(saving).map(Certainty::sigmas),
            budget: self.budget(),
            narrowing: options.narrowing,
            ..Plan::default()
        }
    }

    pub(super) fn sampler<'s>(
        &'s self,
        moves: &'s [Appraisal],
        worlds: &'s Worlds,
        mut plan: Plan,
    ) -> Sampler<Lookahead<'s>> {
        // With a tile or two hidden, a reply that sees both racks is nearer to a real one than a blind one is.
        plan.is_wide &= worlds.count().is_none() || self.position.state.bag > FEW_TILES;
        let mut game =
            Lookahead::new(self.config, self.position, moves, worlds, self.clock.deadline());
        game.fixed_width = plan.width;
        game.is_blind |= plan.is_wide && plan.width.is_none();
        if !plan.narrowing {
            game.keep_luck();
        }
        let pinned = moves
            .iter()
            .map(|&Appraisal { choice, .. }| (choice, self.root.is_asked_for(choice.action)));
        Sampler::new(game, pinned.collect(), plan, self.job.threads)
    }

    pub(super) fn sample(&mut self, report: &mut Report) -> Action {
        let moves = self.candidates();
        let worlds = self.worlds(&moves);
        let is_enumerated = self.job.options.pre_endgame || self.position.state.bag == 0;
        let worlds = if is_enumerated { worlds.enumerated() } else { worlds };
        self.rank(self.sampler(&moves, &worlds, self.plan(&moves)), &moves, &worlds, report)
    }

    /// Runs a sampler to the search's limits, and reports its ranking as it goes.
    pub(super) fn rank<G: Hidden<Move = ScoredMove>>(
        &self,
        mut sampler: Sampler<G>,
        moves: &[Appraisal],
        worlds: &Worlds,
        report: &mut Report,
    ) -> Action {
        if let Some(earlier) = self.earlier().filter(|_| worlds.count().is_none()) {
            sampler.resume(&earlier.checkpoint);
        }
        let is_pre_endgame = report.analysis.mode == Mode::Peg;
        let shown = |mean: Value, error: f64| {
            let chance = Value { edge: mean.edge + error, ..mean }.winning_chance();
            borne_out(chance, &self.position.state, &self.config.rules)
        };
        sampler.deepen(&self.clock, |sampler, progress| {
            let ranking = (1..).zip(sampler.ranking());
            let reported =
                ranking.filter(|(rank, (choice, _))| self.is_reported(*rank, choice.action));
            let found = |(rank, (choice, Estimate { mean, error, worlds: count }))| Candidate {
                equity_error: Some(error.gain),
                chance: Some(shown(mean, 0.0)),
                chance_error: Some((shown(mean, error.edge) - shown(mean, -error.edge)) / 2.0),
                worlds: count,
                spread: is_pre_endgame.then(|| f64::from(self.position.state.spread()) + mean.gain),
                draws: is_pre_endgame.then(|| self.sampled_draws(&choice, sampler, worlds)),
                ..self.candidate(&choice, rank, mean.gain)
            };
            report.iteration(progress, reported.map(found).collect());
        });
        if let Some(checkpoint) = sampler.checkpoint() {
            let (subject, moves, belief) = (self.subject(), moves.to_vec(), worlds.belief.clone());
            report.analysis.continuation.work =
                Work::new(Sampled { subject, moves, belief, checkpoint });
        }
        sampler.ranking().next().map_or(Action::Pass, |(best, _)| best.action)
    }
}
