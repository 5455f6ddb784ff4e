//! What happens in a crossword game beside its moves: draws, challenges and the final count.
//!
//! The referee of `games` calls these while it keeps or replays a record.

use rand::seq::SliceRandom;

use super::deal::Deal;
use super::game_state::Crossword;
use super::moves::{Action, ScoredMove};
use super::notation::{self, ListedMove};
use super::position::{Act, Position};
use super::rack::Rack;
use super::square::Lane;
use super::{referee, shorthand};
use crate::common::{IllegalMove, Move, Racks, Seat, Tile, Tiles};
use crate::error::Error;
use crate::random::Rng;

/// Tiles that count at the end of a game, for a player or against them.
pub struct Leftover {
    pub seat: Seat,
    pub tiles: Tiles,
    pub is_gain: bool,
}

impl Crossword {
    /// Whether nothing has happened, and the rules are the game's own.
    pub fn is_new_game(&self) -> bool {
        let mut bare = self.position.clone();
        bare.state.racks = Default::default();
        let has_opcode = |name| self.opcodes.contains(&format!(" {name} "));
        bare == Position::new(&self.config.rules)
            && !["bb", "etl", "mcnz"].map(has_opcode).contains(&true)
    }

    /// Gives the mover of a CGP, who is always read as the first player, another seat.
    pub fn seat_mover(&mut self, seat: Seat) {
        let state = &mut self.position.state;
        invariant!(state.mover == 0);
        self.last_move = None;
        state.mover = seat.index();
        let seats = state.seats();
        state.racks[..seats].rotate_right(state.mover);
        state.held[..seats].rotate_right(state.mover);
        state.exchanges[..seats].rotate_right(state.mover);
        state.scores[..seats].rotate_right(state.mover);
    }

    /// Reads a move in a list of moves, with all that may be added to it there.
    pub fn read_listed(&self, text: &str) -> Result<ListedMove, Error> {
        notation::read_listed(text, &self.config.rules)
    }

    /// Reads a play as GCG has it, perhaps with dots for the letters that it plays through.
    pub fn read_dotted(&self, at: &str, word: &str) -> Result<Move, Error> {
        shorthand::spell_out(at, word, &self.position.board, &self.config.rules)
    }

    /// A play as GCG has it: its square, and its word with those dots.
    pub fn write_dotted(&self, action: &Move) -> Option<String> {
        let Move::Play { start, direction, word } = action else { return None };
        let (lane, start) = Lane::through(*start, *direction);
        let tiles = &self.config.rules.tiles;
        let letter = |(place, &tile)| match self.position.board.get(lane, place) {
            Some(_) => ".".into(),
            None => tiles.write(&[tile]),
        };
        let word: String = (start..).zip(tiles.own(word)?).map(letter).collect();
        Some(format!("{} {word}", lane.coordinates(start)))
    }

    /// The tiles that a move takes from the rack.
    pub fn tiles_of(&self, action: &Move) -> Tiles {
        let rules = &self.config.rules;
        match referee::resolve(action, &self.position.board, rules) {
            Ok(Act::Known(action)) => rules.tiles.named(&Rack::from(action.tiles())),
            _ => Tiles::default(),
        }
    }

    /// As much of the mover's rack as is known, or is shown by their move and by the `later` rack
    /// of their next turn.
    pub fn rack_shown(&self, action: &Move, is_withdrawn: bool, later: &Tiles) -> Tiles {
        let state = &self.position.state;
        let [used, later] =
            [&self.tiles_of(action), later].map(|tiles| self.as_rack(tiles).unwrap_or_default());
        // A turn that draws nothing leaves its player with no tile that they did not have before.
        let shown = match action {
            _ if is_withdrawn || *action == Move::Pass => later.to_vec(),
            _ if state.bag == 0 => [&used[..], &later].concat(),
            _ => Vec::new(),
        };
        let held = state.held(state.mover);
        let join = |rack: Rack, tiles: &[Tile]| {
            let more = Rack::from(&tiles[..tiles.len().min(held)]).without(&rack);
            if rack.len() + more.len() <= held { rack.with(&more) } else { rack }
        };
        self.config.rules.tiles.named(&join(join(state.rack(), &used), &shown))
    }

