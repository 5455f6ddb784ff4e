//! Everything in a game but the board: racks, scores, turns, and how it ends.

use super::moves::Action;
use super::rack::Rack;
use super::rules::{Ending, MOST_SCORELESS, Rules};
use crate::common::Seat;

/// Something for each seat. Those that the game does not use keep their default.
pub type BySeat<T> = [T; 4];
// With the constant in the type itself, rustc 1.95 crashes on `State { mover, ..state }` in a closure.
const _: BySeat<()> = [(); Seat::MOST];

/// A search copies one at each node, so it is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub seats: u8,
    /// The tiles that each player is known to hold.
    pub racks: BySeat<Rack>,
    /// How many each holds, known or not.
    pub held: BySeat<u8>,
    pub bag: usize,
    pub scores: BySeat<i32>,
    pub mover: usize,
    /// The scoreless turns in a row.
    pub scoreless: u32,
    /// The passes in a row, in a game that has a limit on them.
    pub passes: u32,
    /// How often each player has exchanged, in a game that has a limit on that.
    pub exchanges: BySeat<u8>,
    /// Counts down once the bag is empty, in a game that ends on last turns.
    pub turns_left: Option<u8>,
    pub over: bool,
}

impl State {
    /// A new game, with every rack unknown.
    pub fn new(rules: &Rules) -> Self {
        Self {
            seats: rules.seats as u8,
            racks: BySeat::default(),
            held: std::array::from_fn(|seat| if seat < rules.seats { rules.rack as u8 } else { 0 }),
            bag: rules.tiles.all.len() - rules.seats * rules.rack,
            scores: BySeat::default(),
            mover: 0,
            scoreless: 0,
            passes: 0,
            exchanges: BySeat::default(),
            turns_left: None,
            over: false,
        }
    }

    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    /// Who moves next: with two seats, the opponent.
    pub fn waiter(&self) -> usize {
        if self.mover + 1 == self.seats() { 0 } else { self.mover + 1 }
    }

    /// Every seat in the order of play, from the mover on.
    pub fn round(&self) -> impl DoubleEndedIterator<Item = usize> + Clone + use<> {
        (self.mover..self.seats()).chain(0..self.mover)
    }

    /// Every seat but the mover's, in the order of play.
    pub fn others(&self) -> impl DoubleEndedIterator<Item = usize> + Clone + use<> {
        (self.mover + 1..self.seats()).chain(0..self.mover)
    }

    pub fn rack(&self) -> Rack {
        self.racks[self.mover]
    }

    pub fn held(&self, seat: usize) -> usize {
        self.held[seat].into()
    }

    /// Whether all of a player's tiles are known.
    pub fn is_known(&self, seat: usize) -> bool {
        self.racks[seat].len() == self.held(seat)
    }

    /// The mover's lead over the best of the others.
    pub fn spread(&self) -> i32 {
        let best = match self.seats {
            2 => self.scores[self.waiter()],
            _ => self.others().map(|seat| self.scores[seat]).max().unwrap_or(0),
        };
        self.scores[self.mover] - best
    }

    /// The value of the tiles that the mover's opponents are known to hold.
    pub fn opposing_value(&self, rules: &Rules) -> i32 {
        self.others().map(|seat| rules.tiles.total(&self.racks[seat])).sum()
    }

    /// The most tiles that the mover may exchange.
    pub fn exchangeable(&self, rules: &Rules) -> usize {
        let is_barred = self.bag < rules.exchange_needs || self.has_used_exchanges(rules);
        if is_barred { 0 } else { self.bag.min(self.held(self.mover)) }
    }

    /// Whether the mover has exchanged as often as the rules allow.
    pub fn has_used_exchanges(&self, rules: &Rules) -> bool {
        rules.exchange_limit.is_some_and(|limit| self.exchanges[self.mover] >= limit)
    }

    /// How many scoreless turns in a row end the game as it stands.
    fn scoreless_limit(&self, rules: &Rules) -> u32 {
        if rules.scoreless_at_zero || self.scores != [0; Seat::MOST] {
            rules.scoreless_limit
        } else {
            MOST_SCORELESS
        }
    }

