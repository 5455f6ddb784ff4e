//! Keeps watch beside a search: it repeats the standing while an iteration lasts, and starts the
//! clock of a search that ponders.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::client::Client;
use super::reply;
use crate::common::{Limits, Mode, Pace, TimeLeft};
use crate::games::Position;
use crate::search::{Progress, Stop};

/// The longest silence, which leaves some room within the second that is promised.
const SILENCE: Duration = Duration::from_millis(750);
const GLANCE: Duration = Duration::from_millis(2);
/// About so many tiles leave the bag between two turns of one player.
const TILES_A_ROUND: usize = 9;

pub struct Watch<'a, 'w> {
    client: &'a Client<'a, 'w>,
    stop: Stop,
    is_infinite: bool,
    ponders: bool,
    /// The time that a search which ponders has from `ponderhit` on.
    time: Option<Duration>,
    repeats: bool,
    start: Instant,
    last: Mutex<Report>,
}

struct Report {
    /// How long after the start it was sent.
    sent: Duration,
    progress: Progress,
    lines: Vec<String>,
}

impl<'a, 'w> Watch<'a, 'w> {
    /// A search that ponders loses its limits on time here. A weak player's answers at once.
    pub fn new(
        client: &'a Client<'a, 'w>,
        limits: &mut Limits,
        position: &Position,
        ponders: bool,
        is_weak: bool,
    ) -> Self {
        let is_infinite = limits.infinite;
        let ponders = ponders && !is_infinite;
        let pace = || Pace::even(2 + position.view().bag / TILES_A_ROUND);
        let time = ponders.then(|| limits.time(position.mover().index(), pace())).flatten();
        if time.is_some() && !is_weak {
            (limits.infinite, limits.movetime) = (true, None);
            (limits.clock, limits.clocks) = (TimeLeft::default(), Default::default());
        }
        // A search that is limited by a count says the same every time.
        let is_counted = limits.iterations.or(limits.nodes).is_some() || limits.depth.is_some();
        let repeats = limits.infinite || !is_counted && limits.mode != Mode::Gen;
        let stop = match (is_infinite, ponders) {
            (true, _) => client.signals.endless.clone(),
            (_, true) => Stop::default(),
            _ => client.signals.bounded.clone(),
        };
        let progress = Progress { depth: 0, width: 0, time: Duration::ZERO, nodes: 0, cutoffs: 0 };
        let last = Report { sent: Duration::ZERO, progress, lines: Vec::new() }.into();
        Self { client, stop, is_infinite, ponders, time, repeats, start: Instant::now(), last }
    }

    /// Whether the search must not answer yet, even if it has nothing left to find.
    pub fn is_endless(&self) -> bool {
        let signals = &self.client.signals;
        let is_held = self.is_infinite || self.ponders && !signals.ponder_hit.is_stopped();
        is_held && !signals.endless.is_stopped() && !self.stop.is_stopped()
    }

    fn last(&self) -> MutexGuard<'_, Report> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends the results of an iteration.
    pub fn report(&self, progress: Progress, lines: Vec<String>) {
        let mut last = self.last();
        *last = Report { sent: self.start.elapsed(), progress, lines };
        self.send(&last);
    }

    /// Sends what is known only at the end, and waits until the search may answer.
    pub fn conclude(&self, lines: Vec<String>) {
        self.client.output.send(&lines);
        self.last().lines.extend(lines);
        while self.is_endless() {
            std::thread::sleep(GLANCE);
        }
    }

    fn send(&self, report: &Report) {
        self.client.output.hold(&reply::progress(report.progress));
        self.client.output.send(&report.lines);
        if self.client.output.has_failed() {
            self.stop.stop();
        }
    }

    pub fn during<T>(&self, search: impl FnOnce(&Stop) -> T) -> T {
        let (running, ended) = mpsc::channel::<()>();
        let keep_watch = move || {
            let (mut hit, wait) = (None, if self.ponders { GLANCE } else { SILENCE / 10 });
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                self.glance(&mut hit);
            }
        };
        std::thread::scope(|scope| {
            let is_needed = cfg!(feature = "threads") && (self.repeats || self.ponders);
            let start = || std::thread::Builder::new().spawn_scoped(scope, keep_watch).is_ok();
            let is_watched = is_needed && start();
            if self.ponders && !is_watched {
                self.stop.stop();
            }
            let _running = running;
            search(&self.stop)
        })
    }

    /// `hit` is when `ponderhit` was first seen.
    fn glance(&self, hit: &mut Option<Duration>) {
        let (signals, now) = (&self.client.signals, self.start.elapsed());
        if self.ponders {
            *hit = hit.or(signals.ponder_hit.is_stopped().then_some(now));
            let is_due = |hit| self.time.is_some_and(|time| now - hit >= time);
            if signals.bounded.is_stopped() || hit.map_or(signals.endless.is_stopped(), is_due) {
                self.stop.stop();
            }
        }
        let mut last = self.last();
        if self.repeats && now.saturating_sub(last.sent) >= SILENCE {
            (last.sent, last.progress.time) = (now, now);
            self.send(&last);
        }
    }
}
