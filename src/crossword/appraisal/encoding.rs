//! The network's inputs for some moves in one position.

use ahash::AHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::features::Subject;
use super::lane::{self, Hook, Unseen};
use crate::crossword::movegen::{Grid, MoveGenerator};
use crate::crossword::net::{CLOSED, NetInput, PLANES, feature_count};
use crate::crossword::{Lane, ScoredMove, State};

/// The lanes that have been read.
#[derive(Default)]
struct Lanes {
    planes: Vec<u8>,
    numbers: AHashMap<u64, u16>,
    hooks: Vec<SmallVec<[Hook; 6]>>,
}

impl Lanes {
    /// The lane's number, and the place of its hooks.
    fn read(&mut self, grid: &Grid, lane: Lane, unseen: &mut Unseen) -> (u16, Option<usize>) {
        if grid.anchors(lane) == 0 {
            return (CLOSED, None);
        }
        let planes = &mut [[0; PLANES]; 32][..grid.board().size()];
        self.hooks.push(lane::read(grid, lane, unseen, planes));
        let planes = planes.as_flattened();
        let next = self.numbers.len() as u16;
        let number = *self.numbers.entry(xxh3_64(planes)).or_insert(next);
        if number == next {
            self.planes.extend(planes);
        }
        (number, Some(self.hooks.len() - 1))
    }
}

/// Of the racks in `state`, only the mover's is looked at while the bag has tiles.
pub fn encode(generator: &mut MoveGenerator, state: &State, moves: &[ScoredMove]) -> NetInput {
    let config = generator.config();
    let mut pool = generator.config().rules.tiles.all.clone();
    for tile in
        generator.grid().board().tiles().map(|(_, tile)| tile).chain(state.rack().iter().copied())
    {
        pool.remove(tile);
    }
    let unseen = &mut Unseen::new(config, pool, state.held[state.waiter()]);
    let size = config.rules.size;
    let mut lanes = Lanes::default();
    let mut untouched = [None; 64];
    let mut input =
        NetInput { size, feature_count: feature_count(&config.rules), ..NetInput::default() };
    for choice in moves {
        generator.push(choice.action.play());
        let grid = generator.grid();
        let changed = choice.action.play().map_or(0, |_| grid.last_changed());
        let read = |lane: Lane| match changed & lane.bit() {
            0 => *untouched[lane.id()].get_or_insert_with(|| lanes.read(grid, lane, unseen)),
            _ => lanes.read(grid, lane, unseen),
        };
        let read: SmallVec<[_; 64]> = Lane::all(size).map(read).collect();
        input.lanes_of.extend(read.iter().map(|&(number, _)| number));
        let hooks = read.iter().filter_map(|&(_, hooks)| hooks).flat_map(|at| &lanes.hooks[at]);
        Subject { generator, state, unseen, choice }.describe(hooks, &mut input.features);
        generator.pop();
    }
    NetInput { lanes: lanes.planes, ..input }
}
