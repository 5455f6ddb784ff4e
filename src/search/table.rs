//! The hash table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

/// The first word is the key mixed with the other three, so a torn write matches no key.
type Slot = [AtomicU64; 4];

pub struct TranspositionTable {
    buckets: Box<[[Slot; 2]]>,
    /// Keys of the moves that threads are searching now, so that others can try something else.
    busy: Box<[AtomicU64; 1024]>,
}

impl TranspositionTable {
    /// It is smaller if there is not that much memory.
    pub fn new(megabytes: usize) -> Self {
        let len = megabytes.saturating_mul(1 << 20) / size_of::<[Slot; 2]>();
        let lens = std::iter::successors(Some(len), |len| Some(len / 2)).take_while(|&len| len > 0);
        let buckets = lens.filter_map(|len| bytemuck::try_zeroed_slice_box(len).ok()).next();
        Self {
            buckets: buckets.unwrap_or_else(|| bytemuck::zeroed_slice_box(1)),
            busy: bytemuck::zeroed_box(),
        }
    }

    fn bucket(&self, key: u64) -> &[Slot; 2] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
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
        self.bucket(key).iter().map(read).find(|slot| slot.0 == key).map(|slot| slot.1)
    }

    pub(super) fn put(&self, key: u64, entry: Entry) {
        let bucket = self.bucket(key);
        let [(first_key, first), (second_key, second)] = bucket.each_ref().map(read);
        let slot = first_key != key && (second_key == key || second.effort <= first.effort);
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
