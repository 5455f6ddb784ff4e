//! A game as one player or a watcher knows it, and the turns that lead on from it.

use super::notation::{Act, Turn};
use super::{Action, Board, Ending, Pool, Rack, Rules, State, Tile, scoring};
use crate::error::counted;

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
    fn rest(&self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<Pool, String> {
        let mut pool = rules.tiles.all.clone();
        let mut take = |tile: Tile, place: &dyn std::fmt::Display| {
            if pool.remove(tile) {
                return Ok(());
            }
            let name = rules.tiles.write(&[tile.unplayed()]);
            let count = rules.tiles.all.count(tile);
            Err(format!("the {name} on {place} is one too many: the game has {count}"))
        };
        self.board.tiles().try_for_each(|(square, tile)| take(tile, &square))?;
        mine.iter().try_for_each(|&tile| take(tile, &"the mover's rack"))?;
        theirs.iter().try_for_each(|&tile| take(tile, &"the opponent's rack"))?;

        Ok(pool)
    }

    /// Replaces what is known of both racks, in a game whose counts of tiles are known.
    pub fn know_racks(&mut self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<(), String> {
        self.rest(mine, theirs, rules)?;
        let (mover, waiter) = (self.state.mover, self.state.waiter());
        for (rack, held) in [(mine, self.state.held[mover]), (theirs, self.state.held[waiter])] {
            if rack.len() > held {
                return Err(format!(
                    "the rack {} has more than the {} that its player holds",
                    rules.tiles.write(&rack),
                    counted(held, "tile")
                ));
            }
        }
        self.state.racks[mover] = mine;
        self.state.racks[waiter] = theirs;
        self.deduce_racks(rules);
        Ok(())
    }

    /// Replaces what is known of both racks, and works out where the other tiles must be.
    pub fn set_racks(&mut self, mine: Rack, theirs: Rack, rules: &Rules) -> Result<(), String> {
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
    fn reveal(&mut self, tiles: &[Tile], rules: &Rules) -> Result<(), String> {
        let mut unseen = self.unseen(rules);
        let mover = self.state.mover;
        let known = self.state.rack();
        let mut spare = self.state.rack();
        for &tile in tiles.iter().filter(|&&tile| !spare.remove(tile)) {
            let name = rules.tiles.write(&[tile.unplayed()]);
            let name = if tile.is_blank() { "a blank (a lowercase letter is one)" } else { &name };
            if self.state.rack().len() == self.state.held[mover] {
                return Err(if known.len() == self.state.held[mover] {
                    let another = if known.contains(&tile) { "another " } else { "" };
                    format!("the rack {} lacks {another}{name}", rules.tiles.write(&known))
                } else {
                    format!("the rack has no room for {name}")
                });
            }
            if !unseen.remove(tile) {
                return Err(format!("it needs {name}, and none is left"));
            }
            self.state.racks[mover].add(tile);
        }
        Ok(())
    }

    fn check_exchange(&self, count: usize, rules: &Rules) -> Result<(), String> {
        let bag = self.state.bag;
        let needed = rules.exchange_needs.max(count);
        match count <= self.state.exchangeable(rules) {
            true => Ok(()),
            false if count > rules.rack => Err(format!("a rack holds only {}", rules.rack)),
            false => Err(format!("this exchange needs {needed} in the bag, which holds {bag}")),
        }
    }

    /// The position after a turn. Tiles and placement are checked, but not words.
    pub fn after(&self, turn: &Turn, rules: &Rules) -> Result<Self, String> {
        if self.state.over {
            return Err("the game is over".into());
        }
        let (mut next, mover) = (self.clone(), self.state.mover);
        if let Some(rack) = turn.rack {
            next.set_racks(rack, self.state.racks[1 - mover], rules)?;
        }
        let (mut placed, mut score) = (0, 0);
        match &turn.act {
            Act::Phony(play) => next.reveal(play.tiles(), rules)?,
            Act::Swapped(count) => {
                next.check_exchange(*count, rules)?;
                next.state.racks[mover] = Rack::default();
            }
            Act::Known(action) => {
                if let Action::Exchange(tiles) = action {
                    next.check_exchange(tiles.len(), rules)?;
                }
                next.reveal(action.tiles(), rules)?;
                next.state.racks[mover] = next.state.rack().without(action.tiles());
                if let Action::Play(play) = action {
                    score = scoring::score(&self.board, play, rules) + turn.bonus;
                    placed = next.board.place(play).count_ones() as usize;
                }
            }
        }
        next.state.end_turn(rules, placed, score);
        if turn.turn_lost && !next.state.over {
            next.state.end_turn(rules, 0, 0);
        }
        next.deduce_racks(rules);
        next.state.scores = next.state.settled_scores(rules);
        Ok(next)
    }

    pub fn after_move(&self, action: Action, rules: &Rules) -> Result<Self, String> {
        let turn = Turn { act: Act::Known(action), rack: None, bonus: 0, turn_lost: false };
        self.after(&turn, rules)
    }
}
