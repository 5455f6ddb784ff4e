//! Finds moves along a line of play that grows and shrinks.

use super::bingos::BingoSpots;
use super::finder::{BestMoveFinder, Wanted};
use super::grid::Grid;
use super::hand::Hand;
use super::precedent::Precedent;
use super::shared::SharedPlays;
use super::threats::Threats;
use crate::crossword::eval::Stage;
use crate::crossword::{Board, GameConfig, Play, Position, Rack, ScoredMove, State};
use crate::search::Deadline;

/// Racks come back often, so the last few are kept ready, each in the place that it hashes to.
const HANDS: usize = 32;
/// So many plies after a reply keep their last search. Later ones seldom meet the same rack again.
const PRECEDENTS: usize = 3;

/// All that depends on the word list.
#[derive(Clone)]
struct Side<'k> {
    grid: Grid<'k>,
    hands: [Option<Hand>; HANDS],
    /// How much of the line is on the grid. Most lines end before their last play is needed.
    laid: usize,
}

impl<'k> Side<'k> {
    fn new(config: &'k GameConfig, board: &Board) -> Self {
        Self { grid: Grid::new(config, board), hands: Default::default(), laid: 0 }
    }

    fn lay(&mut self, line: &[Option<Play>]) -> &mut Self {
        line[self.laid..].iter().flatten().for_each(|play| self.grid.place(play));
        self.laid = line.len();
        self
    }
}

/// The first mover's side, and the other seats' if they have more words.
#[derive(Clone)]
struct Sides<'k> {
    own: Side<'k>,
    opponents: Option<Box<Side<'k>>>,
    own_seat: usize,
}

impl<'k> Sides<'k> {
    #[inline]
    fn each(&mut self) -> impl Iterator<Item = &mut Side<'k>> {
        std::iter::once(&mut self.own).chain(self.opponents.as_deref_mut())
    }

    fn of(&mut self, seat: usize) -> &mut Side<'k> {
        match &mut self.opponents {
            Some(theirs) if seat != self.own_seat => theirs,
            _ => &mut self.own,
        }
    }
}

#[derive(Clone)]
pub struct MoveGenerator<'k> {
    sides: Sides<'k>,
    finder: BestMoveFinder,
    /// What each ply put on the board.
    line: Vec<Option<Play>>,
    fork: Option<Box<Fork<'k>>>,
}

/// A board from which many lines start, and what they share.
#[derive(Clone)]
struct Fork<'k> {
    /// The length of the line there, and how many of its plies were plays.
    ply: usize,
    plays: usize,
    replies: SharedPlays<'k>,
    /// By the ply after the reply, and by the side.
    later: [[Option<Precedent>; 2]; PRECEDENTS],
}

impl<'k> MoveGenerator<'k> {
    /// Every seat has the same words.
    pub fn new(config: &'k GameConfig, board: &Board, deadline: Deadline) -> Self {
        let sides = Sides { own: Side::new(config, board), opponents: None, own_seat: 0 };
        Self { sides, finder: BestMoveFinder::new(deadline), line: Vec::new(), fork: None }
    }

    /// For a search that advises the mover, whose opponents have the words of `config.opponents`.
    pub fn advising(config: &'k GameConfig, position: &Position, deadline: Deadline) -> Self {
        let mut generator = Self::new(config, &position.board, deadline);
        let theirs = config.opponents.as_deref().map(|theirs| Side::new(theirs, &position.board));
        (generator.sides.opponents, generator.sides.own_seat) =
            (theirs.map(Box::new), position.state.mover);
        generator
    }

