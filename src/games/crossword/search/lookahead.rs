//! A crossword game as the sampled search sees it.

use smallvec::{SmallVec, smallvec};

use super::Worlds;
use crate::games::crossword::eval::Outlook;
use crate::games::crossword::movegen::Explorer;
use crate::games::crossword::pool::every_draw;
use crate::games::crossword::{Candidate, Deal, Kit, Move, POINT, Position, Rack, State};
use crate::search::{Chance, Deadline, Hidden, Prospect, Tree};

/// How many points each turn of a greedy finish may be off by.
const DOUBT_PER_TURN: f64 = 4.0;

#[derive(Clone)]
pub struct Lookahead<'a> {
    explorer: Explorer<'a>,
    worlds: &'a Worlds,
    root: State,
    /// The world at the root, and after each move that has had its draw.
    deals: Vec<Deal>,
    moves: Vec<Candidate>,
}

impl<'a> Lookahead<'a> {
    pub fn new(kit: &'a Kit, position: &Position, worlds: &'a Worlds, deadline: Deadline) -> Self {
        let explorer = Explorer::new(kit, &position.board, deadline);
        let deals = vec![worlds.deal(0).0];
        Self { explorer, worlds, root: position.state, deals, moves: Vec::new() }
    }

    fn deal(&self) -> &Deal {
        &self.deals[self.deals.len() - 1]
    }

    /// The prospect of a player who expects to end this far ahead, give or take `doubt`.
    fn expecting(&self, player: usize, lead: f64, doubt: f64) -> Prospect {
        let chance = match doubt > 0.0 {
            true => Outlook { tempo: 0.0, doubt }.winning_chance(lead),
            false => 0.5 + lead.clamp(-0.5, 0.5),
        };
        Prospect::new(chance, lead - f64::from(State { mover: player, ..self.root }.spread()))
    }

    /// With the bag empty, both players make their best static moves to the end.
    fn finish_greedily(&mut self) -> Prospect {
        let (kit, mut deal) = (self.explorer.kit(), self.deal().clone());
        let (player, mut turns, mut passes) = (deal.state.mover, 0, 0);
        while !deal.state.over && passes < 2 {
            let choice = self.explorer.best(&deal.state);
            deal.play(&choice, kit);
            self.explorer.push(choice.action.play());
            passes = if choice.action == Move::Pass { passes + 1 } else { 0 };
            turns += 1;
        }
        (0..turns).for_each(|_| self.explorer.pop());
        let lead = State { mover: player, over: true, ..deal.state }.settled_spread(&kit.rules);
        self.expecting(player, lead.into(), DOUBT_PER_TURN * f64::from(turns))
    }
}

impl Tree for Lookahead<'_> {
    type Move = Candidate;

    fn play(&mut self, choice: Candidate) {
        self.explorer.push(choice.action.play());
        self.moves.push(choice);
    }

    fn undo(&mut self) {
        self.explorer.pop();
        self.deals.truncate(self.moves.len());
        self.moves.pop();
    }

    fn is_over(&self) -> bool {
        self.deal().state.over
    }
}

impl Chance for Lookahead<'_> {
    /// Certain tiles, or whichever come next in this world.
    type Draw = Option<Rack>;

    fn best_moves(&mut self, width: usize) -> SmallVec<[Candidate; 4]> {
        let (state, rules) = (self.deal().state, &self.explorer.kit().rules);
        let mut moves = SmallVec::<[Candidate; 4]>::from_slice(self.explorer.top(&state, width));
        // A pass that ends the game is worth far more or less than its static value.
        if state.is_about_to_stall(rules) && moves.iter().all(|choice| choice.action != Move::Pass)
        {
            moves.push(Candidate { equity: 0, score: 0, action: Move::Pass, pick: 0 });
        }
        moves
    }

    fn draws(&self) -> SmallVec<[(Option<Rack>, f64); 1]> {
        let (deal, choice) = (&self.deals[self.moves.len() - 1], &self.moves[self.moves.len() - 1]);
        let count = deal.draw_size(&choice.action);
        if self.worlds.census().is_none() || count == 0 || count == deal.bag.len() {
            return smallvec![(None, 1.0)];
        }
        let draws = every_draw(&Rack::from(&deal.bag[..]), count);
        draws.into_iter().map(|(tiles, chance)| (Some(tiles), chance)).collect()
    }

    fn draw(&mut self, tiles: &Option<Rack>) {
        self.deals.truncate(self.moves.len());
        let mut deal = self.deal().clone();
        if let Some(tiles) = tiles {
            deal.stack(tiles);
        }
        deal.play(&self.moves[self.moves.len() - 1], self.explorer.kit());
        self.deals.push(deal);
    }

    fn prospect(&mut self) -> Prospect {
        let deal = self.deal();
        if deal.state.over || deal.state.bag == 0 {
            return self.finish_greedily();
        }
        let outlook = self.explorer.kit().evaluation.winning.outlook(deal.state.bag);
        self.expecting(deal.state.mover, deal.lead() + outlook.tempo, outlook.doubt)
    }
}

impl Hidden for Lookahead<'_> {
    fn census(&self) -> Option<usize> {
        self.worlds.census()
    }

    fn enter(&mut self, world: usize) -> f64 {
        let weight;
        (self.deals[0], weight) = self.worlds.deal(world);
        weight
    }

    /// In mid-game, static values err about as much as a mean over 30 worlds. Near the end they
    /// know too little of the tiles that are left.
    fn trust(&self) -> f64 {
        (2.0 * self.root.bag as f64).clamp(4.0, 30.0)
    }

    fn first_impression(&self, choice: Candidate) -> Prospect {
        let bag = self.root.bag.saturating_sub(choice.action.placed());
        let outlook = self.explorer.kit().evaluation.winning.outlook(bag);
        let lead = f64::from(self.root.spread()) + f64::from(choice.equity) / f64::from(POINT);
        self.expecting(self.root.mover, lead - outlook.tempo, outlook.doubt)
    }
}
