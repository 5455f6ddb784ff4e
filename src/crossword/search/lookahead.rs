//! A crossword game as the search over worlds sees it.

use smallvec::{SmallVec, smallvec};

use super::luck::{Draw, RackValues};
use super::{Finisher, Worlds, horizon};
use crate::crossword::appraisal::{self, Appraisal};
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::{BingoSpots, MoveGenerator};
use crate::crossword::net::NetOutput;
use crate::crossword::pool::every_draw;
use crate::crossword::{Action, Deal, GameConfig, Position, Rack, ScoredMove, State, Tile};
use crate::search::{Chance, Deadline, Hidden, Tree, Value};

/// In mid-game, a move's static value errs about as much as a mean over this many worlds.
const LEAVES_PRIOR_WEIGHT: f64 = 9.0;
const NET_PRIOR_WEIGHT: f64 = 16.0;
/// The same over worlds that are enumerated, and so keep their luck.
const LUCKY_WORLDS: f64 = 2.5;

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
    /// The network's output for the root move being searched.
    net_output: NetOutput,
    /// The width that the user fixed, if any. Above 1, the network chooses for a player who cannot
    /// see every tile, and alpha-beta goes on once the bag is empty. At 1, no reply is ever blocked.
    pub fixed_width: Option<usize>,
    /// The network's output for the last move that it chose, with that move's ply.
    chosen: Option<(usize, NetOutput)>,
    /// Absent if the worlds are enumerated, and so have no luck, or if it is to stay in.
    luck: Option<LuckOfLine<'a>>,
    /// Present if endgames are searched, and not finished greedily.
    pub finisher: Option<Finisher<'a>>,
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
        let mut generator = MoveGenerator::advising(config, position, deadline);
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
            net_output: NetOutput::NEUTRAL,
            fixed_width: None,
            chosen: None,
            luck: worlds.count().is_none().then(|| LuckOfLine {
                values: RackValues::new(config),
                sum: Value::default(),
                kept: Rack::default(),
                pool: Vec::new(),
                first_spots: Vec::new(),
                later_spots: BingoSpots::default(),
            }),
            finisher: None,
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

    /// What the network says of a move where the line ends, unless that move empties the bag.
    pub fn ask_net(&mut self, choice: ScoredMove) -> Option<NetOutput> {
        let (config, state) = (self.generator.config(), self.deal().state);
        let net = config.evaluation.net.as_ref().filter(|_| state.bag > choice.action.placed())?;
        let input = appraisal::encode(&mut self.generator, &state, &[choice], net.inputs());
        Some(net.evaluate(&input, config.vectors)[0])
    }

    /// Adds the luck of the mover's last draw. A line branches only after the bag is empty, and the
    /// draw that empties it has no luck, so each draw is counted once.
    fn count_luck(&mut self) {
        let Self { luck: Some(luck), generator, deals, moves, root, .. } = self else { return };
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

    /// What an estimated lead is worth to its player, with the chance that real games bear out.
    fn value_of_estimate(&self, player: usize, expected: Expectation, has_bag: bool) -> Value {
        let Expectation { mut lead, mut std_dev } = expected;
        if self.worlds.count().is_none() && std_dev > 0.0 {
            let optimism = horizon::optimism(self.root.bag);
            lead += if player == self.root.mover { -optimism } else { optimism };
        }
        if has_bag {
            std_dev *= horizon::STD_DEV_SHARE;
        }
        Value::new(Expectation { lead, std_dev }.chance(), gain(&self.root, player, expected.lead))
    }

    /// The move of a player who cannot see the opponent's rack. Searching several in this world
    /// would let them pick the one that hurts that very rack most.
    fn blind_choice(&mut self, width: usize) -> ScoredMove {
        let state = self.deal().state;
        if self.fixed_width.is_none() || width == 1 {
            return self.generator.best(&state);
        }
        let moves = self.generator.top(&state, width).to_vec();
        let best = appraisal::appraise(&mut self.generator, &state, &moves, width)[0];
        self.chosen = Some((self.moves.len() + 1, best.net_output)).filter(|_| best.is_by_net);
        best.choice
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
        if self.moves.is_empty() {
            self.chosen = None;
            self.net_output =
                self.appraisal(&choice).map_or(NetOutput::NEUTRAL, |known| known.net_output);
        }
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
        let is_blind = state.bag > 0 && self.worlds.count().is_none();
        let mut moves: SmallVec<[ScoredMove; 4]> = match is_blind {
            true => smallvec![self.blind_choice(width)],
            false => SmallVec::from_slice(self.generator.top(&state, width)),
        };
        self.count_luck();
        self.is_exact &= moves.len() < width && !is_blind;
        self.widest = self.widest.max(moves.len());
        // A pass that ends the game is worth far more or less than its static value.
        if state.is_about_to_stall(rules)
            && moves.iter().all(|choice| choice.action != Action::Pass)
        {
            moves.push(ScoredMove { equity: 0, score: 0, action: Action::Pass, pick: 0 });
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
        let mut expected = self.expect_by_leaves();
        if let Some((_, last)) = self.chosen.filter(|last| last.0 == self.moves.len() && bag > 0) {
            expected.lead -= last.first_round + last.later_rounds;
            expected.std_dev *= last.std_dev;
        } else if bag > 0 && !over {
            // The network knows what lies past two plies. A deeper line has seen some of that itself.
            let unseen = 1.0 / self.moves.len().saturating_sub(2).max(1) as f64;
            let later_rounds = if mover == self.root.mover {
                self.net_output.later_rounds
            } else {
                -self.net_output.later_rounds
            };
            expected.lead += unseen * later_rounds;
            expected.std_dev *= 1.0 + unseen * (self.net_output.later_std_dev - 1.0);
        }
        self.value_of_estimate(mover, expected, bag > 0)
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
        let usual = if self.luck.is_some() { usual } else { usual * LUCKY_WORLDS };
        usual * (self.root.bag as f64 / 15.0).clamp(0.13, 1.0)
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
        self.value_of_estimate(self.root.mover, expected, true)
    }
}
