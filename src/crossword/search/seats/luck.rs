//! The luck of every seat's draws along one line, as it bears on the player at the root.

use super::Forecast;
use crate::crossword::movegen::{BingoSpots, MoveGenerator};
use crate::crossword::search::luck::{Draw, RackValues};
use crate::crossword::state::BySeat;
use crate::crossword::{Action, Deal, GameConfig, Rack, State, Tile};
use crate::search::Value;

/// A seat's last draw. Whatever else was in its pool stays off the board until that seat moves again.
#[derive(Clone, Default)]
struct LastDraw {
    kept: Rack,
    pool: Vec<Tile>,
    first: usize,
    count: usize,
}

#[derive(Clone)]
pub struct LuckOfTable<'a> {
    values: RackValues<'a>,
    root: State,
    /// The unseen tiles of this world, in the order that they were dealt.
    dealt: Vec<Tile>,
    draws: BySeat<LastDraw>,
    spots: BingoSpots,
    sum: Value,
}

impl<'a> LuckOfTable<'a> {
    pub fn new(config: &'a GameConfig, root: State) -> Self {
        let (dealt, draws, spots, sum) = Default::default();
        Self { values: RackValues::new(config), root, dealt, draws, spots, sum }
    }

    /// Begins a world whose unseen tiles come in this order.
    pub fn enter(&mut self, dealt: Vec<Tile>) {
        self.dealt = dealt;
        self.take();
    }

    /// The luck of the line that has been searched. The next starts from the root.
    pub fn take(&mut self) -> Value {
        let mut rest = &self.dealt[..];
        for seat in self.root.others() {
            let (draw, kept) = (&mut self.draws[seat], self.root.racks[seat]);
            (draw.kept, draw.first, draw.count) = (kept, 0, self.root.held(seat) - kept.len());
            rest.clone_into(&mut draw.pool);
            rest = &rest[draw.count..];
        }
        std::mem::take(&mut self.sum)
    }

    /// Comes before the mover makes this move.
    pub fn note_draw(&mut self, deal: &Deal, action: &Action) {
        let (draw, count) = (&mut self.draws[deal.state.mover], deal.draw_size(action));
        draw.kept = deal.state.rack().without(action.tiles());
        (draw.first, draw.count) = (deal.first_drawn(count), count);
        deal.bag[..].clone_into(&mut draw.pool);
    }

    /// Adds the luck of the mover's rack, on the generator's board.
    pub fn count(&mut self, deal: &Deal, generator: &mut MoveGenerator) {
        let (state, config) = (&deal.state, generator.config());
        let LastDraw { kept, ref pool, first, count } = self.draws[state.mover];
        let draw = Draw { kept, pool, first, count };
        if !draw.has_luck() {
            return;
        }
        generator.survey(state.mover, &mut self.spots);
        let usual = Forecast::of(state, config, |seat| deal.worth(seat));
        // The forecast counts a usual turn already, and the estimate of a rack includes its leave.
        let usual_turn = 2.0 * config.evaluation.winning.outlook(state.bag).tempo;
        let before = f64::from(state.scores[state.mover]) - usual_turn;
        let worth = |points: f64| {
            let mut scores = usual.scores;
            scores[state.mover] = before + points;
            Forecast { scores, ..usual }.value(&self.root)
        };
        self.sum = self.sum + self.values.luck_by(&draw, &self.spots, worth);
    }
}
