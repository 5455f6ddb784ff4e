//! The open game as it was before each of its last edits.

use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Record};
use crate::error::Error;
use crate::files;
use crate::record::Bookmark;

const VERSION: u32 = 1;
const MOST_STEPS: usize = 50;
/// The file is written again after each edit, so a large game keeps fewer steps in it.
const MOST_BYTES: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    version: u32,
    /// A hash of the saved game that the steps lead to. They are of no use with any other.
    leads_to: String,
    saved: Vec<Snapshot>,
    /// The steps since then, each with the revision of the options that it was set up under.
    #[serde(skip)]
    unsaved: Vec<(Record, u64)>,
}

/// A game as text, with what is in view of it.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    record: String,
    #[serde(flatten)]
    bookmark: Bookmark,
}

impl Snapshot {
    pub fn of(record: &Record) -> Self {
        let bookmark =
            if let Record::Game(game) = record { game.bookmark() } else { Bookmark::default() };
        Self { record: record.to_json(), bookmark }
    }

    pub fn read(&self, engine: &mut Engine) -> Result<Record, Error> {
        let mut record = engine.read_record(self.record.as_bytes())?;
        if let Record::Game(game) = &mut record {
            game.open_at(&self.bookmark)?;
            game.take_remarks();
        }
        Ok(record)
    }
}

impl History {
    /// A file that is damaged, or that another program has left behind, has no steps.
    pub fn read(file: &[u8], record: &[u8]) -> Self {
        let text = String::from_utf8_lossy(file);
        let history = files::parse_json::<Self>(&text, VERSION).ok();
        history.filter(|history| history.leads_to == files::fingerprint(record)).unwrap_or_default()
    }

    /// The file that goes with a game which has just been saved as this text.
    pub fn write(&mut self, record: &str) -> Vec<u8> {
        self.put_into_text();
        // An edit may have changed nothing.
        self.saved.dedup_by(|later, earlier| later.record == earlier.record);
        self.saved.pop_if(|last| last.record == record);
        let mut bytes = 0;
        let fits = |step: &&Snapshot| {
            bytes += step.record.len();
            bytes <= MOST_BYTES + record.len()
        };
        let kept = self.saved.iter().rev().take(MOST_STEPS).take_while(fits).count();
        self.saved.drain(..self.saved.len() - kept);
        (self.version, self.leads_to) = (VERSION, files::fingerprint(record.as_bytes()));
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// A game holds on to the word list that it was set up with, and its text does not.
    pub fn put_into_text(&mut self) {
        self.saved.extend(self.unsaved.drain(..).map(|(record, _)| Snapshot::of(&record)));
    }

    pub fn is_empty(&self) -> bool {
        self.saved.is_empty() && self.unsaved.is_empty()
    }

    pub fn push(&mut self, record: Record, revision: u64) {
        if self.unsaved.len() == MOST_STEPS {
            self.saved.clear();
            self.unsaved.remove(0);
        } else if self.saved.len() > MOST_STEPS {
            self.saved.remove(0);
        }
        self.unsaved.push((record, revision));
    }

    pub fn pop(&mut self, engine: &mut Engine) -> Result<Option<(Record, u64)>, Error> {
        let Some(step) = self.saved.last().filter(|_| self.unsaved.is_empty()) else {
            return Ok(self.unsaved.pop());
        };
        let record = step.read(engine)?;
        self.saved.pop();
        Ok(Some((record, engine.revision)))
    }
}
