//! Scrabble and its kin. Board, tiles, bonuses and ending all come from a rules file.

mod board;
mod cgp;
mod eval;
mod kit;
mod movegen;
mod moves;
mod notation;
mod pool;
mod position;
mod rack;
mod rules;
mod scoring;
mod square;
mod state;
mod tile;

use board::Board;
use eval::Evaluation;
pub use kit::Kit;
use moves::{Candidate, Move, POINT, Play};
use pool::Pool;
use position::Position;
use rack::{MAX_RACK, Pick, Rack};
use rules::{Ending, Rules};
use square::{Lane, Square};
use state::State;
use tile::{Tile, TileSet};
