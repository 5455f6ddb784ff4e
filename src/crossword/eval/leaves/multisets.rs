//! Numbering the sets of a few tiles, so that a table can hold something for each.

use crate::crossword::tile::KINDS;
use crate::crossword::{MAX_RACK, Rack, Rules, Tile};

/// The largest sets that have a term, in trained values and in a table from elsewhere.
const USUAL_TILES: usize = 5;
pub const MOST_TILES: usize = 6;
const MOST_TERMS: usize = 600_000;

/// Numbers the sets of up to `order` tiles, the smaller sets first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multisets {
    pub order: usize,
    /// What a tile adds to the number, by how many sorted tiles come before it.
    steps: [[u32; KINDS]; MAX_RACK + 1],
    /// The first number of each size.
    starts: [usize; MOST_TILES + 2],
}

impl Multisets {
    pub fn new(kinds: usize, order: usize) -> Self {
        let choose = |n: usize, k: usize| (0..k).fold(1, |c, i| c * n.saturating_sub(i) / (i + 1));
        let starts =
            std::array::from_fn(
                |size| if size == 0 { 0 } else { choose(kinds + size - 1, size - 1) },
            );
        let mut steps = [[0; KINDS]; MAX_RACK + 1];
        for (before, steps) in steps.iter_mut().enumerate().take(order) {
            for (kind, step) in steps.iter_mut().enumerate().take(kinds) {
                *step = (starts[before + 1] - starts[before] + choose(kind + before, before + 1))
                    as u32;
            }
        }
        Self { order, steps, starts }
    }

    /// As many as these rules need and the size of a file allows.
    pub fn for_rules(rules: &Rules) -> Self {
        let of_order = |order| Self::new(rules.tiles.kinds().count(), order);
        let orders = (2..=USUAL_TILES.min(rules.rack - 1)).rev();
        orders.map(of_order).find(|sets| sets.len() <= MOST_TERMS).unwrap_or_else(|| of_order(1))
    }

    pub fn len(&self) -> usize {
        self.starts[self.order + 1]
    }

    pub fn number(&self, sorted: &[Tile]) -> usize {
        invariant!(sorted.len() <= self.order && sorted.is_sorted());
        sorted.iter().zip(&self.steps).map(|(tile, steps)| steps[tile.kind()] as usize).sum()
    }

    /// Numbers each set of the rack's slots. Sets of more than `order` tiles get meaningless numbers.
    #[inline(always)]
    pub fn number_each(&self, rack: &Rack, numbers: &mut [i32]) {
        numbers[0] = 0;
        for (slot, tile) in rack.iter().enumerate() {
            let steps: [u32; MAX_RACK + 1] = std::array::from_fn(|n| self.steps[n][tile.kind()]);
            let (without, with) = numbers.split_at_mut(1 << slot);
            for (set, (with, without)) in with.iter_mut().zip(without).enumerate() {
                *with = *without + steps[SIZES[set % SIZES.len()] as usize] as i32;
            }
        }
    }

    /// Every set of one size, in order of tiles.
    pub fn of_size(&self, size: usize, rules: &Rules) -> Vec<Rack> {
        let grow = |set: Rack| {
            let later = rules.tiles.kinds().filter(move |tile| set.last() <= Some(tile));
            later.map(move |tile| set.with(&[tile]))
        };
        (0..size).fold(vec![Rack::default()], |sets, _| sets.into_iter().flat_map(grow).collect())
    }
}

/// How many slots each set has. A table, since counting bits is slow on the oldest processors.
pub static SIZES: [u8; 1 << MAX_RACK] = {
    let mut sizes = [0; 1 << MAX_RACK];
    let mut set = 0usize;
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};
