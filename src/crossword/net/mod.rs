//! The value network: what score plus leave overlooks about a move.
//!
//! One branch runs convolutions along each row and column of the board after the move, and adds up
//! what it finds. A move changes few lanes, so the positions of a search share the rest. The other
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
pub use input::{CLOSED, Inputs, PLANE_PARTS, PLANES, RULE_FEATURES, SMALL_BAGS, TRAITS};
pub use odds::WordOdds;

use convolution::{BoardBranch, Scratch};
use layer::{BLOCK, Layer, Rows};

use super::eval::Expectation;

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
    pub margin: f64,
    /// What the standard deviation of the final lead is multiplied by.
    pub std_dev: f64,
}

impl NetOutput {
    pub const NEUTRAL: Self = Self { margin: 0.0, std_dev: 1.0 };

    /// The margin is learned in two parts: the next two turns', and all the later ones'. The fourth
    /// output only helps in training.
    fn of(outputs: &[f32]) -> Self {
        // Even weights that make no sense give a number.
        let output = |at: usize| {
            if outputs[at].is_nan() { 0.0 } else { f64::from(outputs[at]).clamp(-32.0, 32.0) }
        };
        Self {
            margin: MARGIN_UNIT * (output(0) + output(1)),
            std_dev: (output(2) / LOG_STD_DEV_PARTS).exp(),
        }
    }

    pub fn correct(self, Expectation { lead, std_dev }: Expectation) -> Expectation {
        Expectation { lead: lead + self.margin, std_dev: std_dev * self.std_dev }
    }
}

/// The same as the other player sees it.
impl std::ops::Neg for NetOutput {
    type Output = Self;
    fn neg(self) -> Self {
        Self { margin: -self.margin, ..self }
    }
}

/// A network at work on the boards of one search, with its outputs for each lane that it has read.
#[derive(Clone)]
pub struct Accumulator<'n> {
    net: &'n Net,
    vectors: Level,
    scratch: Scratch,
    lanes: Vec<f32>,
}

impl<'n> Accumulator<'n> {
    pub fn new(net: &'n Net, vectors: Level) -> Self {
        Self { net, vectors, scratch: net.board.scratch(), lanes: Vec::new() }
    }

    /// Keeps only the first so many lanes.
    pub fn truncate(&mut self, lanes: usize) {
        self.lanes.truncate(lanes * self.net.board.outputs());
    }

    /// The output for one board, the same whichever vector instructions are used. `lanes` must begin
    /// with those of earlier calls.
    pub fn evaluate(&mut self, lanes: &[u8], numbers: &[u16], features: &[f32]) -> NetOutput {
        NetOutput::of(self.raw_outputs(lanes, numbers, features).row(0))
    }

    fn raw_outputs(&mut self, lanes: &[u8], numbers: &[u16], features: &[f32]) -> Rows {
        let Self { net, vectors, .. } = *self;
        let (size, width) = (numbers.len() / 2, net.board.outputs());
        let apply = |rows: Rows, layer: &Layer| layer.apply(&rows, vectors);
        let features = net.features.iter().fold(Rows::of(features, features.len()), apply);
        let mut joined = Rows::new(1, width + features.width());
        let (board, rest) = joined.row_mut(0).split_at_mut(width);
        rest.copy_from_slice(features.row(0));

        let (lanes, known) = (lanes.as_chunks().0, self.lanes.len() / width);
        self.lanes.resize(lanes.len() / size * width, 0.0);
        fearless_simd::dispatch!(vectors, simd => {
            let outputs = self.lanes[known * width..].chunks_exact_mut(width);
            for (planes, outputs) in lanes[known * size..].chunks_exact(size).zip(outputs) {
                net.board.read(simd, planes, &mut self.scratch, outputs);
            }
            add_lanes(simd, &self.lanes, numbers, board);
        });
        net.head.iter().fold(joined, apply)
    }
}

impl Net {
    pub fn inputs(&self) -> Inputs {
        self.inputs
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