    pub fn config(&self) -> &'k GameConfig {
        self.sides.own.grid.config
    }

    /// Whether this seat has words that the first mover has not.
    pub fn has_more_words(&self, seat: usize) -> bool {
        self.sides.opponents.is_some() && seat != self.sides.own_seat
    }

    /// Makes it quicker to try many moves on the present board, each answered by the same rack of
    /// this seat. It ends when the line gets shorter than it is now.
    pub fn share_replies(&mut self, seat: usize) {
        let grid = &mut self.sides.of(seat).lay(&self.line).grid;
        grid.refresh();
        let replies = SharedPlays::new(grid, self.finder.deadline().clone());
        let (ply, plays) = (self.line.len(), grid.plays());
        self.sides.each().for_each(|side| side.lay(&self.line).grid.start_fork());
        self.fork = Some(Box::new(Fork { ply, plays, replies, later: Default::default() }));
    }

    pub fn stop_sharing(&mut self) {
        self.fork = None;
        self.sides.each().for_each(|side| side.grid.end_fork());
    }

    pub fn push(&mut self, play: Option<&Play>) {
        self.line.push(play.copied());
    }

    pub fn pop(&mut self) {
        let play = self.line.pop().flatten();
        self.fork.take_if(|fork| fork.ply > self.line.len());
        for side in self.sides.each() {
            if side.laid > self.line.len() {
                side.laid -= 1;
                if play.is_some() {
                    side.grid.lift();
                }
            }
        }
    }

    /// What each ply has put on the board.
    pub fn line(&self) -> &[Option<Play>] {
        &self.line
    }

    /// Goes back to the first board.
    pub fn rewind(&mut self) {
        while !self.line.is_empty() {
            self.pop();
        }
    }

    /// The board at the end of the line, with the first mover's words.
    pub fn grid(&mut self) -> &Grid<'k> {
        &self.sides.own.lay(&self.line).grid
    }

    /// The same with the words of any seat.
    pub fn grid_of(&mut self, seat: usize) -> &Grid<'k> {
        &self.sides.of(seat).lay(&self.line).grid
    }

    /// Finds where a bingo of this seat could go on the board at the end of the line.
    pub fn survey(&mut self, seat: usize, spots: &mut BingoSpots) {
        spots.survey(&mut self.sides.of(seat).lay(&self.line).grid);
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
        self.top_within(state, keep, floor, None)
    }

    /// The same, of those that are no further than any `reach` behind the best.
    pub fn top_within(
        &mut self,
        state: &State,
        keep: usize,
        floor: i32,
        reach: Option<i32>,
    ) -> &[ScoredMove] {
        let rules = &self.config().rules;
        let wanted = Wanted { exchangeable: state.exchangeable(rules), keep, floor, reach };
        self.find(state.mover, state.rack(), Stage::of(state, rules), wanted)
    }

    /// The best `keep` plays of any seat's rack, of those whose equity reaches `floor`, and its pass.
    pub fn plays(
        &mut self,
        state: &State,
        seat: usize,
        stage: Stage,
        keep: usize,
        floor: i32,
    ) -> &[ScoredMove] {
        self.find(
            seat,
            state.racks[seat],
            stage,
            Wanted { exchangeable: 0, keep, floor, reach: None },
        )
    }

    /// The best `keep` moves that the first mover would have with any rack, of those whose equity
    /// reaches `floor`.
    pub fn above(
        &mut self,
        rack: Rack,
        stage: Stage,
        exchangeable: usize,
        keep: usize,
        floor: i32,
    ) -> &[ScoredMove] {
        self.find(
            self.sides.own_seat,
            rack,
            stage,
            Wanted { exchangeable, keep, floor, reach: None },
        )
    }

    fn find(&mut self, seat: usize, rack: Rack, stage: Stage, wanted: Wanted) -> &[ScoredMove] {
        let (ply, side) = (self.line.len(), usize::from(self.has_more_words(seat)));
        let Side { grid, hands, .. } = self.sides.of(seat).lay(&self.line);
        if let Some(fork) = &mut self.fork {
            if ply == fork.ply + 1 && fork.replies.suits(grid) {
                fork.replies.hold(rack, stage);
                let has_play = self.line[ply - 1].is_some();
                return self.finder.find_after(grid, has_play, &mut fork.replies, wanted);
            }
            let later = ply.wrapping_sub(fork.ply + 2);
            if later < PRECEDENTS && stage == Stage::Drawing {
                let precedent = fork.later[later][side].get_or_insert_default();
                precedent.hand.hold(rack, stage, grid.config);
                let plays = grid.plays() - fork.plays;
                return self.finder.find_like(grid, precedent, plays, wanted);
            }
        }
        let hand = take_up(hands, rack, stage, grid.config);
        self.finder.find(grid, hand, wanted)
    }

    /// See [`BestMoveFinder::find_surviving`].
    pub fn surviving(
        &mut self,
        state: &State,
        stage: Stage,
        threats: &Threats,
        least: i32,
    ) -> &[ScoredMove] {
        let Side { grid, hands, .. } = self.sides.of(state.mover).lay(&self.line);
        let hand = take_up(hands, state.rack(), stage, grid.config);
        self.finder.find_surviving(grid, hand, threats, least)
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
