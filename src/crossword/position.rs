//! A game as one player or a watcher knows it, and the turns that lead on from it.

use super::board::Board;
use super::moves::Action;
use super::pool::Pool;
use super::rack::Rack;
use super::rules::{Ending, Rules};
use super::scoring;
use super::state::State;
use crate::common::{IllegalMove, Tile};
use crate::error::{Error, ErrorKind, counted};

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
        Self { board: Board::new(rules.size), state: State::new(rules) }
    }

    /// The tiles that are neither on the board nor known to be on a rack.
    pub fn unseen(&self, rules: &Rules) -> Pool {
        let mut pool = rules.tiles.all.clone();
        let on_racks = self.state.racks.iter().flat_map(|rack| rack.iter().copied());
        for tile in self.board.tiles().map(|(_, tile)| tile).chain(on_racks) {
            pool.remove(tile);
        }
        pool
    }

    /// Whether no tile is hidden from the mover.
    pub fn is_endgame(&self) -> bool {
        let State { bag, racks, held, .. } = self.state;
        bag == 0 && racks.map(|rack| rack.len()) == held
    }

    /// The tiles that are neither on the board nor on these racks, if the game has enough for that.
    fn rest(&self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<Pool, Error> {
        let mut pool = rules.tiles.all.clone();
        let mut take = |tile: Tile, place: &dyn std::fmt::Display| {
            if pool.remove(tile) {
                return Ok(());
            }
            let name = rules.tiles.write(&[tile.unplayed()]);
            let count = rules.tiles.all.count(tile);
            let problem = format!("the {name} on {place} is one too many: the game has {count}");
            Err(ErrorKind::BadPosition.because(problem))
        };
        self.board.tiles().try_for_each(|(square, tile)| take(tile, &square))?;
        mine.iter().try_for_each(|&tile| take(tile, &"the mover's rack"))?;
        theirs.iter().try_for_each(|&tile| take(tile, &"the opponent's rack"))?;

        Ok(pool)
    }

    /// Replaces what is known of both racks, in a game whose counts of tiles are known.
    pub fn know_racks(&mut self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<(), Error> {
        self.rest(mine, theirs, rules)?;
        let (mover, waiter) = (self.state.mover, self.state.waiter());
        for (rack, held) in [(mine, self.state.held[mover]), (theirs, self.state.held[waiter])] {
            if rack.len() > held {
                return Err(ErrorKind::BadPosition.because(format!(
                    "the rack {} has more than the {} that its player holds",
                    rules.tiles.write(&rack),
                    counted(held, "tile")
                )));
            }
        }
        self.state.racks[mover] = mine;
        self.state.racks[waiter] = theirs;
        self.deduce_racks(rules);
        Ok(())
    }

    /// Replaces what is known of both racks, and works out where the other tiles must be.
    pub fn set_racks(&mut self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<(), Error> {
        let pool = self.rest(mine, theirs, rules)?;
        let off_board = pool.len() + mine.len() + theirs.len();
        let full = rules.rack;
        let state = &mut self.state;
        let own = match (mine.len(), theirs.len()) {
            (0, 0) if state.held[0] + state.held[1] == off_board => state.held[state.mover],
            (0, 0) => off_board.saturating_sub(1).max(1).min(off_board),
            (0, given) => off_board - given,
            (given, _) => given,
        };
        let own = own.max(off_board.saturating_sub(full)).min(full);
        let (mover, waiter) = (state.mover, state.waiter());
        (state.racks[mover], state.held[mover]) = (mine, own);
        state.racks[waiter] = theirs;
        state.held[waiter] = (off_board - own).min(full);
        state.bag = off_board.saturating_sub(2 * full);
        let last_turns = rules.ending == Ending::LastTurns && state.bag == 0;
        state.turns_left = last_turns.then_some(state.turns_left.unwrap_or(2));
        state.over |= state.has_ended(rules);
        self.deduce_racks(rules);
        Ok(())
    }

    /// With the bag empty, one known rack gives away the other.
    fn deduce_racks(&mut self, rules: &Rules) {
        for player in [0, 1] {
            let State { bag, racks, held, .. } = self.state;
            if bag == 0 && racks[1 - player].len() == held[1 - player] {
                let unseen = self.unseen(rules);
                self.state.racks[player].extend(unseen.tiles());
            }
        }
    }

    /// Makes sure that the mover holds these tiles, by taking any that are not known from the unseen.
    fn reveal(&mut self, tiles: &[Tile], rules: &Rules) -> Result<(), IllegalMove> {
        let mut unseen = self.unseen(rules);
        let (mover, known) = (self.state.mover, self.state.rack());
        let (mut spare, mut rack) = (known, known);
        for &tile in tiles.iter().filter(|&&tile| !spare.remove(tile)) {
            let named = rules.tiles.named(&[tile.unplayed()]);
            if known.len() == self.state.held[mover] {
                let (rack, is_repeat) = (rules.tiles.named(&known), known.contains(&tile));
                return Err(IllegalMove::NotOnRack { rack, tile: named, is_repeat });
            }
            if rack.len() == self.state.held[mover] {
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
        let State { racks, held, .. } = self.state;
        debug_assert!(racks.iter().zip(held).all(|(rack, held)| rack.len() <= held));
    }

    /// The position after a move of the search, with any final count of tiles.
    pub fn after_move(&self, action: Action, rules: &Rules) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.make(&Act::Known(action), rules)?;
        next.state.scores = next.state.settled_scores(rules);
        Ok(next)
    }
}
