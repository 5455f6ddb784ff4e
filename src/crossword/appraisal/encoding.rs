//! The network's inputs for some moves in one position.

use ahash::AHashMap;
use bytemuck::Zeroable;
use xxhash_rust::xxh3::xxh3_64;

use super::features::Features;
use super::lane::{Hook, LaneReading};
use super::unseen::Unseen;
use crate::crossword::movegen::{Grid, MoveGenerator};
use crate::crossword::net::{CLOSED, Inputs, NetInput, PLANES};
use crate::crossword::{Lane, ScoredMove, State};
use crate::{bits, random};

/// From this many moves on, it pays to find each leave's plays once for all the moves that keep it.
const WORTH_SHARING: usize = 12;

/// One version of a lane: its number in the input, and where its hooks are.
#[derive(Clone, Copy)]
struct Version {
    number: u16,
    hooks: (u32, u32),
}

/// The versions of the lanes that have been read.
#[derive(Default)]
struct Lanes {
    planes: Vec<u8>,
    hooks: Vec<Hook>,
    /// The number of each version, by the hash of its planes.
    numbers: AHashMap<u64, u16>,
}

impl Lanes {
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

/// Stands for all that the network can see of these places of a lane.
fn key_of(grid: &Grid, lane: Lane, places: u32) -> u64 {
    let board = grid.board();
    let first =
        u64::from(places) << 32 | u64::from(board.crossed(lane) & board.vacant(lane) & places);
    bits::ones(places).fold(random::mix(first) ^ lane.bit(), |key, place| {
        let empty =
            || grid.allowed(lane, place).0 ^ random::mix(grid.cross(lane, place).points as u64);
        random::mix(key ^ board.get(lane, place).map_or_else(empty, |tile| tile.0.into()))
    })
}

/// Of the racks in `state`, only the mover's is looked at while the bag has tiles.
pub fn encode(
    generator: &mut MoveGenerator,
    state: &State,
    moves: &[ScoredMove],
    inputs: Inputs,
) -> NetInput {
    let config = generator.config();
    let (size, feature_count) = (config.rules.size, inputs.feature_count(&config.rules));
    let mut pool = config.rules.tiles.all.clone();
    let grid = generator.grid();
    for tile in grid.board().tiles().map(|(_, tile)| tile).chain(state.rack().iter().copied()) {
        pool.remove(tile);
    }
    let mut unseen = Unseen::new(config, pool, state.held(state.waiter()));
    let features = Features::new(config, state, &unseen, inputs);

    let mut lanes = Lanes::default();
    lanes.planes.reserve((2 * size + 6 * moves.len()) * size * PLANES);
    lanes.numbers.reserve(2 * size + 6 * moves.len());
    let mut readings = vec![LaneReading::zeroed(); 2 * size];
    let mut before = Vec::new();
    for (lane, reading) in Lane::all(size).zip(&mut readings) {
        reading.update(grid, lane, (1 << size) - 1, &mut unseen);
        before.push(lanes.add(reading, grid, lane));
    }

    let is_shared = moves.len() >= WORTH_SHARING && state.bag > 0 && features.has_next_turn();
    if is_shared {
        generator.share_replies(state.mover);
    }
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order.sort_by_key(|&index| moves[index].pick);
    let mut input = NetInput {
        size,
        lanes: Vec::new(),
        lanes_of: vec![CLOSED; 2 * size * moves.len()],
        feature_count,
        features: vec![0.0; feature_count * moves.len()],
    };
    // Moves that put the same tile on a square change the lane across it in the same way.
    let mut known = AHashMap::with_capacity(8 * moves.len());
    let mut after = before.clone();
    for index in order {
        let choice = &moves[index];
        generator.push(choice.action.play());
        after.copy_from_slice(&before);
        if choice.action.play().is_some() {
            let grid = generator.grid();
            let disturbed = grid.last_disturbed();
            for lane in bits::ones(grid.last_changed()).map(Lane::of_id) {
                let at = lane.number() + usize::from(lane.is_down()) * size;
                let places = disturbed[lane.id()];
                after[at] = *known.entry(key_of(grid, lane, places)).or_insert_with(|| {
                    let mut reading = readings[at];
                    reading.update(grid, lane, places, &mut unseen);
                    lanes.add(&reading, grid, lane)
                });
            }
        }
        for (number, version) in input.lanes_of[2 * size * index..].iter_mut().zip(&after) {
            *number = version.number;
        }
        let hooks = after
            .iter()
            .map(|&Version { hooks: (start, end), .. }| &lanes.hooks[start as usize..end as usize]);
        let row = &mut input.features[feature_count * index..][..feature_count];
        features.describe(generator, choice, &unseen, hooks, row);
        generator.pop();
    }
    if is_shared {
        generator.stop_sharing();
    }
    NetInput { lanes: lanes.planes, ..input }
}
