//! A player's tiles, and the ways to pick some of them.

use std::ops::Deref;

use super::Tile;
use crate::bits;

pub const MAX_RACK: usize = 10;

/// Some of a rack's tiles, as a bit for each slot. Of equal tiles, the lowest slots are picked.
pub type RackMask = u16;

/// Up to [`MAX_RACK`] tiles, sorted, so blanks come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rack {
    len: u8,
    tiles: [Tile; MAX_RACK],
}

impl Rack {
    pub fn add(&mut self, tile: Tile) {
        let (tile, mut at) = (tile.unplayed(), self.len());
        while at > 0 && self.tiles[at - 1] > tile {
            self.tiles[at] = self.tiles[at - 1];
            at -= 1;
        }
        self.tiles[at] = tile;
        self.len += 1;
    }

    pub fn with(mut self, tiles: &[Tile]) -> Self {
        self.extend(tiles.iter().copied());
        self
    }

    /// What is left after taking those of these tiles that are here.
    pub fn without(mut self, tiles: &[Tile]) -> Self {
        for &tile in tiles {
            self.remove(tile);
        }
        self
    }

    /// Whether the tile was there to remove.
    pub fn remove(&mut self, tile: Tile) -> bool {
        let Some(at) = self.iter().position(|&held| held == tile.unplayed()) else { return false };
        self.tiles.copy_within(at + 1.., at);
        self.tiles[MAX_RACK - 1] = Tile::default();
        self.len -= 1;
        true
    }

    pub fn blanks(&self) -> usize {
        self.iter().take_while(|tile| tile.is_blank()).count()
    }

    /// A different number for each rack.
    pub fn code(&self) -> u64 {
        self.iter().fold(1, |code, tile| code << 6 | tile.kind() as u64)
    }

    /// The mask of all its tiles.
    pub fn whole(&self) -> RackMask {
        (1 << self.len) - 1
    }

    /// The tiles in the slots of `pick`.
    pub fn picked(&self, pick: RackMask) -> Self {
        invariant!(pick & !self.whole() == 0);
        let mut rack = Self { len: pick.count_ones() as u8, ..Self::default() };
        for (tile, slot) in rack.tiles.iter_mut().zip(bits::ones(pick)) {
            *tile = self.tiles[slot];
        }
        rack
    }

    /// What is left once these tiles are played.
    pub fn leave(&self, pick: RackMask) -> Self {
        self.picked(self.whole() & !pick)
    }

    /// The slots of these tiles, or the first tile that the rack lacks.
    pub fn pick(&self, tiles: &[Tile]) -> Result<RackMask, Tile> {
        tiles.iter().try_fold(0, |pick: RackMask, tile| {
            let slot = bits::ones(self.whole() & !pick).find(|&s| self.tiles[s] == tile.unplayed());
            slot.map(|slot| pick | 1 << slot).ok_or(tile.unplayed())
        })
    }

    /// The slots that hold the same tile as the one before.
    pub fn repeats(&self) -> RackMask {
        (1..self.len())
            .fold(0, |bits, slot| bits | RackMask::from(self[slot] == self[slot - 1]) << slot)
    }

    /// Each different choice of tiles once, the empty one included.
    pub fn picks(&self) -> impl Iterator<Item = RackMask> + use<> {
        let repeats = self.repeats();
        (0..=self.whole()).filter(move |&pick| (pick & repeats) >> 1 & !pick == 0)
    }
}

impl Deref for Rack {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.tiles[..self.len as usize]
    }
}

impl Extend<Tile> for Rack {
    fn extend<I: IntoIterator<Item = Tile>>(&mut self, tiles: I) {
        tiles.into_iter().for_each(|tile| self.add(tile));
    }
}

impl From<&[Tile]> for Rack {
    fn from(tiles: &[Tile]) -> Self {
        Self::default().with(tiles)
    }
}
