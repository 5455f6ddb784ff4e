//! A crossword game as the search over worlds sees it.

use smallvec::{SmallVec, smallvec};

use super::luck::{Draw, RackValues};
use super::worlds::ENUMERATED_BAG;
use super::{Endgame, Finisher, Worlds, horizon};
use crate::crossword::appraisal::{Appraisal, Evaluator, MOST_RERANKED, Made, REACH_NEAR_THE_END};
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::{BingoSpots, MoveGenerator};
use crate::crossword::net::NetOutput;
use crate::crossword::pool::every_draw;
use crate::crossword::{Action, Deal, GameConfig, POINT, Position, Rack, ScoredMove, State, Tile};
use crate::search::{Chance, Deadline, Hidden, Tree, Value};

/// Early in a game, a move's static value errs about as much as a mean over this many worlds. Its
/// weight falls with the bag, from this size down to this share.
const LEAVES_PRIOR_WEIGHT: f64 = 14.0;
const NET_PRIOR_WEIGHT: f64 = 40.0;
const EARLY_BAG: f64 = 60.0;
const LATE_PRIOR_SHARE: f64 = 0.25;
/// Until the last draws, the network seldom prefers a move that is further behind by leaves.
const SWING: i32 = 4 * POINT;
/// With them, it looks so far behind, and further for each move that it may compare.
const LATE_SWING: i32 = 10 * POINT;
const LATE_SWING_PER_MOVE: i32 = 2 * POINT;
/// In a pre-endgame, estimates are ranked beside solved endings, in which the opponent does so many
/// points better.
const REPLIERS_EDGE: f64 = 7.0;

/// The prior of a move that ends the game is its mean over so many worlds.
const WORLDS_OF_AN_ENDING: usize = 64;

#[derive(Clone)]
pub struct Lookahead<'a> {
    generator: MoveGenerator<'a>,
    worlds: &'a Worlds,
    root: State,
    appraisals: &'a [Appraisal],
    /// The world at the root, and after each move that has had its draw.
    deals: Vec<Deal>,
    moves: Vec<ScoredMove>,
    /// For the root's mover and for the opponent, if there is a network.
    evaluators: [Option<Evaluator<'a>>; 2],
    /// The deal that a guess has taken the place of.
    true_deal: Option<Deal>,
    /// The width that the user fixed, if any. Above 1, alpha-beta goes on once the bag is empty. At
    /// 1, no reply is ever blocked.
    pub fixed_width: Option<usize>,
    /// Whether a player chooses from their own view while tiles remain, and not by a search that sees both racks.
    pub is_blind: bool,
    /// Absent if the worlds are enumerated, and so have no luck, or if it is to stay in.
    luck: Option<LuckOfLine<'a>>,
    /// Present if endgames are solved, and not finished with static moves.
    pub finisher: Option<Finisher<'a>>,
    /// What searches a close finish, and whether that is worth its time yet.
    ending: Endgame<'a>,
    searches_endings: bool,
    /// Whether all that was found in this world is exact, and the most moves in any position.
    is_exact: bool,
    widest: usize,
}

/// What the draws of the line being searched have given the root's mover.
#[derive(Clone)]
struct LuckOfLine<'a> {
    values: RackValues<'a>,
    sum: Value,
    /// In this world, the tiles that the opponent kept, and those from which they drew the rest.
    kept: Rack,
    pool: Vec<Tile>,
    /// The spots for a bingo after each root move, which every world shares, and on any later board.
    first_spots: Vec<(ScoredMove, BingoSpots)>,
    later_spots: BingoSpots,
}

impl<'a> Lookahead<'a> {
    pub fn new(
        config: &'a GameConfig,
        position: &Position,
        appraisals: &'a [Appraisal],
        worlds: &'a Worlds,
        deadline: Deadline,
    ) -> Self {
        let mut generator = MoveGenerator::advising(config, position, deadline.clone());
        // The opponent's view of the board must not depend on the rack that they cannot see.
        let evaluators = [position.state.rack(), Rack::default()]
            .map(|seen| Evaluator::new(&mut generator, &position.state, seen));
        // A move that empties the bag changes what the replies keep, and so shares nothing.
        if position.state.bag > config.rules.rack {
            generator.share_replies(position.state.waiter());
        }
        Self {
            generator,
            worlds,
            root: position.state,
            appraisals,
            deals: vec![worlds.deal(0).0],
            moves: Vec::new(),
            evaluators,
            true_deal: None,
            fixed_width: None,
            is_blind: worlds.count().is_none(),
            luck: worlds.count().is_none().then(|| LuckOfLine {
                values: RackValues::new(config),
                sum: Value::default(),
                kept: Rack::default(),
                pool: Vec::new(),
                first_spots: Vec::new(),
                later_spots: BingoSpots::default(),
            }),
            finisher: None,
            ending: Endgame::new(config, position, deadline),
            searches_endings: false,
            is_exact: true,
            widest: 1,
        }
    }

