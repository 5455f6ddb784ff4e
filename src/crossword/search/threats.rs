//! The opponent's plays that would end the game, and which of them a move leaves standing.

use crate::bits;
use crate::crossword::{Board, Lane, Play, ScoredMove};

/// The most threats that are kept: the highest-scoring ones.
pub const MOST_THREATS: usize = 32;

pub struct Threats {
    scores: [i32; MOST_THREATS],
    all: u32,
    /// By row and column, the threats that a tile there would block or change.
    spoils: [[u32; 32]; 32],
}

impl Threats {
    /// `plays` are the highest first.
    pub fn new(plays: &[ScoredMove], board: &Board) -> Self {
        let mut threats = Self { scores: [0; MOST_THREATS], all: 0, spoils: [[0; 32]; 32] };
        for (number, threat) in plays.iter().enumerate() {
            threats.scores[number] = threat.score;
            threats.all |= 1 << number;
            let Some(play) = threat.action.play() else { continue };
            for place in bits::ones(board.places(play)) {
                threats.mark(number, play.lane, place);
                for (lane, at) in
                    [(play.lane, place), (play.lane.crossing(place), play.lane.number())]
                {
                    let word = board.extent(lane, at);
                    threats.mark(number, lane, word.start.wrapping_sub(1));
                    threats.mark(number, lane, word.end);
                }
            }
        }
        threats
    }

    /// A place just off the board lands in a row or a column that no play reaches.
    fn mark(&mut self, number: usize, lane: Lane, place: usize) {
        let square = lane.square(place % 32);
        self.spoils[square.row][square.column] |= 1 << number;
    }

    /// The highest score among the threats that still stand after a play, or after a pass.
    pub fn after(&self, play: Option<&Play>, board: &Board) -> Option<i32> {
        let squares = play
            .into_iter()
            .flat_map(|play| bits::ones(board.places(play)).map(|place| play.lane.square(place)));
        let standing = squares.fold(self.all, |all, at| all & !self.spoils[at.row][at.column]);
        self.scores.get(standing.trailing_zeros() as usize).copied()
    }
}
