//! The value network: what score plus leave overlooks about a move.
//!
//! One branch runs convolutions along each row and column of the board after the move, and adds up
//! what it finds. A move changes few lanes, so the candidates of a position share the rest. The other
//! branch reads features of the tiles, the score and the stage. A head joins the two.

mod convolution;
mod file;
mod input;
pub mod layer;
pub mod odds;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

pub use file::fingerprint;
pub use input::{CLOSED, Inputs, NetInput, PLANE_PARTS, PLANES, RULE_FEATURES, SMALL_BAGS, TRAITS};
pub use odds::WordOdds;

use convolution::BoardBranch;
use layer::{BLOCK, Layer, Rows};

/// Brings the sum over a whole board down to about the size of a feature.
const BOARD_SCALE: f32 = 1.0 / 16.0;
/// An output of 1 is a margin of this many points.
const MARGIN_UNIT: f64 = 8.0;
/// An output of this much multiplies a standard deviation by `e`.
const LOG_STD_DEV_PARTS: f64 = 8.0;
const OUTPUTS: usize = 4;

#[derive(Clone, Debug)]
pub struct Net {
    pub name: String,
    inputs: Inputs,
    /// Stands for the rules that it was trained for, unless it serves any.
    fingerprint: Option<u64>,
    board: BoardBranch,
    features: Vec<Layer>,
    head: Vec<Layer>,
}

/// How the rest of the game differs from what score, leave and the table of winning chances say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetOutput {
    /// The margin over the reply and the mover's next turn, and over all that follows.
    pub first_round: f64,
    pub later_rounds: f64,
    /// What the standard deviation of the final lead is multiplied by, now and after those turns.
    pub std_dev: f64,
    pub later_std_dev: f64,
}

impl NetOutput {
    pub const NEUTRAL: Self =
        Self { first_round: 0.0, later_rounds: 0.0, std_dev: 1.0, later_std_dev: 1.0 };

    fn of(outputs: &[f32]) -> Self {
        // Even weights that make no sense give a number.
        let output = |at: usize| {
            if outputs[at].is_nan() { 0.0 } else { f64::from(outputs[at]).clamp(-32.0, 32.0) }
        };
        let margin = |at| MARGIN_UNIT * output(at);
        let std_dev = |at| (output(at) / LOG_STD_DEV_PARTS).exp();
        Self {
            first_round: margin(0),
            later_rounds: margin(1),
            std_dev: std_dev(2),
            later_std_dev: std_dev(3),
        }
    }
}

impl Net {
    pub fn inputs(&self) -> Inputs {
        self.inputs
    }

    /// The output for each move of the input, the same whichever vector instructions are used.
    pub fn evaluate(&self, input: &NetInput, vectors: Level) -> Vec<NetOutput> {
        let outputs = self.raw_outputs(input, vectors);
        (0..input.moves()).map(|index| NetOutput::of(outputs.row(index))).collect()
    }

    /// The last layer's outputs, a row for each move.
    fn raw_outputs(&self, input: &NetInput, vectors: Level) -> Rows {
        let lanes = self.board.read(input, vectors);
        let width = self.board.outputs();
        let apply = |rows: Rows, layer: &Layer| layer.apply(&rows, vectors);
        let features = Rows::of(&input.features, input.feature_count);
        let features = self.features.iter().fold(features, apply);

        let mut joined = Rows::new(input.moves(), width + features.width());
        fearless_simd::dispatch!(vectors, simd => for index in 0..input.moves() {
            let (board, rest) = joined.row_mut(index).split_at_mut(width);
            add_lanes(simd, &lanes, &input.lanes_of[2 * input.size * index..][..2 * input.size], board);
            rest.copy_from_slice(features.row(index));
        });
        self.head.iter().fold(joined, apply)
    }
}

/// Adds up the outputs of a board's lanes.
#[inline(always)]
fn add_lanes<S: Simd>(simd: S, lanes: &[f32], numbers: &[u16], board: &mut [f32]) {
    let width = board.len();
    for block in (0..width).step_by(BLOCK) {
        let mut sum = f32x16::splat(simd, 0.0);
        for &number in numbers.iter().filter(|&&number| number != CLOSED) {
            sum += f32x16::from_slice(simd, &lanes[usize::from(number) * width + block..][..BLOCK]);
        }
        (sum * BOARD_SCALE).store_slice(&mut board[block..][..BLOCK]);
    }
}
