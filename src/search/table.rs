//! The hash table, which all threads share without locks.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// What one search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub value: i32,
    /// Whether the true value is at least, and at most, `value`.
    pub at_least: bool,
    pub at_most: bool,
    /// Whether that holds at every depth.
    pub proven: bool,
    pub depth: u8,
    /// The logarithm of the nodes it took. The cheaper of two entries makes room.
    pub effort: u8,
    pub best: u128,
}

impl Entry {
    /// Whether it says if the value reaches `need`.
    pub fn decides(&self, need: i32) -> bool {
        if self.value >= need { self.at_least } else { self.at_most }
    }
}

/// The first word is the key mixed with the other three, so a torn write matches no key.
type Slot = [AtomicU64; 4];

/// Two slots share a line of the processor's cache, and this many words a page of memory.
const BUCKET_WORDS: usize = 8;
const PAGE_WORDS: usize = 512;
/// The first entries go into one part in so many of the table, until it holds one for every second
/// bucket. Spread over all of it, each entry of a short search would wait for a fresh page.
const PARTS: usize = 32;
/// One of those entries in so many is counted, since every thread reads the count at every node.
const COUNTED: usize = 16;

pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The first word that starts a page.
    start: usize,
    /// Whether each page has been written. Reading a fresh one would make the system map it twice,
    /// and interrupt every thread the second time.
    is_written: Box<[AtomicBool]>,
    /// About how many entries have been put in that first part.
    early: AtomicUsize,
    /// Keys of the moves that threads are searching now, so that others can try something else.
    busy: Box<[AtomicU64; 1024]>,
}

impl TranspositionTable {
    /// It is smaller if there is not that much memory.
    pub fn new(megabytes: usize) -> Self {
        let pages = megabytes.saturating_mul(1 << 20) / size_of::<[AtomicU64; PAGE_WORDS]>();
        let counts = std::iter::successors(Some(pages), |pages| Some(pages / 2));
        let allocate = |pages: usize| bytemuck::try_zeroed_slice_box((pages + 1) * PAGE_WORDS).ok();
        let words = counts.take_while(|&pages| pages > 0).find_map(allocate);
        let words: Box<[AtomicU64]> =
            words.unwrap_or_else(|| bytemuck::zeroed_slice_box(2 * PAGE_WORDS));
        Self {
            start: (words.as_ptr().addr() / size_of::<AtomicU64>()).wrapping_neg() % PAGE_WORDS,
            is_written: bytemuck::zeroed_slice_box(words.len() / PAGE_WORDS - 1),
            words,
            early: AtomicUsize::new(0),
            busy: bytemuck::zeroed_box(),
        }
    }

    /// The buckets of the first part, and of the whole table once that is in use.
    fn sizes(&self) -> (usize, Option<usize>) {
        let all = self.is_written.len() * (PAGE_WORDS / BUCKET_WORDS);
        (all / PARTS, (self.early.load(Relaxed) >= all / PARTS / 2).then_some(all))
    }

    /// A key's two slots among so many buckets, and whether their page has been written.
    fn bucket(&self, key: u64, buckets: usize) -> (&[Slot], &AtomicBool) {
        let at = ((u128::from(key) * buckets as u128) >> 64) as usize * BUCKET_WORDS;
        (
            self.words[self.start + at..][..BUCKET_WORDS].as_chunks().0,
            &self.is_written[at / PAGE_WORDS],
        )
    }

    /// Marks a move as being searched, unless it is already.
    pub(super) fn claim(&self, key: u64) -> bool {
        self.busy[key as usize % self.busy.len()].swap(key, Relaxed) != key
    }

    pub(super) fn release(&self, key: u64) {
        let _ =
            self.busy[key as usize % self.busy.len()].compare_exchange(key, 0, Relaxed, Relaxed);
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let find = |buckets: usize| {
            let (bucket, is_written) = self.bucket(key, buckets);
            is_written.load(Relaxed).then_some(bucket)?.iter().map(read).find(|slot| slot.0 == key)
        };
        let (part, whole) = self.sizes();
        whole.and_then(find).or_else(|| find(part)).map(|slot| slot.1)
    }

    pub(super) fn put(&self, key: u64, entry: Entry) {
        let (part, whole) = self.sizes();
        if whole.is_none() && key.is_multiple_of(COUNTED as u64) {
            self.early.fetch_add(COUNTED, Relaxed);
        }
        let (bucket, is_written) = self.bucket(key, whole.unwrap_or(part));
        let slot = is_written.load(Relaxed) && {
            let [(first_key, first), (second_key, second)] = [0, 1].map(|slot| read(&bucket[slot]));
            first_key != key && (second_key == key || second.effort <= first.effort)
        };
        let flags = [entry.at_least, entry.at_most, entry.proven].map(u64::from);
        let facts = u64::from(entry.value as u32)
            | u64::from(entry.depth) << 32
            | u64::from(entry.effort) << 40
            | (flags[0] | flags[1] << 1 | flags[2] << 2) << 48;
        let low = entry.best as u64;
        let high = (entry.best >> 64) as u64;
        let words = [key ^ facts ^ low ^ high, facts, low, high];
        for (cell, word) in bucket[usize::from(slot)].iter().zip(words) {
            cell.store(word, Relaxed);
        }
        if !is_written.load(Relaxed) {
            is_written.store(true, Relaxed);
        }
    }
}

fn read(slot: &Slot) -> (u64, Entry) {
    let [check, facts, low, high] = slot.each_ref().map(|cell| cell.load(Relaxed));
    let entry = Entry {
        value: facts as i32,
        depth: (facts >> 32) as u8,
        effort: (facts >> 40) as u8,
        at_least: facts >> 48 & 1 == 1,
        at_most: facts >> 49 & 1 == 1,
        proven: facts >> 50 & 1 == 1,
        best: u128::from(high) << 64 | u128::from(low),
    };
    (check ^ facts ^ low ^ high, entry)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::mix;

    #[test]
    fn the_latest_entry_is_found_before_and_after_the_table_grows() {
        let table = TranspositionTable::new(4);
        let (at_least, at_most, proven) = (true, false, true);
        let entry =
            |value| Entry { value, at_least, at_most, proven, depth: 3, effort: 1, best: 7 };
        for round in 0..3 {
            (0..600).for_each(|number| table.put(mix(number), entry(round)));
            let found = (0..600).filter(|&number| table.get(mix(number)) == Some(entry(round)));
            assert!(found.count() > 570 && table.get(mix(600)).is_none());
        }
        assert!(table.sizes().1.is_some());
    }
}
