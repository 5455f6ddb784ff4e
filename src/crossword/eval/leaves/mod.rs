//! Leave values.
//!
//! A leave is worth the sum of a term for each different set of a few of its tiles: one for
//! the Q, one for the U, one for QU, and so on. That takes little room, lets rare leaves borrow
//! from common ones, and gives all the leaves of a rack in one pass.

mod error;
mod file;
pub mod foreign;
mod guess;
mod multisets;

pub use multisets::Multisets;

use crate::crossword::{POINT, Rack, Rules, Tile};
use error::LeavesError;
use multisets::{MOST_TILES, SIZES};

const MOST_WORTH: i32 = 300 * POINT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaves {
    pub name: String,
    sets: Multisets,
    /// What each set of tiles adds, in hundredths of a point, by its number. The empty set adds 0.
    terms: Vec<i16>,
    /// The tiles and the size of rack that the values are for.
    fingerprint: u64,
    rack: u8,
}

impl Leaves {
    /// Every leave is worth nothing.
    pub fn blank(name: &str, rules: &Rules) -> Self {
        let sets = Multisets::for_rules(rules);
        let terms = vec![0; sets.len()];
        let fingerprint = rules.tiles.fingerprint();
        Self { name: name.into(), sets, terms, fingerprint, rack: rules.rack as u8 }
    }

    /// Terms that add up to the values of a table. A leave that it lacks is worth the sum of its parts.
    pub fn from_table(
        name: &str,
        mut table: Vec<(Rack, f64)>,
        rules: &Rules,
    ) -> Result<Self, LeavesError> {
        table.retain(|(leave, _)| (1..=MOST_TILES).contains(&leave.len()));
        table.sort_by_key(|(leave, _)| leave.len());
        let sets = Multisets::new(
            rules.tiles.kinds().count(),
            table.last().map_or(1, |(leave, _)| leave.len()),
        );
        let terms = vec![0; sets.len()];
        let mut leave_values = [0; 1 << MOST_TILES];
        let mut leaves = Self { sets, terms, ..Self::blank(name, rules) };
        for (leave, points) in table {
            let number = leaves.sets.number(&leave);
            let leave_value = (points * f64::from(POINT)).round() as i32;
            leaves.terms[number] = 0;
            leaves.sum_each_pick(&leave, &mut leave_values[..1 << leave.len()]);
            let term = i16::try_from(leave_value.saturating_sub(leave_values[0]))
                .ok()
                .filter(|_| leave_value.saturating_abs() <= MOST_WORTH);
            leaves.terms[number] = term
                .ok_or_else(|| LeavesError::Outlier { leave: rules.tiles.write(&leave), points })?;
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
    #[inline(always)]
    pub fn of_each_pick(&self, rack: &Rack, leave_values: &mut [i32]) {
        self.sum_each_pick(rack, leave_values);
        leave_values
            .iter_mut()
            .for_each(|leave_value| *leave_value = (*leave_value).clamp(-MOST_WORTH, MOST_WORTH));
    }

    #[inline(always)]
    fn sum_each_pick(&self, rack: &Rack, leave_values: &mut [i32]) {
        self.sets.number_each(rack, leave_values);
        // A pick takes the lowest of equal tiles, so the sets that count hold the highest.
        let repeats = usize::from(rack.repeats());
        for (set, (term, &size)) in leave_values.iter_mut().zip(&SIZES).enumerate() {
            let counts = usize::from(size) <= self.sets.order && (!set & repeats) >> 1 & set == 0;
            *term = self.terms[if counts { *term as usize } else { 0 }].into();
        }
        add_subsets(leave_values);
        leave_values.reverse();
    }
}

/// Replaces each set's value by the sum over its subsets.
#[inline(always)]
fn add_subsets(values: &mut [i32]) {
    #[inline(always)]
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
    for slot in 4..values.len().ilog2() {
        add_halves(values, 1 << slot);
    }
}
