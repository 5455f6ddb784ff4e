//! The moves that a search starts from.

use std::time::Duration;

use crate::common::{IllegalMove, Job, Move};
use crate::crossword::appraisal::{self, Appraisal};
use crate::crossword::eval::Stage;
use crate::crossword::movegen::{self, BestMoveFinder, Grid, Hand, MoveGenerator};
use crate::crossword::rack::RackMask;
use crate::crossword::{Action, GameConfig, POINT, Position, ScoredMove, referee, scoring};
use crate::error::Error;
use crate::search::Deadline;

/// How long the finder may take over a rack whose listing ran out of time.
const GRACE: Duration = Duration::from_millis(3);

/// For more moves than this, listing them all is as quick as finding the best.
const MOST_BY_FINDER: usize = 128;

pub struct Root<'a> {
    config: &'a GameConfig,
    position: &'a Position,
    hand: Hand,
    threads: usize,
    /// The moves of `searchmoves`, and of `alsosearchmoves`.
    only: Vec<ScoredMove>,
    also: Vec<ScoredMove>,
}

impl<'a> Root<'a> {
    pub fn new(config: &'a GameConfig, position: &'a Position, job: &Job) -> Result<Self, Error> {
        let (mut hand, state) = (Hand::default(), &position.state);
        hand.hold(state.rack(), Stage::of(state, &config.rules), config);
        let read = |named: &Move| {
            let action = referee::legal_move(named, position, config, job.limits.trusts_words)?;
            // The referee lets a player whose rack is partly known play any unseen tile.
            let lacking = |tile| {
                let [rack, tile] =
                    [&*state.rack(), &[tile]].map(|tiles| config.rules.tiles.named(tiles));
                IllegalMove::NotOnRack { rack, tile, is_repeat: false }
            };
            let pick = state.rack().pick(action.tiles()).map_err(lacking)?;
            let score = action
                .play()
                .map_or(0, |play| scoring::score(&position.board, play, &config.rules));
            Ok(ScoredMove { equity: score * POINT + hand.leave_value(pick), score, action, pick })
        };
        let [only, also] = job.named_moves(read)?;
        Ok(Self { config, position, hand, threads: job.threads, only, also })
    }

    /// The best `keep` legal moves and those asked for, best first, and whether time allowed that.
    pub fn candidates(&self, keep: usize, deadline: &Deadline) -> (Vec<ScoredMove>, bool) {
        let (mut moves, mut is_whole) = (self.only.clone(), true);
        if moves.is_empty() {
            let grid = &mut Grid::new(self.config, &self.position.board);
            let exchangeable = self.position.state.exchangeable(&self.config.rules);
            // With fewer than two blanks the finder is quick enough never to read the clock.
            let listed =
                if keep <= MOST_BY_FINDER && self.config.fits_vectors && self.hand.blanks() < 2 {
                    let mut finder = BestMoveFinder::new(Deadline::default());
                    Some(finder.top(grid, &mut self.hand.clone(), exchangeable, keep).to_vec())
                } else {
                    movegen::list(grid, &self.hand, exchangeable, keep, deadline, self.threads)
                };
            is_whole = listed.is_some();
            moves = listed.unwrap_or_else(|| {
                let mut finder = BestMoveFinder::new(Deadline::after(GRACE));
                finder.top(grid, &mut self.hand.clone(), exchangeable, keep.min(10)).to_vec()
            });
        }
        if !(self.only.is_empty() && self.also.is_empty()) {
            moves.extend(&self.also);
            moves.sort_by(|a, b| b.cmp(a));
            moves.dedup();
        }
        (moves, is_whole)
    }

    /// The same by the whole evaluation, whose network may rerank the best `reranked`.
    pub fn ranked(
        &self,
        keep: usize,
        reranked: usize,
        deadline: &Deadline,
    ) -> (Vec<Appraisal>, bool) {
        let reranked = if self.config.evaluation.net.is_some() { reranked } else { 0 };
        let (moves, is_whole) = self.candidates(keep.max(reranked), deadline);
        let mut moves = self.appraise(&moves, if deadline.has_passed() { 0 } else { reranked });
        let mut rank = 0;
        moves.retain(|appraisal| {
            rank += 1;
            rank <= keep || self.is_asked_for(appraisal.choice.action)
        });
        (moves, is_whole)
    }

    fn appraise(&self, moves: &[ScoredMove], reranked: usize) -> Vec<Appraisal> {
        let generator =
            &mut MoveGenerator::new(self.config, &self.position.board, Deadline::default());
        appraisal::appraise(generator, &self.position.state, moves, reranked)
    }

    /// Whether the user named this move.
    pub fn is_asked_for(&self, action: Action) -> bool {
        self.only.iter().chain(&self.also).any(|candidate| candidate.action == action)
    }

    /// If a scoreless turn ends the game, and the user has not ruled them out: the pass, and the
    /// exchange of the tiles that count for more than those that would replace them.
    pub fn ending_moves(&self) -> Vec<Appraisal> {
        let (state, rules) = (&self.position.state, &self.config.rules);
        if !state.is_about_to_stall(rules) || !self.only.is_empty() {
            return Vec::new();
        }
        let unseen: Vec<_> = self.position.unseen(rules).tiles().collect();
        let (rack, total) = (state.rack(), rules.tiles.total(&unseen));
        let saved = |&pick: &RackMask| {
            rules.tiles.total(&rack.picked(pick)) * unseen.len() as i32
                - total * pick.count_ones() as i32
        };
        let picks =
            rack.picks().filter(|pick| pick.count_ones() as usize <= state.exchangeable(rules));
        let exchange = picks.filter(|pick| saved(pick) > 0).max_by_key(saved).map(|pick| {
            let action = Action::Exchange(rack.picked(pick));
            ScoredMove { equity: self.hand.leave_value(pick), score: 0, action, pick }
        });
        self.appraise(&Vec::from_iter([self.hand.pass()].into_iter().chain(exchange)), 0)
    }

    /// See [`appraisal::complete`].
    pub fn complete(&self, moves: &mut [Appraisal]) {
        if self.config.evaluation.net.is_some() && moves.iter().any(|one| !one.is_by_net) {
            let generator =
                &mut MoveGenerator::new(self.config, &self.position.board, Deadline::default());
            appraisal::complete(generator, &self.position.state, moves);
        }
    }
}
