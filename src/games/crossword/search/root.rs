//! The moves that a search starts from.

use std::time::Duration;

use crate::error::Error;
use crate::games::Job;
use crate::games::crossword::eval::Stage;
use crate::games::crossword::movegen::{self, Explorer, Finder, Grid, Hand};
use crate::games::crossword::net::{self, Appraisal};
use crate::games::crossword::{Candidate, Kit, Move, POINT, Position, referee, scoring};
use crate::search::Deadline;

/// How long the finder may take over a rack whose listing ran out of time.
const GRACE: Duration = Duration::from_millis(3);

pub struct Root<'a> {
    kit: &'a Kit,
    position: &'a Position,
    hand: Hand,
    threads: usize,
    /// The moves of `searchmoves`, and of `alsosearchmoves`.
    only: Vec<Candidate>,
    also: Vec<Candidate>,
}

impl<'a> Root<'a> {
    pub fn new(kit: &'a Kit, position: &'a Position, job: &Job) -> Result<Self, Error> {
        let (mut hand, state) = (Hand::default(), &position.state);
        hand.hold(state.rack(), Stage::of(state, &kit.rules), kit);
        let read = |text: &str| {
            let action = referee::legal_move(text, position, kit, job.go.trusts_words)?;
            let lacking = |tile| format!("the rack lacks {}", kit.rules.tiles.write(&[tile]));
            let pick = state.rack().pick(action.tiles()).map_err(lacking)?;
            let score =
                action.play().map_or(0, |play| scoring::score(&position.board, play, &kit.rules));
            Ok(Candidate { equity: score * POINT + hand.worth(pick), score, action, pick })
        };
        let [only, also] = job.named_moves(read)?;
        Ok(Self { kit, position, hand, threads: job.threads, only, also })
    }

    /// The best `keep` legal moves and those asked for, best first, and whether time allowed that.
    pub fn candidates(&self, keep: usize, deadline: &Deadline) -> (Vec<Candidate>, bool) {
        let (mut moves, mut is_whole) = (self.only.clone(), true);
        if moves.is_empty() {
            let grid = &mut Grid::new(self.kit, &self.position.board);
            let exchangeable = self.position.state.exchangeable(&self.kit.rules);
            let listed =
                movegen::list(grid, &self.hand, exchangeable, keep, deadline, self.threads);
            is_whole = listed.is_some();
            moves = listed.unwrap_or_else(|| {
                let mut finder = Finder::new(Deadline::after(GRACE));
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
        let reranked = if self.kit.evaluation.net.is_some() { reranked } else { 0 };
        let (moves, is_whole) = self.candidates(keep.max(reranked), deadline);
        let mut moves = self.appraise(&moves, if deadline.has_passed() { 0 } else { reranked });
        let mut rank = 0;
        moves.retain(|appraisal| {
            rank += 1;
            rank <= keep || self.is_asked_for(appraisal.choice.action)
        });
        (moves, is_whole)
    }

    fn appraise(&self, moves: &[Candidate], reranked: usize) -> Vec<Appraisal> {
        let explorer = &mut Explorer::new(self.kit, &self.position.board, Deadline::default());
        net::appraise(explorer, &self.position.state, moves, reranked)
    }

    /// Whether the user named this move.
    pub fn is_asked_for(&self, action: Move) -> bool {
        self.only.iter().chain(&self.also).any(|candidate| candidate.action == action)
    }

    /// The pass, if it ends the game and the user has not ruled it out.
    pub fn final_pass(&self) -> Option<Appraisal> {
        let is_final = self.position.state.is_about_to_stall(&self.kit.rules);
        (is_final && self.only.is_empty()).then(|| self.appraise(&[self.hand.pass()], 0)[0])
    }
}
