//! The tiles on the board, kept by row and by column.

use std::ops::Range;

use super::{Lane, Play, Rules, Square, Tile};
use crate::bits;
use crate::lexicon::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// By lane and place, so each tile is there twice: in its row and in its column.
    tiles: [[Tile; 32]; 64],
    filled: [u32; 64],
    /// By lane, the places that are on the board. Unless that is square, some lanes have none.
    squares: [u32; 64],
}

impl Board {
    pub fn new(rules: &Rules) -> Self {
        let (rows, columns) = rules.layout.shape();
        Self::of_shape(rows, columns)
    }

    pub fn of_shape(rows: usize, columns: usize) -> Self {
        let mut squares = [0; 64];
        (0..rows).for_each(|row| squares[Lane::row(row).id()] = (1 << columns) - 1);
        (0..columns).for_each(|column| squares[Lane::column(column).id()] = (1 << rows) - 1);
        Self { rows, columns, tiles: [[Tile::default(); 32]; 64], filled: [0; 64], squares }
    }

    /// How many rows and columns it has.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// Its longer side.
    pub fn size(&self) -> usize {
        self.rows.max(self.columns)
    }

    /// A bit for each place that a lane has.
    #[inline]
    pub fn squares(&self, lane: Lane) -> u32 {
        self.squares[lane.id()]
    }

    /// How many places a lane has.
    #[inline]
    pub fn length(&self, lane: Lane) -> usize {
        self.squares(lane).trailing_ones() as usize
    }

    pub fn is_empty(&self) -> bool {
        self.filled[..self.rows].iter().all(|&row| row == 0)
    }

    /// A bit for each place in the lane that holds a tile.
    #[inline]
    pub fn filled(&self, lane: Lane) -> u32 {
        self.filled[lane.id()]
    }

    #[inline]
    pub fn vacant(&self, lane: Lane) -> u32 {
        !self.filled(lane) & self.squares(lane)
    }

    /// The places in the lane that have a tile beside them in a neighbouring lane.
    #[inline]
    pub fn crossed(&self, lane: Lane) -> u32 {
        // The ids on either side of the rows and of the columns belong to no lane, and stay empty.
        self.filled[(lane.id() + 1) % 64] | self.filled[(lane.id() + 63) % 64]
    }

    pub fn get(&self, lane: Lane, place: usize) -> Option<Tile> {
        (self.filled(lane) >> place & 1 == 1).then(|| self.tiles[lane.id()][place])
    }

    /// A lane's tiles by place, with blanks where it is empty.
    #[inline]
    pub fn lane(&self, lane: Lane) -> &[Tile; 32] {
        &self.tiles[lane.id()]
    }

    /// The tiles on places that are all filled.
    #[inline]
    pub fn run(&self, lane: Lane, places: Range<usize>) -> &[Tile] {
        &self.tiles[lane.id()][places]
    }

    pub fn word(&self, lane: Lane, places: Range<usize>) -> Word {
        self.run(lane, places).iter().map(|tile| tile.letter()).collect()
    }

    /// This place and the tiles that touch it on either side.
    #[inline]
    pub fn extent(&self, lane: Lane, place: usize) -> Range<usize> {
        let filled = u64::from(self.filled(lane));
        let before = (filled << 1 << (63 - place)).leading_ones() as usize;
        place - before..place + 1 + (filled >> (place + 1)).trailing_ones() as usize
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        (0..self.rows).map(Lane::row).flat_map(move |row| {
            bits::ones(self.filled(row)).map(move |at| (row.square(at), self.tiles[row.id()][at]))
        })
    }

    /// Where the tiles of a play would land.
    #[inline]
    pub fn places(&self, play: &Play) -> u32 {
        let onward = self.vacant(play.lane) >> play.first() << play.first();
        onward ^ play.tiles().iter().fold(onward, |rest, _| rest & rest.wrapping_sub(1))
    }

    /// The places of the word that a play makes along its lane, and that lane's tiles with the play's
    /// among them. Blanks follow, so that a word can be copied in one step.
    #[inline(always)]
    pub fn main_word(&self, play: &Play) -> (Range<usize>, [Tile; 64]) {
        let (lane, places) = (play.lane, self.places(play));
        let start = self.extent(lane, play.first()).start;
        let end = self.extent(lane, (places | 1 << play.first()).ilog2() as usize).end;
        let mut tiles = [Tile::BLANK; 64];
        tiles[..32].copy_from_slice(self.lane(lane));
        bits::ones(places).zip(play.tiles()).for_each(|(place, &tile)| tiles[place] = tile);
        (start..end, tiles)
    }

    pub fn set(&mut self, lane: Lane, place: usize, tile: Option<Tile>) {
        for (lane, place) in [(lane, place), (lane.crossing(place), lane.number())] {
            self.tiles[lane.id()][place] = tile.unwrap_or_default();
            let filled = &mut self.filled[lane.id()];
            *filled = *filled & !(1 << place) | u32::from(tile.is_some()) << place;
        }
    }

    /// Puts a play down, and returns its places.
    pub fn place(&mut self, play: &Play) -> u32 {
        let places = self.places(play);
        invariant!(places.count_ones() as usize == play.tiles().len(), "it runs off the board");
        for (place, &tile) in bits::ones(places).zip(play.tiles()) {
            self.set(play.lane, place, Some(tile));
        }
        places
    }
}
