//! A game as one player or a watcher knows it, and the turns that lead on from it.

use std::borrow::Cow;

use super::board::Board;
use super::moves::Action;
use super::pool::Pool;
use super::rack::Rack;
use super::rules::{Ending, Rules};
use super::scoring;
use super::state::State;
use crate::common::{IllegalMove, Tile};
use crate::error::{Error, counted};

/// A move as far as it was seen.
#[derive(Clone, Copy)]
pub enum Act {
    Known(Action),
    /// An exchange of so many tiles that were not seen.
    Swapped(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub state: State,
}

impl Position {
    pub fn new(rules: &Rules) -> Self {
        Self { board: Board::new(rules), state: State::new(rules) }
    }

    /// The tiles that are neither on the board nor known to be on a rack.
    pub fn unseen(&self, rules: &Rules) -> Pool {
        let on_racks = self.state.racks.iter().flat_map(|rack| rack.iter().copied());
        rules.tiles.all.without(self.board.tiles().map(|(_, tile)| tile).chain(on_racks))
    }

    /// Whether no tile is hidden from the mover.
    pub fn is_endgame(&self) -> bool {
        self.state.bag == 0 && self.state.round().all(|seat| self.state.is_known(seat))
    }

    /// The position as a move's static value needs it. To go out wins all the other racks, so with
    /// the bag empty only their sum matters, and any unseen tiles are shared among them anyhow.
    pub fn for_static_values(&self, rules: &Rules) -> Cow<'_, Self> {
        let state = &self.state;
        if state.bag > 0 || !state.is_known(state.mover) || self.is_endgame() {
            return Cow::Borrowed(self);
        }
        let (mut filled, unseen) = (self.clone(), self.unseen(rules));
        let mut unseen = unseen.tiles();
        for seat in state.others() {
            filled.state.racks[seat]
                .extend(unseen.by_ref().take(state.held(seat) - state.racks[seat].len()));
        }
        Cow::Owned(filled)
    }

    /// How many tiles are off the board, if the game has enough for it and for these racks.
    fn count_off_board(&self, racks: &[Rack], rules: &Rules) -> Result<usize, Error> {
        let mut pool = rules.tiles.all.clone();
        let mut take = |tile: Tile, place: &dyn std::fmt::Display| {
            if pool.remove(tile) {
                return Ok(());
            }
            let name = rules.tiles.write(&[tile.unplayed()]);
            let count = rules.tiles.all.count(tile);
            Err(refusal!(
                BadPosition,
                "the {name} on {place} is one too many: the game has {count}"
            ))
        };
        self.board.tiles().try_for_each(|(square, tile)| take(tile, &square))?;
        for (place, rack) in racks.iter().enumerate() {
            rack.iter().try_for_each(|&tile| take(tile, &rack_name(place, rules)))?;
        }
        Ok(pool.len() + racks.iter().map(|rack| rack.len()).sum::<usize>())
    }

    /// Replaces what is known of the racks, given from the mover's on, in a game whose counts of
    /// tiles are known.
    pub fn know_racks(&mut self, racks: &[Rack], rules: &Rules) -> Result<(), Error> {
        self.count_off_board(racks, rules)?;
        for (seat, rack) in self.state.round().zip(racks) {
            if rack.len() > self.state.held(seat) {
                bail!(
                    BadPosition,
                    "the rack {} has more than the {} that its player holds",
                    rules.tiles.write(rack),
                    counted(self.state.held(seat), "tile")
                );
            }
        }
        self.put_racks(racks, rules);
        Ok(())
    }

    /// Replaces what is known of the racks, given from the mover's on, and works out where the
    /// other tiles must be.
    pub fn set_racks(&mut self, racks: &[Rack], rules: &Rules) -> Result<(), Error> {
        let off_board = self.count_off_board(racks, rules)?;
        let state = &mut self.state;
        let given: Vec<usize> =
            (0..state.seats()).map(|place| racks.get(place).map_or(0, |rack| rack.len())).collect();
        let held: Vec<usize> = state.round().map(|seat| state.held(seat)).collect();
        // With more than two seats, the racks cannot always tell what the moves so far have.
        let is_settled = held.iter().sum::<usize>() == off_board
            && match state.seats {
                2 => given == [0, 0],
                _ => {
                    [0, held[0]].contains(&given[0])
                        && given.iter().zip(&held).all(|(given, held)| given <= held)
                }
            };
        if !is_settled {
            for (seat, held) in state.round().zip(share_out(off_board, &given, rules.rack)) {
                state.held[seat] = held as u8;
            }
        }
        state.bag = off_board.saturating_sub(state.seats() * rules.rack);
        let last_turns = rules.ending == Ending::LastTurns && state.bag == 0;
        state.turns_left = last_turns.then_some(state.turns_left.unwrap_or(state.seats));
        state.over |= state.has_ended(rules);
        self.put_racks(racks, rules);
        Ok(())
    }

    fn put_racks(&mut self, racks: &[Rack], rules: &Rules) {
        for (place, seat) in self.state.round().enumerate() {
            self.state.racks[seat] = racks.get(place).copied().unwrap_or_default();
        }
        self.deduce_racks(rules);
    }

