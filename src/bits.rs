//! Walking the members of a bit set.

use std::ops::Range;

use bytemuck::Zeroable;

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The set of these places, which are fewer than 32.
#[inline(always)]
pub fn of(places: &Range<usize>) -> u32 {
    ((1 << places.len()) - 1) << places.start
}

/// Fewer than `N` bit sets, each with a label. Neither filling nor walking it has a branch that
/// depends on the bits.
#[derive(Clone, Copy, Zeroable)]
pub struct Sets<const N: usize> {
    sets: [u64; N],
    labels: [u16; N],
    count: usize,
}

impl<const N: usize> Sets<N> {
    /// Starts again with these sets and their labels.
    #[inline(always)]
    pub fn fill(&mut self, sets: impl Iterator<Item = (u16, u64)>) {
        let (mut len, mut count) = (0, 0);
        for (label, set) in sets {
            (self.labels[len % N], self.sets[len % N]) = (label, set);
            len += usize::from(set != 0);
            count += set.count_ones() as usize;
        }
        self.count = count;
    }

    /// How many members the sets have in all.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each member of each set, with the label of its set.
    #[inline(always)]
    pub fn members(&self) -> impl Iterator<Item = (u16, usize)> {
        let (mut at, mut set) = (0, self.sets[0]);
        (0..self.count).map(
            #[inline(always)]
            move |_| {
                let member = (self.labels[at % N], set.trailing_zeros() as usize);
                let (rest, next) = (set & set.wrapping_sub(1), self.sets[(at + 1) % N]);
                at += usize::from(rest == 0);
                set = std::hint::select_unpredictable(rest == 0, next, rest);
                member
            },
        )
    }
}
