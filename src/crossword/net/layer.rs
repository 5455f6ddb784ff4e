//! A dense layer of the network, in vector code.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

/// A layer's outputs come in blocks of this many, and this many rows are worked on at once.
pub const BLOCK: usize = 16;
const ROWS: usize = 4;
/// The most squares that one output of a convolution reads.
pub const MOST_TAPS: usize = 9;

/// A layer as the file has it. A dense one has one tap.
pub struct Weights {
    pub taps: usize,
    /// By output, tap and input.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Weights {
    pub fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len() / self.taps
    }
}

/// Rows of equal width, one for each move, with spare ones to fill the last group.
pub struct Rows {
    values: Vec<f32>,
    len: usize,
    width: usize,
}

impl Rows {
    pub fn new(len: usize, width: usize) -> Self {
        Self { values: vec![0.0; len.next_multiple_of(ROWS) * width], len, width }
    }

    pub fn of(values: &[f32], width: usize) -> Self {
        let mut all = Self::new(values.len() / width, width);
        all.values[..values.len()].copy_from_slice(values);
        all
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    inputs: usize,
    /// By block of outputs, then by input.
    weights: Vec<[f32; BLOCK]>,
    biases: Vec<[f32; BLOCK]>,
    /// No output falls below this.
    floor: f32,
}

impl Layer {
    /// The outputs are filled up to whole blocks.
    pub fn new(layer: &Weights, is_rectified: bool) -> Self {
        invariant!(layer.taps == 1);
        let (inputs, blocks) = (layer.inputs(), layer.biases.len().div_ceil(BLOCK));
        let gather = |values: &[f32], block: usize, stride: usize, at: usize| {
            let value = |output: usize| values.get((block * BLOCK + output) * stride + at);
            std::array::from_fn(|output| value(output).copied().unwrap_or(0.0))
        };
        let block_weights =
            |block| (0..inputs).map(move |at| gather(&layer.weights, block, inputs, at));
        Self {
            inputs,
            weights: (0..blocks).flat_map(block_weights).collect(),
            biases: (0..blocks).map(|block| gather(&layer.biases, block, 1, 0)).collect(),
            floor: if is_rectified { 0.0 } else { f32::MIN },
        }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn apply(&self, input: &Rows, vectors: Level) -> Rows {
        let mut output = Rows::new(input.len, self.biases.len() * BLOCK);
        fearless_simd::dispatch!(vectors, simd => self.multiply(simd, input, &mut output));
        output
    }

    /// Each sum runs in one order and is never fused, so every processor rounds it alike.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, input: &Rows, output: &mut Rows) {
        for first in (0..input.len).step_by(ROWS) {
            let read = |row: usize| &input.row(first + row)[..self.inputs];
            let rows = [read(0), read(1), read(2), read(3)];
            for (block, bias) in self.biases.iter().enumerate() {
                let weights = &self.weights[block * self.inputs..][..self.inputs];
                let mut sums = [f32x16::load_array_ref(simd, bias); ROWS];
                for at in 0..self.inputs {
                    let weights = f32x16::load_array_ref(simd, &weights[at]);
                    for row in 0..ROWS {
                        sums[row] += weights * rows[row][at];
                    }
                }
                for (row, sum) in (first..).zip(sums) {
                    sum.max(self.floor)
                        .store_slice(&mut output.row_mut(row)[block * BLOCK..][..BLOCK]);
                }
            }
        }
    }
}
