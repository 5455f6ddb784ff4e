//! The values that an iteration has settled at the root, as all its threads see them.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;

const NONE: i32 = i32::MIN;

/// Best first, with only the best of each family.
#[derive(Default)]
struct Settled {
    values: Vec<i32>,
    by_family: AHashMap<u32, i32>,
}

pub(super) struct Leaders {
    lines: usize,
    settled: Mutex<Settled>,
    /// The values of the first and the last line. Most moves are refuted in less time than a lock takes.
    first: AtomicI32,
    last: AtomicI32,
}

impl Leaders {
    pub fn new(lines: usize) -> Self {
        Self { lines, settled: Mutex::default(), first: NONE.into(), last: NONE.into() }
    }

    fn settled(&self) -> MutexGuard<'_, Settled> {
        self.settled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn reach(&self, value: i32) -> bool {
        self.first.load(Relaxed) >= value
    }

    /// What a move must exceed to get a line.
    pub fn to_beat(&self, family: Option<u32>) -> Option<i32> {
        let of_family = family.and_then(|family| self.settled().by_family.get(&family).copied());
        of_family.max(Some(self.last.load(Relaxed)).filter(|&last| last != NONE))
    }

    pub fn add(&self, family: Option<u32>, value: i32) {
        let Settled { values, by_family } = &mut *self.settled();
        let place = |values: &[i32], value: i32| values.partition_point(|&other| other >= value);
        if let Some(family) = family {
            match by_family.get(&family) {
                Some(&old) if old >= value => return,
                Some(&old) => drop(values.remove(place(values, old) - 1)),
                None => {}
            }
            by_family.insert(family, value);
        }
        values.insert(place(values, value), value);
        self.first.store(values[0], Relaxed);
        self.last.store(values.get(self.lines - 1).copied().unwrap_or(NONE), Relaxed);
    }
}
