//! Scrabble and its kin. Board, tiles, bonuses and ending all come from a rules file.

mod board;
mod builtin;
mod cgp;
mod choices;
mod deal;
mod dealt;
mod eval;
pub mod gcg;
mod kit;
mod kits;
mod movegen;
mod moves;
mod net;
mod notation;
mod pool;
mod position;
mod puzzle;
mod rack;
mod referee;
mod replay;
mod rules;
mod scoring;
mod search;
mod selfplay;
mod shorthand;
mod situation;
mod square;
mod state;
#[cfg(test)]
mod testing;
mod tile;
mod tile_sets;
mod training;

pub use choices::{LeavesFile, Variant};
pub use dealt::DealtCrossword;
pub use eval::WinTable;
pub use kit::Kit;
pub use kits::Kits;
pub use net::Net;
pub use puzzle::{Puzzle, Verdict, read_puzzles};
pub use selfplay::SelfPlayer;
pub use situation::Crossword;
pub use training::{Opponent, Shard, duel, train};

use board::Board;
use deal::Deal;
use eval::Evaluation;
use moves::{Candidate, Move, POINT, Play};
use pool::Pool;
use position::Position;
use rack::{MAX_RACK, Pick, Rack};
use rules::{Ending, Rules};
pub use square::column_name;
use square::{Lane, Square};
use state::State;
use tile::{Tile, TileSet};
