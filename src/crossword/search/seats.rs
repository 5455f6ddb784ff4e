//! A game for three or four as the search over worlds sees it.
//!
//! The search alternates between the player at the root and *the table*, whose one ply is a static
//! move by each of the other seats in turn. They play for themselves, and not against the root.

mod luck;
#[cfg(test)]
mod tests;

use smallvec::{SmallVec, smallvec};

use super::worlds::no_belief;
use super::{Search, Worlds};
use crate::common::Report;
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::state::BySeat;
use crate::crossword::{Action, Deal, GameConfig, POINT, Position, ScoredMove, State};
use crate::search::{Chance, Deadline, Hidden, Sampler, Tree, Value};
use luck::LuckOfTable;

/// In mid-game, a move's static value errs about as much as a mean over this many worlds: with
/// their luck taken out, and with it left in.
const PRIOR_WEIGHT: f64 = 20.0;
const LUCKY_PRIOR_WEIGHT: f64 = 40.0;
/// A greedy finish is cut off here, in case rules let players exchange for ever.
const MOST_TURNS: usize = 64;
/// How many points each round of a greedy finish may be off by.
const STD_DEV_PER_ROUND: f64 = 8.0;
/// With a share of the turns, a lead's standard deviation is that share to this power, as self-play
/// bears out. It would be one half if nothing else changed.
const STD_DEV_POWER: f64 = 0.2;
/// By how many points a real rack is better than the random one of a world, once its player has moved.
const USUAL_LEAVE: f64 = 5.0;

impl Search<'_> {
    pub(super) fn sample_table(&mut self, report: &mut Report) -> Action {
        let moves = self.candidates();
        let worlds = Worlds::sampled(self.position, &self.config.rules, self.job.seed, no_belief())
            .knowing(self.known_bag.clone());
        let plan = self.plan(&moves);
        let mut table = Table::new(self.config, self.position, &worlds, self.clock.deadline());
        // A line that branches would count a draw more than once.
        table.luck.take_if(|_| !plan.narrowing || plan.width.is_some_and(|width| width > 1));
        table.luck.take_if(|_| worlds.knows_the_bag());
        let pinned =
            moves.iter().map(|one| (one.choice, self.root.is_asked_for(one.choice.action)));
        self.rank(
            Sampler::new(table, pinned.collect(), plan, self.job.threads),
            &moves,
            &worlds,
            report,
        )
    }
}

/// The final scores that the seats can expect.
struct Forecast {
    scores: BySeat<f64>,
    /// The standard deviation of the difference between any two.
    std_dev: f64,
}

impl Forecast {
    /// While there are tiles in the bag, from what each seat is `worth` so far.
    fn of(state: &State, config: &GameConfig, worth: impl Fn(usize) -> f64) -> Self {
        // The table of chances is for two. More seats share the same turns, each worth two tempos.
        let (outlook, share) =
            (config.evaluation.winning.outlook(state.bag), 2.0 / state.seats() as f64);
        let mut scores = BySeat::default();
        for (place, seat) in state.round().enumerate() {
            scores[seat] = worth(seat) - outlook.tempo * share * place as f64;
        }
        Self { scores, std_dev: outlook.std_dev * share.powf(STD_DEV_POWER) }
    }

    /// What it promises the mover of the `root`. Those who tie for first place share the win.
    fn value(&self, root: &State) -> Value {
        let is_underrated = |seat: usize| {
            self.std_dev > 0.0
                && root.bag > 0
                && root.scores[seat] > 0
                && root.racks[seat].is_empty()
        };
        let lead = |other: usize| {
            let unseen = if is_underrated(other) { USUAL_LEAVE } else { 0.0 };
            self.scores[root.mover] - self.scores[other] - unseen
        };
        let odds_against =
            |other| Expectation { lead: lead(other), std_dev: self.std_dev }.chance().recip() - 1.0;
        let chance = (1.0 + root.others().map(odds_against).sum::<f64>()).recip();
        let least = root.others().map(lead).fold(f64::INFINITY, f64::min);
        Value::new(chance, least - f64::from(root.spread()))
    }
}

#[derive(Clone)]
struct Table<'a> {
    generator: MoveGenerator<'a>,
    worlds: &'a Worlds,
    root: State,
    /// The world at the root, and after each ply that has had its draw.
    deals: Vec<Deal>,
    /// The first move of each ply, and how many moves it has put on the generator.
    plies: Vec<(ScoredMove, usize)>,
    /// Absent if the luck of the draws is to stay in.
    luck: Option<LuckOfTable<'a>>,
}

impl<'a> Table<'a> {
    fn new(
        config: &'a GameConfig,
        position: &Position,
        worlds: &'a Worlds,
        deadline: Deadline,
    ) -> Self {
        let mut generator = MoveGenerator::advising(config, position, deadline);
        // A move that empties the bag changes what the replies keep, and so shares nothing.
        if position.state.bag > config.rules.rack {
            generator.share_replies(position.state.waiter());
        }
        Self {
            generator,
            worlds,
            root: position.state,
            deals: vec![worlds.deal(0).0],
            plies: Vec::new(),
            luck: Some(LuckOfTable::new(config, position.state)),
        }
    }