    /// The commonest tile off the board that no other player is known to hold, if this one has any.
    pub fn likeliest_tile(&self, seat: Seat) -> Tiles {
        let (state, rules) = (&self.position.state, &self.config.rules);
        let mut pool = self.position.unseen(rules);
        state.racks[seat.index()].iter().for_each(|&tile| pool.add(tile, 1));
        let tile = pool.tiles().max_by_key(|&tile| pool.count(tile));
        rules.tiles.named(tile.filter(|_| state.held(seat.index()) > 0).as_slice())
    }

    /// Whether the game has ended because its tiles ran out.
    pub fn is_played_out(&self) -> bool {
        self.position.state.is_played_out(&self.config.rules)
    }

    /// Puts a player on turn, as a record says that they were. Clubs differ on how many scoreless
    /// turns end a game, so those no longer have.
    pub fn give_turn(&mut self, seat: Seat) {
        let (state, rules) = (&mut self.position.state, &self.config.rules);
        if state.mover != seat.index() {
            (state.mover, self.last_move) = (seat.index(), None);
        }
        state.undo_stall(rules);
        state.over = state.is_played_out(rules);
    }

    /// Goes on to the player after this one, with no turn taken.
    pub fn skip_turn(&mut self, seat: Seat) {
        let state = &mut self.position.state;
        (state.mover, self.last_move) = (seat.next(state.seats()).index(), None);
    }

    /// Makes a move that a record says was made, and returns it as it is usually written.
    pub fn make_recorded(&mut self, action: &Move) -> Result<Move, IllegalMove> {
        // A pass after the last play is the turn that a failed challenge of it cost.
        if *action == Move::Pass && self.is_played_out() {
            self.last_move = None;
            return Ok(Move::Pass);
        }
        // Countries differ on when a player may exchange, and the record shows what was allowed.
        let mut rules = self.config.rules.clone();
        if action.word().is_none() && self.position.state.exchangeable(&rules) == 0 {
            let lax = std::sync::Arc::make_mut(&mut rules);
            lax.exchange_needs = 1;
            lax.exchange_limit
                .take_if(|_| self.position.state.has_used_exchanges(&self.config.rules));
        }
        let act = referee::resolve(action, &self.position.board, &rules)?;
        let written = referee::written(&act, &self.position.board, &rules);
        self.make_by(action, &rules).map(|()| written)
    }

    /// Says what the mover knows of the racks, where the moves so far have settled their sizes.
    pub fn know_racks(&mut self, racks: &Racks) -> Result<(), Error> {
        self.position.know_racks(&self.as_racks(racks)?, &self.config.rules)
    }

    /// Reads the tiles of a final count, which may be those of all the other racks.
    pub fn read_leftover(&self, text: &str) -> Result<Tiles, Error> {
        let rules = &self.config.rules;
        let holder = if rules.seats == 2 { "a rack" } else { "the other racks" };
        let mut tiles = rules.tiles.read_tiles(text, (rules.seats - 1) * rules.rack, holder)?;
        tiles.sort();
        Ok(rules.tiles.named(&tiles))
    }

    /// Takes a player's last play off the board, but not its points, and returns its tiles.
    pub fn withdraw(&mut self, seat: Seat) -> Result<Tiles, IllegalMove> {
        let own = self.last_move.as_deref().filter(|last| last.0.state.mover == seat.index());
        let Some((before, Act::Known(Action::Play(play)))) = own else {
            return Err(IllegalMove::NothingToWithdraw);
        };
        let mut position = before.clone();
        position.state.scores = self.position.state.scores;
        position.lose_turn_showing(play.tiles(), &self.config.rules)?;
        let shown = self.config.rules.tiles.named(&Rack::from(play.tiles()));
        self.shown[seat.index()].extend(play.tiles().iter().copied());
        (self.position, self.last_move) = (position, None);
        self.bag_memory.cancel_draw(seat.index());
        Ok(shown)
    }

    /// Keeps the search from reading anything into the last move, which was no free choice.
    pub fn forget_last_move(&mut self) {
        self.last_move = None;
    }

    pub fn add_points(&mut self, seat: Seat, points: i32) {
        self.position.state.scores[seat.index()] += points;
    }

