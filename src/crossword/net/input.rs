//! What the network reads: the lanes of the board after a move, and some features of the move.

use crate::crossword::rules::Rules;

/// How many numbers describe a square.
pub const PLANES: usize = 16;
/// A plane is stored as a byte, in which this stands for 1.
pub const PLANE_PARTS: f32 = 64.0;
/// In place of a lane's number, marks a lane in which no play can be made.
pub const CLOSED: u16 = u16::MAX;
/// Each size of bag below this has a feature of its own.
pub const SMALL_BAGS: usize = 9;

/// How many numbers describe a kind of tile, and how many the rules.
pub const TRAITS: usize = 10;
pub const RULE_FEATURES: usize = 5;

/// What a network is told of the tiles. Its number is the version of the network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// Each kind of tile has features of its own, so the network serves one set of tiles.
    Letters = 1,
    /// Tiles are told by their traits, so the network can serve any.
    Traits = 2,
}

impl Inputs {
    pub const LATEST: Self = Self::Traits;

    pub const fn version(self) -> u32 {
        self as u32
    }

    pub fn of_version(version: u32) -> Option<Self> {
        [Self::Letters, Self::Traits].into_iter().find(|inputs| inputs.version() == version)
    }

    /// Those of the leave and of the unseen tiles, one for each small bag, and the rest.
    pub fn feature_count(self, rules: &Rules) -> usize {
        let of_tiles = match self {
            Self::Letters => 2 * rules.tiles.kinds().count(),
            Self::Traits => 2 * TRAITS + RULE_FEATURES,
        };
        of_tiles + SMALL_BAGS + 28
    }
}
