//! What a player can do in a turn.

use std::cmp::Ordering;

use super::{Lane, MAX_RACK, Rack, RackMask, Tile};

/// One point of score, in the hundredths that equity is counted in.
pub const POINT: i32 = 100;

/// Tiles put on the empty squares of one lane, from `first` on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play {
    len: u8,
    pub lane: Lane,
    first: u8,
    tiles: [Tile; MAX_RACK],
}

/// Compares field by field, but as one number, which is quicker.
impl Ord for Play {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let number = |play: &Self| {
            let mut bytes = [0; 16];
            bytes[..3].copy_from_slice(&[play.len, play.lane.0, play.first]);
            bytes[3..3 + MAX_RACK].copy_from_slice(&play.tiles.map(|tile| tile.0));
            u128::from_be_bytes(bytes)
        };
        number(self).cmp(&number(other))
    }
}

impl PartialOrd for Play {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Play {
    #[inline]
    pub fn new(lane: Lane, first: usize, tiles: &[Tile]) -> Self {
        let mut play = Self { len: tiles.len() as u8, lane, first: first as u8, ..Self::default() };
        play.tiles[..tiles.len()].copy_from_slice(tiles);
        play
    }

    /// Room for so many tiles, in no place yet.
    #[inline]
    pub fn of_length(len: usize) -> Self {
        Self { len: len as u8, ..Self::default() }
    }

    /// The same tiles elsewhere.
    #[inline]
    pub fn moved(self, lane: Lane, first: usize) -> Self {
        Self { lane, first: first as u8, ..self }
    }

    #[inline]
    pub fn push(&mut self, tile: Tile) {
        invariant!(tile != Tile::BLANK, "a blank on the board stands for a letter");
        self.tiles[usize::from(self.len)] = tile;
        self.len += 1;
    }

    /// The place of the first tile in the lane.
    pub fn first(&self) -> usize {
        self.first.into()
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.len.into()]
    }

    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles[..self.len.into()]
    }
}

/// Of moves with equal equity, the greater ranks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Pass,
    Exchange(Rack),
    Play(Play),
}

impl Action {
    pub fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    /// How many tiles it puts on the board.
    pub fn placed(&self) -> usize {
        self.play().map_or(0, |play| play.tiles().len())
    }

    /// The tiles that leave the rack.
    pub fn tiles(&self) -> &[Tile] {
        match self {
            Self::Pass => &[],
            Self::Exchange(tiles) => tiles,
            Self::Play(play) => play.tiles(),
        }
    }
}

/// A move with its static value. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove {
    /// The score plus the worth of the tiles kept.
    pub equity: i32,
    pub score: i32,
    pub action: Action,
    /// The slots of the rack whose tiles it uses.
    pub pick: RackMask,
}

impl ScoredMove {
    /// A number of 96 bits that is no less for a better move.
    #[inline]
    pub fn rough_order(&self) -> u128 {
        let (score, equity) = (self.score.clamp(0, 0xFFFF) as u64, self.equity as u32 ^ 1 << 31);
        let play = self.action.play().filter(|_| score < 0xFFFF).map_or(0, |play| {
            let place =
                u64::from(play.len) << 12 | u64::from(play.lane.0) << 6 | u64::from(play.first);
            play.tiles[..4].iter().fold(place, |all, tile| all << 8 | u64::from(tile.0))
        });
        u128::from(equity) << 64 | u128::from(score << 48 | play)
    }

    pub fn leave_value(&self) -> i32 {
        self.equity - self.score * POINT
    }
}
