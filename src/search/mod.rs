//! Looking ahead. Nothing here knows a game.
//!
//! [`Sampler`] weighs moves when something is hidden, [`Solver`] when nothing is, and [`Planner`]
//! when there is no opponent. All deepen under one [`Clock`].

mod clock;
mod deepening;
mod expectimax;
mod expectiminimax;
mod guessing;
mod killers;
mod leaders;
mod negamax;
mod progress;
mod proof;
mod sampler;
mod schedule;
mod sharing;
mod solver;
mod table;
mod tally;
mod tree;
mod value;

pub use clock::{Clock, Deadline, Stop};
pub use deepening::Deepening;
pub use expectimax::{Planner, Solitaire};
pub use expectiminimax::{Chance, weigh_draws};
pub use killers::Killers;
pub use negamax::{Edge, Score, Solvable, solve};
pub use progress::Progress;
pub use proof::{Provable, prove};
pub use sampler::{Checkpoint, Hidden, Sampler};
pub use schedule::Plan;
pub use sharing::{share, share_with_help, with_threads_awake};
pub use solver::{Goal, Line, Solver};
pub use table::TranspositionTable;
pub use tally::Estimate;
pub use tree::Tree;
pub use value::{ByDraw, Value};
