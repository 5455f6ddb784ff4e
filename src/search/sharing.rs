//! Sharing numbered jobs among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::clock::{Clock, Stop};

/// How long a thread that is kept awake waits for a job.
#[cfg(feature = "threads")]
const WAKEFULNESS: std::time::Duration = std::time::Duration::from_millis(2);

/// Many jobs are brief ones, and to take each alone would keep the threads waiting for one counter.
/// So they go in runs, of which each worker has at least so many left.
const RUNS_LEFT: usize = 32;
const LONGEST_RUN: usize = 16;

/// Gives each job, lowest first, to the next free worker. The results come back in job order, so
/// they do not depend on how many workers there are.
pub fn share<W: Send, T: Send>(
    workers: &mut [W],
    jobs: Range<usize>,
    work: impl Fn(&mut W, usize) -> T + Sync,
) -> Vec<T> {
    if workers.len() == 1 || jobs.len() == 1 {
        return jobs.map(|job| work(&mut workers[0], job)).collect();
    }
    let next = AtomicUsize::new(jobs.start);
    let count = workers.len();
    let take = || {
        let left = jobs.end.saturating_sub(next.load(Relaxed));
        let size = (left / (RUNS_LEFT * count)).clamp(1, LONGEST_RUN);
        let first = next.fetch_add(size, Relaxed);
        Some(first..jobs.end.min(first + size)).filter(|run| !run.is_empty())
    };
    let shift = |worker: &mut W| -> Vec<(usize, T)> {
        std::iter::from_fn(take).flatten().map(|job| (job, work(worker, job))).collect()
    };
    #[cfg(feature = "threads")]
    let mut done: Vec<_> = workers.par_iter_mut().with_max_len(1).flat_map_iter(shift).collect();
    #[cfg(not(feature = "threads"))]
    let mut done: Vec<_> = workers.iter_mut().flat_map(shift).collect();
    done.sort_by_key(|&(job, _)| job);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Does work that shares out many brief jobs, and meanwhile keeps the other threads from falling
/// asleep between them, since to wake one can take longer than a job.
pub fn with_threads_awake<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let done = Stop::default();
    #[cfg(feature = "threads")]
    if let Some(own) = rayon::current_thread_index().filter(|_| threads > 1) {
        let done = done.clone();
        rayon::spawn_broadcast(move |thread| {
            let mut busy = std::time::Instant::now();
            while thread.index() != own && !done.is_stopped() && busy.elapsed() < WAKEFULNESS {
                match rayon::yield_now() {
                    Some(rayon::Yield::Executed) => busy = std::time::Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
        });
    }
    #[cfg(not(feature = "threads"))]
    let _ = threads;
    let result = work();
    done.stop();
    result
}

/// Like [`share`], for searches that share a hash table. A worker that finds no job left joins one
/// that is still running, as a helper: `work` is told so, and gets a clock that runs out as soon as
/// the job is done. A job has no result if `clock` ran out first.
pub fn share_with_help<W: Send, T: Send>(
    workers: &mut [W],
    jobs: Range<usize>,
    clock: &Clock,
    work: impl Fn(&mut W, usize, bool, &Clock) -> Option<T> + Sync,
) -> Vec<Option<T>> {
    let done: Vec<_> = jobs.clone().map(|_| Stop::default()).collect();
    let done = |job: usize| &done[job - jobs.start];
    let helpers = workers.len() - 1;
    let mut results = share(workers, jobs.start..jobs.end + helpers, |worker, job| {
        if jobs.contains(&job) {
            let result = if clock.is_up() { None } else { work(worker, job, false, clock) };
            done(job).stop();
            return result;
        }
        for job in jobs.clone().filter(|&job| !done(job).is_stopped()) {
            clock.help(|| drop(work(worker, job, true, &clock.until(done(job)))));
        }
        None
    });
    results.truncate(jobs.len());
    results
}
