//! One layer of the network, in vector code.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

/// A layer's outputs come in blocks of this many, and this many rows are worked on at once.
pub const BLOCK: usize = 16;
const ROWS: usize = 4;
/// The most rows that one output reads.
pub const MOST_TAPS: usize = 9;
const MARGIN: usize = MOST_TAPS / 2;

/// Rows of equal width, with rows of zeros before and after them for a convolution to read.
pub struct Rows {
    values: Vec<f32>,
    len: usize,
    width: usize,
}

impl Rows {
    pub fn new(len: usize, width: usize) -> Self {
        Self { values: vec![0.0; (len.next_multiple_of(ROWS) + 2 * MARGIN) * width], len, width }
    }

    pub fn of<'a>(rows: impl ExactSizeIterator<Item = &'a [f32]>, width: usize) -> Self {
        let mut all = Self::new(rows.len(), width);
        rows.enumerate().for_each(|(index, row)| all.row_mut(index).copy_from_slice(row));
        all
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[(MARGIN + index) * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[(MARGIN + index) * self.width..][..self.width]
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values[MARGIN * self.width..][..self.len * self.width]
    }
}

/// A convolution over rows. With one tap it is a dense layer.
#[derive(Clone, Debug)]
pub struct Layer {
    taps: usize,
    inputs: usize,
    /// By block of outputs, then by tap and input.
    weights: Vec<[f32; BLOCK]>,
    biases: Vec<[f32; BLOCK]>,
    /// No output falls below this.
    floor: f32,
}

impl Layer {
    /// `weights` go by output, tap and input. The outputs are filled up to whole blocks.
    pub fn new(taps: usize, weights: &[f32], biases: &[f32], is_rectified: bool) -> Self {
        let window = weights.len() / biases.len();
        let blocks = biases.len().div_ceil(BLOCK);
        let gather = |values: &[f32], block: usize, stride: usize, at: usize| {
            let value = |output: usize| values.get((block * BLOCK + output) * stride + at);
            std::array::from_fn(|output| value(output).copied().unwrap_or(0.0))
        };
        let block_weights = |block| (0..window).map(move |at| gather(weights, block, window, at));
        Self {
            taps,
            inputs: window / taps,
            weights: (0..blocks).flat_map(block_weights).collect(),
            biases: (0..blocks).map(|block| gather(biases, block, 1, 0)).collect(),
            floor: if is_rectified { 0.0 } else { f32::MIN },
        }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn outputs(&self) -> usize {
        self.biases.len() * BLOCK
    }

    pub fn apply(&self, input: &Rows, vectors: Level) -> Rows {
        let mut output = Rows::new(input.len, self.outputs());
        self.apply_into(input, &mut output, vectors);
        output
    }

    pub fn apply_into(&self, input: &Rows, output: &mut Rows, vectors: Level) {
        fearless_simd::dispatch!(vectors, simd => self.convolve(simd, input, output));
    }

    /// Each sum runs in one order and is never fused, so every processor rounds it alike.
    #[inline(always)]
    fn convolve<S: Simd>(&self, simd: S, input: &Rows, output: &mut Rows) {
        let window = self.taps * self.inputs;
        for first in (0..input.len).step_by(ROWS) {
            let read = |row: usize| {
                &input.values[(MARGIN + first + row - self.taps / 2) * self.inputs..][..window]
            };
            let windows = [read(0), read(1), read(2), read(3)];
            for (block, bias) in self.biases.iter().enumerate() {
                let weights = &self.weights[block * window..][..window];
                let mut sums = [f32x16::load_array_ref(simd, bias); ROWS];
                for at in 0..window {
                    let weights = f32x16::load_array_ref(simd, &weights[at]);
                    for row in 0..ROWS {
                        sums[row] += weights * windows[row][at];
                    }
                }
                for (row, sum) in (first..input.len).zip(sums) {
                    sum.max(self.floor)
                        .store_slice(&mut output.row_mut(row)[block * BLOCK..][..BLOCK]);
                }
            }
        }
    }
}
