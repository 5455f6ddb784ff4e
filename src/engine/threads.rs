//! An engine's own threads, so that one engine's search never waits for another's.

#[cfg(feature = "threads")]
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Default)]
pub struct Threads(#[cfg(feature = "threads")] Option<ThreadPool>);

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
        self.0.take_if(|pool| pool.current_num_threads() != threads);
        let pool =
            self.0.take().or_else(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        match pool {
            Some(pool) => self.0.insert(pool).install(work),
            // The system has no more threads to give, so rayon's shared ones must do.
            None => work(),
        }
    }
}