    pub fn end_game(&mut self) {
        self.position.state.over = true;
    }

    pub fn value_of(&self, tiles: &Tiles) -> i32 {
        let set = &self.config.rules.tiles;
        set.total(set.own(tiles).unwrap_or_default())
    }

    pub fn counts_leftovers(&self) -> bool {
        self.position.state.counts_leftovers(&self.config.rules)
    }

    pub fn has_whole_racks(&self) -> bool {
        let state = &self.position.state;
        state.round().all(|seat| state.is_known(seat))
    }

    /// What counts for and against each player, if the last move ended the game. Whoever made
    /// that move comes first.
    pub fn leftovers(&self) -> Vec<Leftover> {
        if !self.counts_leftovers() {
            return Vec::new();
        }
        let (state, rules) = (&self.position.state, &self.config.rules);
        let leftover = |seat: usize| {
            let is_gain = state.held(seat) == 0;
            let mut tiles = state.racks[seat].to_vec();
            // Who holds which may not be known, but every tile off the board is on another rack.
            if is_gain {
                tiles.extend(self.position.unseen(rules).tiles());
                tiles.extend(state.racks.iter().flat_map(|rack| rack.iter()));
                tiles.sort();
            }
            Leftover { seat: Seat::of(seat), tiles: rules.tiles.named(&tiles), is_gain }
        };
        let mut seats: Vec<usize> = state.round().collect();
        seats.rotate_right(1);
        seats.into_iter().map(leftover).filter(|due| self.value_of(&due.tiles) != 0).collect()
    }

    /// Fills each player's rack at random, from all tiles off the board but those `set_aside`.
    pub fn fill_racks(
        &self,
        racks: &[Tiles],
        set_aside: &Tiles,
        rng: &mut Rng,
    ) -> Result<Vec<Tiles>, Error> {
        let (mut position, rules) = (self.position.clone(), &self.config.rules);
        for (rack, tiles) in position.state.racks.iter_mut().zip(racks) {
            *rack = self.as_rack(tiles)?;
        }
        let mut bag = position.unseen(rules);
        self.as_rack(set_aside)?.iter().for_each(|&tile| _ = bag.remove(tile));
        let mut bag: Vec<Tile> = bag.tiles().collect();
        bag.shuffle(rng);
        let fill = |(mut rack, held): (Rack, usize)| {
            rack.extend(std::iter::from_fn(|| bag.pop()).take(held.saturating_sub(rack.len())));
            rules.tiles.named(&rack)
        };
        let state = position.state;
        Ok((0..state.seats()).map(|seat| (state.racks[seat], state.held(seat))).map(fill).collect())
    }

    /// Hides the racks of all but one player, unless an empty bag gives them away.
    pub fn hide_from(&mut self, seat: Seat) {
        self.bag_memory.hide_from(seat.index());
        let state = &mut self.position.state;
        for (player, rack) in state.racks.iter_mut().enumerate() {
            if player != seat.index() && state.bag > 0 {
                *rack = Rack::default();
            }
        }
    }
}

/// The bag of a match. Each player draws from their own end of it, so that the two games of a deal
/// give the same luck to the same seat.
pub struct Bag(Deal);

impl Bag {
    /// Shuffles, and deals the first racks of a new game.
    pub fn deal(game: &mut Crossword, rng: &mut Rng) -> Self {
        let bag = Self(Deal::shuffled(&game.config.rules, rng));
        game.position.state.racks = bag.0.state.racks;
        bag
    }

    pub fn is_empty(&self) -> bool {
        self.0.bag.is_empty()
    }

    /// Draws for the move that has just been made.
    pub fn draw(&mut self, game: &mut Crossword) -> Result<(), IllegalMove> {
        let Some((before, Act::Known(action))) = game.last_move.as_deref() else {
            return Err(IllegalMove::HiddenExchange);
        };
        let mover = before.state.mover;
        let score = game.position.state.scores[mover] - before.state.scores[mover];
        self.0.play(&ScoredMove { equity: 0, score, action: *action, pick: 0 }, &game.config);
        game.position.state.racks = self.0.state.racks;
        invariant!(game.position.state == self.0.state);
        Ok(())
    }
}
