//! The opponent's plays that would end the game, and which of them a move leaves standing.

use super::grid::Places;
use super::slots::{Column, Slots, WIDEST};
use crate::bits;
use crate::crossword::{Board, Lane, Play, ScoredMove};

/// The most threats that are kept: the highest-scoring ones.
pub const MOST_THREATS: usize = 32;

#[derive(Clone)]
pub struct Threats {
    /// The highest first.
    scores: Vec<i32>,
    /// By row and column, the threats that a tile there would block or change.
    spoils: Box<[[u32; 32]; 32]>,
    /// The squares that spoil any, by row.
    marked: Places,
}

impl Default for Threats {
    fn default() -> Self {
        Self { scores: Vec::new(), spoils: bytemuck::zeroed_box(), marked: [0; 64] }
    }
}

impl Threats {
    /// Starts again with these plays, which come highest first.
    pub fn set<'a>(&mut self, plays: impl Iterator<Item = &'a ScoredMove>, board: &Board) {
        self.scores.clear();
        for (row, marked) in self.marked[..32].iter_mut().enumerate() {
            if std::mem::take(marked) != 0 {
                self.spoils[row] = [0; 32];
            }
        }
        // Plays on the same squares are spoilt together, so only the best of them counts.
        let mut spans = [None; MOST_THREATS];
        for threat in plays {
            let span = threat.action.play().map(|play| (play.lane, board.places(play)));
            let number = self.scores.len();
            if number == MOST_THREATS || spans[..number].contains(&span) {
                continue;
            }
            spans[number] = span;
            self.scores.push(threat.score);
            let Some((lane, places)) = span else { continue };
            self.mark_ends(number, board, lane, places.trailing_zeros() as usize);
            self.mark_ends(number, board, lane, places.ilog2() as usize);
            for place in bits::ones(places) {
                self.mark(number, lane, place);
                self.mark_ends(number, board, lane.crossing(place), lane.number());
            }
        }
    }

    /// Marks the squares just before and after the word through a place.
    fn mark_ends(&mut self, number: usize, board: &Board, lane: Lane, place: usize) {
        let word = board.extent(lane, place);
        for end in [word.start.wrapping_sub(1), word.end] {
            if end < board.length(lane) {
                self.mark(number, lane, end);
            }
        }
    }

    fn mark(&mut self, number: usize, lane: Lane, place: usize) {
        let square = lane.square(place % 32);
        self.spoils[square.row][square.column] |= 1 << number;
        self.marked[square.row] |= 1 << square.column;
    }

    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    /// The highest score among the threats that still stand after a play, or after a pass.
    pub fn after(&self, play: Option<&Play>, board: &Board) -> Option<i32> {
        let squares = play
            .into_iter()
            .flat_map(|play| bits::ones(board.places(play)).map(|place| play.lane.square(place)));
        let spoilt = squares.fold(0, |all, at| all | self.spoils[at.row][at.column]);
        self.scores.get(spoilt.trailing_ones() as usize).copied()
    }

    /// Notes for each slot which of the first 16 threats a tile there would spoil.
    pub(super) fn fill_column(&self, slots: &Slots, board: &Board, column: &mut Column) {
        column[..slots.len() + 2 * WIDEST].fill(0);
        for row in 0..board.size() {
            for at in bits::ones(self.marked[row]) {
                let spoilt = self.spoils[row][at] as i16;
                column[slots.slot_at(board, Lane::row(row), at)] = spoilt;
                column[slots.slot_at(board, Lane::column(at), row)] = spoilt;
            }
        }
    }
}
