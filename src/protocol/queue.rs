//! Commands that wait their turn, and the few that act on a search at once.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use crate::search::Stop;

/// The reader waits once this much input does, so a flood of it takes no more memory.
const MOST_BYTES: usize = 8 << 20;

struct Waiting {
    command: Command,
    stop: Stop,
    bytes: usize,
}

#[derive(Default)]
struct Shared {
    waiting: VecDeque<Waiting>,
    bytes: usize,
    /// Each is shared by the searches of its kind that have not been stopped.
    bounded: Stop,
    infinite: Stop,
    /// The signal of the search that is running, and whether only that can end it.
    search: Option<(Stop, bool)>,
    is_closed: bool,
}

#[derive(Default)]
pub struct Queue {
    shared: Mutex<Shared>,
    changed: Condvar,
    /// Given by `quit`, or when nobody reads the answers any more.
    pub quit: Stop,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Shared) -> bool) -> MutexGuard<'_, Shared> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the command on a line of so many bytes. `ready` answers an `isready` during a search.
    pub fn push(&self, command: Command, bytes: usize, ready: impl Fn()) {
        let mut shared = self.wait_while(|shared| {
            let is_full = shared.bytes >= MOST_BYTES && !shared.is_closed;
            // A `stop` could not get through, so an infinite search would never make room.
            if is_full {
                take(&mut shared.infinite).stop();
            }
            is_full
        });
        if matches!(command, Command::Quit) {
            self.quit.stop();
        }
        match command {
            Command::Stop | Command::Quit => {
                take(&mut shared.bounded).stop();
                take(&mut shared.infinite).stop();
            }
            Command::Position(_) => take(&mut shared.infinite).stop(),
            Command::IsReady if shared.is_searching_for_ever() => return ready(),
            Command::IsReady if shared.search.is_some() && shared.waiting.is_empty() => {
                return ready();
            }
            _ => {}
        }
        let is_infinite = command.search().is_some_and(|go| go.infinite);
        let stop = if is_infinite { &shared.infinite } else { &shared.bounded }.clone();
        let bytes = bytes + size_of::<Waiting>();
        shared.bytes += bytes;
        shared.waiting.push_back(Waiting { command, stop, bytes });
        self.changed.notify_all();
    }

    /// There will be no more commands.
    pub fn close(&self) {
        let mut shared = self.lock();
        take(&mut shared.infinite).stop();
        shared.is_closed = true;
        self.changed.notify_all();
    }

    /// Nobody reads the answers any more, so every search, now or later, ends at once.
    pub fn abandon(&self) {
        let shared = self.lock();
        [&shared.bounded, &shared.infinite, &self.quit].into_iter().for_each(Stop::stop);
    }

    /// The next command, and the signal that stops it.
    pub fn pop(&self) -> Option<(Command, Stop)> {
        let mut shared = self.wait_while(|shared| shared.waiting.is_empty() && !shared.is_closed);
        self.changed.notify_all();
        shared.remove(0).map(|Waiting { command, stop, .. }| (command, stop))
    }

    /// During a search, `isready` waits only for commands that are sure to get their turn.
    pub fn begin_search(&self, stop: &Stop, is_infinite: bool, ready: impl Fn()) {
        let mut shared = self.lock();
        shared.search = Some((stop.clone(), is_infinite));
        let mut at = 0;
        while let Some(Waiting { command, .. }) = shared.waiting.get(at) {
            if matches!(command, Command::IsReady) {
                shared.remove(at);
                ready();
            } else if shared.is_searching_for_ever() {
                at += 1;
            } else {
                break;
            }
        }
        self.changed.notify_all();
    }

    pub fn end_search(&self) {
        self.lock().search = None;
    }
}

impl Shared {
    fn is_searching_for_ever(&self) -> bool {
        self.search.as_ref().is_some_and(|(stop, is_infinite)| *is_infinite && !stop.is_stopped())
    }

    fn remove(&mut self, at: usize) -> Option<Waiting> {
        self.waiting.remove(at).inspect(|removed| self.bytes -= removed.bytes)
    }
}
