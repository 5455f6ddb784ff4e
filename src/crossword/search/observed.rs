//! A turn of the opponent's as it was seen across the table, and how well a rack explains it.

use smallvec::SmallVec;

use crate::crossword::appraisal::Evaluator;
use crate::crossword::eval::{Expectation, Stage};
use crate::crossword::movegen::{Hand, MoveGenerator};
use crate::crossword::position::Act;
use crate::crossword::{
    Action, GameConfig, POINT, Play, Position, Rack, ScoredMove, State, Tile, scoring,
};
use crate::search::Deadline;

/// A move that gives up this many points by the network is `e` times less likely: in mid-game, with
/// two racks or so in the bag, and with one. Near the end, players look further than it does.
const SLACK: [f64; 3] = [1.6, 2.5, 5.0];
/// Leaves alone know less, and must be so many times as lenient in mid-game.
const LENIENCE_OF_LEAVES: f64 = 1.4;
/// Anyone may overlook a move, however good.
const OVERSIGHT: f64 = 0.002;
/// A move is compared with so many others, of those that are no further behind it or the best by leaves.
const RIVALS: usize = 3;
const REACH: i32 = 6 * POINT;
/// The network could not excuse a move that is this far behind by leaves.
const HOPELESS: i32 = 16 * POINT;

pub struct ObservedMove {
    before: Position,
    /// The play, or else how many tiles were exchanged.
    play: Result<Play, usize>,
    /// The same player's turn before, if it was a play that kept any tile.
    earlier: Option<Box<Self>>,
}

impl ObservedMove {
    pub fn new(before: &Position, act: &Act) -> Self {
        let play = match act {
            Act::Known(Action::Play(play)) => Ok(*play),
            Act::Known(action) => Err(action.tiles().len()),
            Act::Swapped(count) => Err(*count),
        };
        let state = State { racks: Default::default(), ..before.state };
        Self { before: Position { board: before.board.clone(), state }, play, earlier: None }
    }

    /// The same with the turn that came a round before it.
    pub fn following(self, earlier: Option<Self>) -> Self {
        let tells = |earlier: &Self| {
            earlier.is_play() && earlier.hidden() > 0 && earlier.state().mover == self.state().mover
        };
        Self { earlier: earlier.filter(tells).map(Box::new), ..self }
    }

    pub fn earlier(&self) -> Option<&Self> {
        self.earlier.as_deref()
    }

    /// As it was before the move, with no rack known.
    pub fn state(&self) -> &State {
        &self.before.state
    }

    pub fn is_play(&self) -> bool {
        self.play.is_ok()
    }

    /// The tiles that were seen to leave the rack.
    pub fn shown(&self) -> &[Tile] {
        self.play.as_ref().map_or(&[], Play::tiles)
    }

    /// How many of the rack's tiles were not.
    pub fn hidden(&self) -> usize {
        self.state().held(self.state().mover) - self.shown().len()
    }

    /// Whether a move would have looked the same.
    fn looks_like(&self, action: &Action) -> bool {
        match (&self.play, action) {
            (Ok(seen), Action::Play(play)) => seen == play,
            (Ok(_), _) | (_, Action::Play(_)) => false,
            (&Err(count), _) => action.tiles().len() == count,
        }
    }
}

/// Tries racks in the position before an observed move.
#[derive(Clone)]
pub struct Witness<'a> {
    observed: &'a ObservedMove,
    generator: MoveGenerator<'a>,
    evaluator: Option<Evaluator<'a>>,
    hand: Hand,
}

impl<'a> Witness<'a> {
    pub fn new(observed: &'a ObservedMove, config: &'a GameConfig, deadline: Deadline) -> Self {
        let mut generator = MoveGenerator::new(config, &observed.before.board, deadline);
        let evaluator = Evaluator::new(&mut generator, observed.state(), Rack::default());
        Self { observed, generator, evaluator, hand: Hand::default() }
    }

    /// What a rack with these hidden tiles would have kept, and how likely it was to make the move.
    pub fn weigh(&mut self, hidden: Rack) -> (Rack, f64) {
        let (observed, rules) = (self.observed, &self.generator.config().rules);
        let mut state = *observed.state();
        // With the bag empty, players look so far ahead that a move says nothing.
        if state.bag == 0 && observed.is_play() {
            return (hidden, 1.0);
        }
        state.racks[state.mover] = hidden.with(observed.shown());
        let made = self.as_made(&state);
        let late = usize::from(rules.is_late(state.bag)) + usize::from(state.bag <= rules.rack);
        let lenience = if self.evaluator.is_none() && late == 0 { LENIENCE_OF_LEAVES } else { 1.0 };
        let odds_against = (self.points_missed(&state, made) / (lenience * SLACK[late])).exp();
        (state.rack().leave(made.pick), (1.0 + odds_against).recip() + OVERSIGHT)
    }

    /// The move with the mover's rack. Of exchanges, that is the best of its size.
    fn as_made(&mut self, state: &State) -> ScoredMove {
        let (config, rack, hand) = (self.generator.config(), state.rack(), &mut self.hand);
        hand.hold(rack, Stage::of(state, &config.rules), config);
        let (action, score, pick) = match self.observed.play {
            Ok(play) => {
                let score = scoring::score(&self.observed.before.board, &play, &config.rules);
                (Action::Play(play), score, rack.pick(play.tiles()).unwrap_or(0))
            }
            Err(0) => return hand.pass(),
            Err(count) => {
                let picks = rack.picks().filter(|pick| pick.count_ones() as usize == count);
                let pick = picks.max_by_key(|&pick| hand.leave_value(pick)).unwrap_or(0);
                (Action::Exchange(rack.picked(pick)), 0, pick)
            }
        };
        ScoredMove { equity: score * POINT + hand.leave_value(pick), score, action, pick }
    }

    /// How far the best other move is ahead of the one that was made. It may be far behind.
    fn points_missed(&mut self, state: &State, made: ScoredMove) -> f64 {
        let Self { observed, generator, evaluator, .. } = self;
        let best = generator.top_within(state, RIVALS + 1, made.equity - REACH, Some(REACH));
        let best = best.iter().copied();
        let rivals: SmallVec<[_; 4]> = best.filter(|it| !observed.looks_like(&it.action)).collect();
        let Some(ahead) = rivals.first().map(|best| best.equity - made.equity) else {
            return f64::NEG_INFINITY;
        };
        let Some(evaluator) = evaluator.as_mut().filter(|_| ahead < HOPELESS) else {
            return f64::from(ahead) / f64::from(POINT);
        };
        let mut expect = |choice: &ScoredMove| evaluator.expect(generator, state, choice);
        let own = expect(&made);
        let point = Expectation { lead: own.lead + 1.0, ..own }.utility() - own.utility();
        let best = rivals.iter().map(|rival| expect(rival).utility()).fold(f64::MIN, f64::max);
        (best - own.utility()) / point.max(f64::EPSILON)
    }
}
