//! Self-play written down as flat arrays, for programs that learn from it.

use super::{GameConfig, Pool, SelfPlayer, Tile, appraisal, notation};
use crate::common::Move;
use crate::random::Rng;

/// Some games of self-play. See [`Engine::self_play`](crate::Engine::self_play).
///
/// Each list is one flat array, whose first index is the turn unless it says otherwise. Turns are in
/// the order of play, one game after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Experience {
    /// The kinds of tile, of which the first is the blank. It is no list by turn.
    pub tiles: Vec<String>,
    /// The rows of the board.
    pub rows: usize,
    /// Its columns.
    pub columns: usize,
    /// How many play.
    pub seats: usize,
    /// Which game it is of, from 0.
    pub games: Vec<u32>,
    /// The seat on turn, from 0.
    pub movers: Vec<u8>,
    /// By row and column, before the move: 0 for an empty square, or else the place of its letter in
    /// `tiles`, which is negated for a blank.
    pub boards: Vec<i8>,
    /// By kind of tile, how many the mover holds.
    pub racks: Vec<u8>,
    /// The same for those that the move keeps.
    pub leaves: Vec<u8>,
    /// The same for those that the mover cannot see.
    pub unseen: Vec<u16>,
    /// How many tiles are in the bag.
    pub bags: Vec<u16>,
    /// By seat, the scores before the move.
    pub scores: Vec<i32>,
    /// The move that was made.
    pub moves: Vec<Move>,
    /// What it scored.
    pub move_scores: Vec<i32>,
    /// By game and seat, the scores at the end.
    pub final_scores: Vec<i32>,
}

impl Experience {
    /// No games yet.
    pub(crate) fn new(config: &GameConfig) -> Self {
        let rules = &config.rules;
        let (rows, columns) = super::Board::new(rules).shape();
        let tiles = rules.tiles.kinds().map(|tile| rules.tiles.write(&[tile])).collect();
        Self { tiles, rows, columns, seats: rules.seats, ..Self::default() }
    }

    /// Plays one more game.
    pub(crate) fn add_game(&mut self, player: &mut SelfPlayer, number: u32, rng: &mut Rng) {
        let outcome = player.play_with(rng, |generator, deal, _| {
            let (state, rules) = (&deal.state, &generator.config().rules);
            let choice = appraisal::choose(generator, state);
            let board = generator.grid().board();

            let first = self.boards.len();
            self.boards.resize(first + self.rows * self.columns, 0);
            for (square, tile) in board.tiles() {
                let letter = Tile::of(tile.letter()).kind() as i8;
                self.boards[first + square.row * self.columns + square.column] =
                    if tile.is_blank() { -letter } else { letter };
            }
            let hidden = state.others().flat_map(|seat| state.racks[seat].iter());
            let [rack, leave] = [state.rack(), state.rack().leave(choice.pick)];
            self.racks.extend(self.counts(rack.iter()).map(|count| count as u8));
            self.leaves.extend(self.counts(leave.iter()).map(|count| count as u8));
            self.unseen.extend(self.counts(hidden.chain(&deal.bag)).map(|count| count as u16));
            self.games.push(number);
            self.movers.push(state.mover as u8);
            self.bags.push(state.bag as u16);
            self.scores.extend(&state.scores[..self.seats]);
            self.moves.push(notation::written(&choice.action, board, rules));
            self.move_scores.push(choice.score);
            choice
        });
        self.final_scores.extend(outcome.scores);
    }

    /// How many of each kind there are among these tiles.
    fn counts<'t, T: Iterator<Item = &'t Tile>>(
        &self,
        tiles: T,
    ) -> impl Iterator<Item = usize> + use<T> {
        let mut pool = Pool::default();
        tiles.for_each(|&tile| pool.add(tile, 1));
        (0..self.tiles.len()).map(move |kind| pool.count(Tile::of_kind(kind)))
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.games.extend(later.games);
        self.movers.extend(later.movers);
        self.boards.extend(later.boards);
        self.racks.extend(later.racks);
        self.leaves.extend(later.leaves);
        self.unseen.extend(later.unseen);
        self.bags.extend(later.bags);
        self.scores.extend(later.scores);
        self.moves.extend(later.moves);
        self.move_scores.extend(later.move_scores);
        self.final_scores.extend(later.final_scores);
    }
}
