//! A rack's best moves at the end of one line, as a start for those at the end of a like line.
//!
//! Candidates that keep the same tiles get the same rack in a world, and mostly the same reply. If
//! the best moves after one still stand after the next, only a play where the boards differ can
//! beat them.

use super::finder::Wanted;
use super::grid::{Grid, Places};
use super::hand::Hand;
use crate::crossword::{Play, Rack, ScoredMove};

#[derive(Clone, Default)]
pub struct Precedent {
    pub hand: Hand,
    /// What the known moves were the answer to.
    question: Option<(Rack, Wanted)>,
    /// The plays of the line, each with the squares that it disturbed.
    line: Vec<(Play, Places)>,
    pub moves: Vec<ScoredMove>,
}

impl Precedent {
    /// Takes up the last so many plays of a grid, on a board that is the same for every line. If the
    /// known moves still stand, it returns the squares of which any better play must fill one.
    pub fn follow(&mut self, grid: &Grid, plays: usize, wanted: Wanted) -> Option<Places> {
        let question = (self.hand.rack(), wanted);
        let is_like = self.question.replace(question) == Some(question) && self.line.len() == plays;
        self.line.resize(plays, (Play::default(), [0; 64]));
        let mut differing = [0; 64];
        for (step, known) in (grid.plays() - plays..).zip(&mut self.line) {
            let (play, places) = grid.play(step);
            let disturbed = grid.disturbed(step..step + 1);
            if is_like && (known.0 != play || places & differing[play.lane.id()] != 0) {
                for (lane, places) in differing.iter_mut().enumerate() {
                    *places |= known.1[lane] | disturbed[lane];
                }
            }
            *known = (play, disturbed);
        }
        // A play whose first square is now filled would be read as lying further on.
        let stands = |play: &Play| {
            differing[play.lane.id()] >> play.first() & 1 == 0 && grid.avoids(play, &differing)
        };
        let mut known = self.moves.iter().filter_map(|choice| choice.action.play());
        (is_like && known.all(stands)).then_some(differing)
    }
}