    /// Makes values plain means over the worlds, with their luck left in.
    pub fn keep_luck(&mut self) {
        self.luck = None;
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub fn widest(&self) -> usize {
        self.widest
    }

    fn deal(&self) -> &Deal {
        &self.deals[self.deals.len() - 1]
    }

    /// Which evaluator sees the move of this ply. In a guess, that is the one that knows no rack.
    fn view(&self, ply: usize) -> usize {
        if self.true_deal.is_some() { 1 } else { ply % 2 }
    }

    fn appraisal(&self, choice: &ScoredMove) -> Option<&Appraisal> {
        self.appraisals.iter().find(|appraisal| appraisal.choice == *choice)
    }

    /// What the mover can expect where the line ends, by the leaves alone.
    pub fn expect_by_leaves(&mut self) -> Expectation {
        let State { bag, over, .. } = self.deal().state;
        if bag == 0 && !over {
            self.count_luck();
        }
        let (generator, deal) = (&mut self.generator, &self.deals[self.deals.len() - 1]);
        match bag {
            1.. if !over => horizon::expect(generator, deal),
            _ if self.fixed_width == Some(1) => horizon::finish_greedily(generator, deal),
            _ => horizon::finish_warily(generator, deal),
        }
    }

    /// How the network corrects what the mover expects by leaves, by its view of the last move.
    pub fn ask_net(&mut self, by_leaves: Expectation) -> NetOutput {
        let (State { bag, over, .. }, ply) = (self.deal().state, self.moves.len() - 1);
        let evaluator = self.evaluators[self.view(ply)].as_mut().filter(|_| bag > 0 && !over);
        let (state, choice) = (&self.deals[ply].state, &self.moves[ply]);
        let made = Made { state, choice, by_leaves: -by_leaves };
        let output = evaluator.map(|evaluator| evaluator.evaluate(&mut self.generator, made));
        output.map_or(NetOutput::NEUTRAL, |output| -output)
    }

    /// Adds the luck of the mover's last draw. A line branches only after the bag is empty, and the
    /// draw that empties it has no luck, so each draw is counted once.
    fn count_luck(&mut self) {
        let Self { luck: Some(luck), true_deal: None, generator, deals, moves, root, .. } = self
        else {
            return;
        };
        let (ply, deal) = (moves.len(), &deals[deals.len() - 1]);
        let draw = if let Some(earlier) = ply.checked_sub(2) {
            let (before, action) = (&deals[earlier], &moves[earlier].action);
            let (kept, count) =
                (before.state.rack().without(action.tiles()), before.draw_size(action));
            Draw { kept, pool: &before.bag, first: before.first_drawn(count), count }
        } else {
            let count = deal.state.rack().len() - luck.kept.len();
            Draw { kept: luck.kept, pool: &luck.pool, first: 0, count }
        };
        if !draw.has_luck() {
            return;
        }
        let spots = if ply == 1 {
            let known = luck.first_spots.iter().position(|(choice, _)| *choice == moves[0]);
            let at = known.unwrap_or(luck.first_spots.len());
            if known.is_none() {
                luck.first_spots.push((moves[0], BingoSpots::default()));
                generator.survey(deal.state.mover, &mut luck.first_spots[at].1);
            }
            &luck.first_spots[at].1
        } else {
            generator.survey(deal.state.mover, &mut luck.later_spots);
            &luck.later_spots
        };
        let own = luck.values.luck(&draw, deal, spots);
        luck.sum = luck.sum + if deal.state.mover == root.mover { own } else { -own };
    }

    /// What an estimated lead is worth to its player.
    fn value_of_estimate(&self, player: usize, expected: Expectation) -> Value {
        let Expectation { mut lead, std_dev } = expected;
        if std_dev > 0.0 && self.root.bag <= ENUMERATED_BAG {
            lead += if player == self.root.mover { -REPLIERS_EDGE } else { REPLIERS_EDGE };
        }
        Value::new(Expectation { lead, std_dev }.chance(), gain(&self.root, player, expected.lead))
    }

    /// The best few moves of a player who cannot see the opponent's rack, as the network ranks them
    /// from that player's seat. Without one, there is only the best by leaves.
    fn blind_moves(&mut self, width: usize) -> SmallVec<[ScoredMove; 4]> {
        let (state, config) = (self.deal().state, self.generator.config());
        if width == 1 || config.evaluation.net.is_none() {
            return smallvec![self.generator.best(&state)];
        }
        let width = width.min(MOST_RERANKED);
        let late_swing = REACH_NEAR_THE_END.min(LATE_SWING + LATE_SWING_PER_MOVE * width as i32);
        let swing = if state.bag > config.rules.rack { SWING } else { late_swing };
        let moves = self.generator.top_within(&state, width, i32::MIN, Some(swing));
        let moves = SmallVec::<[_; 4]>::from_slice(moves);
        if moves.len() == 1 {
            return moves;
        }
        let mut ranked: SmallVec<[_; 4]> =
            moves.into_iter().map(|choice| (self.static_utility(choice), choice)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }
}

/// What a final lead is worth to its player.
fn value_of(root: &State, player: usize, lead: f64) -> Value {
    Value::new(Expectation { lead, std_dev: 0.0 }.chance(), gain(root, player, lead))
}

fn gain(root: &State, player: usize, lead: f64) -> f64 {
    lead - f64::from(State { mover: player, ..*root }.spread())
}

impl Tree for Lookahead<'_> {
    type Move = ScoredMove;

    fn play(&mut self, choice: ScoredMove) {
        self.generator.push(choice.action.play());
        self.moves.push(choice);
    }

    fn undo(&mut self) {
        self.generator.pop();
        self.deals.truncate(self.moves.len());
        self.moves.pop();
    }

    fn is_over(&self) -> bool {
        let state = &self.deal().state;
        // The best few static moves seldom hold a block, so a wary finish does better than they.
        let is_finished =
            self.finisher.is_some() || self.fixed_width.is_none() && self.root.bag > 0;
        state.over || state.bag == 0 && is_finished
    }
}

impl Chance for Lookahead<'_> {
    /// Certain tiles, or whichever come next in this world.
    type Draw = Option<Rack>;

