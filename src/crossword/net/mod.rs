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
use layer::{BLOCK, Layer};

use super::eval::Expectation;
use crate::queue::Queue;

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
    /// Working space: the input and the output of a dense layer, and which inputs count.
    rows: [Vec<f32>; 2],
    terms: Queue<u16>,
}

impl<'n> Accumulator<'n> {
    pub fn new(net: &'n Net, vectors: Level) -> Self {
        let (lanes, rows, terms) = Default::default();
        Self { net, vectors, scratch: net.board.scratch(), lanes, rows, terms }
    }

    /// Keeps only the first so many lanes.
    pub fn truncate(&mut self, lanes: usize) {
        self.lanes.truncate(lanes * self.net.board.outputs());
    }

    /// The output for one board, the same whichever vector instructions are used. `lanes` must begin
    /// with those of earlier calls.
    pub fn evaluate(&mut self, lanes: &[u8], numbers: &[u16], features: &[f32]) -> NetOutput {
        NetOutput::of(self.raw_outputs(lanes, numbers, features))
    }

    fn raw_outputs(&mut self, planes: &[u8], numbers: &[u16], features: &[f32]) -> &[f32] {
        let Self { net, vectors, scratch, lanes, rows: [input, output], terms } = self;
        let (size, width) = (numbers.len() / 2, net.board.outputs());
        let (planes, known) = (planes.as_chunks().0, lanes.len() / width);
        lanes.resize(planes.len() / size * width, 0.0);
        fearless_simd::dispatch!(*vectors, simd => {
            let outputs = lanes[known * width..].chunks_exact_mut(width);
            for (planes, outputs) in planes[known * size..].chunks_exact(size).zip(outputs) {
                net.board.read(simd, planes, scratch, outputs);
            }
        });
        features.clone_into(input);
        fearless_simd::dispatch!(*vectors, simd => {
            for (number, layer) in (1..).zip(net.features.iter().chain(&net.head)) {
                // The head reads the board's outputs, and then those of the features.
                let board = if number == net.features.len() { width } else { 0 };
                output.resize(board + layer.width(), 0.0);
                if board > 0 {
                    add_lanes(simd, lanes, numbers, &mut output[..board]);
                }
                layer.apply_to_row(simd, input, terms, &mut output[board..]);
                std::mem::swap(input, output);
            }
        });
        input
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
