//! Scrabble and its kin. Board, tiles, bonuses and ending all come from a rules file.

mod appraisal;
mod board;
mod config;
mod deal;
mod draws;
mod duplicate;
mod eval;
mod experience;
mod explanation;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game_state;
mod known_bag;
mod last_move;
mod layout;
mod movegen;
mod moves;
mod net;
mod notation;
mod own_layout;
mod placement;
mod pool;
mod position;
mod puzzle;
mod rack;
mod referee;
mod rules;
mod scorekeeping;
mod scoring;
mod search;
mod selfplay;
mod setup;
mod shorthand;
mod square;
mod state;
mod stepped_game;
#[cfg(test)]
mod testing;
mod tile;
mod tile_table;
#[cfg(any(feature = "training", feature = "page"))]
mod training;

pub use config::{GameConfig, Sources};
pub use draws::{Luck, LuckMeter};
pub use eval::{Leaves, WinTable};
pub use experience::{Candidates, Experience};
pub use explanation::{HotSpot, Playouts, Ply, Sampling};
pub use game_state::Crossword;
pub use layout::{Layout, Premium};
pub use net::{Inputs, Net, layer};
pub use placement::Placement;
pub use pool::choose;
pub use puzzle::{NoPlay, Puzzle, PuzzlePlay, read_puzzles};
pub use rules::Rules;
pub use scorekeeping::Bag;
pub use selfplay::SelfPlayer;
pub use setup::{LeavesFile, Variant, game_of_list, usual_words};
pub use stepped_game::SteppedGame;
#[cfg(any(feature = "training", feature = "page"))]
pub use training::{Batch, Opponent, Shard, duel, on_shuffled_board, train, train_in_time};

use board::Board;
use deal::Deal;
use eval::Evaluation;
use moves::{Action, POINT, Play, ScoredMove};
pub use notation::cgp;
use pool::Pool;
use position::Position;
use rack::{MAX_RACK, Rack, RackMask};
use rules::Ending;
use square::{Lane, Square};
use state::State;
use tile::{Tile, TileSet};