    fn count_luck(&mut self, deal: &Deal) {
        if let Some(luck) = &mut self.luck {
            luck.count(deal, &mut self.generator);
        }
    }

    fn make(&mut self, deal: &mut Deal, choice: &ScoredMove) {
        if let Some(luck) = &mut self.luck {
            luck.note_draw(deal, &choice.action);
        }
        deal.play(choice, self.generator.config());
    }

    fn deal(&self) -> &Deal {
        &self.deals[self.deals.len() - 1]
    }

    /// Makes static moves while the game and `goes_on` do, and returns how many.
    fn play_on(&mut self, deal: &mut Deal, goes_on: impl Fn(&State) -> bool) -> usize {
        let mut turns = 0;
        while !deal.state.over && goes_on(&deal.state) && turns < MOST_TURNS {
            let choice = self.generator.best(&deal.state);
            self.count_luck(deal);
            self.make(deal, &choice);
            self.generator.push(choice.action.play());
            turns += 1;
        }
        turns
    }

    fn forecast(&mut self) -> Forecast {
        let (config, deal) = (self.generator.config(), self.deal());
        // Near the end it matters who gets one more turn, which only playing on can tell.
        if !deal.state.over && deal.state.bag > config.rules.rack {
            return Forecast::of(&deal.state, config, |seat| deal.worth(seat));
        }
        let mut deal = deal.clone();
        let turns = self.play_on(&mut deal, |state| state.scoreless < state.seats.into());
        (0..turns).for_each(|_| self.generator.pop());
        let scores = State { over: true, ..deal.state }.settled_scores(&config.rules);
        let rounds = turns as f64 / deal.state.seats() as f64;
        Forecast { scores: scores.map(f64::from), std_dev: STD_DEV_PER_ROUND * rounds }
    }

    fn is_roots_ply(&self) -> bool {
        self.plies.len().is_multiple_of(2)
    }
}

impl Tree for Table<'_> {
    type Move = ScoredMove;

    fn play(&mut self, choice: ScoredMove) {
        self.generator.push(choice.action.play());
        self.plies.push((choice, 1));
    }

    fn undo(&mut self) {
        self.deals.truncate(self.plies.len());
        let (_, moves) = self.plies.pop().expect("a ply was played");
        (0..moves).for_each(|_| self.generator.pop());
    }

    fn is_over(&self) -> bool {
        self.deal().state.over
    }
}

impl Chance for Table<'_> {
    /// Whichever tiles come next in this world.
    type Draw = ();

    fn best_moves(&mut self, width: usize) -> SmallVec<[ScoredMove; 4]> {
        let (state, width) = (self.deal().state, if self.is_roots_ply() { width } else { 1 });
        let moves = SmallVec::from_slice(self.generator.top(&state, width));
        self.count_luck(&self.deal().clone());
        moves
    }

    fn draws(&self) -> SmallVec<[((), f64); 1]> {
        smallvec![((), 1.0)]
    }

    fn draw(&mut self, (): &()) {
        let (mut deal, last) = (self.deal().clone(), self.plies.len() - 1);
        let choice = self.plies[last].0;
        self.make(&mut deal, &choice);
        if self.is_roots_ply() {
            let root = self.root.mover;
            self.plies[last].1 += self.play_on(&mut deal, |state| state.mover != root);
        }
        self.deals.push(deal);
    }

    fn value(&mut self, _window: (f64, f64)) -> Value {
        let value = self.forecast().value(&self.root);
        if self.is_roots_ply() { value } else { -value }
    }
}

impl Hidden for Table<'_> {
    fn world_count(&self) -> Option<usize> {
        None
    }

    fn enter(&mut self, world: usize) -> f64 {
        let weight;
        (self.deals[0], weight) = self.worlds.deal(world);
        if let Some(luck) = &mut self.luck {
            luck.enter(self.worlds.shuffled(world).0);
        }
        weight
    }

    fn take_luck(&mut self) -> Value {
        self.luck.as_mut().map(LuckOfTable::take).unwrap_or_default()
    }

    /// Near the end, a static value knows too little of the tiles that are left.
    fn prior_weight(&self) -> f64 {
        let usual = if self.luck.is_some() { PRIOR_WEIGHT } else { LUCKY_PRIOR_WEIGHT };
        usual * (self.root.bag as f64 / 15.0).clamp(0.02, 1.0)
    }

    fn prior(&self, choice: ScoredMove) -> Value {
        let (config, mut after) = (self.generator.config(), self.root);
        after.end_move(&config.rules, &choice.action, 0);
        let equity = f64::from(choice.equity) / f64::from(POINT);
        let worth = |seat| {
            f64::from(after.scores[seat]) + if seat == self.root.mover { equity } else { 0.0 }
        };
        Forecast::of(&after, config, worth).value(&self.root)
    }
}
