//! A game of self-play that waits at each turn, so that something else can choose the move.

use super::appraisal::{self, MOST_RERANKED};
use super::movegen::MoveGenerator;
use super::notation::{self, cgp};
use super::{Board, Deal, GameConfig, Position, Rack, ScoredMove};
use crate::common::{Analysis, Move};
use crate::random::Rng;
use crate::search::Deadline;

/// A candidate. What no search has valued is not a number.
pub(super) struct Weighed {
    pub action: ScoredMove,
    pub equity: f32,
    pub value: f32,
    pub chance: f32,
}

pub struct SteppedGame<'k> {
    generator: MoveGenerator<'k>,
    pub(super) deal: Deal,
    /// The mover's best moves without lookahead, best first.
    pub(super) weighed: Vec<Weighed>,
    /// The move that will be made.
    pub(super) choice: Option<ScoredMove>,
}

impl<'k> SteppedGame<'k> {
    pub fn new(config: &'k GameConfig, rng: &mut Rng) -> Self {
        let generator = MoveGenerator::new(config, &Board::new(&config.rules), Deadline::default());
        Self {
            generator,
            deal: Deal::shuffled(&config.rules, rng),
            weighed: Vec::new(),
            choice: None,
        }
    }

    /// Starts another game, which is quicker than making a new one.
    pub fn deal(&mut self, rng: &mut Rng) {
        self.generator.rewind();
        self.deal = Deal::shuffled(&self.config().rules, rng);
    }

    pub(super) fn config(&self) -> &'k GameConfig {
        self.generator.config()
    }

    pub(super) fn board(&mut self) -> &Board {
        self.generator.grid().board()
    }

    pub fn is_over(&self) -> bool {
        self.deal.state.over
    }

    /// Lists up to `count` candidates, and chooses the best move without lookahead.
    pub fn think(&mut self, count: usize) {
        let (generator, state) = (&mut self.generator, &self.deal.state);
        if count == 0 {
            self.choice = Some(appraisal::choose(generator, state));
            return;
        }
        let moves = generator.top(state, count).to_vec();
        let ranked = appraisal::appraise(generator, state, &moves, MOST_RERANKED).into_iter();
        let unsearched =
            |action, equity| Weighed { action, equity, value: f32::NAN, chance: f32::NAN };
        self.weighed = ranked.map(|it| unsearched(it.choice, it.equity as f32)).collect();
        self.choose(0);
    }

    /// Chooses a candidate by its place, and returns whether there is one there.
    pub fn choose(&mut self, place: usize) -> bool {
        self.choice = self.weighed.get(place).map(|one| one.action);
        self.choice.is_some()
    }

    pub(super) fn written(&mut self, action: &ScoredMove) -> Move {
        let rules = &self.config().rules;
        notation::written(&action.action, self.board(), rules)
    }

    pub fn candidates(&mut self) -> Vec<Move> {
        (0..self.weighed.len()).map(|at| self.written(&{ self.weighed[at].action })).collect()
    }

    /// The position as a CGP, with only what the mover can see.
    pub fn seen(&mut self) -> String {
        let mut state = self.deal.state;
        self.deal.state.others().for_each(|seat| state.racks[seat] = Rack::default());
        let rules = &self.config().rules;
        cgp::write(&Position { board: self.board().clone(), state }, rules)
    }

    /// Takes the values and the choice of a search of [`SteppedGame::seen`].
    pub fn obey(&mut self, analysis: &Analysis) {
        let candidates = self.candidates();
        for (one, action) in self.weighed.iter_mut().zip(&candidates) {
            if let Some(found) = analysis.candidate(action) {
                one.value = found.equity as f32;
                one.chance = found.chance.map_or(f32::NAN, |chance| chance as f32);
            }
        }
        let Some(best) = &analysis.best else { return };
        if let Some(place) = candidates.iter().position(|action| action == best) {
            self.choose(place);
        } else {
            let all = self.generator.top(&self.deal.state, usize::MAX).to_vec();
            self.choice = all.into_iter().find(|it| self.written(it) == *best).or(self.choice);
        }
    }

    /// Makes the chosen move.
    pub fn advance(&mut self) {
        if let Some(choice) = self.choice.take() {
            self.deal.play(&choice, self.generator.config());
            self.generator.push(choice.action.play());
        }
    }
}
