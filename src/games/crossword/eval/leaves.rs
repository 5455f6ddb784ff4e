//! Leave values, and their file.
//!
//! A leave is worth the sum of a term for each different set of a few of its tiles: one for
//! the Q, one for the U, one for QU, and so on. That takes little room, lets rare leaves borrow
//! from common ones, and gives all the leaves of a rack in one pass.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use crate::files;
use crate::games::crossword::tile::KINDS;
use crate::games::crossword::{MAX_RACK, POINT, Rack, Rules, Tile};
use crate::lexicon::graph::DAMAGED;

const MAGIC: &[u8; 8] = b"CZLEAVES";
const VERSION: u32 = 1;
/// The largest sets that have a term, in trained values and in a table from elsewhere.
const USUAL_TILES: usize = 5;
const MOST_TILES: usize = 6;
const MOST_TERMS: usize = 600_000;
const MOST_WORTH: i32 = 300 * POINT;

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
    fn new(kinds: usize, order: usize) -> Self {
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
        sorted.iter().zip(&self.steps).map(|(tile, steps)| steps[tile.kind()] as usize).sum()
    }

    /// Numbers each set of the rack's slots. That of a set which is too large means nothing.
    #[inline]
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
static SIZES: [u8; 1 << MAX_RACK] = {
    let (mut sizes, mut set) = ([0; 1 << MAX_RACK], 0usize);
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaves {
    pub name: String,
    sets: Multisets,
    /// In hundredths of a point, by the number of their set. That of the empty set is 0.
    terms: Vec<i16>,
    /// The tiles and the size of rack that the values are for.
    fingerprint: u64,
    rack: u8,
}

impl Leaves {
    /// Every leave is worth nothing.
    pub fn blank(name: &str, rules: &Rules) -> Self {
        let sets = Multisets::for_rules(rules);
        let (terms, fingerprint) = (vec![0; sets.len()], rules.tiles.fingerprint());
        Self { name: name.into(), sets, terms, fingerprint, rack: rules.rack as u8 }
    }

    /// Terms that add up to the values of a table. A leave that it lacks is worth the sum of its parts.
    pub fn from_table(
        name: &str,
        mut table: Vec<(Rack, f64)>,
        rules: &Rules,
    ) -> Result<Self, String> {
        table.retain(|(leave, _)| (1..=MOST_TILES).contains(&leave.len()));
        table.sort_by_key(|(leave, _)| leave.len());
        let sets = Multisets::new(
            rules.tiles.kinds().count(),
            table.last().map_or(1, |(leave, _)| leave.len()),
        );
        let (terms, mut worths) = (vec![0; sets.len()], [0; 1 << MOST_TILES]);
        let mut leaves = Self { sets, terms, ..Self::blank(name, rules) };
        for (leave, points) in table {
            let (number, worth) =
                (leaves.sets.number(&leave), (points * f64::from(POINT)).round() as i32);
            leaves.terms[number] = 0;
            leaves.sum_each_pick(&leave, &mut worths[..1 << leave.len()]);
            let term = i16::try_from(worth.saturating_sub(worths[0]))
                .ok()
                .filter(|_| worth.saturating_abs() <= MOST_WORTH);
            leaves.terms[number] = term.ok_or_else(|| {
                format!(
                    "the value {points} of {} is too far from those of its parts",
                    rules.tiles.write(&leave)
                )
            })?;
        }
        Ok(leaves)
    }

    pub fn sets(&self) -> &Multisets {
        &self.sets
    }

    pub fn set_term(&mut self, sorted: &[Tile], points: f64) {
        if (1..=self.sets.order).contains(&sorted.len()) {
            self.terms[self.sets.number(sorted)] = (points * f64::from(POINT)).round() as i16;
        }
    }

    /// What a set of tiles adds to a leave, beyond what its parts do.
    pub fn term(&self, sorted: &[Tile]) -> i32 {
        if sorted.len() <= self.sets.order {
            self.terms[self.sets.number(sorted)].into()
        } else {
            0
        }
    }

    /// One leave's worth.
    pub fn of(&self, leave: &Rack) -> i32 {
        let sets = leave.picks().filter(|pick| pick.count_ones() as usize <= self.sets.order);
        let terms = sets.map(|pick| i32::from(self.terms[self.sets.number(&leave.picked(pick))]));
        terms.sum::<i32>().clamp(-MOST_WORTH, MOST_WORTH)
    }

    /// The worth of what each pick leaves.
    #[inline]
    pub fn of_each_pick(&self, rack: &Rack, worths: &mut [i32]) {
        self.sum_each_pick(rack, worths);
        worths.iter_mut().for_each(|worth| *worth = (*worth).clamp(-MOST_WORTH, MOST_WORTH));
    }

    #[inline]
    fn sum_each_pick(&self, rack: &Rack, worths: &mut [i32]) {
        self.sets.number_each(rack, worths);
        // A pick takes the lowest of equal tiles, so the sets that count hold the highest.
        let repeats = usize::from(rack.repeats());
        for (set, (term, &size)) in worths.iter_mut().zip(&SIZES).enumerate() {
            let counts = usize::from(size) <= self.sets.order && (!set & repeats) >> 1 & set == 0;
            *term = self.terms[if counts { *term as usize } else { 0 }].into();
        }
        add_subsets(worths);
        worths.reverse();
    }

    /// The file is a header, the terms, and a checksum, all little-endian.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(self.fingerprint.to_le_bytes());
        bytes.extend([self.rack, self.sets.order as u8]);
        bytes.extend(self.terms.iter().flat_map(|term| term.to_le_bytes()));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        out.write_all(&bytes)
    }

    /// Whether the bytes are a whole file, for whatever tiles.
    pub fn check(bytes: &[u8]) -> Result<(), String> {
        unwrap_file(bytes).map(drop)
    }

    pub fn read(name: &str, bytes: &[u8], rules: &Rules) -> Result<Self, String> {
        let (fingerprint, [rack, order], terms) = unwrap_file(bytes)?;
        if (fingerprint, usize::from(rack)) != (rules.tiles.fingerprint(), rules.rack) {
            return Err("its values are for other tiles, or another size of rack".into());
        }
        let sets = Multisets::new(rules.tiles.kinds().count(), usize::from(order).min(MOST_TILES));
        if terms.len() != 2 * sets.len() || terms[..2] != [0, 0] {
            return Err(DAMAGED.into());
        }
        let terms = terms.as_chunks().0.iter().map(|&term| i16::from_le_bytes(term)).collect();
        Ok(Self { name: name.into(), sets, terms, fingerprint, rack })
    }
}

