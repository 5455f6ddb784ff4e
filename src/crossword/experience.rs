//! Self-play written down as flat arrays, for programs that learn from it.

use super::stepped_game::SteppedGame;
use super::{Action, GameConfig, Pool, Rack, ScoredMove, Tile};
use crate::common::Move;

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
    /// The move as `3 + rack_size` numbers. The first is 0 for a pass, 1 for an exchange, 2 across or
    /// 3 down. Then come the row and the column of the first tile that it lays, and those tiles as in `boards`.
    pub move_numbers: Vec<i8>,
    /// By game and seat, the scores at the end.
    pub final_scores: Vec<i32>,
    /// The most tiles on a rack.
    pub rack_size: usize,
    /// The moves that were weighed, if any were asked for.
    pub candidates: Candidates,
}

/// The best moves of each turn without lookahead, best first, as flat arrays by turn and then by place.
///
/// Where a turn has fewer than `width`, the rest are zeros, and their values are not numbers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Candidates {
    /// How many places each turn has.
    pub width: usize,
    /// By turn alone, how many are filled.
    pub counts: Vec<u16>,
    /// By turn alone, the place of the move that was made, or -1 if it is not among them.
    pub choices: Vec<i16>,
    /// As [`Experience::move_numbers`].
    pub move_numbers: Vec<i8>,
    /// What each scores.
    pub scores: Vec<i32>,
    /// By kind of tile, how many each keeps.
    pub leaves: Vec<u8>,
    /// The worth of each in points, without lookahead.
    pub equities: Vec<f32>,
    /// Its worth after a search, if there was one.
    pub values: Vec<f32>,
    /// Its chance of winning, if a search gave one.
    pub chances: Vec<f32>,
}

/// Values are compared by their bits, so that one which is missing equals another.
impl PartialEq for Candidates {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| {
            let values = [&it.equities[..], &it.values, &it.chances].concat();
            (
                it.width,
                bytemuck::cast_vec::<f32, u32>(values),
                it.counts.clone(),
                it.choices.clone(),
            )
        };
        parts(self) == parts(other)
            && (&self.move_numbers, &self.scores, &self.leaves)
                == (&other.move_numbers, &other.scores, &other.leaves)
    }
}

impl Eq for Candidates {}

/// The place of a tile's letter among the kinds, negated for a blank.
fn number_of(tile: Tile) -> i8 {
    let letter = Tile::of(tile.letter()).kind() as i8;
    if tile.is_blank() { -letter } else { letter }
}

fn numbers_of(action: &Action, rack_size: usize) -> impl Iterator<Item = i8> {
    let head = match action {
        Action::Pass => [0; 3],
        Action::Exchange(_) => [1, 0, 0],
        Action::Play(play) => {
            let square = play.lane.square(play.first());
            [2 + i8::from(play.lane.is_down()), square.row as i8, square.column as i8]
        }
    };
    let tiles = action.play().into_iter().flat_map(|play| play.tiles()).copied().map(number_of);
    head.into_iter().chain(tiles).chain(std::iter::repeat(0)).take(3 + rack_size)
}

/// How many of each of so many kinds there are among these tiles.
fn counts<'t>(tiles: impl Iterator<Item = &'t Tile>, kinds: usize) -> impl Iterator<Item = usize> {
    let mut pool = Pool::default();
    tiles.for_each(|&tile| pool.add(tile, 1));
    (0..kinds).map(move |kind| pool.count(Tile::of_kind(kind)))
}

fn add_rack(all: &mut Vec<u8>, rack: Rack, kinds: usize) {
    all.extend(counts(rack.iter(), kinds).map(|count| count as u8));
}

impl Experience {
    /// No games yet. Each turn will have room for so many `candidates`.
    pub(crate) fn new(config: &GameConfig, candidates: usize) -> Self {
        let rules = &config.rules;
        let (rows, columns) = super::Board::new(rules).shape();
        Self {
            tiles: rules.tiles.kinds().map(|tile| rules.tiles.write(&[tile])).collect(),
            rows,
            columns,
            seats: rules.seats,
            rack_size: rules.rack,
            candidates: Candidates { width: candidates, ..Candidates::default() },
            ..Self::default()
        }
    }

    /// Writes down the turn that is about to be taken in the numbered game.
    pub(crate) fn add_turn(&mut self, stepped: &mut SteppedGame, game: usize) {
        let Some(choice) = stepped.choice else { return };
        let first = self.boards.len();
        self.boards.resize(first + self.rows * self.columns, 0);
        for (square, tile) in stepped.board().tiles() {
            self.boards[first + square.row * self.columns + square.column] = number_of(tile);
        }
        let (state, kinds) = (&stepped.deal.state, self.tiles.len());
        let hidden = state.others().flat_map(|seat| state.racks[seat].iter());
        add_rack(&mut self.racks, state.rack(), kinds);
        add_rack(&mut self.leaves, state.rack().leave(choice.pick), kinds);
        self.unseen
            .extend(counts(hidden.chain(&stepped.deal.bag), kinds).map(|count| count as u16));
        self.games.push(game as u32);
        self.movers.push(state.mover as u8);
        self.bags.push(state.bag as u16);
        self.scores.extend(&state.scores[..self.seats]);
        self.moves.push(stepped.written(&choice));
        self.move_scores.push(choice.score);
        self.move_numbers.extend(numbers_of(&choice.action, self.rack_size));
        self.add_candidates(stepped, &choice);
    }

    fn add_candidates(
        &mut self,
        SteppedGame { weighed, deal, .. }: &SteppedGame,
        choice: &ScoredMove,
    ) {
        let (all, kinds) = (&mut self.candidates, self.tiles.len());
        let chosen = weighed.iter().position(|one| one.action.action == choice.action);
        all.counts.push(weighed.len() as u16);
        all.choices.push(chosen.map_or(-1, |place| place as i16));
        for one in (0..all.width).map(|place| weighed.get(place)) {
            let action = one.map(|one| one.action);
            let leave = action.map_or(Rack::default(), |it| deal.state.rack().leave(it.pick));
            let numbered = action.map_or(Action::Pass, |it| it.action);
            all.move_numbers.extend(numbers_of(&numbered, self.rack_size));
            all.scores.push(action.map_or(0, |it| it.score));
            add_rack(&mut all.leaves, leave, kinds);
            all.equities.push(one.map_or(f32::NAN, |it| it.equity));
            all.values.push(one.map_or(f32::NAN, |it| it.value));
            all.chances.push(one.map_or(f32::NAN, |it| it.chance));
        }
    }

    /// Writes down how a game ended.
    pub(crate) fn add_ending(&mut self, stepped: &SteppedGame) {
        let scores = stepped.deal.state.settled_scores(&stepped.config().rules);
        self.final_scores.extend(&scores[..self.seats]);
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
        self.move_numbers.extend(later.move_numbers);
        self.final_scores.extend(later.final_scores);

        let (all, later) = (&mut self.candidates, later.candidates);
        all.counts.extend(later.counts);
        all.choices.extend(later.choices);
        all.move_numbers.extend(later.move_numbers);
        all.scores.extend(later.scores);
        all.leaves.extend(later.leaves);
        all.equities.extend(later.equities);
        all.values.extend(later.values);
        all.chances.extend(later.chances);
    }
}
