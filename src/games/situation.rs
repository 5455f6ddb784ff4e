//! What every game offers the engine.

use super::{Record, Replay};
use crate::common::{Analysis, Face, Job, Move, Observer, Provenance, Scoring, Standing, View};
use crate::error::Error;
use crate::lexicon::Lexicon;

/// A position in some game. Positions and moves come and go as text.
pub trait Situation: Shown + Recorded + Send + Sync {
    fn text(&self) -> String;
    fn standing(&self) -> Standing;
    /// Makes a move, and may have a remark on it. A refusal changes nothing, here and below.
    fn play(&mut self, text: &str) -> Result<Option<String>, String>;
    fn set_racks(&mut self, text: &str) -> Result<(), String>;
    /// How a move would score, or why it is illegal.
    fn check(&self, text: &str) -> Result<Scoring, String>;
    /// The data behind a search, which is the first thing that it reports.
    fn provenance(&self) -> Provenance;
    fn read_move(&self, text: &str) -> Result<Move, Error>;
    /// Searches, and returns the best move unless the game is over.
    fn go(&self, job: &Job, observer: Observer) -> Result<Analysis, Error>;
}

/// What a person needs of a position, beyond what a program does.
pub trait Shown {
    fn view(&self) -> View;
    fn lexicon(&self) -> &Lexicon;
    /// Each move in standard form that the text, as a person wrote it, may mean.
    fn readings(&self, text: &str) -> Result<Vec<String>, String>;
    /// How a move would score if its words were good.
    fn score(&self, text: &str) -> Result<Scoring, String>;
    /// The tiles that a move keeps, and their worth.
    fn leave(&self, _text: &str) -> Option<(String, f64)> {
        None
    }
    /// The tiles of a rack that is given as text.
    fn faces(&self, _rack: &str) -> Vec<Face> {
        Vec::new()
    }
}

/// A position as the start or the end of a record.
pub trait Recorded {
    /// Makes an empty record start here.
    fn begin(&self, record: &mut Record);
    /// Replays a record that starts here, and puts its moves in standard form.
    fn replay(&self, record: &mut Record) -> Replay;
    /// Adds a move to a record that ends here.
    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String>;
    /// Deals the first racks of a record that starts here.
    fn deal(&self, _record: &mut Record) -> Result<(), String> {
        Ok(())
    }
    /// A record that starts here, as GCG.
    fn gcg(&self, _record: &Record) -> Result<String, String> {
        Err("GCG holds only crossword games".into())
    }
}

/// A game between two players, under a referee who knows every tile.
pub trait Dealt: Send {
    /// What the mover may know, as it follows `position` in the protocol.
    fn position(&self) -> String;
    fn standing(&self) -> Standing;
    /// Makes a move, or says why it is illegal.
    fn play(&mut self, text: &str) -> Result<(), String>;
}

/// A game in which nothing is hidden.
impl Dealt for Box<dyn Situation> {
    fn position(&self) -> String {
        format!("fen {}", self.text())
    }

    fn standing(&self) -> Standing {
        self.as_ref().standing()
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.check(text)?;
        self.as_mut().play(text).map(drop)
    }
}
