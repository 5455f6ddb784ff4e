//! Where a key lies in a hash table.
//!
//! The keys of each length have a region of their own. Most look-ups are for short words, which
//! are few, so their regions stay in the processor's cache.

use bytemuck::{Pod, Zeroable};

use super::AnagramKey;

/// Room in each region for words that are added later.
const SPARE_WORDS: usize = 16;

/// By the length of a key: its region's first slot, and how many it has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Regions([[u32; 2]; AnagramKey::LENGTHS]);

impl Regions {
    /// For words whose keys have these lengths, if so many words of a length take so many `slots`.
    pub(super) fn new(
        lengths: impl Iterator<Item = usize>,
        slots: fn(usize, usize) -> usize,
    ) -> Self {
        let mut words = [SPARE_WORDS; AnagramKey::LENGTHS];
        lengths.for_each(|length| words[length % AnagramKey::LENGTHS] += 1);
        let mut end = 0;
        Self(std::array::from_fn(|length| {
            let size = slots(words[length], length) as u32;
            end += size;
            [end - size, size]
        }))
    }

    pub(super) fn slots(&self) -> usize {
        self.0.iter().map(|&[_, size]| size as usize).sum()
    }

    /// Whether more keys of these lengths would take at most a third of the slots of any region.
    pub(super) fn has_room_for(&self, lengths: impl Iterator<Item = usize>) -> bool {
        let needed = Self::new(lengths, |words, _| 3 * (words - SPARE_WORDS));
        needed.0.iter().zip(self.0).all(|(&[_, size], [_, room])| size <= room)
    }

    /// It takes only the key's 32 highest bits, since WebAssembly has no wide multiplication.
    #[inline(always)]
    pub(super) fn slot(&self, key: AnagramKey) -> usize {
        let [first, size] = self.0[key.length()].map(u64::from);
        (first + (((key.0 >> 32) * size) >> 32)) as usize
    }
}