    fn best_moves(&mut self, width: usize) -> SmallVec<[ScoredMove; 4]> {
        let state = self.deal().state;
        let rules = &self.generator.config().rules;
        let is_blind = state.bag > 0 && self.is_blind;
        let mut moves: SmallVec<[ScoredMove; 4]> = match is_blind {
            true => self.blind_moves(width),
            false => SmallVec::from_slice(self.generator.top(&state, width)),
        };
        self.count_luck();
        self.is_exact &= moves.len() < width && !is_blind;
        self.widest = self.widest.max(moves.len());
        // A pass that ends the game is worth far more or less than its static value.
        if state.is_about_to_stall(rules) {
            moves.truncate(if is_blind { 1 } else { width });
            if moves.iter().all(|choice| choice.action != Action::Pass) {
                moves.push(ScoredMove { equity: 0, score: 0, action: Action::Pass, pick: 0 });
            }
        }
        moves
    }

    fn draws(&self) -> SmallVec<[(Option<Rack>, f64); 1]> {
        let deal = &self.deals[self.moves.len() - 1];
        let choice = &self.moves[self.moves.len() - 1];
        let count = deal.draw_size(&choice.action);
        if self.worlds.count().is_none() || count == 0 || count == deal.bag.len() {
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
        deal.play(&self.moves[self.moves.len() - 1], self.generator.config());
        self.deals.push(deal);
    }

    fn value(&mut self, window: (f64, f64)) -> Value {
        let deal = &self.deals[self.deals.len() - 1];
        let State { bag, over, mover, .. } = deal.state;
        if let Some(finisher) = self.finisher.as_mut().filter(|_| bag == 0 && !over) {
            let value = |lead: i32| value_of(&self.root, mover, lead.into());
            let (lead, is_proven) =
                finisher.lead(&self.moves, deal.state, window, |lead| value(lead).utility());
            self.is_exact &= is_proven;
            return value(lead);
        }
        self.is_exact &= over;
        let (state, by_leaves) = (deal.state, self.expect_by_leaves());
        let expected = match bag {
            0 if self.searches_endings && self.true_deal.is_none() => {
                horizon::search_if_close(&mut self.ending, (&self.moves, state), by_leaves)
            }
            _ => self.ask_net(by_leaves).correct(by_leaves),
        };
        self.value_of_estimate(mover, expected)
    }

    /// The pass that would end the game is weighed in the world itself, as no static value knows it.
    fn is_blind(&self) -> bool {
        let state = &self.deal().state;
        self.is_blind && state.bag > 0 && !state.is_about_to_stall(&self.generator.config().rules)
    }

    fn static_utility(&mut self, choice: ScoredMove) -> f64 {
        let (state, view) = (&self.deals[self.moves.len()].state, self.view(self.moves.len()));
        let expected = match &mut self.evaluators[view] {
            Some(evaluator) => evaluator.expect(&mut self.generator, state, &choice),
            None => self.generator.config().evaluation.expect(state, &choice),
        };
        expected.utility()
    }

    fn enter_guess(&mut self, number: usize) {
        let deal = &mut self.deals[self.moves.len()];
        self.true_deal = Some(std::mem::replace(deal, deal.guessed(number as u64)));
    }

    fn leave_guess(&mut self) {
        self.deals[self.moves.len()] = self.true_deal.take().expect("a guess was entered");
    }
}

impl Hidden for Lookahead<'_> {
    fn world_count(&self) -> Option<usize> {
        self.worlds.count()
    }

