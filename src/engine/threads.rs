//! An engine's own threads, so that one engine's search never waits for another's.

use std::sync::LazyLock;
use std::thread::available_parallelism;

#[cfg(feature = "threads")]
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The pool, and the process that started it.
#[derive(Default)]
pub struct Threads(#[cfg(feature = "threads")] Option<ThreadPool>, #[cfg(feature = "threads")] u32);

#[cfg(not(feature = "threads"))]
impl Threads {
    pub fn run<T>(&mut self, _threads: usize, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(feature = "threads")]
impl Threads {
    /// Does work that shares itself among this many threads.
    pub fn run<T: Send>(&mut self, threads: usize, work: impl FnOnce() -> T + Send) -> T {
        if threads == 1 {
            return work();
        }
        let threads = usable(threads);
        // A child that was made by fork has its parent's pool, but none of the threads in it.
        if std::mem::replace(&mut self.1, std::process::id()) != self.1 {
            std::mem::forget(self.0.take());
        }
        self.0.take_if(|pool| pool.current_num_threads() != threads);
        // If the system has too few threads to give, half as many may do, or at last this one.
        let counts =
            std::iter::successors(Some(threads), |&count| (count > 3).then_some(count / 2));
        let start = |count| ThreadPoolBuilder::new().num_threads(count).build().ok();
        let alone = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
        match self.0.take().or_else(|| counts.filter_map(start).next()) {
            Some(pool) => self.0.insert(pool).install(work),
            None => {
                // This thread stays in that pool for good, which keeps it out of rayon's shared one.
                std::mem::forget(alone());
                work()
            }
        }
    }
}

/// Threads beyond the machine's cores would only use up memory.
pub fn usable(threads: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(usize::MAX, usize::from));
    threads.min(*CORES)
}
