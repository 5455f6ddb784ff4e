//! Commands that wait their turn, and the few that act on a search or are answered during one.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::line::Line;
use super::lookups;
use crate::games::Position;
use crate::search::Stop;

/// The reader waits once this much input does, so a flood of it takes no more memory.
const MOST_BYTES: usize = 8 << 20;

/// What later commands tell a search. Each is shared by all the commands since it was last given.
#[derive(Clone, Default)]
pub struct Signals {
    /// Given by `stop`.
    pub bounded: Stop,
    /// Given by that too, by a new position and by the end of the input.
    pub endless: Stop,
    pub ponder_hit: Stop,
}

#[derive(Default)]
struct Shared {
    waiting: VecDeque<(Line, Signals)>,
    bytes: usize,
    signals: Signals,
    /// The position in view while a search runs.
    searched: Option<Position>,
    /// Whether only another command can end that search.
    is_endless: bool,
    is_closed: bool,
}

#[derive(Default)]
pub struct Queue {
    shared: Mutex<Shared>,
    changed: Condvar,
    /// Given by `quit`, or when nobody reads the answers any more.
    pub quit: Stop,
}

fn size_of_waiting(line: &Line) -> usize {
    line.text.len() + line.command.len() + size_of::<(Line, Signals)>()
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Shared) -> bool) -> MutexGuard<'_, Shared> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a line, unless `answer` can have it at once.
    pub fn push(&self, line: Line, answer: impl Fn(&Line, &Position)) {
        let mut shared = self.wait_while(|shared| {
            let is_full = shared.bytes >= MOST_BYTES && !shared.is_closed;
            // A `stop` could not get through, so an endless search would never make room.
            if is_full {
                shared.end_endless();
            }
            is_full
        });
        if line.is(&["quit"]) {
            self.quit.stop();
        }
        if line.is(&["stop", "quit"]) {
            take(&mut shared.signals.bounded).stop();
        }
        if line.is(&["stop", "quit"]) || line.command == "position" {
            shared.end_endless();
        }
        if line.is(&["ponderhit"]) {
            shared.is_endless = false;
            return take(&mut shared.signals.ponder_hit).stop();
        }
        if let Some(position) = shared.position_for(&line, shared.waiting.len()) {
            return answer(&line, position);
        }
        shared.bytes += size_of_waiting(&line);
        let signals = shared.signals.clone();
        shared.waiting.push_back((line, signals));
        self.changed.notify_all();
    }

    /// There will be no more commands.
    pub fn close(&self) {
        let mut shared = self.lock();
        shared.end_endless();
        shared.is_closed = true;
        self.changed.notify_all();
    }

    /// Nobody reads the answers any more, so every search, now or later, ends at once.
    pub fn abandon(&self) {
        let Signals { bounded, endless, .. } = &self.lock().signals;
        [bounded, endless, &self.quit].into_iter().for_each(Stop::stop);
    }

    pub fn pop(&self) -> Option<(Line, Signals)> {
        let mut shared = self.wait_while(|shared| shared.waiting.is_empty() && !shared.is_closed);
        self.changed.notify_all();
        shared.remove(0)
    }

    /// Gives `answer` those lines that came before the search began, and need not wait for it.
    pub fn begin_search(
        &self,
        position: Position,
        is_endless: bool,
        answer: impl Fn(&Line, &Position),
    ) {
        let (mut shared, mut at) = (self.lock(), 0);
        (shared.searched, shared.is_endless) = (Some(position), is_endless);
        while let Some((line, _)) = shared.waiting.get(at).filter(|_| at == 0 || is_endless) {
            match shared.position_for(line, at).map(|position| answer(line, position)) {
                Some(()) => _ = shared.remove(at),
                None => at += 1,
            }
        }
        self.changed.notify_all();
    }

    pub fn end_search(&self) {
        self.lock().searched = None;
    }
}

impl Shared {
    /// The position of the search, if a line with so many before it is answered at once. `readyok`
    /// promises that those have been obeyed, unless they might never be.
    fn position_for(&self, line: &Line, ahead: usize) -> Option<&Position> {
        let is_ready = line.is(&["isready"]) && (ahead == 0 || self.is_endless);
        self.searched.as_ref().filter(|_| is_ready || ahead == 0 && line.is(&lookups::COMMANDS))
    }

    fn end_endless(&mut self) {
        take(&mut self.signals.endless).stop();
        self.is_endless = false;
    }

    fn remove(&mut self, at: usize) -> Option<(Line, Signals)> {
        self.waiting.remove(at).inspect(|(line, _)| self.bytes -= size_of_waiting(line))
    }
}