    fn enter(&mut self, world: usize) -> f64 {
        let weight;
        (self.deals[0], weight) = self.worlds.deal(world);
        self.is_exact = true;
        if let Some(luck) = &mut self.luck {
            let kept = self.worlds.kept(world);
            luck.pool = self.worlds.shuffled(world).0.split_off(kept.len());
            luck.kept = match self.worlds.knows_the_bag() {
                true => self.deals[0].state.racks[self.root.waiter()],
                false => self.root.racks[self.root.waiter()].with(&kept),
            };
        }
        weight
    }

    /// Moves that keep the same tiles draw the same rack.
    fn likeness(choice: ScoredMove) -> u32 {
        u32::from(choice.pick) << 8 | choice.action.play().map_or(0, |play| play.lane.id() as u32)
    }

    fn search_endings(&mut self) {
        self.searches_endings = self.fixed_width != Some(1);
    }

    fn take_luck(&mut self) -> Value {
        self.luck.as_mut().map(|luck| std::mem::take(&mut luck.sum)).unwrap_or_default()
    }

    /// Near the end, a static value knows too little of the tiles that are left.
    fn prior_weight(&self) -> f64 {
        let usual = if self.generator.config().evaluation.net.is_some() {
            NET_PRIOR_WEIGHT
        } else {
            LEAVES_PRIOR_WEIGHT
        };
        usual * (self.root.bag as f64 / EARLY_BAG).clamp(LATE_PRIOR_SHARE, 1.0)
    }

    fn prior(&self, choice: ScoredMove) -> Value {
        let config = self.generator.config();
        // A static value supposes that the game goes on. One that ends is simply counted.
        let after = |world: usize| {
            let (mut deal, weight) = self.worlds.deal(world);
            deal.play(&choice, config);
            let lead = f64::from(-deal.state.settled_spread(&config.rules));
            let value = value_of(&self.root, self.root.mover, lead);
            deal.state.over.then_some((value * weight, weight))
        };
        let mut worlds = 0..self.worlds.count().unwrap_or(WORLDS_OF_AN_ENDING);
        let add =
            |(sum, total), world| after(world).map(|(value, weight)| (sum + value, total + weight));
        if choice.score == 0
            && let Some((sum, total)) = worlds.try_fold((Value::default(), 0.0), add)
        {
            return sum * f64::recip(total);
        }
        let by_leaves = || self.generator.config().evaluation.expect(&self.root, &choice);
        let expected = self.appraisal(&choice).map_or_else(by_leaves, |known| known.expected);
        self.value_of_estimate(self.root.mover, expected)
    }
}