/// The fingerprint, the size of rack and the order, and the terms.
fn unwrap_file(bytes: &[u8]) -> Result<(u64, [u8; 2], &[u8]), String> {
    let rest = bytes.strip_prefix(MAGIC).ok_or("not a leaves file of Cazique's")?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    files::check_version(u32::from_le_bytes(*version), VERSION)?;
    let (fingerprint, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let (sizes, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let (terms, sum) = rest.split_last_chunk().ok_or(DAMAGED)?;
    if xxh3_64(&bytes[..bytes.len() - sum.len()]) != u64::from_le_bytes(*sum) {
        return Err(DAMAGED.into());
    }
    Ok((u64::from_le_bytes(*fingerprint), *sizes, terms))
}

/// Replaces each set's value by the sum over its subsets.
#[inline]
fn add_subsets(values: &mut [i32]) {
    fn add_halves(values: &mut [i32], half: usize) {
        for block in values.chunks_exact_mut(2 * half) {
            let (without, with) = block.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| *with += *without);
        }
    }
    // With constant sizes the compiler unrolls the short rows.
    add_halves(values, 1);
    add_halves(values, 2);
    add_halves(values, 4);
    add_halves(values, 8);
    (4..values.len().ilog2()).for_each(|slot| add_halves(values, 1 << slot));
}
