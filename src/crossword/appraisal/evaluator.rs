//! What the network expects of any move along the lines of one search.

use super::features::{Features, Made};
use super::lanes::Lanes;
use super::unseen::Unseen;
use crate::crossword::eval::Expectation;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::net::{Accumulator, Inputs, NetOutput};
use crate::crossword::{Pool, Rack, ScoredMove, State};

/// More versions of lanes than this would crowd the word list out of the processor's cache.
const MOST_REMEMBERED: usize = 1024;

/// The network's inputs for moves on a generator's present board, or on a later one of its line.
#[derive(Clone)]
pub struct Encoder<'k> {
    pub lanes: Lanes<'k>,
    pub features: Features<'k>,
    /// The length of the line on the first board, and the tiles that are not on that.
    plies: usize,
    off_board: Pool,
    /// For each move, the numbers of its lanes and its features.
    pub numbers: Vec<u16>,
    pub rows: Vec<f32>,
}

impl<'k> Encoder<'k> {
    /// A board's danger is judged by the tiles that are neither on the first nor in `seen`.
    pub fn new(
        generator: &mut MoveGenerator<'k>,
        state: &State,
        seen: Rack,
        inputs: Inputs,
    ) -> Self {
        let (config, plies) = (generator.config(), generator.line().len());
        let grid = generator.grid();
        let off_board = config.rules.tiles.all.without(grid.board().tiles().map(|(_, tile)| tile));
        let pool = off_board.without(seen.iter().copied());
        let lanes = Lanes::new(grid, Unseen::new(config, pool, state.held(state.waiter())));
        let features = Features::new(config, inputs);
        Self { lanes, features, plies, off_board, numbers: Vec::new(), rows: Vec::new() }
    }

    /// Appends the inputs of the last move of the generator's line.
    fn encode(&mut self, generator: &mut MoveGenerator, made: Made) {
        let line = generator.line();
        let earlier = line[self.plies..line.len() - 1].iter().flatten();
        let seen =
            earlier.flat_map(|play| play.tiles()).chain(&*made.state.racks[made.state.mover]);
        let pool = self.off_board.without(seen.copied());
        self.lanes.read(generator.grid());
        self.numbers.extend(self.lanes.numbers());
        self.features.describe(generator, made, (&pool, &self.lanes), &mut self.rows);
    }

    /// The same for a move that has yet to be made.
    #[cfg(any(test, feature = "training", feature = "page"))]
    pub fn encode_move(
        &mut self,
        generator: &mut MoveGenerator,
        state: &State,
        choice: &ScoredMove,
    ) {
        Made::trying(generator, state, choice, |generator, made| self.encode(generator, made));
    }
}

#[derive(Clone)]
pub struct Evaluator<'k> {
    encoder: Encoder<'k>,
    accumulator: Accumulator<'k>,
}

impl<'k> Evaluator<'k> {
    /// There is one if the generator's config has a network. See [`Encoder::new`].
    pub fn new(generator: &mut MoveGenerator<'k>, state: &State, seen: Rack) -> Option<Self> {
        let config = generator.config();
        let net = config.evaluation.net.as_deref()?;
        let encoder = Encoder::new(generator, state, seen, net.inputs());
        Some(Self { encoder, accumulator: Accumulator::new(net, config.vectors) })
    }

    pub fn features(&self) -> &Features<'k> {
        &self.encoder.features
    }

    /// The output for the last move of the generator's line. It depends on no earlier call.
    pub fn evaluate(&mut self, generator: &mut MoveGenerator, made: Made) -> NetOutput {
        let Self { encoder, accumulator } = self;
        if encoder.lanes.remembered() > MOST_REMEMBERED {
            accumulator.truncate(encoder.lanes.forget());
        }
        encoder.numbers.clear();
        encoder.rows.clear();
        encoder.encode(generator, made);
        accumulator.evaluate(encoder.lanes.planes(), &encoder.numbers, &encoder.rows)
    }

    /// What the mover can expect of a move that has yet to be made.
    pub fn expect(
        &mut self,
        generator: &mut MoveGenerator,
        state: &State,
        choice: &ScoredMove,
    ) -> Expectation {
        Made::trying(generator, state, choice, |generator, made| {
            self.evaluate(generator, made).correct(made.by_leaves)
        })
    }
}
