//! When a search must end, and how much it has done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::progress::Progress;

/// Ends a search from another thread. Clones share one signal, which stays given.
///
/// ```
/// let mut engine = cazique::Engine::new();
/// let mut position = engine.start_position()?;
/// position.set_rack("ADEGLOW")?;
/// let mut limits = cazique::Limits::default();
/// limits.infinite = true;
///
/// let stop = cazique::Stop::default();
/// let signal = stop.clone();
/// std::thread::spawn(move || signal.stop());
/// assert!(engine.analyse_with(&position, &limits, &stop, |_| {})?.best.is_some());
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the search answer now with what it has.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A count on a line of the processor's cache of its own, so that to change it slows no thread that
/// reads something else.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

/// The moment to give up. The default never comes.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    at: Option<Instant>,
    stop: Stop,
    /// The count of nodes and its limit, in a search that has one.
    nodes: Option<(Arc<Counter>, u64)>,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self { at: Instant::now().checked_add(time), ..Self::default() }
    }

    pub fn has_passed(&self) -> bool {
        self.stop.is_stopped() || self.at.is_some_and(|at| Instant::now() >= at)
    }

    /// The same, after work that took about as long as `nodes` usual positions. Some racks have so
    /// many plays that one position would otherwise outlast any limit on nodes.
    pub fn has_passed_after(&self, nodes: u64) -> bool {
        let is_spent = |(count, most): &(Arc<Counter>, u64)| {
            count.0.fetch_add(nodes, Relaxed) + nodes >= *most
        };
        self.nodes.as_ref().is_some_and(is_spent) || self.has_passed()
    }

    /// The same deadline with no limit on nodes.
    pub fn by_time(&self) -> Self {
        Self { nodes: None, ..self.clone() }
    }
}

/// The limits and the counters that all threads of one search share.
#[derive(Clone)]
pub struct Clock {
    start: Instant,
    time: Option<Duration>,
    deadline: Deadline,
    max_nodes: u64,
    nodes: Arc<Counter>,
    cutoffs: Arc<Counter>,
    /// How many threads are on a job that another has.
    helpers: Arc<Counter>,
    /// Given once a helper's work is no longer needed.
    dismissal: Option<Stop>,
}

impl Clock {
    pub fn start(time: Option<Duration>, max_nodes: Option<u64>, stop: Stop) -> Self {
        let start = Instant::now();
        let nodes = Arc::<Counter>::default();
        let at = time.and_then(|time| start.checked_add(time));
        let deadline = Deadline { at, stop, nodes: max_nodes.map(|most| (nodes.clone(), most)) };
        let max_nodes = max_nodes.unwrap_or(u64::MAX);
        let (cutoffs, helpers) = Default::default();
        Self { start, time, deadline, max_nodes, nodes, cutoffs, helpers, dismissal: None }
    }

    /// A clock that never runs out, and adds to this one's counters.
    pub(super) fn without_limits(&self) -> Self {
        let nodes = self.nodes.clone();
        let cutoffs = self.cutoffs.clone();
        Self { nodes, cutoffs, ..Self::start(None, None, Stop::default()) }
    }

    /// The same clock, which also runs out at this signal.
    pub(super) fn until(&self, signal: &Stop) -> Self {
        Self { dismissal: Some(signal.clone()), ..self.clone() }
    }

    /// The same clock, which runs out once this share of its time or of its nodes is used.
    pub fn until_share(&self, share: f64) -> Self {
        let mut clock = self.clone();
        let part = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share).ok();
        clock.deadline.at = self.time.and_then(|time| self.start.checked_add(part(time)?));
        if self.max_nodes < u64::MAX {
            clock.max_nodes = (self.max_nodes as f64 * share) as u64;
        }
        clock
    }

    /// The same clock, which also runs out once so many nodes have been visited in all.
    pub fn until_nodes(&self, nodes: u64) -> Self {
        Self { max_nodes: self.max_nodes.min(nodes), ..self.clone() }
    }

    /// Does a helper's work, and lets the other threads know of it meanwhile.
    pub(super) fn help(&self, work: impl FnOnce()) {
        self.helpers.0.fetch_add(1, Relaxed);
        work();
        self.helpers.0.fetch_sub(1, Relaxed);
    }

    pub fn deadline(&self) -> Deadline {
        self.deadline.clone()
    }

    pub fn is_up(&self) -> bool {
        self.max_nodes < u64::MAX && self.nodes.0.load(Relaxed) >= self.max_nodes
            || self.deadline.has_passed()
            || self.dismissal.as_ref().is_some_and(Stop::is_stopped)
    }

    /// About how many nodes the limits allow, at this many a second.
    pub fn allowance(&self, rate: f64) -> Option<f64> {
        let by_time = self.time.map_or(f64::INFINITY, |time| rate * time.as_secs_f64());
        Some(by_time.min(self.max_nodes as f64))
            .filter(|_| self.time.is_some() || self.max_nodes < u64::MAX)
    }

    /// How much of the time or of the nodes is used, from 0 to 1.
    pub fn share_used(&self) -> f64 {
        let time = self.time.map_or(0.0, |time| self.start.elapsed().div_duration_f64(time));
        time.max(self.nodes.0.load(Relaxed) as f64 / self.max_nodes as f64)
    }

    /// Counts a position that was visited outside the searches of this module.
    pub fn count_node(&self) {
        self.nodes.0.fetch_add(1, Relaxed);
    }

    pub(super) fn meter(&self) -> Meter<'_> {
        Meter { clock: self, nodes: 0, cutoffs: 0, dismissal: None }
    }

    /// The progress of a search that only listed so many moves.
    pub fn progress_of_listing(&self, moves: usize) -> Progress {
        Progress { nodes: moves as u64, ..self.progress(0, 0) }
    }

    pub fn progress(&self, depth: u32, width: usize) -> Progress {
        let nodes = self.nodes.0.load(Relaxed);
        let cutoffs = self.cutoffs.0.load(Relaxed);
        Progress { depth, width, time: self.start.elapsed(), nodes, cutoffs }
    }
}

/// The clock ran out, so the value being searched for is unknown.
#[derive(Debug)]
pub struct OutOfTime;

/// One thread's counters, which join the clock's now and then.
pub(super) struct Meter<'a> {
    clock: &'a Clock,
    /// Turns true once a helper's work is no longer needed.
    pub dismissal: Option<&'a AtomicBool>,
    nodes: u64,
    cutoffs: u64,
}

impl Meter<'_> {
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::BATCH) {
            self.clock.nodes.0.fetch_add(Self::BATCH, Relaxed);
        }
    }

    /// Another with the same limits, whose counts join the same clock.
    pub fn fork(&self) -> Self {
        Self { clock: self.clock, dismissal: self.dismissal, nodes: 0, cutoffs: 0 }
    }

    /// Whether another thread may be searching the same moves.
    pub fn has_company(&self) -> bool {
        self.clock.helpers.0.load(Relaxed) > 0
    }

    pub fn count_cutoff(&mut self) {
        self.cutoffs += 1;
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Follows every call into the game that may take long, since the game may have cut it short.
    pub fn check(&self) -> Result<(), OutOfTime> {
        let is_wanted = self.dismissal.is_none_or(|dismissal| !dismissal.load(Relaxed));
        if is_wanted && !self.clock.is_up() { Ok(()) } else { Err(OutOfTime) }
    }

    const BATCH: u64 = 32;
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.clock.nodes.0.fetch_add(self.nodes % Self::BATCH, Relaxed);
        if self.cutoffs > 0 {
            self.clock.cutoffs.0.fetch_add(self.cutoffs, Relaxed);
        }
    }
}
