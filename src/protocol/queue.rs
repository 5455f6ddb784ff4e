//! Commands that wait their turn, and the few that act on a search at once.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use crate::search::Stop;

/// The reader waits once this many commands do, so a flood of input takes no more memory.
const MOST_WAITING: usize = 100_000;

/// A search that was asked for and has not answered.
struct Asked {
    stop: Stop,
    is_infinite: bool,
}

#[derive(Default)]
struct Shared {
    waiting: VecDeque<(Command, Stop)>,
    searches: VecDeque<Asked>,
    /// Whether the oldest of them has begun.
    is_searching: bool,
    is_closed: bool,
}

#[derive(Default)]
pub struct Queue {
    shared: Mutex<Shared>,
    changed: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Shared) -> bool) -> MutexGuard<'_, Shared> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a command from the reader. `ready` answers an `isready` that comes during a search.
    pub fn push(&self, command: Command, ready: impl Fn()) {
        let is_full =
            |shared: &mut Shared| shared.waiting.len() >= MOST_WAITING && !shared.is_closed;
        if is_full(&mut self.lock()) {
            self.stop_infinite();
        }
        let (mut shared, stop) = (self.wait_while(is_full), Stop::default());
        match &command {
            Command::Stop | Command::Quit => {
                shared.searches.iter().for_each(|asked| asked.stop.stop())
            }
            Command::Position(_) => shared.stop_infinite(),
            _ => shared.searches.extend(
                command.search().map(|go| Asked { stop: stop.clone(), is_infinite: go.infinite }),
            ),
        }
        shared.waiting.push_back((command, stop));
        shared.answer_isready(ready);
        self.changed.notify_all();
    }

    fn stop_infinite(&self) {
        self.lock().stop_infinite();
    }

    /// There will be no more commands.
    pub fn close(&self) {
        self.stop_infinite();
        self.lock().is_closed = true;
        self.changed.notify_all();
    }

    /// The next command, and the signal that stops it.
    pub fn pop(&self) -> Option<(Command, Stop)> {
        let next = self
            .wait_while(|shared| shared.waiting.is_empty() && !shared.is_closed)
            .waiting
            .pop_front();
        self.changed.notify_all();
        next
    }

    pub fn begin_search(&self, ready: impl Fn()) {
        let mut shared = self.lock();
        shared.is_searching = true;
        shared.answer_isready(ready);
    }

    pub fn end_search(&self) {
        let mut shared = self.lock();
        shared.is_searching = false;
        shared.searches.pop_front();
    }
}

impl Shared {
    fn stop_infinite(&self) {
        self.searches.iter().filter(|asked| asked.is_infinite).for_each(|asked| asked.stop.stop());
    }

    /// During a search, `isready` waits only for commands that are sure to get their turn.
    fn answer_isready(&mut self, ready: impl Fn()) {
        let Some(search) = self.searches.front().filter(|_| self.is_searching) else { return };
        let is_endless = search.is_infinite && !search.stop.is_stopped();
        let is_asking = |(command, _): &(Command, Stop)| matches!(command, Command::IsReady);
        while let Some(at) =
            self.waiting.iter().take(if is_endless { usize::MAX } else { 1 }).position(is_asking)
        {
            self.waiting.remove(at);
            ready();
        }
    }
}
