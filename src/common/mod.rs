//! The words that all games share: tiles, moves, what a search is asked, and what it answers.

mod analysis;
mod breakdown;
mod continuation;
mod illegal;
mod job;
mod limits;
mod moves;
pub mod opcodes;
mod pooling;
mod seat;
mod selfplay;
mod square;
mod state;
mod tiles;
mod view;

pub use analysis::{
    Analysis, Candidate, DoubtfulMove, Draws, InferredLeave, Observer, Provenance, Report,
};
pub use breakdown::{Scoring, WordScore};
pub use continuation::Work;
pub use illegal::{IllegalMove, MAX_POINTS};
pub use job::{Eval, Job, SearchOptions};
pub use limits::{Certainty, Limits, MOST_THREADS, Mode, Pace, TimeLeft};
pub use moves::Move;
pub use pooling::Contribution;
pub use seat::Seat;
pub use selfplay::{Outcome, SelfPlay};
pub use square::{Direction, Square, column_name};
pub use state::{Family, GameState, Racks, Ruling};
pub use tiles::{Tile, Tiles, split_labels};
pub use view::{Cell, Face, View};
