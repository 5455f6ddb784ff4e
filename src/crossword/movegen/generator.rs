//! Finds moves along a line of play that grows and shrinks.

use super::finder::BestMoveFinder;
use super::grid::Grid;
use super::hand::Hand;
use crate::crossword::eval::Stage;
use crate::crossword::{Board, GameConfig, Play, Rack, ScoredMove, State};
use crate::search::Deadline;

/// Racks near the root come back often, so each of these plies keeps its own ready.
const HANDS: usize = 6;

#[derive(Clone)]
pub struct MoveGenerator<'k> {
    grid: Grid<'k>,
    finder: BestMoveFinder,
    hands: [Hand; HANDS],
    /// What each ply put on the board. Only the first `laid` are on the grid: most lines end
    /// before their last play is needed.
    line: Vec<Option<Play>>,
    laid: usize,
}

impl<'k> MoveGenerator<'k> {
    pub fn new(config: &'k GameConfig, board: &Board, deadline: Deadline) -> Self {
        let grid = Grid::new(config, board);
        let finder = BestMoveFinder::new(deadline);
        Self { grid, finder, hands: Default::default(), line: Vec::new(), laid: 0 }
    }

    pub fn config(&self) -> &'k GameConfig {
        self.grid.config
    }

    pub fn push(&mut self, play: Option<&Play>) {
        self.line.push(play.copied());
    }

    pub fn pop(&mut self) {
        let play = self.line.pop().flatten();
        if self.laid > self.line.len() {
            self.laid -= 1;
            if play.is_some() {
                self.grid.lift();
            }
        }
    }

    /// Goes back to the first board.
    pub fn rewind(&mut self) {
        while !self.line.is_empty() {
            self.pop();
        }
    }

    /// The board at the end of the line.
    pub fn grid(&mut self) -> &Grid<'k> {
        self.line[self.laid..].iter().flatten().for_each(|play| self.grid.place(play));
        self.laid = self.line.len();
        &self.grid
    }

    /// The mover's best move.
    pub fn best(&mut self, state: &State) -> ScoredMove {
        self.top(state, 1)[0]
    }

    /// The mover's best `keep` moves, best first. There is always the pass.
    pub fn top(&mut self, state: &State, keep: usize) -> &[ScoredMove] {
        self.top_above(state, keep, i32::MIN)
    }

    /// The same, of the moves whose equity reaches `floor`.
    pub fn top_above(&mut self, state: &State, keep: usize, floor: i32) -> &[ScoredMove] {
        let rules = &self.config().rules;
        self.above(state.rack(), Stage::of(state, rules), state.exchangeable(rules), keep, floor)
    }

    /// The best `keep` moves of any rack, of those whose equity reaches `floor`.
    pub fn above(
        &mut self,
        rack: Rack,
        stage: Stage,
        exchangeable: usize,
        keep: usize,
        floor: i32,
    ) -> &[ScoredMove] {
        self.grid();
        let ply = self.line.len();
        let hand = &mut self.hands[if ply < HANDS { ply } else { HANDS - 2 + ply % 2 }];
        hand.hold(rack, stage, self.grid.config);
        self.finder.above(&mut self.grid, hand, exchangeable, keep, floor)
    }
}