    /// With the bag empty, the other racks give away the last.
    fn deduce_racks(&mut self, rules: &Rules) {
        let state = self.state;
        let mut unknown = state.round().filter(|&seat| !state.is_known(seat));
        if let (0, Some(seat), None) = (state.bag, unknown.next(), unknown.next()) {
            let unseen = self.unseen(rules);
            self.state.racks[seat].extend(unseen.tiles());
        }
    }

    /// Makes sure that the mover holds these tiles, by taking any that are not known from the unseen.
    fn reveal(&mut self, tiles: &[Tile], rules: &Rules) -> Result<(), IllegalMove> {
        let mut unseen = self.unseen(rules);
        let (mover, known) = (self.state.mover, self.state.rack());
        let (mut spare, mut rack) = (known, known);
        for &tile in tiles.iter().filter(|&&tile| !spare.remove(tile)) {
            let named = rules.tiles.named(&[tile.unplayed()]);
            if known.len() == self.state.held(mover) {
                let (rack, is_repeat) = (rules.tiles.named(&known), known.contains(&tile));
                return Err(IllegalMove::NotOnRack { rack, tile: named, is_repeat });
            }
            if rack.len() == self.state.held(mover) {
                return Err(IllegalMove::NoRoom(named));
            }
            if !unseen.remove(tile) {
                return Err(IllegalMove::NoneLeft(named));
            }
            rack.add(tile);
        }
        self.state.racks[mover] = rack;
        Ok(())
    }

    fn check_exchange(&self, count: usize, rules: &Rules) -> Result<(), IllegalMove> {
        let (needed, bag) = (rules.exchange_needs.max(count), self.state.bag);
        match count {
            0 => Err(IllegalMove::EmptyExchange),
            _ if count <= self.state.exchangeable(rules) => Ok(()),
            _ if count > rules.rack => Err(IllegalMove::ExchangeTooLarge(rules.rack)),
            _ if self.state.has_used_exchanges(rules) => Err(IllegalMove::NoExchangeLeft),
            _ => Err(IllegalMove::BagTooSmall { needed, bag }),
        }
    }

    /// Makes a move that is well placed, if the mover can have its tiles. Its words are not
    /// checked, and the tiles left at the end of the game are not counted.
    pub fn make(&mut self, act: &Act, rules: &Rules) -> Result<(), IllegalMove> {
        if self.state.over {
            return Err(IllegalMove::GameOver);
        }
        let (mover, mut score) = (self.state.mover, 0);
        match act {
            Act::Swapped(count) => {
                self.check_exchange(*count, rules)?;
                self.state.racks[mover] = Rack::default();
                self.state.end_exchange(rules);
            }
            Act::Known(action) => {
                if let Action::Exchange(tiles) = action {
                    self.check_exchange(tiles.len(), rules)?;
                }
                self.reveal(action.tiles(), rules)?;
                self.state.racks[mover] = self.state.rack().without(action.tiles());
                if let Action::Play(play) = action {
                    score = scoring::score(&self.board, play, rules);
                    self.board.place(play);
                }
                self.state.end_move(rules, action, score);
            }
        }
        self.after_turn(rules);
        Ok(())
    }

    /// The turn of a player whose play was challenged off, which showed these tiles.
    pub fn lose_turn_showing(&mut self, tiles: &[Tile], rules: &Rules) -> Result<(), IllegalMove> {
        self.reveal(tiles, rules)?;
        self.state.end_turn(rules, 0, 0);
        self.after_turn(rules);
        Ok(())
    }

    fn after_turn(&mut self, rules: &Rules) {
        self.deduce_racks(rules);
        let state = &self.state;
        invariant!(state.round().all(|seat| state.racks[seat].len() <= state.held(seat)));
    }

    /// The position after a move of the search, with any final count of tiles.
    pub fn after_move(&self, action: Action, rules: &Rules) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.make(&Act::Known(action), rules)?;
        next.state.scores = next.state.settled_scores(rules);
        Ok(next)
    }
}

/// What a message calls the rack at this place, counted from the mover's.
pub fn rack_name(place: usize, rules: &Rules) -> &'static str {
    match (place, rules.seats) {
        (0, _) => "the mover's rack",
        (_, 2) => "the opponent's rack",
        (1, _) => "the second rack",
        (2, _) => "the third rack",
        _ => "the fourth rack",
    }
}

/// How many of the tiles off the board each player holds, from the mover on, where only the sizes of
/// the `given` racks tell. A rack that is given is taken to be whole, and an empty one to be unknown.
pub fn share_out(off_board: usize, given: &[usize], full: usize) -> Vec<usize> {
    let mut held = given.to_vec();
    let mut spare = off_board - given.iter().sum::<usize>();
    let unknown = || (0..given.len()).filter(|&place| given[place] == 0);
    // Nobody is taken to be out who need not be. Whoever moved longest ago has the most left.
    let shares = unknown().map(|place| (place, 1)).chain(unknown().map(|place| (place, full)));
    for (place, most) in shares.chain((0..given.len()).rev().map(|place| (place, full))) {
        let more = spare.min(most - held[place]);
        (held[place], spare) = (held[place] + more, spare - more);
    }
    held
}
