//! The rows and columns of a board as the network reads them, kept up as tiles land.
//!
//! The boards of one search differ from its first in few squares, and in the same ways again and
//! again. So each version of a lane is read once, and only on the squares that differ.

use ahash::AHashMap;
use bytemuck::Zeroable;
use xxhash_rust::xxh3::xxh3_64;

use super::lane::{Hook, LaneReading};
use super::unseen::Unseen;
use crate::crossword::Lane;
use crate::crossword::movegen::Grid;
use crate::crossword::net::{CLOSED, PLANES};
use crate::{bits, random};

/// One version of a lane: the number of its planes, and where its hooks are.
#[derive(Clone, Copy)]
struct Version {
    number: u16,
    hooks: (u32, u32),
}

#[derive(Clone, Default)]
struct Versions {
    /// Each different lane once, by square and plane.
    planes: Vec<u8>,
    hooks: Vec<Hook>,
    /// The number of each, by the hash of its planes.
    numbers: AHashMap<u64, u16>,
}

impl Versions {
    fn add(&mut self, reading: &LaneReading, grid: &Grid, lane: Lane) -> Version {
        if grid.anchors(lane) == 0 {
            return Version { number: CLOSED, hooks: (0, 0) };
        }
        let planes = reading.planes[..grid.board().size()].as_flattened();
        let next = self.numbers.len() as u16;
        let number = *self.numbers.entry(xxh3_64(planes)).or_insert(next);
        if number == next {
            self.planes.extend_from_slice(planes);
        }
        let start = self.hooks.len() as u32;
        self.hooks.extend(reading.hooks());
        Version { number, hooks: (start, self.hooks.len() as u32) }
    }
}

#[derive(Clone)]
pub struct Lanes<'k> {
    /// Every board is read as if these tiles were still unseen.
    unseen: Unseen<'k>,
    /// How many plays led to the first board, and its lanes.
    plays: usize,
    first: Vec<(LaneReading, Version)>,
    versions: Versions,
    /// By [`key_of`] its difference from the first board.
    known: AHashMap<u64, Version>,
    /// The lanes of the board that was read last.
    current: Vec<Version>,
}

impl<'k> Lanes<'k> {
    pub fn new(grid: &Grid, mut unseen: Unseen<'k>) -> Self {
        let (size, mut versions) = (grid.board().size(), Versions::default());
        versions.planes.reserve(16 * size * size * PLANES);
        let mut first =
            vec![(LaneReading::zeroed(), Version { number: 0, hooks: (0, 0) }); 2 * size];
        for (lane, (reading, version)) in Lane::all(size).zip(&mut first) {
            reading.update(grid, lane, (1 << size) - 1, &mut unseen);
            *version = versions.add(reading, grid, lane);
        }
        let (plays, known) = (grid.plays(), AHashMap::with_capacity(16 * size));
        Self { unseen, plays, first, versions, known, current: Vec::new() }
    }

    /// Reads a board that has come from the first by more plays.
    pub fn read(&mut self, grid: &Grid) {
        let disturbed = grid.disturbed(self.plays..grid.plays());
        let Self { unseen, first, versions, known, current, .. } = self;
        let lanes = Lane::all(grid.board().size()).zip(&*first);
        current.clear();
        current.extend(lanes.map(|(lane, (reading, version))| match disturbed[lane.id()] {
            0 => *version,
            places => *known.entry(key_of(grid, lane, places)).or_insert_with(|| {
                let mut reading = *reading;
                reading.update(grid, lane, places, unseen);
                versions.add(&reading, grid, lane)
            }),
        }));
    }

    /// How many versions it remembers, beside those of the first board.
    pub fn remembered(&self) -> usize {
        self.known.len()
    }

    /// Forgets them, and returns how many different lanes are left.
    pub fn forget(&mut self) -> usize {
        let open = self.first.iter().map(|(_, version)| version).filter(|v| v.number != CLOSED);
        let (lanes, hooks) = open.fold((0, 0), |(lanes, hooks), version| {
            (lanes.max(version.number + 1), hooks.max(version.hooks.1))
        });
        self.known.clear();
        self.versions.numbers.retain(|_, number| *number < lanes);
        self.versions.planes.truncate(usize::from(lanes) * self.first.len() / 2 * PLANES);
        self.versions.hooks.truncate(hooks as usize);
        lanes.into()
    }

    pub fn unseen(&self) -> &Unseen<'k> {
        &self.unseen
    }

    /// Each different lane so far, by square and plane.
    pub fn planes(&self) -> &[u8] {
        &self.versions.planes
    }

    /// Where among those each row and each column of the last board is.
    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.current.iter().map(|version| version.number)
    }

    /// The hooks of the last board, lane by lane.
    pub fn hooks(&self) -> impl Iterator<Item = &[Hook]> {
        let hooks = |version: &Version| version.hooks.0 as usize..version.hooks.1 as usize;
        self.current.iter().map(move |version| &self.versions.hooks[hooks(version)])
    }
}

/// Stands for all that the network can see of these places of a lane.
fn key_of(grid: &Grid, lane: Lane, places: u32) -> u64 {
    let board = grid.board();
    let first =
        u64::from(places) << 32 | u64::from(board.crossed(lane) & board.vacant(lane) & places);
    bits::ones(places).fold(random::mix(random::mix(first) ^ lane.bit()), |key, place| {
        let empty =
            || grid.allowed(lane, place).0 ^ random::mix(grid.cross(lane, place).points as u64);
        random::mix(key ^ board.get(lane, place).map_or_else(empty, |tile| tile.0.into()))
    })
}