    /// Whether so many more passes would end the game.
    fn stalls_after(&self, rules: &Rules, passes: u32) -> bool {
        self.scoreless + passes >= self.scoreless_limit(rules)
            || rules.pass_limit.is_some_and(|limit| self.passes + passes >= limit)
    }

    /// Whether a pass would end the game.
    pub fn is_about_to_stall(&self, rules: &Rules) -> bool {
        self.stalls_after(rules, 1)
    }

    /// Makes the next scoreless turn the last.
    pub fn bring_to_stall(&mut self, rules: &Rules) {
        self.scoreless = self.scoreless_limit(rules) - 1;
    }

    /// Takes back so many scoreless turns that they have not ended the game.
    pub fn undo_stall(&mut self, rules: &Rules) {
        self.scoreless = self.scoreless.min(self.scoreless_limit(rules) - 1);
        self.passes = self.passes.min(rules.pass_limit.map_or(0, |limit| limit - 1));
    }

    /// A number that differs between states that would stall differently.
    pub fn stall_code(&self, rules: &Rules) -> u32 {
        let is_put_off = self.scoreless_limit(rules) != rules.scoreless_limit;
        self.scoreless | self.passes << 8 | u32::from(is_put_off) << 16
    }

    /// Ends a turn that put `placed` tiles on the board, or a pass. The caller sees to which tiles move.
    pub fn end_turn(&mut self, rules: &Rules, placed: usize, score: i32) {
        self.passes = if placed == 0 && rules.pass_limit.is_some() { self.passes + 1 } else { 0 };
        self.scoreless = if score == 0 { self.scoreless + 1 } else { 0 };
        self.finish_turn(rules, placed, score);
    }

    /// Ends a turn in which tiles were exchanged.
    pub fn end_exchange(&mut self, rules: &Rules) {
        self.passes = 0;
        self.scoreless = if rules.exchange_is_scoreless { self.scoreless + 1 } else { 0 };
        self.exchanges[self.mover] += u8::from(rules.exchange_limit.is_some());
        self.finish_turn(rules, 0, 0);
    }

    /// Ends a turn with any move.
    pub fn end_move(&mut self, rules: &Rules, action: &Action, score: i32) {
        match action {
            Action::Exchange(_) => self.end_exchange(rules),
            _ => self.end_turn(rules, action.placed(), score),
        }
    }

    fn finish_turn(&mut self, rules: &Rules, placed: usize, score: i32) {
        let drawn = placed.min(self.bag);
        self.bag -= drawn;
        self.held[self.mover] -= (placed - drawn) as u8;
        self.scores[self.mover] = self.scores[self.mover].saturating_add(score);
        if rules.ending == Ending::LastTurns && self.bag == 0 {
            self.turns_left = Some(self.turns_left.map_or(self.seats, |turns| turns - 1));
        }
        self.over = self.has_ended(rules);
        self.mover = self.waiter();
    }

    pub fn has_ended(&self, rules: &Rules) -> bool {
        self.stalls_after(rules, 0) || self.is_played_out(rules)
    }

    /// Whether the game has ended because its tiles ran out, and not by scoreless turns.
    pub fn is_played_out(&self, rules: &Rules) -> bool {
        match rules.ending {
            Ending::Out => self.bag == 0 && self.held[..self.seats()].contains(&0),
            Ending::LastTurns => self.turns_left == Some(0),
        }
    }

    /// Whether the game has ended, and is one in which the tiles left on the racks count.
    pub fn counts_leftovers(&self, rules: &Rules) -> bool {
        self.over && rules.ending == Ending::Out
    }

    /// The scores with the leftover tiles counted, if the last turn ended the game.
    pub fn settled_scores(&self, rules: &Rules) -> BySeat<i32> {
        let mut scores = self.scores;
        if self.counts_leftovers(rules) {
            let out = (0..self.seats()).find(|&seat| self.held[seat] == 0);
            for seat in 0..self.seats() {
                let left = rules.tiles.total(&self.racks[seat]);
                scores[seat] -= left;
                if let Some(out) = out {
                    scores[out] += left;
                }
            }
        }
        scores
    }

    /// The mover's lead by `settled_scores`.
    pub fn settled_spread(&self, rules: &Rules) -> i32 {
        Self { scores: self.settled_scores(rules), ..*self }.spread()
    }
}
