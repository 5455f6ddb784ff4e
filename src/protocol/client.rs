//! The other end of the protocol: where replies go, and how its commands reach a search.

use super::line::Line;
use super::output::Output;
use super::queue::{Queue, Signals};
use super::{lookups, reply};
use crate::games::Position;

pub struct Client<'a, 'w> {
    pub queue: &'a Queue,
    pub output: &'a Output<'w>,
    /// Those of the command in hand.
    pub signals: Signals,
}

impl Client<'_, '_> {
    /// From now on, commands that only look at this position are answered at once.
    pub fn begin_search(&self, position: Position, is_endless: bool) {
        self.queue.begin_search(position, is_endless, |line, position| {
            answer_meanwhile(self.output, line, position)
        });
    }
}

pub fn answer_meanwhile(output: &Output, line: &Line, position: &Position) {
    output.send(&match line.is(&["isready"]) {
        true => vec!["readyok".into()],
        false => lookups::answer(line, Ok(position)).unwrap_or_else(|e| vec![reply::error(&e)]),
    });
}
