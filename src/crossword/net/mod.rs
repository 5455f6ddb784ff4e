//! The value network: what score plus leave overlooks about a move.
//!
//! One branch runs convolutions along each row and column of the board after the move, and adds up
//! what it finds. A move changes few lanes, so the candidates of a position share the rest. The other
//! branch reads features of the tiles, the score and the stage. A head joins the two.

mod file;
mod input;
mod layer;
pub mod odds;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub use file::fingerprint;
pub use input::{CLOSED, NetInput, PLANE_PARTS, PLANES, SMALL_BAGS, feature_count};
pub use odds::WordOdds;

use layer::{Layer, Rows};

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
    /// Stands for the rules that it was trained for.
    fingerprint: u64,
    board: Vec<Layer>,
    features: Vec<Layer>,
    head: Vec<Layer>,
}

/// How the rest of the game differs from what score, leave and the table of winning chances say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetOutput {
    /// The margin over the reply and the mover's next turn, and over all that follows.
    pub near: f64,
    pub beyond: f64,
    /// What the standard deviation of the final lead is multiplied by, now and after those turns.
    pub std_dev: f64,
    pub later_std_dev: f64,
}

impl NetOutput {
    pub const NEUTRAL: Self = Self { near: 0.0, beyond: 0.0, std_dev: 1.0, later_std_dev: 1.0 };

    fn of(outputs: &[f32]) -> Self {
        // Even weights that make no sense give a number.
        let output = |at: usize| {
            if outputs[at].is_nan() { 0.0 } else { f64::from(outputs[at]).clamp(-32.0, 32.0) }
        };
        let margin = |at| MARGIN_UNIT * output(at);
        let std_dev = |at| (output(at) / LOG_STD_DEV_PARTS).exp();
        Self { near: margin(0), beyond: margin(1), std_dev: std_dev(2), later_std_dev: std_dev(3) }
    }
}

impl Net {
    /// The output for each move of the input, the same whichever vector instructions are used.
    pub fn evaluate(&self, input: &NetInput, vectors: Level) -> Vec<NetOutput> {
        let lanes = self.read_lanes(input, vectors);
        let width = outputs(&self.board);
        let apply = |rows: Rows, layer: &Layer| layer.apply(&rows, vectors);
        let features = Rows::of(input.features.chunks(input.feature_count), input.feature_count);
        let features = self.features.iter().fold(features, apply);

        let mut joined = Rows::new(input.moves(), width + features.width());
        for (index, numbers) in input.lanes_of.chunks(2 * input.size).enumerate() {
            let (board, rest) = joined.row_mut(index).split_at_mut(width);
            // The number that stands for no lane lies past them all.
            for lane in numbers.iter().filter_map(|&at| lanes.get(usize::from(at) * width..)) {
                add(board, lane);
            }
            board.iter_mut().for_each(|sum| *sum *= BOARD_SCALE);
            rest.copy_from_slice(features.row(index));
        }
        let outputs = self.head.iter().fold(joined, apply);
        (0..input.moves()).map(|index| NetOutput::of(outputs.row(index))).collect()
    }

    /// What the convolutions find in each lane, added up over its squares.
    fn read_lanes(&self, input: &NetInput, vectors: Level) -> Vec<f32> {
        let lanes = input.lanes.chunks(input.size * PLANES);
        let mut sums = vec![0.0; lanes.len() * outputs(&self.board)];
        let widths = [PLANES].into_iter().chain(self.board.iter().map(Layer::outputs));
        let mut stages: Vec<Rows> = widths.map(|width| Rows::new(input.size, width)).collect();
        for (planes, sum) in lanes.zip(sums.chunks_mut(outputs(&self.board))) {
            for (input, &byte) in stages[0].values_mut().iter_mut().zip(planes) {
                *input = f32::from(byte) / PLANE_PARTS;
            }
            for (at, layer) in self.board.iter().enumerate() {
                let (earlier, later) = stages.split_at_mut(at + 1);
                layer.apply_into(&earlier[at], &mut later[0], vectors);
            }
            (0..input.size).for_each(|square| add(sum, stages[self.board.len()].row(square)));
        }
        sums
    }
}

fn outputs(layers: &[Layer]) -> usize {
    layers.last().map_or(0, Layer::outputs)
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
