//! Which tiles of a play are its player's own, so that it can be laid again on a corrected board.

use std::fmt::{self, Display};

use super::game_state::Crossword;
use super::square::Lane;
use crate::common::{Direction, IllegalMove, Move, Square, Tiles};
use crate::error::Error;

/// A play, written with the letters that it went through in parentheses: `E3 JAVE(MI)N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    start: Square,
    direction: Direction,
    word: Tiles,
    /// A bit for each tile of the word that came from the rack. At least one did.
    own: u32,
}

impl Placement {
    fn new(action: &Move, is_own: impl Fn(Lane, usize, usize) -> bool) -> Option<Self> {
        let Move::Play { start, direction, word } = action.clone() else { return None };
        let (lane, first) = Lane::through(start, direction);
        let own = (0..word.len()).filter(|&nth| is_own(lane, first + nth, nth));
        let own = own.fold(0, |own, nth| own | 1 << nth);
        (own != 0).then_some(Self { start, direction, word, own })
    }

    /// Each tile that it puts down, with its square.
    #[cfg(test)]
    pub fn tiles(&self) -> Vec<(Square, &str)> {
        let (lane, first) = Lane::through(self.start, self.direction);
        let own = self.word.labels().enumerate().filter(|(nth, _)| self.own >> nth & 1 == 1);
        own.map(|(nth, label)| (lane.square(first + nth), label)).collect()
    }

    /// How many tiles it puts down.
    pub fn tile_count(&self) -> u32 {
        self.own.count_ones()
    }
}

impl Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let written = self.word.labels().enumerate().map(|(nth, label)| {
            let tile = if label.chars().count() > 1 { format!("[{label}]") } else { label.into() };
            if self.own >> nth & 1 == 1 { tile } else { format!("({tile})") }
        });
        self.start.write_start(self.direction, f)?;
        write!(f, " {}", written.collect::<String>().replace(")(", ""))
    }
}

impl Crossword {
    /// The placement of a play that fits this board.
    pub fn placement(&self, action: &Move) -> Option<Placement> {
        Placement::new(action, |lane, place, _| self.position.board.get(lane, place).is_none())
    }

    /// Reads a placement as it displays. It need not fit this board.
    pub fn read_placement(&self, text: &str) -> Result<Placement, Error> {
        let refusal = || refusal!(BadMove, "placed tiles are written like E3 JAVE(L)IN");
        let (at, word) = text.split_once(' ').ok_or_else(refusal)?;
        let (action, mut own) = (self.read_dotted(at, word)?, Vec::new());
        for (part, is_own) in word.split(['(', ')']).zip([true, false].into_iter().cycle()) {
            let tiles = self.read_dotted(at, part)?.word().map_or(0, Tiles::len);
            own.extend(std::iter::repeat_n(is_own, tiles));
        }
        Placement::new(&action, |_, _, nth| own.get(nth) == Some(&true)).ok_or_else(refusal)
    }

    /// The play that puts the same tiles on the same squares of this board, whatever they now spell.
    /// The referee has yet to see it.
    pub fn lay_again(&self, placement: &Placement) -> Result<Move, IllegalMove> {
        let (board, rules) = (&self.position.board, &self.config.rules);
        let word = rules.tiles.own(&placement.word).ok_or(IllegalMove::OtherGame)?;
        let (lane, start) = Lane::through(placement.start, placement.direction);
        if !rules.layout.contains(placement.start) || start + word.len() > board.length(lane) {
            return Err(IllegalMove::OffBoard);
        }
        let own = placement.own << start;
        let [first, last] = [own.trailing_zeros(), own.ilog2()].map(|place| place as usize);
        let places = board.extent(lane, first).start..board.extent(lane, last).end;
        let tile = |place: usize| match own >> place & 1 {
            1 => Ok(word[place - start]),
            _ => board.get(lane, place).ok_or(IllegalMove::Gap(lane.square(place))),
        };
        let word = rules.tiles.named(&places.clone().map(tile).collect::<Result<Vec<_>, _>>()?);
        Ok(Move::Play { start: lane.square(places.start), direction: lane.direction(), word })
    }
}
