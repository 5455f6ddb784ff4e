//! Finds moves along a line of play that grows and shrinks.

use super::bingos::BingoSpots;
use super::finder::{BestMoveFinder, Wanted};
use super::grid::Grid;
use super::hand::Hand;
use super::shared::SharedPlays;
use super::threats::Threats;
use crate::crossword::eval::Stage;
use crate::crossword::{Board, GameConfig, Play, Rack, ScoredMove, State};
use crate::search::Deadline;

/// Racks come back often, so the last few are kept ready, each in the place that it hashes to.
const HANDS: usize = 32;

#[derive(Clone)]
pub struct MoveGenerator<'k> {
    grid: Grid<'k>,
    finder: BestMoveFinder,
    hands: [Option<Hand>; HANDS],
    /// What each ply put on the board. Only the first `laid` are on the grid: most lines end
    /// before their last play is needed.
    line: Vec<Option<Play>>,
    laid: usize,
    /// A length of the line, and the plays on the board there, if replies are shared.
    shared: Option<(usize, Box<SharedPlays<'k>>)>,
}

impl<'k> MoveGenerator<'k> {
    pub fn new(config: &'k GameConfig, board: &Board, deadline: Deadline) -> Self {
        let grid = Grid::new(config, board);
        let finder = BestMoveFinder::new(deadline);
        Self { grid, finder, hands: Default::default(), line: Vec::new(), laid: 0, shared: None }
    }

    pub fn config(&self) -> &'k GameConfig {
        self.grid.config
    }

    /// Makes it quicker to try many moves on the present board, each answered by the same rack.
    /// It ends when the line gets shorter than it is now.
    pub fn share_replies(&mut self) {
        self.grid();
        self.grid.refresh();
        let plays = SharedPlays::new(&self.grid, self.finder.deadline().clone());
        self.shared = Some((self.line.len(), Box::new(plays)));
    }

    pub fn stop_sharing(&mut self) {
        self.shared = None;
    }

    pub fn push(&mut self, play: Option<&Play>) {
        self.line.push(play.copied());
    }

    pub fn pop(&mut self) {
        let play = self.line.pop().flatten();
        self.shared.take_if(|(ply, _)| *ply > self.line.len());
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

    /// Finds where a bingo could go on the board at the end of the line.
    pub fn survey(&mut self, spots: &mut BingoSpots) {
        self.grid();
        spots.survey(&mut self.grid);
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
        let wanted = Wanted { exchangeable, keep, floor };
        if let Some((_, shared)) = self.shared.as_mut().filter(|shared| shared.0 + 1 == ply) {
            shared.hold(rack, stage);
            let has_play = self.line[ply - 1].is_some();
            return self.finder.find_after(&mut self.grid, has_play, shared, wanted);
        }
        let hand = take_up(&mut self.hands, rack, stage, self.grid.config);
        self.finder.find(&mut self.grid, hand, wanted)
    }

    /// See [`BestMoveFinder::find_surviving`].
    pub fn surviving(
        &mut self,
        rack: Rack,
        stage: Stage,
        threats: &Threats,
        least: i32,
    ) -> &[ScoredMove] {
        self.grid();
        let hand = take_up(&mut self.hands, rack, stage, self.grid.config);
        self.finder.find_surviving(&mut self.grid, hand, threats, least)
    }
}

fn take_up<'h>(
    hands: &'h mut [Option<Hand>; HANDS],
    rack: Rack,
    stage: Stage,
    config: &GameConfig,
) -> &'h mut Hand {
    let place = match stage {
        // While tiles are drawn few racks come back, and one hand stays in the processor's cache.
        Stage::Drawing => 0,
        _ => {
            ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one((rack.code(), stage)) as usize
                % HANDS
        }
    };
    let hand = hands[place].get_or_insert_default();
    hand.hold(rack, stage, config);
    hand
}
